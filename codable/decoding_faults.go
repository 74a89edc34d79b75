package codable

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/suggest"
)

const mostFaults = 100

// A fault is a DecodingError that may not know its place yet. Unions and lossy
// fields throw many away, so that is worked out only for those that get out.
type fault struct {
	*DecodingError
	node     int
	missing  errors.Path // the steps from node to a value that is not there
	previous int         // the first of two keys, or 0
	// suggest finds the Suggestion.
	suggest func() string
	wanted  string // the key that the Suggestion should have been
	located bool
}

// A warning is a fault that does not fail the call.
type warning struct {
	fault
	// moot marks one from a container's call that failed. It stands only if the
	// DecodeFrom that made the call fails too.
	moot bool
}

func (s *decoding) report(f fault) {
	if f.Err == ErrLimit || f.Err == ErrSyntax { //nolint:errorlint // only the library's own, not what wraps them
		s.abort(ErrorList{s.locate(f)})
		return
	}
	s.faults = append(s.faults, f)
	s.halted = s.fatal != nil || len(s.faults) >= s.quota
}

func (s *decoding) warn(f fault) {
	if s.onWarning != nil {
		s.warnings = append(s.warnings, warning{fault: f})
	}
}

func (s *decoding) abort(err error) {
	if s.halted = true; s.fatal == nil {
		s.fatal = err
	}
}

// mismatch reports that n is not of the kind that was expected.
func (s *decoding) mismatch(n int, expected string) {
	if !s.likeEncodingJSON || !s.doc.Is(n, KindNull) {
		s.report(s.mismatchFault(n, expected))
	}
}

func (s *decoding) mismatchFault(n int, expected string) fault {
	e := &DecodingError{Kind: ErrTypeMismatch, Expected: expected, Found: s.doc.Kind(n).String(), Detail: s.doc.Hint(n)}
	if s.doc.IsBlank(n) {
		e.Kind, e.Found = ErrValueNotFound, "an empty document"
	} else if s.doc.Is(n, KindNull) {
		e.Kind = ErrValueNotFound
	}
	return fault{DecodingError: e, node: n}
}

// corrupt reports that n is of the right kind, but not acceptable.
func (s *decoding) corrupt(n int, cause error, detail string) {
	s.report(corruptFault(n, cause, detail))
}

func corruptFault(n int, cause error, detail string) fault {
	return fault{DecodingError: &DecodingError{Kind: ErrDataCorrupted, Err: cause, Detail: detail}, node: n}
}

// duplicate reports that key names what an earlier key did.
func (s *decoding) duplicate(key, earlier int) {
	f := corruptFault(key, ErrDuplicateKey, "")
	if f.previous = earlier; string(s.doc.Text(key)) != string(s.doc.Text(earlier)) {
		f.Detail = fmt.Sprintf("the same as %.64q", s.doc.Text(earlier))
	}
	s.report(f)
}

// missing reports that a type's value is not at path from n. If a key resembles
// it, the slip is likelier the sender's, as it is not in a look-up.
func (s *decoding) missing(n int, path errors.Path, taken func(key int) bool) {
	f := s.missingFault(n, path, taken)
	f.wanted = path[0].Name
	s.report(f)
}

// missingFault offers the keys of n as what was meant, except those that taken rules out.
func (s *decoding) missingFault(n int, path errors.Path, taken func(key int) bool) fault {
	f := fault{DecodingError: &DecodingError{Kind: ErrKeyNotFound}, node: n, missing: path}
	if path[0].IsIndex && len(path) == 1 {
		f.Kind = ErrValueNotFound
	}
	if path[0].IsIndex && s.doc.Is(n, KindArray) {
		f.Detail = "the array has " + count(s.doc.Len(n), "element")
	} else if s.doc.Is(n, KindObject) {
		f.suggest = func() string { return suggest.Closest(path[0].Name, s.keyNames(n, taken)) }
	}
	return f
}

func (s *decoding) keyNames(n int, taken func(key int) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := range s.doc.Members(n) {
			name := s.doc.Text(key)
			if len(name) > suggest.Longest || taken != nil && taken(key) {
				name = nil // still yielded, so that it counts towards the bound on the work
			}
			if !yield(string(name)) {
				return
			}
		}
	}
}

// notAmong reports that n is none of the allowed values.
func (s *decoding) notAmong(n int, allowed []string, kind Kind) {
	f := corruptFault(n, ErrInvalidValue, oneOf(allowed, kind))
	if kind != KindNumber {
		f.suggest = func() string {
			given, _ := s.doc.Scalar(n, KindString)
			return suggest.Closest(string(given.Text()), slices.Values(allowed))
		}
	}
	s.report(f)
}

// oneOf lists the allowed values, in quotes unless they are numbers or bools.
func oneOf(allowed []string, kind Kind) string {
	const mostListed = 24
	var quoted []string
	for _, name := range allowed[:min(len(allowed), mostListed)] {
		if kind != KindNumber && kind != KindBool {
			name = strconv.Quote(name)
		}
		quoted = append(quoted, name)
	}
	if len(allowed) > mostListed {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(allowed)-mostListed))
	}
	return "expected one of " + strings.Join(quoted, ", ")
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// locate fills in where a fault is.
func (s *decoding) locate(f fault) *DecodingError {
	if f.located {
		return f.DecodingError
	}
	e := *f.DecodingError
	e.Path, e.Position = append(s.doc.Path(f.node), f.missing...), s.doc.Position(f.node)
	e.Record = s.doc.Origin().Record
	if f.previous != 0 {
		e.Previous = s.doc.Position(f.previous)
	}
	if f.suggest != nil {
		e.Suggestion = f.suggest()
	}
	if e.Suggestion != "" && f.wanted != "" {
		e.Expected = f.wanted
	}
	return &e
}

// inOrder returns faults located and in document order, each once.
func (s *decoding) inOrder(faults []fault) ErrorList {
	for i, f := range faults {
		faults[i].DecodingError, faults[i].located = s.locate(f), true
	}
	slices.SortStableFunc(faults, func(a, b fault) int {
		return cmp.Or(cmp.Compare(a.Position.Offset, b.Position.Offset), s.compareUnplaced(a, b))
	})
	list := make(ErrorList, 0, len(faults))
	for i, f := range faults {
		// Two key paths can trip over the same value.
		if i == 0 || !sameFault(f.DecodingError, faults[i-1].DecodingError) {
			list = append(list, f.DecodingError)
		}
	}
	return list
}

// compareUnplaced orders the faults of a source that has no positions.
func (s *decoding) compareUnplaced(a, b fault) int {
	if a.Position != (Position{}) {
		return 0
	}
	return cmp.Compare(a.node, b.node)
}

func sameFault(a, b *DecodingError) bool {
	return a.Position == b.Position && a.Err == nil && b.Err == nil && slices.Equal(a.Path, b.Path) && a.Message() == b.Message()
}

// A programError is a mistake that ended a call. It stays one when a DecodeFrom
// that made the call returns it.
type programError struct{ error }

func (e programError) Unwrap() error { return e.error }

// result returns the error of the whole call.
func (s *decoding) result() error {
	if list, ofData := s.fatal.(ErrorList); ofData && len(s.faults) > 0 { //nolint:errorlint // abort got it unwrapped
		s.faults = append(s.faults, fault{DecodingError: list[0], node: s.doc.Next(0), located: true})
	} else if s.fatal != nil && !ofData {
		return programError{s.fatal}
	} else if len(s.faults) == 0 {
		return s.fatal
	}
	list := s.inOrder(s.faults)
	if s.failFast {
		return list[:1]
	}
	if len(list) > mostFaults {
		next := list[mostFaults]
		return append(list[:mostFaults], &DecodingError{
			Kind: ErrDataCorrupted, Path: next.Path, Position: next.Position, Record: next.Record,
			Err: ErrLimit, Detail: fmt.Sprintf("stopped after %d errors", mostFaults),
		})
	}
	return list
}

// deliverWarnings locates them one by one, so that the paths are not all held at once.
func (s *decoding) deliverWarnings() {
	byOffset := func(a, b warning) int { return cmp.Compare(s.offsetOf(a.fault), s.offsetOf(b.fault)) }
	if !slices.IsSortedFunc(s.warnings, byOffset) {
		slices.SortStableFunc(s.warnings, byOffset)
	}
	for _, w := range s.warnings {
		s.onWarning(s.locate(w.fault))
	}
}

func (s *decoding) offsetOf(f fault) int64 {
	if f.located {
		return f.Position.Offset
	}
	return s.doc.Offset(f.node)
}
