// Package dialecttest compares a dialect with its library, over random struct types.
package dialecttest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
)

// A Coder is one of the two sides. Its data is bytes, or for a library without a format an any.
type Coder struct {
	Marshal   func(v any) (data any, err error)
	Unmarshal func(data, dst any) error
}

// BytesCoder returns the Coder of a format.
func BytesCoder(marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) Coder {
	return Coder{
		Marshal:   func(v any) (any, error) { return marshal(v) },
		Unmarshal: func(data, dst any) error { return unmarshal(data.([]byte), dst) },
	}
}

// withoutPanics returns c with an error in the place of each panic, which is how the
// libraries refuse some nil values.
func (c Coder) withoutPanics() Coder {
	catch := func(err *error) {
		if cause := recover(); cause != nil {
			*err = fmt.Errorf("panic: %v", cause)
		}
	}
	return Coder{
		Marshal: func(v any) (data any, err error) {
			defer catch(&err)
			return c.Marshal(v)
		},
		Unmarshal: func(data, dst any) (err error) {
			defer catch(&err)
			return c.Unmarshal(data, dst)
		},
	}
}

// A Comparison is a dialect, its library, and what the random types are made of.
type Comparison struct {
	Dialect, Library Coder

	// Leaves are values whose types are drawn beside numbers, strings and bools.
	Leaves []any
	// Keys are the keys of maps, and Dynamic the values that an any holds.
	Keys, Dynamic []any
	// Tags and EmbeddedTags are the tags of fields. A # becomes a number that no other field has.
	Tags, EmbeddedTags []string
	// Markers are the names and tags of unexported fields that speak for a whole struct.
	Markers []reflect.StructField

	// HasNull lets an edited document have nulls.
	HasNull bool
	// NoNilEmbedded keeps embedded pointers from being nil.
	NoNilEmbedded bool
	// EmptyMapsMayBeNil is for a library that does not make a map until it has an entry.
	EmptyMapsMayBeNil bool
	// Meaning returns what data says. If it is nil, that is what the library puts in an any.
	Meaning func(data any) any
}

// Run checks for each of many seeds that both sides write a value alike, and that they
// read alike what either has written. It then edits the document as a person might,
// and checks that they read that alike too.
func (c Comparison) Run(t *testing.T) {
	const seeds = 1000
	c.Library = c.Library.withoutPanics()
	compared := 0
	for seed := range uint64(seeds) {
		g := &generator{Comparison: &c, random: rand.New(rand.NewPCG(seed, 0))}
		if g.compare(t, seed) {
			compared++
		}
	}
	require.Greater(t, compared, seeds*2/3, "the library refuses too many of the values for the test to mean much")
}

// compare reports whether the library could write the seed's value and read it back.
func (g *generator) compare(t *testing.T, seed uint64) bool {
	goType := g.structType(2, nil)
	value := g.value(goType)
	theirs, err := g.Library.Marshal(value)
	if err != nil {
		return false
	}
	about := description{seed, value, theirs}
	ours, err := g.Dialect.Marshal(value)
	require.NoError(t, err, "%v", about)
	require.Equal(t, g.meaning(t, theirs), g.meaning(t, ours), "%v", about)

	isRead := g.compareReading(t, goType, theirs, about)
	about.data = ours
	require.Equal(t, isRead, g.compareReading(t, goType, ours, about), "%v", about)
	if about.data, err = g.Library.Marshal(g.edit(g.meaning(t, theirs))); err == nil {
		g.compareReading(t, goType, about.data, about)
	}
	return isRead
}

func (g *generator) meaning(t *testing.T, data any) (meaning any) {
	if g.Meaning != nil {
		return g.Meaning(data)
	}
	require.NoError(t, g.Library.Unmarshal(data, &meaning))
	return meaning
}

// compareReading reports whether the library reads the data. If so, the dialect must get the same value.
func (g *generator) compareReading(t *testing.T, goType reflect.Type, data any, about description) bool {
	want, got := reflect.New(goType).Interface(), reflect.New(goType).Interface()
	if g.Library.Unmarshal(data, want) != nil {
		return false
	}
	require.NoError(t, g.Dialect.Unmarshal(data, got), "%v", about)
	if g.EmptyMapsMayBeNil {
		clearEmptyMaps(reflect.ValueOf(want))
		clearEmptyMaps(reflect.ValueOf(got))
	}
	require.Equal(t, want, got, "%v", about)
	return true
}

func clearEmptyMaps(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		clearEmptyMaps(v.Elem())
	case reflect.Slice:
		for _, element := range v.Seq2() {
			clearEmptyMaps(element)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				clearEmptyMaps(value)
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			settable := reflect.New(value.Type()).Elem()
			settable.Set(value)
			clearEmptyMaps(settable)
			v.SetMapIndex(key, settable)
		}
		if v.Len() == 0 {
			v.SetZero()
		}
	}
}

// edit returns a copy of a document in which some members are gone, are null or have their
// keys in upper case, and some elements are null.
func (g *generator) edit(document any) any {
	switch v := reflect.ValueOf(document); {
	case v.Kind() == reflect.Map:
		edited, keys := reflect.MakeMap(v.Type()), v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			member := g.editPart(v.MapIndex(key).Interface())
			if name, isText := key.Interface().(string); isText && g.oneIn(6) {
				key = reflect.ValueOf(strings.ToUpper(name))
			}
			if !g.oneIn(6) {
				edited.SetMapIndex(key, reflect.ValueOf(&member).Elem())
			}
		}
		return edited.Interface()
	case v.Kind() == reflect.Slice && v.Type() == reflect.TypeFor[[]any]():
		edited := slices.Clone(document.([]any))
		for i := range edited {
			// go-yaml moves the later elements of a Go array into the place of a null, and no dialect does.
			if i == 0 && len(edited) == 2 {
				edited[i] = g.edit(edited[i])
			} else {
				edited[i] = g.editPart(edited[i])
			}
		}
		return edited
	}
	return document
}

func (g *generator) editPart(part any) any {
	if g.HasNull && g.oneIn(6) {
		return nil
	}
	return g.edit(part)
}

// A description says which case failed. It is put into words only then.
type description struct {
	seed        uint64
	value, data any
}

func (d description) String() string {
	data := d.data
	if bytes, ok := data.([]byte); ok {
		data = string(bytes)
	}
	return fmt.Sprintf("seed %d\nvalue: %#v\ndata: %#v", d.seed, d.value, data)
}

// Places returns the path of each fault in err, with its line or else its offset.
func Places(err error) (places []string) {
	for _, fault := range codable.Errors(err) {
		places = append(places, fmt.Sprintf("%v:%d", fault.Path, cmp.Or(int64(fault.Position.Line), fault.Position.Offset)))
	}
	return places
}
