package codable

import (
	"cmp"
	stderrors "errors"
	"fmt"
	"slices"

	"github.com/gocodable/gocodable/errors"
)

// Faults go out to the user's code as errors, and come back in what it returns,
// mixed with its own and perhaps with those of other documents.

// issued is the faults that have gone out. They are known again by their paths,
// which their copies share.
type issued struct {
	known map[*CodingKey]bool
	paths []Path
	steps int64
}

// issue notes that e goes out.
func (s *decoding) issue(e *DecodingError) *DecodingError {
	if len(e.Path) == 0 || s.issued.has(e) {
		return e
	}
	if s.issued == nil {
		s.issued = &issued{known: map[*CodingKey]bool{}}
	}
	out := s.issued
	out.known[&e.Path[0]], out.paths = true, append(out.paths, e.Path)
	// Many faults at a great depth would take memory out of all proportion.
	const floor, perNode = 1 << 21, 32
	if out.steps += int64(len(e.Path)); out.steps > floor+perNode*int64(s.doc.Next(0)) {
		s.abort(ErrorList{{Kind: ErrDataCorrupted, Path: e.Path, Position: e.Position, Record: e.Record, Err: ErrLimit, Detail: "too many errors"}})
	}
	return e
}

func (i *issued) has(e *DecodingError) bool {
	return i != nil && len(e.Path) > 0 && i.known[&e.Path[0]]
}

func (i *issued) count() int {
	if i == nil {
		return 0
	}
	return len(i.paths)
}

// discard forgets all but the first count faults. They took time and no longer
// take memory, so they go on counting for a little.
func (i *issued) discard(count int) {
	for _, path := range i.paths[count:] {
		delete(i.known, &path[0])
		i.steps -= int64(len(path) - len(path)/16)
	}
	i.paths = slices.Delete(i.paths, count, len(i.paths))
}

// isAbout reports whether e, which may have come from a Value or from the user's
// hand, names a place inside value n.
func (s *decoding) isAbout(n int, e *DecodingError) bool {
	if s.issued.has(e) {
		return true
	}
	doc, prefix := s.doc, s.doc.Path(n)
	if len(e.Path) < len(prefix) || !slices.Equal(e.Path[:len(prefix)], prefix) {
		return false
	}
	for _, step := range e.Path[len(prefix):] {
		next := 0
		if step.IsIndex && doc.Is(n, KindArray) {
			next, _ = doc.Element(n, step.Index)
		} else if !step.IsIndex && doc.Is(n, KindObject) {
			if key := doc.Find(n, step.Name).Last; key != 0 {
				next = key + 1
			}
		} else if !doc.Is(n, KindNull) {
			return false
		}
		if next == 0 {
			break
		}
		n = next
	}
	return e.Position == Position{} || e.Position == doc.Position(n) || n > 0 && e.Position == doc.Position(n-1)
}

// absorb takes back the faults in err, and makes one of any other error.
func (s *decoding) absorb(n int, err error) {
	if inner, ok := stderrors.AsType[programError](err); ok {
		s.abort(inner.error)
	}
	if s.fatal != nil {
		return
	}
	faults, others := errors.Split(err)
	if len(faults)+len(others) == 0 {
		others = []error{fmt.Errorf("a %T that is empty, but not nil", err)}
	}
	faults = slices.DeleteFunc(faults, func(e *DecodingError) bool {
		foreign := !s.isAbout(n, e)
		if foreign {
			others = append(others, e)
		}
		return foreign
	})
	slices.SortStableFunc(faults, func(a, b *DecodingError) int { return cmp.Compare(a.Position.Offset, b.Position.Offset) })
	for _, other := range others[:min(len(others), mostFaults+1)] {
		s.faults = append(s.faults, corruptFault(n, other, ""))
	}
	for _, e := range faults[:min(len(faults), mostFaults+1)] {
		// A Value's limit ends the call, unless it is only that on the number of faults.
		if e.Err == ErrLimit && len(faults) <= mostFaults { //nolint:errorlint // the bare cause
			s.abort(ErrorList{e})
		} else {
			s.faults = append(s.faults, fault{DecodingError: s.reconsider(e), node: n, located: true})
		}
	}
	s.halted = s.fatal != nil || len(s.faults) >= s.quota
}

// reconsider takes back the suggestion of a key that was read after all.
func (s *decoding) reconsider(e *DecodingError) *DecodingError {
	if e.Kind != ErrKeyNotFound || e.Suggestion == "" {
		return e
	}
	for _, r := range s.reads[s.owner.reads:] {
		key := int(r.node)
		if r.what != byRest && s.doc.Is(key, KindString) && string(s.doc.Text(key)) == e.Suggestion {
			if path := s.doc.Path(key); len(path) <= len(e.Path) && slices.Equal(path[:len(path)-1], e.Path[:len(path)-1]) {
				without := *e
				without.Suggestion, without.Expected = "", ""
				return &without
			}
		}
	}
	return e
}
