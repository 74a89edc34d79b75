package codable

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/mem"
)

func (sp *structPlan) encode(e *encoding, p mem.Ptr) error {
	set := sp.keysIn(e.config)
	if set.flaw != nil {
		return e.abort(set.flaw)
	}
	if w := e.quickWriter(); w != nil && len(set.quick) == len(sp.fields) {
		return sp.encodeQuickly(e, w, set, p)
	}
	o, err := e.beginObject()
	o.checked = o.checked || sp.irregular
	for i := 0; i < len(sp.fields) && err == nil; i++ {
		err = sp.encodeField(e, o, set, i, p)
	}
	if err != nil {
		return err
	}
	return e.endObject(o)
}

// written returns the field's address, or nil if it is left out.
func (f *field) written(base mem.Ptr) mem.Ptr {
	if p := f.find(base); p != nil && (f.omit == nil || !f.omit(p)) {
		return p
	}
	return nil
}

func (sp *structPlan) encodeField(e *encoding, o object, set *keySet, i int, base mem.Ptr) error {
	f := &sp.fields[i]
	if f.Path != nil {
		return f.tree.encodeMember(e, o, base)
	}
	switch p := f.written(base); {
	case p == nil:
		return nil
	case f.Role == fields.Rest && f.plan.entries != nil:
		return e.merge(func() error { return f.plan.derived.encode(e, p) })
	case f.Role != fields.Member:
		return e.merge(func() error { return e.encode(f.plan, p) })
	default:
		return e.member(o, set.text[i], f.IntKey, f.plan, p)
	}
}

func (sp *structPlan) encodeTuple(e *encoding, p mem.Ptr) error {
	err := e.beginArray()
	for i := 0; i < len(sp.fields) && err == nil; i++ {
		err = sp.encodeElement(e, i, p)
	}
	if err != nil {
		return err
	}
	return e.endArray()
}

// encodeElement can leave a field out only at the end. Elsewhere it holds its place.
func (sp *structPlan) encodeElement(e *encoding, i int, base mem.Ptr) error {
	e.path[len(e.path)-1].Index = i
	if p := sp.fields[i].written(base); p != nil {
		return e.encode(sp.fields[i].plan, p)
	}
	for later := i + 1; later < len(sp.fields); later++ {
		if sp.fields[later].written(base) != nil {
			return e.w.Null()
		}
	}
	return nil
}

// omission returns the test for leaving a field out, or nil. A value is left
// out only where its absence reads back as that value.
func omission(f *field) func(p mem.Ptr) bool {
	pl := f.plan
	isZero := func(p mem.Ptr) bool { return pl.Value(p).IsZero() }
	refusesZero := f.Enum != "" && !canBeNil(f.Type) && !slices.ContainsFunc(strings.Split(f.Enum, "|"), func(allowed string) bool {
		return allowed == "" || allowed == "0" || allowed == "false"
	})
	switch {
	case pl.recordsAbsent:
		return pl.isAbsent
	case !f.mayBeAbsent || f.HasDefault || f.holdsDefaults:
		return nil
	case f.OmitEmpty && f.OmitZero:
		isEmpty, isZero := emptiness(pl), zeroness(pl)
		return func(p mem.Ptr) bool { return isEmpty(p) || isZero(p) }
	case f.OmitZero:
		return zeroness(pl)
	case f.Type == valueType || refusesZero && !pl.hasMethods:
		return isZero
	case f.OmitEmpty:
		return emptiness(pl)
	}
	return nil
}

// emptiness is the test of omitempty, as encoding/json has it.
func emptiness(pl *plan) func(p mem.Ptr) bool {
	switch pl.Kind() {
	case reflect.String:
		return func(p mem.Ptr) bool { return *mem.At[string](p) == "" }
	case reflect.Slice:
		return func(p mem.Ptr) bool { return mem.At[mem.Slice](p).Len == 0 }
	case reflect.Pointer, reflect.Interface:
		return func(p mem.Ptr) bool { return *mem.At[mem.Ptr](p) == nil }
	case reflect.Bool:
		return func(p mem.Ptr) bool { return !*mem.At[bool](p) }
	case reflect.Int:
		return func(p mem.Ptr) bool { return *mem.At[int](p) == 0 }
	case reflect.Int64:
		return func(p mem.Ptr) bool { return *mem.At[int64](p) == 0 }
	case reflect.Map, reflect.Array:
		return func(p mem.Ptr) bool { return pl.Value(p).Len() == 0 }
	case reflect.Struct:
		return func(mem.Ptr) bool { return false }
	}
	return func(p mem.Ptr) bool { return pl.Value(p).IsZero() }
}

// zeroness is the test of omitzero, which asks the type's IsZero if it has one.
func zeroness(pl *plan) func(p mem.Ptr) bool {
	type zeroer interface{ IsZero() bool }
	switch asks := reflect.TypeFor[zeroer](); {
	case reflect.PointerTo(pl.Type.Type).Implements(asks):
		return func(p mem.Ptr) bool { return pl.Pointer(p).(zeroer).IsZero() }
	case pl.Implements(asks): // a pointer or an interface
		return func(p mem.Ptr) bool {
			v := pl.Value(p)
			return v.IsNil() || v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil() ||
				v.Interface().(zeroer).IsZero()
		}
	case pl.Kind() == reflect.Slice || pl.Kind() == reflect.Map:
		return pl.isNil
	case pl.Kind() == reflect.Struct || pl.Kind() == reflect.Array:
		return func(p mem.Ptr) bool { return pl.Value(p).IsZero() }
	}
	return emptiness(pl)
}

// A pathTree is the objects and arrays that key paths lead through.
type pathTree struct {
	step     CodingKey
	field    *field // at a leaf
	branches []*pathTree
}

func (sp *structPlan) growTrees() {
	var root pathTree
	for i := range sp.fields {
		if f, known := &sp.fields[i], len(root.branches); f.Path != nil {
			if root.add(f.Path, f); len(root.branches) > known {
				f.tree = root.branches[known]
			}
		}
	}
}

// add leaves paths that cannot share a step apart, to be refused as duplicates.
func (t *pathTree) add(path Path, f *field) {
	i := slices.IndexFunc(t.branches, func(b *pathTree) bool {
		return len(path) > 1 && b.step == path[0] && b.field == nil && b.branches[0].step.IsIndex == path[1].IsIndex
	})
	if i < 0 {
		i, t.branches = len(t.branches), append(t.branches, &pathTree{step: path[0]})
	}
	if len(path) == 1 {
		t.branches[i].field = f
	} else {
		t.branches[i].add(path[1:], f)
	}
	slices.SortStableFunc(t.branches, func(a, b *pathTree) int { return cmp.Compare(a.step.Index, b.step.Index) })
}

func (t *pathTree) isWritten(base mem.Ptr) bool {
	return t.field != nil && t.field.written(base) != nil ||
		slices.ContainsFunc(t.branches, func(b *pathTree) bool { return b.isWritten(base) })
}

func (t *pathTree) encodeMember(e *encoding, o object, base mem.Ptr) error {
	if t == nil || !t.isWritten(base) {
		return nil
	}
	if err := e.key(o, t.step.Name, false); err != nil {
		return err
	}
	return t.encodeValue(e, base)
}

func (t *pathTree) encodeValue(e *encoding, base mem.Ptr) error {
	if t.field != nil {
		return e.encode(t.field.plan, t.field.find(base))
	}
	if !t.branches[0].step.IsIndex {
		return e.object(func(o object) (err error) {
			for i := 0; i < len(t.branches) && err == nil; i++ {
				err = t.branches[i].encodeMember(e, o, base)
			}
			return err
		})
	}
	return e.array(func() (err error) {
		for i, length := 0, 0; i < len(t.branches) && err == nil; i++ {
			if b := t.branches[i]; b.isWritten(base) {
				if err = e.padTo(length, b.step.Index); err == nil {
					length, err = b.step.Index+1, b.encodeValue(e, base)
				}
			}
		}
		return err
	})
}
