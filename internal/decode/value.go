package decode

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// decodeValue decodes into a codable.Value.
func decodeValue(s *State, n int, p mem.Ptr) {
	v := model.Datum{Doc: s.doc, Node: n, Scope: s.Scope, FilledInterface: s.filledInterface}
	if n == s.recursion.node {
		v.Calls = s.recursion.calls
	}
	if !s.docIsImmutable {
		if !s.spend(n, s.doc.ExtractedSize(n)) {
			return
		}
		v.Doc, v.Node = s.extract(n), 0
	}
	*mem.At[model.Datum](p) = v
}

// extract copies n out of the call's document. Repeated keys are judged now, so
// that a Value never has any.
func (r *reader) extract(n int) *storage.Document {
	doc, hasRepeats := r.doc, false
	for object, end := n, doc.Next(n); object < end; object++ {
		if !doc.Is(object, storage.KindObject) || doc.Distinct(object) {
			continue
		}
		hasRepeats = true
		for key := range doc.Members(object) {
			if first := doc.Find(object, string(doc.Text(key))).First; first != key && !r.LastKeyWins && !r.halted {
				r.duplicate(key, first)
			}
		}
	}
	if hasRepeats {
		return tree.WithLastKeys(&r.Settings, doc, n)
	}
	return doc.Extract(n)
}

func stateOf(v model.Datum) *State {
	s := newState(v.Scope)
	s.doc, s.docIsImmutable, s.recursion = v.Doc, true, recursionGuard{v.Node, v.Calls}
	s.filledInterface = v.FilledInterface
	s.budget.AddInput(v.Doc.InputSize())
	return s
}

// Value decodes v into what dst points to.
func Value(v model.Datum, dst any) error {
	s := stateOf(v)
	if pl, p, ok := s.target(dst, byOwnCoding); ok {
		if s.run(pl, v.Node, s.Start, p); len(s.faults)+len(s.warnings) > 0 || s.fatal != nil {
			s.root.Type, s.root.depth = pl.Type, v.Doc.Depth(v.Node)+len(s.Start)
		}
	}
	return s.finish()
}

// Lookup returns the node at path from v, which must be there.
func Lookup(v model.Datum, path errors.Path) (node int, err error) {
	s := stateOf(v)
	node, _ = s.reach(v.Node, path)
	return node, s.finish()
}

// Walk follows path from v as far as there are values. It returns the node where
// it stops, and the steps that are left.
func Walk(v model.Datum, path errors.Path) (node int, left errors.Path, err error) {
	s := stateOf(v)
	node, left, _ = s.follow(v.Node, path)
	return node, left, s.finish()
}

// Missing returns the error for a path from node n of v that leads nowhere.
func Missing(v model.Datum, n int, path errors.Path) error {
	s := stateOf(v)
	s.report(s.missingFault(n, path, nil))
	return s.finish()
}
