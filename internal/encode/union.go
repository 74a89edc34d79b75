package encode

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/gocodable/gocodable/internal/enum"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// encodeUnion writes v, which a variable of the union's type holds.
func (e *State) encodeUnion(pl *plan, override *options.Override, v any) error {
	u := override.Union
	c := caseOf(u, reflect.TypeOf(v))
	if c == nil {
		return storage.Unsupported("%T is not a case of the Union of %v", v, u.Type)
	}
	isNil := c.Type.Kind() == reflect.Pointer && reflect.ValueOf(v).IsNil()
	if c.Type.Kind() == reflect.Interface { // a union within the union
		v = inVariable(c.Type, v)
	}
	content := func() error { return e.dynamic(v) }
	if u.Style == shape.Untagged && !isNil {
		return e.encodeUntagged(pl, override, c, content)
	}
	if c.Role == shape.FallbackCase || isNil {
		return content()
	}
	if u.Style == shape.InternalTag && c.SharesType {
		doc, err := e.record(content)
		if err != nil {
			return err
		}
		c, content = caseNamedIn(u, doc, c), func() error { return e.document(doc, 0) }
	}
	return e.object(func(o object) error { return e.taggedMembers(o, u, c, content) })
}

func (e *State) taggedMembers(o object, u *shape.Union, c *shape.Case, content func() error) error {
	if u.Style == shape.ExternalTag {
		return e.member(o, c.Tag, false, content)
	}
	if c.Role == shape.TaggedCase {
		if err := e.member(o, u.TagKey, false, func() error { return e.tag(c) }); err != nil {
			return err
		}
	}
	if u.Style == shape.AdjacentTag {
		return e.member(o, u.ContentKey, false, content)
	}
	log := e.keyLog()
	log.unionTags = append(log.unionTags, unionTag{u.TagKey, c})
	return e.merge(content)
}

func (e *State) tag(c *shape.Case) error {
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
	*shape.Case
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
func caseOf(u *shape.Union, t reflect.Type) *shape.Case {
	for _, fits := range []func(c shape.Case) bool{
		// Of a type that also stands for a missing tag, the tagged case is written.
		func(c shape.Case) bool { return c.Type == t && c.Role != shape.MissingTagCase },
		func(c shape.Case) bool { return c.Type == t },
		func(c shape.Case) bool { return t.Kind() == reflect.Pointer && c.Type == t.Elem() },
		func(c shape.Case) bool { return c.Type.Kind() == reflect.Interface && t.Implements(c.Type) },
	} {
		if i := slices.IndexFunc(u.Cases, fits); i >= 0 {
			return &u.Cases[i]
		}
	}
	return nil
}

// caseNamedIn returns the case of c's type that the value's own field for the tag
// names, or else c.
func caseNamedIn(u *shape.Union, doc *storage.Document, c *shape.Case) *shape.Case {
	if !doc.Is(0, storage.KindObject) {
		return c
	}
	key := doc.Find(0, u.TagKey).First
	if key == 0 || doc.Kind(key+1) != u.TagKind {
		return c
	}
	for i := range u.Cases {
		if other := &u.Cases[i]; other.Type == c.Type && other.Role == shape.TaggedCase && enum.HasNode([]string{other.Tag}, doc, key+1) {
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
	sh := e.plans.forValue(v).Shape
	if e.replacing.Covers(sh.Type, len(e.path)) || e.replacing.Covers(sh.Bare().Type, len(e.path)) {
		return v, nil
	}
	var found *shape.Union
	for i, o := range e.List {
		if o.Union == nil {
			continue
		}
		isCase := hasTagFor(o.Union, sh) || pointerIsCase && sh.Kind == shape.Pointer && hasTagFor(o.Union, sh.Elem)
		replacesIt := func(later *options.Override) bool { return later.Union != nil && later.Type == o.Type }
		if !isCase || slices.ContainsFunc(e.List[i+1:], replacesIt) {
			continue
		}
		if found != nil {
			return nil, storage.Unsupported("%v is a case of both %v and %v; pass the address of a variable of the one that is meant", sh.Type, found.Type, o.Type)
		}
		found = o.Union
	}
	if found == nil {
		return v, nil
	}
	return inVariable(found.Type, v), nil
}

// hasTagFor reports whether sh is a tagged case of u. Types such as string and
// time.Time do not count, as they have too many other uses.
func hasTagFor(u *shape.Union, sh *shape.Shape) bool {
	isIt := func(c shape.Case) bool {
		return c.Role != shape.FallbackCase && (c.Type == sh.Type || c.Type.Kind() == reflect.Interface && sh.Type.Implements(c.Type))
	}
	bare := sh.Bare().Type
	return u.Style != shape.Untagged && slices.ContainsFunc(u.Cases, isIt) && bare.PkgPath() != "" && !shape.IsBuiltin(bare)
}
