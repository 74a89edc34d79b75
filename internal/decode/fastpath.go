package decode

import (
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// A fastPath names one of the commonest types. The loops over fields and elements
// store such a value themselves if its node holds exactly that, which saves an
// indirect call. In any other case they call the plan, which has the rules.
type fastPath uint8

const (
	noFastPath fastPath = iota
	fastString
	fastInt64
	fastFloat64
	fastBool

	// allFastPaths is the mask that lets every fastPath through.
	allFastPaths = ^noFastPath
)

func fastPathOf(sh *shape.Shape) fastPath {
	switch {
	case sh.Methods != 0 || sh.Inner != nil || sh.OptionErr != nil:
	case sh.Kind == shape.String:
		return fastString
	case sh.Kind == shape.Int && sh.Type.Size() == 8:
		return fastInt64
	case sh.Kind == shape.Float && sh.Type.Size() == 8:
		return fastFloat64
	case sh.Kind == shape.Bool:
		return fastBool
	}
	return noFastPath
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
