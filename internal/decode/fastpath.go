package decode

import (
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A fastPath names one of the commonest types. The loops over fields and elements
// store such a value themselves if its node holds exactly that, which saves an
// indirect call. In any other case they call the plan, which has the rules.
type fastPath uint8

const noFastPath fastPath = 0

const (
	fastString fastPath = 1 << iota
	fastInt64
	fastFloat64
	fastBool
	fastInt32
	// fastContainers is no type's. In a mask, it allows the shortcuts of keyed containers and maps.
	fastContainers

	// allFastPaths is the mask that lets every fastPath through.
	allFastPaths = ^noFastPath
)

func fastPathOf(t *model.Type) fastPath {
	switch {
	case t.Methods != 0 || t.Coder != model.ByStructure || t.Hooks() != nil || t.IsWrapped() || t.TextForm != nil || t.OptionErr != nil:
	case t.Kind == model.String:
		return fastString
	case t.Kind == model.Int && t.GoType.Size() == 8:
		return fastInt64
	case t.Kind == model.Int && t.GoType.Size() == 4:
		return fastInt32
	case t.Kind == model.Float && t.GoType.Size() == 8:
		return fastFloat64
	case t.Kind == model.Bool:
		return fastBool
	}
	return noFastPath
}

// storeScalar reports whether node n holds exactly what the fast path takes, and if so
// stores it at p.
func (s *State) storeScalar(path fastPath, n int, p mem.Ptr) bool {
	switch path {
	case fastString:
		if s.doc.Is(n, storage.KindString) {
			*mem.At[string](p) = s.arena.String(s.doc.Text(n))
			return true
		}
	case fastInt64:
		if v, ok := s.doc.Int(n); ok {
			*mem.At[int64](p) = v
			return true
		}
	case fastInt32:
		if v, ok := s.doc.Int(n); ok && int64(int32(v)) == v {
			*mem.At[int32](p) = int32(v)
			return true
		}
	case fastFloat64:
		if v, ok := s.doc.Float(n); ok {
			*mem.At[float64](p) = v
			return true
		}
	case fastBool:
		if v, ok := s.doc.Bool(n); ok {
			*mem.At[bool](p) = v
			return true
		}
	}
	return false
}

// isForPlanAlone reports whether all that decodeField would do with value n is call the plan.
// The caller has ruled out an empty value.
func (s *State) isForPlanAlone(f *field, n int) bool {
	return f.isDirect && (!s.doc.Is(n, storage.KindNull) || s.patch.ifNull(f) == model.Decoded)
}

// storeStringMap reports whether object n is for a new map[string]string, and if so
// stores that at p, without reflection. It gives up at a value that is no string, and
// at a repeated key.
func (pl *plan) storeStringMap(s *State, n int, p mem.Ptr) bool {
	if pl.elem.fastPath != fastString || pl.Key().Coding != model.KeyAsString || s.fastPaths&fastContainers == 0 {
		return false
	}
	if isShared := s.owner.node == n; isShared || !mem.IsNil(p) || pl.keys.hasHooks {
		return false
	}
	doc, cost := s.doc, mapBytes(s.doc.Len(n), stringBytes, stringBytes)
	if cost > s.budget.Left() {
		return false
	}
	entries := make(map[string]string, doc.Len(n))
	for key, end := n+1, doc.Next(n); key < end; key += 2 {
		if !doc.Is(key, storage.KindString) || !doc.Is(key+1, storage.KindString) {
			return false
		}
		entries[s.keyString(key)] = s.arena.String(doc.Text(key + 1))
	}
	if len(entries) < doc.Len(n) {
		return false
	}
	*mem.At[map[string]string](p) = entries
	s.budget.Spend(cost)
	return true
}

// storeLeadingScalars stores the first of count elements, which start at the
// given node, for as long as they take the fast path. It returns how many did.
func (s *State) storeLeadingScalars(element *plan, node int, first mem.Ptr, count int) (i int) {
	doc := s.doc
	switch element.fastPath & s.fastPaths {
	case fastString:
		for ; i < count && doc.Is(node+i, storage.KindString); i++ {
			*mem.At[string](element.memory.Element(first, i)) = s.arena.String(doc.Text(node + i))
		}
	case fastFloat64:
		for ; i < count; i++ {
			v, ok := doc.Float(node + i)
			if !ok {
				break
			}
			*mem.At[float64](mem.Add(first, 8*uintptr(i))) = v
		}
	case fastInt64:
		for ; i < count; i++ {
			v, ok := doc.Int(node + i)
			if !ok {
				break
			}
			*mem.At[int64](mem.Add(first, 8*uintptr(i))) = v
		}
	}
	return i
}
