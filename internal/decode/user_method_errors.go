package decode

import (
	stderrors "errors"
	"iter"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/redact"
	"github.com/gocodable/gocodable/storage"
)

// recordMethodError records the error of a method that got a copy of value n, and
// knows nothing of this document. If the method has decoded its copy with this
// library, each fault of that call is moved to its place in this document.
func (s *State) recordMethodError(n int, err error) {
	if err == nil {
		return
	}
	if mistake, ok := stderrors.AsType[programError](err); ok {
		s.abort(mistake.error)
		return
	}
	faults, others := errors.Split(err)
	if len(faults) == 0 {
		others = []error{err}
	}
	for _, other := range others[:min(len(others), MaxFaults+1)] {
		s.record(corruptFault(n, s.withoutValues(n, other), ""))
	}
	for _, e := range faults[:min(len(faults), MaxFaults+1)] {
		s.record(s.relocate(n, e))
	}
}

// relocate returns a fault whose path starts at value n as one of this document.
// Where the path leaves the document, as it does for a missing key or inside a
// string, the fault gets the position of the last value on the way.
func (s *State) relocate(n int, e *errors.DecodingError) fault {
	moved := *e
	moved.Previous = errors.Position{}
	f := fault{DecodingError: &moved, node: n, missing: e.Path}
	var key storage.Match // of the last step
	for len(f.missing) > 0 && s.doc.Is(f.node, containerFor(f.missing[0])) {
		next, found := 0, false
		if step := f.missing[0]; step.IsIndex {
			key = storage.Match{}
			next, found = s.doc.Element(f.node, step.Index)
		} else {
			key = s.doc.Find(f.node, step.Name)
			next, found = key.Last+1, key.Last != 0
		}
		if !found {
			break
		}
		f.node, f.missing = next, f.missing[1:]
	}
	switch {
	case len(f.missing) > 0 || key.Last == 0:
	case stderrors.Is(e.Err, errors.ErrDuplicateKey) && key.Second != 0:
		f.node, f.previous = key.Second, key.First
	case stderrors.Is(e.Err, errors.ErrDuplicateKey), stderrors.Is(e.Err, errors.ErrUnknownKey):
		f.node = key.Last
	}
	return f
}

// withoutValues returns a method's error with a message that does not repeat value n.
func (s *State) withoutValues(n int, err error) error {
	if text, ok := s.scalarText(n); ok {
		return redact.Text(err, text)
	}
	return redact.Members(err, s.scalarsIn(n), s.keysIn(n))
}

// scalarText returns a string, bytes or a number as a message would show it.
func (s *State) scalarText(n int) (text string, ok bool) {
	switch v, _ := s.doc.Scalar(n, storage.KindString); v.Kind() {
	case storage.KindString, storage.KindBytes:
		return string(v.Text()), true
	case storage.KindNumber:
		return v.Literal(), true
	}
	return "", false
}

// scalarsIn yields the text of the values inside container n, but not of the keys.
func (s *State) scalarsIn(n int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for pending := []int{n}; len(pending) > 0; {
			next := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			children := s.doc.Elements
			if s.doc.Is(next, storage.KindObject) {
				children = s.doc.Members
			} else if !s.doc.Is(next, storage.KindArray) {
				if text, ok := s.scalarText(next); ok && !yield(text) {
					return
				}
				continue
			}
			for _, child := range children(next) {
				pending = append(pending, child)
			}
		}
	}
}

// keysIn yields the keys of all objects inside container n, and its own.
func (s *State) keysIn(n int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for inner, end := n, s.doc.Next(n); inner < end; inner++ {
			if !s.doc.Is(inner, storage.KindObject) {
				continue
			}
			for key := range s.doc.Members(inner) {
				if text, ok := s.scalarText(key); ok && !yield(text) {
					return
				}
			}
		}
	}
}
