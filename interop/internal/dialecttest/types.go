package dialecttest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
)

// A generator makes the types and values of one seed.
type generator struct {
	*Comparison
	random *rand.Rand
	names  int
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

// commonLeaves are values of the types that every library has.
var commonLeaves = []any{
	1, -7, 80, int8(math.MinInt8), uint16(math.MaxUint16), int64(math.MinInt64), uint8(200),
	"a", "12", "true", "null", "é \"x\"\n", true, 1.5, -2.0, float32(0.25),
}

func (g *generator) leaves() []any { return oneOf(g, commonLeaves, g.Leaves) }

// anyType returns a type in which structs nest at most depth levels.
func (g *generator) anyType(depth int) reflect.Type {
	switch choice := g.random.IntN(20); {
	case choice < 2:
		return reflect.PointerTo(g.elementType(depth))
	case choice < 5:
		return reflect.SliceOf(g.anyType(depth))
	case choice < 7:
		return reflect.MapOf(reflect.TypeOf(oneOf(g, g.Keys...)), g.anyType(depth))
	case choice < 8:
		return reflect.ArrayOf(2, reflect.TypeOf(oneOf(g, commonLeaves...)))
	case choice < 9:
		return reflect.TypeFor[any]()
	}
	return g.elementType(depth)
}

func (g *generator) elementType(depth int) reflect.Type {
	if depth > 0 && g.oneIn(3) {
		return g.structType(depth-1, g.Markers)
	}
	return reflect.TypeOf(oneOf(g, g.leaves()...))
}

// structType returns a struct that may start with one of the markers.
func (g *generator) structType(depth int, markers []reflect.StructField) reflect.Type {
	if len(markers) == 0 || !g.oneIn(5) {
		return reflect.StructOf(g.fields(depth, true))
	}
	marker := oneOf(g, markers...)
	marker.Type, marker.PkgPath = reflect.TypeFor[struct{}](), reflect.TypeFor[generator]().PkgPath()
	// In an array, the nulls that stand for a nil embedded pointer read back as nil only here.
	return reflect.StructOf(append([]reflect.StructField{marker}, g.fields(depth, false)...))
}

func (g *generator) fields(depth int, embedsPointers bool) (fields []reflect.StructField) {
	for range 1 + g.random.IntN(4) {
		g.names++
		field := reflect.StructField{Name: fmt.Sprint(oneOf(g, "A", "Name", "UserID", "MaxWait"), g.names)}
		if depth > 0 && g.oneIn(4) {
			field.Anonymous, field.Tag = true, g.tag(g.EmbeddedTags)
			if field.Type = reflect.StructOf(g.fields(depth-1, embedsPointers)); embedsPointers && g.oneIn(3) {
				field.Type = reflect.PointerTo(field.Type)
			}
		} else {
			field.Tag = g.tag(g.Tags)
			field.Type = g.anyType(depth)
		}
		fields = append(fields, field)
	}
	return fields
}

func (g *generator) tag(patterns []string) reflect.StructTag {
	return reflect.StructTag(strings.ReplaceAll(oneOf(g, patterns...), "#", fmt.Sprint(g.names)))
}

// value returns a pointer to a random value of type t.
func (g *generator) value(t reflect.Type) any {
	v := reflect.New(t)
	g.fillParts(v.Elem())
	return v.Interface()
}

// fill leaves some values zero, since most rules of a dialect are about those.
func (g *generator) fill(v reflect.Value) {
	if g.oneIn(4) {
		g.makeEmbedded(v)
		return
	}
	var samples []any
	for _, leaves := range [][]any{commonLeaves, g.Leaves} {
		for _, leaf := range leaves {
			if reflect.TypeOf(leaf) == v.Type() {
				samples = append(samples, leaf)
			}
		}
	}
	if samples == nil {
		g.fillParts(v)
	} else {
		v.Set(reflect.ValueOf(oneOf(g, samples...)))
	}
}

func (g *generator) fillParts(v reflect.Value) {
	switch t := v.Type(); t.Kind() {
	case reflect.Interface:
		v.Set(reflect.ValueOf(oneOf(g, g.Dynamic...)))
	case reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		g.fill(v.Elem())
	case reflect.Slice, reflect.Array:
		if length := g.random.IntN(3); t.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(t, length, length))
		}
		for _, element := range v.Seq2() {
			g.fill(element)
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for _, key := range g.Keys {
			if element := reflect.New(t.Elem()).Elem(); reflect.TypeOf(key) == t.Key() && !g.oneIn(3) {
				g.fill(element)
				v.SetMapIndex(reflect.ValueOf(key), element)
			}
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				g.fill(value)
			}
		}
		g.makeEmbedded(v)
	}
}

// makeEmbedded gives the nil embedded pointers in v zero values, if the comparison asks for that.
func (g *generator) makeEmbedded(v reflect.Value) {
	if !g.NoNilEmbedded || v.Kind() != reflect.Struct {
		return
	}
	for field, value := range v.Fields() {
		if field.Anonymous && value.Kind() == reflect.Pointer && value.IsNil() {
			value.Set(reflect.New(field.Type.Elem()))
			value = value.Elem()
		}
		g.makeEmbedded(value)
	}
}
