package httpcodec

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A binding says which part of a request each field of a type is read from, for one format of
// the body. It lies in the type's model, and never changes.
type binding struct {
	*model.Type
	parameters []parameter
	// taken has the keys of the parameters in the merged document, and inQuery the names of those
	// in the query. Both give an index in parameters.
	taken, inQuery *keys.Set
	// whole is the field that is tagged in=body, or nil.
	whole *model.Field
	// members has the other fields, which lie in the body's object.
	members []*model.Field
	// isOpen means that the body may have more than the members: the type is no struct, or its own code or
	// a map decides which keys are read.
	isOpen                bool
	hasFiles, hasFormTags bool
	// originOfFaults gives each fault its Source.
	originOfFaults storage.Origin
	mistake        error
}

// A parameter is a field that is read from the path, the query, a header or a cookie.
type parameter struct {
	*model.Field
	// names has its name in the request, and then its aliases. Those of a header are canonical.
	names []string
	kind  model.DataKind
}

// nameOf returns the name that a field has in the request.
func nameOf(f *model.Field) string { return strings.TrimPrefix(f.Key, f.In.Prefix()) }

func bindingOf(t *model.Type) *binding {
	if b, ok := t.Binding.Load().(*binding); ok {
		return b
	}
	b := &binding{Type: t}
	b.originOfFaults.Source = func(path codable.Path) string { return string(b.sourceOf(path)) }
	b.addFields(t, nil)
	b.indexParameters()
	b.check()
	if b.whole != nil {
		b.hasFormTags = slices.ContainsFunc(b.whole.Type.Place().Members(), func(m model.Member) bool { return hasFormTag(m.Field) })
	}
	return t.Binding.Store(b).(*binding)
}

func hasFormTag(f *model.Field) bool {
	return f != nil && f.StructTag().Get("form") != "" && f.StructTag().Get("form") != "-"
}

// addFields sorts the fields of t, which is the request's type or is embedded in the enclosing ones.
func (b *binding) addFields(t *model.Type, enclosing []*model.Type) {
	for t.Bare().Kind == model.Wrapper && !t.Bare().IsByUserCode() && !slices.Contains(enclosing, t) {
		t, enclosing = t.Bare().Elem(), append(enclosing, t)
	}
	t = t.Bare()
	s, before := t.Struct(), len(b.parameters)
	b.refuse(t.OptionErr)
	b.isOpen = b.isOpen || s == nil || t.IsByUserCode()
	if s == nil && t.Kind == model.Object && !t.IsByUserCode() {
		b.refuse(t.StructureErr)
	}
	for i := 0; s != nil && i < len(s.Fields) && !slices.Contains(enclosing, t); i++ {
		switch f := &s.Fields[i]; {
		case f.Role == model.SharedRole:
			b.addFields(f.Type, append(enclosing, t))
		case f.IsParameter:
			b.parameters = append(b.parameters, newParameter(f))
		case f.In == model.InBody:
			b.whole = f // a second one has the same key, which is a mistake already
		default:
			b.members = append(b.members, f)
			b.isOpen = b.isOpen || f.Role == model.RestRole
			b.hasFiles, b.hasFormTags = b.hasFiles || model.HoldsFiles(f.Type.GoType), b.hasFormTags || hasFormTag(f)
		}
	}
	seesOnlyText := t.IsByUserCode() && t.Coder != model.ByOwnMethod && t.Coder != model.ByFunc
	if seesOnlyText && (len(b.parameters) > before || b.whole != nil || b.hasFiles) {
		b.refuse(fmt.Errorf("%v has a decoding method that can read only a body: use DecodeFrom in its place, "+
			"or put the body's fields in a type of their own, in a field that is tagged in=body", t))
	}
}

func newParameter(f *model.Field) parameter {
	p := parameter{f, append([]string{nameOf(f)}, f.Aliases...), f.Type.Place().Kind()}
	for i := 0; f.In == model.InHeader && i < len(p.names); i++ {
		p.names[i] = http.CanonicalHeaderKey(p.names[i])
	}
	return p
}

func (b *binding) indexParameters() {
	var taken, inQuery []keys.Field
	for _, p := range b.parameters {
		taken = append(taken, keys.Field{Key: p.Key, Aliases: p.Aliases, Tolerance: p.Tolerance, Matched: true})
		inQuery = append(inQuery, keys.Field{Key: p.names[0], Aliases: p.Aliases, Tolerance: p.Tolerance, Matched: p.In == model.InQuery})
	}
	b.taken, b.inQuery = keys.NewSet(taken), keys.NewSet(inQuery)
}

// check finds the mistakes that concern several fields, or the kind of a parameter.
func (b *binding) check() {
	for _, p := range b.parameters {
		kind := p.kind
		if kind == model.ListData {
			kind = p.Type.Place().Elem().Kind()
		}
		if p.In != model.InQuery && (kind >= model.ListData || model.HoldsFiles(p.Type.GoType)) {
			b.refuse(p.Mistake(fmt.Errorf("in=%s is for one value or a list of them, not %v", p.In, p.Type)))
		}
	}
	for _, f := range b.members {
		if b.whole != nil {
			b.refuse(f.Mistake(fmt.Errorf("field %s has the whole body, so this one needs a source such as in=query", b.whole.GoName)))
		}
		if p := b.find(b.taken, f.Key); p != nil && f.Role == model.MemberRole {
			b.refuse(f.Mistake(fmt.Errorf("field %s has the key %q too", p.GoName, f.Key)))
		}
	}
}

func (b *binding) refuse(mistake error) {
	if mistake != nil && b.mistake == nil {
		b.mistake = model.Mistake(mistake)
	}
}

// find returns the parameter that a key names in one of the binding's two sets, or nil.
func (b *binding) find(set *keys.Set, key string) *parameter {
	if match := set.Lookup(key); match.Field >= 0 && match.Tolerance <= b.Set.Tolerance {
		return &b.parameters[match.Field]
	}
	return nil
}

func (b *binding) readsBody() bool { return b.whole != nil || b.members != nil || b.isOpen }

// bodyType returns the type that the body is decoded into.
func (b *binding) bodyType() *model.Type {
	if b.whole != nil {
		return b.whole.Type
	}
	return b.Type
}

// bodySource is the Source of all that is no parameter.
func (b *binding) bodySource() model.Source {
	if b.Set.Rules.QueryIsBody {
		return model.InQuery
	}
	return model.InBody
}

// sourceOf returns the part of the request that a path in the merged document leads into.
func (b *binding) sourceOf(path codable.Path) model.Source {
	if len(path) > 0 && !path[0].IsIndex {
		if p := b.find(b.taken, path[0].Name); p != nil {
			return p.In
		}
	}
	return b.bodySource()
}
