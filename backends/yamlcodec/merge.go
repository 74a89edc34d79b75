package yamlcodec

import (
	"iter"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/yaml/syntax"
)

func (w *walker) isMergeKey(n int) bool {
	if e := w.doc.Events[n]; e.Kind < syntax.Anchor {
		return e.Kind == syntax.Plain && w.doc.Text(e) == "<<"
	}
	if tag := w.doc.Property(n, syntax.Tag); tag != "" {
		return tag == "!!merge"
	}
	return w.isMergeKey(w.doc.Content(n))
}

// pairs yields the keys and values of mapping n.
func (w *walker) pairs(n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for key, end := n+1, w.doc.Next(n); key < end; {
			value := w.doc.Next(key)
			if !yield(key, value) {
				return
			}
			key = w.doc.Next(value)
		}
	}
}

// membersFrom writes the members of mapping n from key first on, except those whose
// keys another mapping has taken. A mapping's own keys win over merged ones wherever
// they stand, and an earlier merge wins over a later. A key that repeats within one
// mapping is kept, for the engine to judge.
func (w *walker) membersFrom(n, first int, taken *keySet) error {
	merge, owner := -1, taken.newOwner()
	for key := range w.pairs(n) {
		switch {
		case !w.isMergeKey(key):
			taken.take(w.keyText(key), owner)
		case merge >= 0: // readers disagree on which would win
			fault := w.b.Fault(w.offsetOf(key), codable.ErrDuplicateKey, "one << takes a sequence of all the mappings to merge")
			fault.Path, fault.Previous = fault.Path.Key("<<"), positionOf(w.b, w.offsetOf(merge))
			return fault
		default:
			merge = key
		}
	}
	for key, value := range w.pairs(n) {
		var err error
		if key == merge {
			err = w.merge(value, taken)
		} else if key >= first && taken.ownerOf(w.keyText(key)) == owner {
			err = w.member(key, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// merge writes the members that the value of a << adds.
func (w *walker) merge(value int, taken *keySet) error {
	list := w.contentOf(value)
	if w.doc.Events[list].Kind != syntax.Sequence {
		return w.mergeMapping(value, taken)
	}
	if err := w.checkUnreplacedTag(w.target(value), false); err != nil {
		return err
	}
	for element, end := list+1, w.doc.Next(list); element < end; element = w.doc.Next(element) {
		if err := w.mergeMapping(element, taken); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) mergeMapping(n int, taken *keySet) error {
	mapping := w.contentOf(n)
	if w.doc.Events[mapping].Kind != syntax.Mapping {
		return w.b.Fault(w.offsetOf(n), codable.ErrSyntax, "<< merges a mapping or a sequence of mappings")
	}
	if err := w.checkUnreplacedTag(w.target(n), false); err != nil {
		return err
	}
	if w.isPlaceholder(mapping) {
		if err := w.checkPlaceholder(mapping); err != nil {
			return err
		}
	}
	return w.membersFrom(mapping, mapping+1, taken)
}

// A keySet records, for the mappings that are merged into one, which of them was
// the first to have each key. Most have few keys, and need no map.
type keySet struct {
	owners    int
	count     int
	few       [24]string
	fewOwners [24]int
	many      map[string]int
}

// newOwner returns a number for the next mapping.
func (s *keySet) newOwner() int {
	s.owners++
	return s.owners
}

// ownerOf returns the number of the mapping that has taken the key, or 0.
func (s *keySet) ownerOf(key string) int {
	if i := slices.Index(s.few[:s.count], key); i >= 0 {
		return s.fewOwners[i]
	}
	return s.many[key]
}

// take gives the key to a mapping, unless one has it already.
func (s *keySet) take(key string, owner int) {
	switch {
	case s.ownerOf(key) != 0:
	case s.count < len(s.few):
		s.few[s.count], s.fewOwners[s.count] = key, owner
		s.count++
	case s.many == nil:
		s.many = map[string]int{key: owner}
	default:
		s.many[key] = owner
	}
}
