package decode

import (
	"cmp"
	stderrors "errors"
	"fmt"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Faults go out to the user's code as errors. They come back in what it returns,
// mixed with its own errors and perhaps with the faults of other documents.

// issuedFaults are the faults that have gone out. Wrapping a fault copies it but
// shares its path, so the address of the path tells which one it is.
type issuedFaults struct {
	known map[*errors.CodingKey]bool
	paths []errors.Path
}

// issue notes that e goes out, and returns it.
func (s *State) issue(e *errors.DecodingError) *errors.DecodingError {
	if len(e.Path) == 0 || s.issued.has(e) {
		return e
	}
	issued := s.issuedSoFar()
	issued.known[&e.Path[0]], issued.paths = true, append(issued.paths, e.Path)
	s.spend(0, faultBytes+stepBytes*int64(len(e.Path)))
	return e
}

func (c *userCalls) issuedSoFar() *issuedFaults {
	if c.issued == nil {
		c.issued = &issuedFaults{known: map[*errors.CodingKey]bool{}}
	}
	return c.issued
}

func (i *issuedFaults) has(e *errors.DecodingError) bool {
	return i != nil && len(e.Path) > 0 && i.known[&e.Path[0]]
}

func (i *issuedFaults) count() int {
	if i == nil {
		return 0
	}
	return len(i.paths)
}

// forgetAfter drops all but the first count faults, once the method that got them
// has succeeded. Their paths no longer take memory, but building them took time.
// So a sixteenth of each stays spent: without that, a method that tries and
// ignores many deep faults could run for a time that grows with depth times size.
func (i *issuedFaults) forgetAfter(count int, budget *storage.Budget) {
	if i == nil {
		return
	}
	for _, path := range i.paths[count:] {
		delete(i.known, &path[0])
		budget.Spend(-faultBytes - stepBytes*int64(len(path)-len(path)/16))
	}
	i.paths = slices.Delete(i.paths, count, len(i.paths))
}

// collectUserErrors takes back the faults in the error that the user's code has
// returned for value n. Any other error in it becomes a fault at n.
func (s *State) collectUserErrors(n int, err error) {
	if mistake, ok := stderrors.AsType[model.ProgramError](err); ok {
		s.abort(mistake.Err)
	}
	if s.fatal != nil {
		return
	}
	faults, others := errors.Split(err)
	if len(faults)+len(others) == 0 {
		others = []error{fmt.Errorf("a %T that is empty, but not nil", err)}
	}
	faults = slices.DeleteFunc(faults, func(e *errors.DecodingError) bool {
		isForeign := !s.issued.has(e) && !s.liesIn(n, e)
		if isForeign {
			others = append(others, e)
		}
		return isForeign
	})
	slices.SortStableFunc(faults, func(a, b *errors.DecodingError) int { return cmp.Compare(a.Position.Offset, b.Position.Offset) })
	for _, other := range others[:min(len(others), storage.MaxFaults+1)] {
		s.record(corruptFault(n, other, ""))
	}
	for _, e := range faults[:min(len(faults), storage.MaxFaults+1)] {
		// A limit that a Value met ends the call, unless it is that on the number of faults.
		if e.Err == errors.ErrLimit && len(faults) <= storage.MaxFaults { //nolint:errorlint // the bare cause
			s.abort(errors.List{e})
		} else {
			s.record(fault{DecodingError: s.withoutStaleSuggestion(e), node: n, located: true})
		}
	}
}

// liesIn reports whether a fault that this call did not issue names a place inside
// value n. It may have come from a Value, or have been made by hand.
func (r *reader) liesIn(n int, e *errors.DecodingError) bool {
	doc, prefix := r.doc, r.doc.Path(n)
	if len(e.Path) < len(prefix) || !slices.Equal(e.Path[:len(prefix)], prefix) {
		return false
	}
	n, left := tree.Walk(doc, n, e.Path[len(prefix):])
	if len(left) > 0 && !doc.Is(n, storage.KindNull) && !doc.Is(n, containerFor(left[0])) {
		return false
	}
	isAtKey := n > 0 && e.Position == doc.Position(n-1)
	return e.Position == errors.Position{} || e.Position == doc.Position(n) || isAtKey
}

// withoutStaleSuggestion takes back the suggestion for a missing key if the method
// went on to read the suggested key, which therefore is no typing error.
func (k *keyReader) withoutStaleSuggestion(e *errors.DecodingError) *errors.DecodingError {
	if e.Kind != errors.ErrKeyNotFound || e.Suggestion == "" {
		return e
	}
	for _, r := range k.reads[k.owner.reads:] {
		key := int(r.node)
		if r.what == keyByRest || !k.doc.Is(key, storage.KindString) || string(k.doc.Text(key)) != e.Suggestion {
			continue
		}
		if path := k.doc.Path(key); len(path) <= len(e.Path) && slices.Equal(path[:len(path)-1], e.Path[:len(path)-1]) {
			without := *e
			without.Suggestion, without.Expected = "", ""
			return &without
		}
	}
	return e
}
