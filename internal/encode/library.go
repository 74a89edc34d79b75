package encode

import (
	"reflect"
	"strconv"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// callForeign runs the Func by which a dialect calls the method of its library.
func (pl *plan) callForeign(e *State, p mem.Ptr) error {
	return e.callUser(pl, func(out *Output) error { return pl.Foreign.Encode.(Func)(out, p) })
}

// anyKeyText returns a key of type any as text, and whether that is an integer.
func anyKeyText(key any) (text string, isInt bool, err error) {
	switch v := reflect.ValueOf(key); {
	case v.Kind() == reflect.String:
		return v.String(), false, nil
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true, nil
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true, nil
	}
	return "", false, storage.Unsupported("a key is a string or an integer, not %T", key)
}

// compileElement returns the plan of sh.Elem, under the rule shape.Rules.NilElementsAsZero.
func (ps *planSet) compileElement(sh *shape.Shape) *plan {
	element := ps.compile(ps.maskedIf(sh.Secret, sh.Elem))
	isCollection := sh.Kind == shape.Slice || sh.Kind == shape.Array || sh.Kind == shape.Map
	if !ps.shapes.Rules.NilElementsAsZero || !isCollection || element.Kind != shape.Pointer {
		return element
	}
	standIn := &plan{Shape: element.Shape, memory: element.memory, memberEncoders: [2]memberFunc{anyMember, anyMember}}
	standIn.encodeOnlyBy(func(e *State, p mem.Ptr) error {
		if mem.IsNil(p) {
			return e.encode(element.elem, element.elem.memory.New())
		}
		return e.encode(element, p)
	})
	return standIn
}
