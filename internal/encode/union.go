package encode

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/internal/lib/enum"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// encodeUnion writes v, which a variable of the union's type holds.
func (e *State) encodeUnion(pl *plan, v any) error {
	u := pl.Union
	c := caseOf(u, reflect.TypeOf(v))
	if c == nil {
		return storage.Unsupported("%T is not a case of the Union of %v", v, u.GoType)
	}
	isNil := c.GoType.Kind() == reflect.Pointer && reflect.ValueOf(v).IsNil()
	if c.GoType.Kind() == reflect.Interface { // a union within the union
		v = inVariable(c.GoType, v)
	}
	content := func() error { return e.dynamic(v) }
	if u.Style == model.Untagged && !isNil {
		return e.encodeUntagged(pl, c, content)
	}
	if c.Role == model.FallbackCase || isNil {
		return content()
	}
	if u.Style == model.InternalTag && c.SharesType {
		doc, err := e.record(content)
		if err != nil {
			return err
		}
		c, content = caseNamedIn(u, doc, c), func() error { return e.document(doc, 0) }
	}
	return e.object(func(o object) error { return e.taggedMembers(o, u, c, content) })
}

func (e *State) taggedMembers(o object, u *model.Union, c *model.Case, content func() error) error {
	if u.Style == model.ExternalTag {
		return e.member(o, c.Tag, false, content)
	}
	if c.Role == model.TaggedCase {
		if err := e.member(o, u.TagKey, false, func() error { return e.tag(c) }); err != nil {
			return err
		}
	}
	if u.Style == model.AdjacentTag {
		return e.member(o, u.ContentKey, false, content)
	}
	log := e.keyLog()
	log.unionTags = append(log.unionTags, unionTag{u.TagKey, c})
	return e.merge(content)
}

func (e *State) tag(c *model.Case) error {
	switch c.TagKind {
	case storage.KindNumber:
		number, _ := strconv.ParseInt(c.Tag, 10, 64)
		return e.w.Int(number)
	case storage.KindBool:
		return e.w.Bool(c.Tag == "true")
	}
	return e.string(c.Tag)
}

// A unionTag is the internal tag of an object that is being written.
type unionTag struct {
	key string
	*model.Case
}

// agreesWith reports whether the case's own field for the tag, which doc holds,
// says the same as the tag or was left at its zero value.
func (t unionTag) agreesWith(doc *storage.Document) bool {
	allowed := []string{t.Tag, ""}
	if doc.Kind(0) != storage.KindString && t.TagKind != storage.KindString {
		allowed = append(allowed, "0", "false")
	}
	return doc.Is(0, storage.KindNull) || enum.HasNode(allowed, doc, 0)
}

// caseOf returns the case for values of type t. A pointer also serves for the case
// that it points to, and a case that is an interface for what implements it.
func caseOf(u *model.Union, t reflect.Type) *model.Case {
	for _, fits := range []func(c model.Case) bool{
		// Of a type that also stands for a missing tag, the tagged case is written.
		func(c model.Case) bool { return c.GoType == t && c.Role != model.MissingTagCase },
		func(c model.Case) bool { return c.GoType == t },
		func(c model.Case) bool { return t.Kind() == reflect.Pointer && c.GoType == t.Elem() },
		func(c model.Case) bool { return c.GoType.Kind() == reflect.Interface && t.Implements(c.GoType) },
	} {
		if i := slices.IndexFunc(u.Cases, fits); i >= 0 {
			return &u.Cases[i]
		}
	}
	return nil
}

// caseNamedIn returns the case of c's type that the value's own field for the tag
// names, or else c.
func caseNamedIn(u *model.Union, doc *storage.Document, c *model.Case) *model.Case {
	if !doc.Is(0, storage.KindObject) {
		return c
	}
	key := doc.Find(0, u.TagKey).First
	if key == 0 || doc.Kind(key+1) != u.TagKind {
		return c
	}
	for i := range u.Cases {
		if other := &u.Cases[i]; other.GoType == c.GoType && other.Role == model.TaggedCase && enum.HasNode([]string{other.Tag}, doc, key+1) {
			return other
		}
	}
	return c
}

// inVariable returns the address of a new variable of interface type t that holds v.
func inVariable(t reflect.Type, v any) any {
	variable := reflect.New(t)
	variable.Elem().Set(reflect.ValueOf(v))
	return variable.Interface()
}

// inUnionVariable gives back to a case the interface type that passing it as an any
// took away, and so its tag. It returns any other value as it is. A pointer to a
// case counts only on request, as it may just be the address of a variable.
func (e *State) inUnionVariable(v any, pointerIsCase bool) (any, error) {
	if v == nil {
		return v, nil
	}
	t := e.plans.forValue(v).Type
	if e.isReplacing(t.GoType) || e.isReplacing(t.Bare().GoType) {
		return v, nil
	}
	var found *model.Union
	for u := range e.Unions() {
		if isCase := hasTagFor(u, t) || pointerIsCase && t.Kind == model.Pointer && hasTagFor(u, t.Elem()); !isCase {
			continue
		}
		if found != nil {
			return nil, storage.Unsupported("%v is a case of both %v and %v; pass the address of a variable of the one that is meant", t.GoType, found.GoType, u.GoType)
		}
		found = u
	}
	if found == nil {
		return v, nil
	}
	return inVariable(found.GoType, v), nil
}

// hasTagFor reports whether t is a tagged case of u. Types such as string and
// time.Time do not count, as they have too many other uses.
func hasTagFor(u *model.Union, t *model.Type) bool {
	isIt := func(c model.Case) bool {
		return c.Role != model.FallbackCase && (c.GoType == t.GoType || c.GoType.Kind() == reflect.Interface && t.GoType.Implements(c.GoType))
	}
	bare := t.Bare().GoType
	return u.Style != model.Untagged && slices.ContainsFunc(u.Cases, isIt) && bare.PkgPath() != "" && !model.IsBuiltin(bare)
}
