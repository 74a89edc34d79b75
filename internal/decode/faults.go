package decode

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/enum"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/storage"
)

// A faultList is all that has gone wrong in a call so far.
type faultList struct {
	// halted means that no more should be decoded: there is a fatal error, or the
	// number of faults has reached faultLimit.
	halted     bool
	faults     []fault
	faultLimit int
	warnings   []warning
	// warned counts the warnings that stand, also those that there was no room to keep.
	warned int
	// fatal ends the call, whatever a DecodeFrom does with the error.
	fatal error
}

// A fault is a DecodingError that may not know its place yet. Unions and lossy
// fields throw many faults away, so the path, the position and the suggestion
// are worked out only for those that get out. See locate.
type fault struct {
	*errors.DecodingError
	located bool
	// isFromHook means that the value was read without a fault, and a hook refused it.
	isFromHook bool
	// refusedNode is one more than the node of the value that this fault has kept out
	// of the target, or 0. See refusal.go.
	refusedNode int

	node     int
	missing  errors.Path // the steps from node to a value that is not there
	previous int         // the first of two keys, or 0
	suggest  func() string
	wanted   string // the key that the suggestion resembles
}

// report records a fault of the library's own. A limit or bad syntax ends the call.
func (r *reader) report(f fault) {
	if f.Err == errors.ErrLimit || f.Err == errors.ErrSyntax { //nolint:errorlint // not what the user's code has wrapped them in
		r.abort(errors.List{r.locate(f)})
	} else {
		r.record(f)
	}
}

func (l *faultList) record(f fault) {
	l.faults = append(l.faults, f)
	l.updateHalted()
}

func (l *faultList) updateHalted() { l.halted = l.fatal != nil || len(l.faults) >= l.faultLimit }

// abort ends the call with err, unless it has been ended already.
func (l *faultList) abort(err error) {
	if l.halted = true; l.fatal == nil {
		l.fatal = err
	}
}

// mismatch reports that n is not of the kind that was expected.
func (r *reader) mismatch(n int, expected string) {
	if !r.ignoresNull(n) {
		r.report(r.mismatchFault(n, expected))
	}
}

// ignoresNull reports whether n is a null that is to leave its target as it is.
func (r *reader) ignoresNull(n int) bool { return r.NullKeepsValue && r.doc.Is(n, storage.KindNull) }

func (r *reader) mismatchFault(n int, expected string) fault {
	e := &errors.DecodingError{Kind: errors.ErrTypeMismatch, Expected: expected, Found: r.doc.Kind(n).String(), Detail: r.doc.Hint(n)}
	if r.doc.IsBlank(n) {
		e.Kind, e.Found = errors.ErrValueNotFound, "an empty document"
	} else if r.doc.Is(n, storage.KindNull) {
		e.Kind = errors.ErrValueNotFound
	} else if r.isEmpty(n) {
		e.Found = foundEmpty
	}
	return fault{DecodingError: e, node: n}
}

// corrupt reports that n is of the right kind, but not acceptable.
func (r *reader) corrupt(n int, cause error, detail string) { r.report(corruptFault(n, cause, detail)) }

func corruptFault(n int, cause error, detail string) fault {
	return fault{DecodingError: &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: cause, Detail: detail}, node: n}
}

func (r *reader) wrongLength(n int, expected string, found int) {
	r.corrupt(n, errors.ErrRange, fmt.Sprintf("expected %s, found %d", expected, found))
}

// duplicate reports that key names what an earlier key did.
func (r *reader) duplicate(key, earlier int) {
	f := corruptFault(key, errors.ErrDuplicateKey, "")
	if f.previous = earlier; !bytes.Equal(r.doc.Text(key), r.doc.Text(earlier)) {
		f.Detail = fmt.Sprintf("the same as %.64q", r.doc.Text(earlier))
	}
	r.report(f)
}

// missing reports that a value which a type needs is not at path from n. A key
// that resembles the missing one is offered as the sender's typing error, unless
// isTaken says that it belongs to another field.
func (r *reader) missing(n int, path errors.Path, isTaken func(key int) bool) {
	f := r.missingFault(n, path, isTaken)
	f.wanted = path[0].Name
	r.report(f)
}

func (r *reader) missingKey(object int, key string) { r.missing(object, errors.Path{{Name: key}}, nil) }

func (r *reader) missingFault(n int, path errors.Path, isTaken func(key int) bool) fault {
	f := fault{DecodingError: &errors.DecodingError{Kind: errors.ErrKeyNotFound}, node: n, missing: path}
	if path[0].IsIndex && len(path) == 1 {
		f.Kind = errors.ErrValueNotFound
	}
	if path[0].IsIndex && r.doc.Is(n, storage.KindArray) {
		f.Detail = "the array has " + wording.Count(r.doc.Len(n), "element")
	} else if r.doc.Is(n, storage.KindObject) {
		f.suggest = func() string { return wording.Closest(path[0].Name, r.keyNames(n, isTaken)) }
	}
	return f
}

func (r *reader) keyNames(object int, isTaken func(key int) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := range r.doc.Members(object) {
			name := r.doc.Text(key)
			if len(name) > wording.Longest || isTaken != nil && isTaken(key) {
				name = nil // it is still yielded, so that it counts towards the bound on the work
			}
			if !yield(string(name)) {
				return
			}
		}
	}
}

// notAmong reports that n is none of the allowed values, which are of the given kind.
func (r *reader) notAmong(n int, allowed []string, kind storage.Kind) {
	f := corruptFault(n, errors.ErrInvalidValue, enum.Expected(allowed, kind))
	if kind != storage.KindNumber {
		f.suggest = func() string {
			given, _ := r.doc.Scalar(n, storage.KindString)
			return wording.Closest(string(given.Text()), slices.Values(allowed))
		}
	}
	r.report(f)
}

// abortIf ends the call if err is not nil, and reports whether it is nil.
func (l *faultList) abortIf(err error) (ok bool) {
	if err != nil {
		l.abort(err)
	}
	return err == nil
}
