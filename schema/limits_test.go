package schema_test

import (
	"fmt"
	"net/url"
	"reflect"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/schema"
)

// A fork has 2^n paths through it, if it is nested n times.
type fork[T any] struct{ L, R *T }

type forks4[T any] = fork[fork[fork[fork[T]]]]

func TestATypeWithBillionsOfPaths(t *testing.T) {
	type forks32 = forks4[forks4[forks4[forks4[forks4[forks4[forks4[forks4[int]]]]]]]]
	_, err := schema.For[forks32]()
	require.NoError(t, err)
	_, err = schema.For[forks32](schema.Portable())
	assert.ErrorContains(t, err, "cannot have more than 100000 values")
	_, err = schema.For[forks4[forks4[int]]](schema.Portable(schema.Gemini))
	assert.NoError(t, err)
}

func TestMemoryIsLinearInTheFields(t *testing.T) {
	allocated := func(count int) uint64 {
		fields := make([]reflect.StructField, count)
		for i := range fields {
			tag := fmt.Sprintf(`codable:",alias=a%d"`, i)
			fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int](), Tag: reflect.StructTag(tag)}
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := schema.ForType(reflect.StructOf(fields))
		runtime.ReadMemStats(&after)
		require.NoError(t, err)
		return after.TotalAlloc - before.TotalAlloc
	}
	assert.Less(t, allocated(1000), 20*allocated(100))
}

func TestNoDefaultWithAPasswordInItsURL(t *testing.T) {
	s, err := schema.For[struct {
		Database url.URL    `codable:",default=postgres://shop:hunter2@db"`
		Mirrors  []*url.URL `codable:",default=https://a|https://shop:hunter2@b"`
		Home     url.URL    `codable:",default=https://example.com"`
	}]()
	require.NoError(t, err)
	assert.NotContains(t, s.String(), "hunter2")
	assert.Contains(t, s.String(), `"default":"https://example.com"`)
}
