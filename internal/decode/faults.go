package decode

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/enum"
	"github.com/gocodable/gocodable/internal/suggest"
	"github.com/gocodable/gocodable/internal/wording"
	"github.com/gocodable/gocodable/storage"
)

// MaxFaults is the most faults that a call reports.
const MaxFaults = 100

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

// A warning is a fault that does not fail the call.
type warning struct {
	fault
	// group, if set, holds warnings that this one stands for. Nested unions pass their
	// warnings up as one group, so that they are not copied at each level.
	group []warning
	// provisional marks a warning from a container's call that failed. It stands
	// only if the DecodeFrom that made the call fails too.
	provisional bool
}

// report records a fault of the library's own. A limit or bad syntax ends the call.
func (s *State) report(f fault) {
	if f.Err == errors.ErrLimit || f.Err == errors.ErrSyntax { //nolint:errorlint // not what the user's code has wrapped them in
		s.abort(errors.List{s.locate(f)})
	} else {
		s.record(f)
	}
}

func (s *State) record(f fault) {
	s.faults = append(s.faults, f)
	s.updateHalted()
}

func (s *State) updateHalted() { s.halted = s.fatal != nil || len(s.faults) >= s.faultLimit }

func (s *State) warn(f fault) {
	if s.OnWarning == nil {
		return
	}
	// Warnings have no limit. append grows a long slice by only a quarter, and would
	// allocate five times the final size on the way.
	if len(s.warnings) == cap(s.warnings) {
		s.warnings = slices.Grow(s.warnings, len(s.warnings))
	}
	s.warnings = append(s.warnings, warning{fault: f})
}

// abort ends the call with err, unless it has been ended already.
func (s *State) abort(err error) {
	if s.halted = true; s.fatal == nil {
		s.fatal = err
	}
}

// mismatch reports that n is not of the kind that was expected.
func (s *State) mismatch(n int, expected string) {
	if !s.ignoresNull(n) {
		s.report(s.mismatchFault(n, expected))
	}
}

// ignoresNull reports whether n is a null that is to leave its target as it is.
func (s *State) ignoresNull(n int) bool { return s.NullKeepsValue && s.doc.Is(n, storage.KindNull) }

func (s *State) mismatchFault(n int, expected string) fault {
	e := &errors.DecodingError{Kind: errors.ErrTypeMismatch, Expected: expected, Found: s.doc.Kind(n).String(), Detail: s.doc.Hint(n)}
	if s.doc.IsBlank(n) {
		e.Kind, e.Found = errors.ErrValueNotFound, "an empty document"
	} else if s.doc.Is(n, storage.KindNull) {
		e.Kind = errors.ErrValueNotFound
	} else if s.isEmpty(n) {
		e.Found = foundEmpty
	}
	return fault{DecodingError: e, node: n}
}

// corrupt reports that n is of the right kind, but not acceptable.
func (s *State) corrupt(n int, cause error, detail string) { s.report(corruptFault(n, cause, detail)) }

func corruptFault(n int, cause error, detail string) fault {
	return fault{DecodingError: &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: cause, Detail: detail}, node: n}
}

func (s *State) wrongLength(n int, expected string, found int) {
	s.corrupt(n, errors.ErrRange, fmt.Sprintf("expected %s, found %d", expected, found))
}

// duplicate reports that key names what an earlier key did.
func (s *State) duplicate(key, earlier int) {
	f := corruptFault(key, errors.ErrDuplicateKey, "")
	if f.previous = earlier; !bytes.Equal(s.doc.Text(key), s.doc.Text(earlier)) {
		f.Detail = fmt.Sprintf("the same as %.64q", s.doc.Text(earlier))
	}
	s.report(f)
}

// missing reports that a value which a type needs is not at path from n. A key
// that resembles the missing one is offered as the sender's typing error, unless
// isTaken says that it belongs to another field.
func (s *State) missing(n int, path errors.Path, isTaken func(key int) bool) {
	f := s.missingFault(n, path, isTaken)
	f.wanted = path[0].Name
	s.report(f)
}

func (s *State) missingKey(object int, key string) { s.missing(object, errors.Path{{Name: key}}, nil) }

func (s *State) missingFault(n int, path errors.Path, isTaken func(key int) bool) fault {
	f := fault{DecodingError: &errors.DecodingError{Kind: errors.ErrKeyNotFound}, node: n, missing: path}
	if path[0].IsIndex && len(path) == 1 {
		f.Kind = errors.ErrValueNotFound
	}
	if path[0].IsIndex && s.doc.Is(n, storage.KindArray) {
		f.Detail = "the array has " + wording.Count(s.doc.Len(n), "element")
	} else if s.doc.Is(n, storage.KindObject) {
		f.suggest = func() string { return suggest.Closest(path[0].Name, s.keyNames(n, isTaken)) }
	}
	return f
}

func (s *State) keyNames(object int, isTaken func(key int) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := range s.doc.Members(object) {
			name := s.doc.Text(key)
			if len(name) > suggest.Longest || isTaken != nil && isTaken(key) {
				name = nil // it is still yielded, so that it counts towards the bound on the work
			}
			if !yield(string(name)) {
				return
			}
		}
	}
}

// notAmong reports that n is none of the allowed values, which are of the given kind.
func (s *State) notAmong(n int, allowed []string, kind storage.Kind) {
	f := corruptFault(n, errors.ErrInvalidValue, enum.Expected(allowed, kind))
	if kind != storage.KindNumber {
		f.suggest = func() string {
			given, _ := s.doc.Scalar(n, storage.KindString)
			return suggest.Closest(string(given.Text()), slices.Values(allowed))
		}
	}
	s.report(f)
}
