package decode

import (
	stderrors "errors"
	"iter"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/redact"
	"github.com/gocodable/gocodable/internal/lib/tree"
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
	f := fault{DecodingError: &moved}
	f.node, f.missing = tree.Walk(r.doc, n, e.Path)
	isDuplicate, last := stderrors.Is(e.Err, errors.ErrDuplicateKey), len(e.Path)-1
	if len(f.missing) > 0 || last < 0 || e.Path[last].IsIndex || !isDuplicate && !stderrors.Is(e.Err, errors.ErrUnknownKey) {
		return f
	}
	// The fault is about the key, and not its value.
	object, _ := tree.Walk(r.doc, n, e.Path[:last])
	key := r.doc.Find(object, e.Path[last].Name)
	if f.node = key.Last; isDuplicate && key.Second != 0 {
		f.node, f.previous = key.Second, key.First
	}
	return f
}

// withoutValues returns a method's error with a message that does not repeat value n.
func (r *reader) withoutValues(n int, err error) error {
	if text, ok := tree.Text(r.doc, n); ok {
		return redact.Text(err, text)
	}
	return redact.Members(err, r.textsIn(n, false), r.textsIn(n, true))
}

// textsIn yields the text of all the keys inside container n, or else of all the scalar values.
func (r *reader) textsIn(n int, wantsKeys bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		isKey := make([]bool, r.doc.Next(n)-n)
		for i := range isKey {
			if r.doc.Is(n+i, storage.KindObject) {
				for key := range r.doc.Members(n + i) {
					isKey[key-n] = true
				}
			} else if text, ok := tree.Text(r.doc, n+i); ok && isKey[i] == wantsKeys && !yield(text) {
				return
			}
		}
	}
}
