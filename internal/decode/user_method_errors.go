package decode

import (
	stderrors "errors"
	"iter"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/redact"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// recordMethodError records the error of a method that got a copy of value n, and
// knows nothing of this document. If the method has decoded its copy with this
// library, each fault of that call is moved to its place in this document.
func (r *reader) recordMethodError(n int, err error) {
	if err == nil {
		return
	}
	if mistake, ok := stderrors.AsType[model.ProgramError](err); ok {
		r.abort(mistake.Err)
		return
	}
	faults, others := errors.Split(err)
	if len(faults) == 0 {
		others = []error{err}
	}
	for _, other := range others[:min(len(others), storage.MaxFaults+1)] {
		r.record(corruptFault(n, r.withoutValues(n, other), ""))
	}
	for _, e := range faults[:min(len(faults), storage.MaxFaults+1)] {
		r.record(r.relocate(n, e))
	}
}

// relocate returns a fault whose path starts at value n as one of this document.
// Where the path leaves the document, as it does for a missing key or inside a
// string, the fault gets the position of the last value on the way.
func (r *reader) relocate(n int, e *errors.DecodingError) fault {
	moved := *e
	moved.Previous = errors.Position{}
	f := fault{DecodingError: &moved, node: n, missing: e.Path}
	var key storage.Match // of the last step
	for len(f.missing) > 0 && r.doc.Is(f.node, containerFor(f.missing[0])) {
		next, found := 0, false
		if step := f.missing[0]; step.IsIndex {
			key = storage.Match{}
			next, found = r.doc.Element(f.node, step.Index)
		} else {
			key = r.doc.Find(f.node, step.Name)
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
func (r *reader) withoutValues(n int, err error) error {
	if text, ok := r.scalarText(n); ok {
		return redact.Text(err, text)
	}
	return redact.Members(err, r.scalarsIn(n), r.keysIn(n))
}

// scalarText returns a string, bytes or a number as a message would show it.
func (r *reader) scalarText(n int) (text string, ok bool) {
	switch v, _ := r.doc.Scalar(n, storage.KindString); v.Kind() {
	case storage.KindString, storage.KindBytes:
		return string(v.Text()), true
	case storage.KindNumber:
		return v.Literal(), true
	}
	return "", false
}

// scalarsIn yields the text of the values inside container n, but not of the keys.
func (r *reader) scalarsIn(n int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for pending := []int{n}; len(pending) > 0; {
			next := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			children := r.doc.Elements
			if r.doc.Is(next, storage.KindObject) {
				children = r.doc.Members
			} else if !r.doc.Is(next, storage.KindArray) {
				if text, ok := r.scalarText(next); ok && !yield(text) {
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
func (r *reader) keysIn(n int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for inner, end := n, r.doc.Next(n); inner < end; inner++ {
			if !r.doc.Is(inner, storage.KindObject) {
				continue
			}
			for key := range r.doc.Members(inner) {
				if text, ok := r.scalarText(key); ok && !yield(text) {
					return
				}
			}
		}
	}
}
