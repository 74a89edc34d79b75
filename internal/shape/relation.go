package shape

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

// A Relation is a rule of a validate tag that names other fields, such as gtfield=Start. The Test
// of its Constraint takes the whole struct.
type Relation struct {
	Constraint
	// Field is the place in the Layout of the field with the rule. Others has those of the fields
	// that it names, or that hold them.
	Field  int
	Others []int
}

// A condition is the part of a rule's name after required_ or excluded_.
type condition struct {
	// hasValues means that each field is followed by a value to compare it with. Otherwise the
	// question is whether the field has any value.
	hasValues bool
	// The condition is met if the answer is the wanted one for any field, or with needsAll for each.
	wanted, needsAll bool
	// verb stands after each field in the message.
	verb string
}

var conditions = map[string]condition{
	"if":          {hasValues: true, wanted: true, needsAll: true, verb: "is"},
	"unless":      {hasValues: true, needsAll: true, verb: "is not"},
	"with":        {wanted: true, verb: "is given"},
	"with_all":    {wanted: true, needsAll: true, verb: "is given"},
	"without":     {verb: "is not given"},
	"without_all": {needsAll: true, verb: "is not given"},
}

func conditionOf(rule string) (c condition, ok bool) {
	demand, name, _ := strings.Cut(rule, "_")
	c, ok = conditions[name]
	return c, ok && (demand == "required" || demand == "excluded")
}

func isRelation(rule string) bool {
	_, isConditional := conditionOf(rule)
	return isConditional || strings.HasSuffix(rule, "field") && (&Constraint{Rule: rule}).Comparison() != Comparison{}
}

// A FieldNamer returns where the field with the given index lies in the data, or "" if it is not there.
type FieldNamer func(index []int) string

// A relationBuilder finds the fields that one rule names.
type relationBuilder struct {
	Relation
	owner  reflect.Type
	layout *Layout
	nameOf FieldNamer
}

// NewRelation compiles a rule of field i of struct t. Its Limit and Message name the other
// fields by their keys, since whoever sent the data does not know their Go names.
func (ValidatorTags) NewRelation(t reflect.Type, layout *Layout, nameOf FieldNamer, i int, rule Constraint) (Relation, error) {
	b := relationBuilder{Relation{Constraint: rule, Field: i}, t, layout, nameOf}
	build := b.comparison
	if _, isConditional := conditionOf(rule.Rule); isConditional {
		build = b.conditional
	}
	holds, err := build()
	if err != nil {
		return Relation{}, fmt.Errorf("the rule %q of the validate tag: %w", rule.Rule+"="+rule.Limit, err)
	}
	index := layout.Fields[i].Index
	b.Test = func(outer reflect.Value) bool {
		own, err := outer.FieldByIndexErr(index)
		return err != nil || rule.Skips != SkipNothing && rule.Skips.Covers(own) || holds(outer, own)
	}
	return b.Relation, nil
}

// An otherField is one that a rule names.
type otherField struct {
	index []int
	// content is the field's type without its pointers.
	content reflect.Type
	// name is the field's key, for messages.
	name string
}

// find takes a Go name such as Start or Period.Start, from the struct that declares the rule.
func (b *relationBuilder) find(goName string) (f otherField, err error) {
	own := b.layout.Fields[b.Field].Index
	f = otherField{slices.Clone(own[:len(own)-1]), b.owner, goName}
	if len(f.index) > 0 {
		f.content = contentType(b.owner.FieldByIndex(f.index).Type)
	}
	for name := range strings.SplitSeq(goName, ".") {
		if f.content.Kind() != reflect.Struct {
			return f, fmt.Errorf("%v has no fields", f.content)
		}
		field, ok := f.content.FieldByName(name)
		if !ok {
			return f, fmt.Errorf("there is no field %s", goName)
		}
		f.index, f.content = append(f.index, field.Index...), contentType(field.Type)
	}
	for i, p := range b.layout.Fields {
		if len(p.Index) <= len(f.index) && slices.Equal(p.Index, f.index[:len(p.Index)]) {
			b.Others = append(b.Others, i)
		}
	}
	f.name = cmp.Or(b.nameOf(f.index), goName)
	return f, nil
}

// in returns the field in the struct. It is not valid if it lies behind a nil pointer.
func (f otherField) in(outer reflect.Value) reflect.Value {
	v, _ := outer.FieldByIndexErr(f.index)
	return v
}

func contentType(t reflect.Type) reflect.Type {
	for i := 0; i < MaxIndirections && t.Kind() == reflect.Pointer; i++ {
		t = t.Elem()
	}
	if isOptional(t) || isSQLNull(t) {
		return t.Field(0).Type
	}
	return t
}

// contentOf returns a value of the contentType, which is not valid if there is none.
func contentOf(v reflect.Value) reflect.Value {
	for i := 0; i < MaxIndirections && v.Kind() == reflect.Pointer; i++ {
		v = v.Elem()
	}
	switch {
	case v.Kind() != reflect.Struct:
	case isOptional(v.Type()) && Presence(v.Field(1).Uint()) != Present, isSQLNull(v.Type()) && !v.Field(1).Bool():
		return reflect.Value{}
	case isOptional(v.Type()) || isSQLNull(v.Type()):
		return v.Field(0)
	}
	return v
}

// hasValue is what required means: not nil for a pointer, and otherwise not zero.
func hasValue(v reflect.Value) bool {
	content := contentOf(v)
	return content.IsValid() && (v.Kind() == reflect.Pointer || isSQLNull(v.Type()) || !content.IsZero())
}

// timeOf reads an addressable time, which may be unexported or of a type defined as one.
func timeOf(v reflect.Value) time.Time { return *mem.At[time.Time](v.Addr().UnsafePointer()) }

func (b *relationBuilder) comparison() (holds func(outer, own reflect.Value) bool, err error) {
	rule, t := b.Comparison(), contentType(b.layout.Fields[b.Field].ReflectType())
	other, err := b.find(b.Limit)
	if err != nil {
		return nil, err
	}
	isOrder := rule.Below != rule.Above
	compare := comparerOf(t, isOrder)
	if compare == nil || t.Kind() != other.content.Kind() || comparerOf(other.content, isOrder) == nil {
		return nil, fmt.Errorf("%v cannot be compared with %v", t, other.content)
	}
	b.Limit = other.name
	// Equality is worded alike for times and all else.
	if b.Message = "must " + rule.OfTimes + " " + other.name; isOrder && KindOf(t) != Time {
		b.Message = "must be " + rule.OfNumbers + " " + other.name
	}
	if t.Kind() == reflect.String && isOrder || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		b.Message += " in length"
	}
	return func(outer, own reflect.Value) bool {
		x, y := contentOf(own), contentOf(other.in(outer))
		if !x.IsValid() || !y.IsValid() {
			return x.IsValid() && b.Rule == "nefield"
		}
		return rule.Allows(compare(x, y))
	}, nil
}

// comparerOf returns how two values of type t are compared, or nil. For isOrder the result must
// tell which is greater, and validator then goes by the length of a string.
func comparerOf(t reflect.Type, isOrder bool) func(x, y reflect.Value) int {
	switch kind := KindOf(t); {
	case kind == Int || kind == Duration:
		return func(x, y reflect.Value) int { return cmp.Compare(x.Int(), y.Int()) }
	case kind == Uint:
		return func(x, y reflect.Value) int { return cmp.Compare(x.Uint(), y.Uint()) }
	case kind == Float:
		return func(x, y reflect.Value) int { return cmp.Compare(x.Float(), y.Float()) }
	case kind == Time:
		return func(x, y reflect.Value) int { return timeOf(x).Compare(timeOf(y)) }
	case kind == String && !isOrder:
		return func(x, y reflect.Value) int { return cmp.Compare(x.String(), y.String()) }
	case kind == String, (kind == Slice || kind == Map) && !isOrder:
		return func(x, y reflect.Value) int { return cmp.Compare(x.Len(), y.Len()) }
	case kind == Bool && !isOrder:
		return func(x, y reflect.Value) int {
			return cmp.Compare(strconv.FormatBool(x.Bool()), strconv.FormatBool(y.Bool()))
		}
	}
	return nil
}

func (b *relationBuilder) conditional() (holds func(outer, own reflect.Value) bool, err error) {
	c, _ := conditionOf(b.Rule)
	words, wordsPerField := splitWords(b.Limit), 1
	if c.hasValues {
		wordsPerField = 2
	}
	if len(words) == 0 || len(words)%wordsPerField != 0 {
		return nil, errors.New("a field or its value is missing")
	}
	var questions []func(outer reflect.Value) bool
	var clauses, limit []string
	for clause := range slices.Chunk(words, wordsPerField) {
		other, err := b.find(clause[0])
		ask := hasValue
		if err == nil && c.hasValues {
			ask, err = other.equalTo(clause[1])
		}
		if err != nil {
			return nil, err
		}
		questions = append(questions, func(outer reflect.Value) bool { return ask(other.in(outer)) })
		clauses = append(clauses, strings.Join(append([]string{other.name, c.verb}, clause[1:]...), " "))
		limit = append(append(limit, other.name), clause[1:]...)
	}
	isRequired, demand, conjunction := strings.HasPrefix(b.Rule, "required"), "must not be given if ", " or "
	if isRequired {
		demand = "is required if "
	}
	if c.needsAll {
		conjunction = " and "
	}
	b.Message, b.Limit = demand+strings.Join(clauses, conjunction), strings.Join(limit, " ")
	return func(outer, own reflect.Value) bool {
		met := 0
		for _, ask := range questions {
			if ask(outer) == c.wanted {
				met++
			}
		}
		return met == 0 || c.needsAll && met < len(questions) || hasValue(own) == isRequired
	}, nil
}

// equalTo is the function of that name for a field, which may also be compared with nil.
func (f otherField) equalTo(text string) (func(reflect.Value) bool, error) {
	equals, err := equalTo(f.content, text)
	if text == "nil" && f.content.Kind() != reflect.String {
		equals, err = SkipNil.Covers, nil
	}
	return func(field reflect.Value) bool {
		if content := contentOf(field); content.IsValid() {
			return equals(content)
		}
		return text == "nil" && field.IsValid()
	}, err
}
