package schema_test

import (
	"reflect"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/schema"
)

// A link is one of many types that all reach each other, through the hub H.
type link[H, Before any] struct {
	Hub    *H
	Before *Before
}

type (
	links4[H, B any]  = link[H, link[H, link[H, link[H, B]]]]
	links16[H, B any] = links4[H, links4[H, links4[H, links4[H, B]]]]
	smallHub          struct{ Before *links16[smallHub, bool] }
	largeHub          struct {
		Before *links16[largeHub, links16[largeHub, links16[largeHub, links16[largeHub, bool]]]]
	}
)

func TestAddingTypesThatReferToEachOtherIsLinear(t *testing.T) {
	allocations := func(hub reflect.Type) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		d := schema.NewDefinitions("#/")
		for each := hub; each.Kind() == reflect.Struct; each = each.Field(each.NumField() - 1).Type.Elem() {
			for _, direction := range []codable.Option{{}, schema.Output()} {
				_, err := d.AddType(each, direction)
				require.NoError(t, err)
			}
		}
		runtime.ReadMemStats(&after)
		return after.Mallocs - before.Mallocs
	}
	small := allocations(reflect.TypeFor[smallHub]())
	assert.Less(t, allocations(reflect.TypeFor[largeHub]()), 7*small, "for 4 times the types")
}

type (
	// The two schemas of a ring differ only in what its references lead to.
	ring struct {
		Next *ringEnd `codable:",required"`
	}
	ringEnd struct {
		Back *ring `codable:",required"`
		Size uint8 `codable:",min=1"`
	}
	loop struct {
		Next *loop `codable:",required"`
	}
)

func TestDefinitionsInACircleAreSharedOnlyIfAllAreEqual(t *testing.T) {
	d := schema.NewDefinitions("#/")
	for _, direction := range []codable.Option{{}, schema.Output()} {
		for _, each := range []reflect.Type{reflect.TypeFor[ring](), reflect.TypeFor[loop]()} {
			_, err := d.AddType(each, direction)
			require.NoError(t, err)
		}
	}
	assert.Equal(t, []string{"ring", "ringEnd", "loop", "ringOutput", "ringEndOutput"}, namesIn(d.Value()))
}

func TestEachAddHasItsOwnOptions(t *testing.T) {
	d := schema.NewDefinitions("#/")
	_, err := schema.Add[struct{ C chan int }](d)
	require.Error(t, err)
	_, err = d.AddType(nil)
	require.ErrorContains(t, err, "needs a type")
	for _, text := range []string{`{"type":"string"}`, `{"type":"null"}`} {
		_, err = schema.Add[Point](d, schema.Custom[Point](text))
		require.NoError(t, err)
	}
	assert.JSONEq(t, `{"Point":{"type":"string"}, "Point2":{"type":"null"}}`, d.Value().String())
}

type (
	Page[T any] struct{ Items []T }
	Point       struct{ Latitude float64 }
)

func namesIn(definitions codable.Value) (names []string) {
	for name := range definitions.Members() {
		names = append(names, name)
	}
	return names
}
