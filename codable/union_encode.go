package codable

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// caseOf returns the case that v belongs to. A pointer also serves for the
// case that it points to, and a case that is an interface for what it holds.
func (u *union) caseOf(v any) *UnionCase {
	t := reflect.TypeOf(v)
	for _, fits := range []func(reflect.Type) bool{
		func(c reflect.Type) bool { return c == t },
		func(c reflect.Type) bool { return t.Kind() == reflect.Pointer && c == t.Elem() },
		func(c reflect.Type) bool { return c.Kind() == reflect.Interface && t.Implements(c) },
	} {
		if i := slices.IndexFunc(u.cases, func(c UnionCase) bool { return fits(c.typ) }); i >= 0 {
			return &u.cases[i]
		}
	}
	return nil
}

func (u *union) encode(e *encoding, p mem.Ptr) error {
	v := u.load(p)
	c := u.caseOf(v)
	if c == nil {
		return &EncodingError{Err: ErrUnsupported, Detail: fmt.Sprintf("%T is not a case of the Union of %v", v, u.typ)}
	}
	held := v
	if c.typ.Kind() == reflect.Interface { // a union within the union
		held = variableOf(c.typ, v)
	}
	content := func() error { return e.dynamic(held) }
	isNil := c.typ.Kind() == reflect.Pointer && reflect.ValueOf(v).IsNil()
	if c.isFallback || u.style == untagged || isNil {
		return content()
	}
	if u.style == internallyTagged && c.hasTwin {
		doc, err := e.record(content)
		if err != nil {
			return err
		}
		c, content = u.namedIn(doc, c), func() error { return e.document(doc, 0) }
	}
	return e.object(func(o object) error {
		if u.style == externallyTagged {
			return e.memberBy(o, c.tag, false, content)
		}
		if err := e.memberBy(o, u.tag, false, func() error { return e.string(c.tag) }); err != nil {
			return err
		}
		if u.style == adjacentlyTagged {
			return e.memberBy(o, u.content, false, content)
		}
		log := e.keyLog()
		log.tags = append(log.tags, tagMember{u.tag, c.tag})
		return e.merge(content)
	})
}

// namedIn returns the case of c's type that a value's own tag field names, or c.
func (u *union) namedIn(doc *storage.Document, c *UnionCase) *UnionCase {
	if doc.Is(0, KindObject) {
		if key := doc.Find(0, u.tag).First; key != 0 && doc.Is(key+1, KindString) {
			if named := u.find(doc.Text(key + 1)); named != nil && named.typ == c.typ {
				return named
			}
		}
	}
	return c
}

// variableOf returns the address of a new variable of interface type t that holds v.
func variableOf(t reflect.Type, v any) any {
	variable := reflect.New(t)
	variable.Elem().Set(reflect.ValueOf(v))
	return variable.Interface()
}

// withUnion gives back to a case the interface type that passing it as an any
// took away, and so its tag. It returns any other value as it is. A pointer to a
// case counts only on request, as it may just be the address of a variable.
func (e *encoding) withUnion(v any, orPointer bool) (any, error) {
	if e.routes == 0 || v == nil {
		return v, nil
	}
	t := reflect.TypeOf(v)
	if e.replacing.covers(t, len(e.path)) || e.replacing.covers(bare(t), len(e.path)) {
		return v, nil
	}
	var found *union
	for i, o := range e.list {
		isReplaced := func(later *override) bool { return later.union != nil && later.typ == o.typ }
		isCase := o.union != nil && (o.union.hasTagFor(t) || orPointer && t.Kind() == reflect.Pointer && o.union.hasTagFor(t.Elem()))
		if !isCase || slices.ContainsFunc(e.list[i+1:], isReplaced) {
			continue
		}
		if found != nil {
			return nil, &EncodingError{Err: ErrUnsupported, Detail: fmt.Sprintf(
				"%v is a case of both %v and %v; pass the address of a variable of the one that is meant", t, found.typ, o.typ)}
		}
		found = o.union
	}
	if found == nil {
		return v, nil
	}
	return variableOf(found.typ, v), nil
}

// hasTagFor reports whether t is a tagged case. Types such as string and
// time.Time do not count, as they have too many other uses.
func (u *union) hasTagFor(t reflect.Type) bool {
	return u.style != untagged && slices.ContainsFunc(u.cases, func(c UnionCase) bool {
		return !c.isFallback && (c.typ == t || c.typ.Kind() == reflect.Interface && t.Implements(c.typ))
	}) && bare(t).PkgPath() != "" && !isBuiltin(bare(t))
}

// given writes the argument of a call.
func (e *encoding) given(v any) error { return e.untyped(v, false) }

// untyped writes a value that came as an any.
func (e *encoding) untyped(v any, orPointer bool) error {
	v, err := e.withUnion(v, orPointer)
	if err != nil {
		return err
	}
	return e.dynamic(v)
}
