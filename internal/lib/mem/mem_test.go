package mem

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func typeFor[T any]() *Type { return new(TypeOf(reflect.TypeFor[T]())) }

func TestArenaNeverTouchesWhatItHandedOut(t *testing.T) {
	var arena Arena
	var got, want []any
	for i := range 2000 {
		text := strings.Repeat(string(rune('a'+i%26)), i%(largestShared+10))
		buffer := []byte(text + strings.Repeat("!", i%40))
		small := At[int16](arena.New(typeFor[int16]()))
		require.Zero(t, *small)
		*small = int16(i)
		got = append(got, arena.String(buffer[:len(text)]), arena.AnyInt(int64(-i)), arena.AnyFloat(float64(i)), small)
		want = append(want, text, int64(-i), float64(i), new(int16(i)))
		clear(buffer)
	}
	runtime.GC()
	assert.Equal(t, want, got)
}

func checkMakeSlice[T any](t *testing.T, element T) {
	var arena Arena
	for _, n := range []int{0, 1, 3, 1000} {
		old := []T{element}
		slice := old
		arena.MakeSlice(typeFor[[]T](), typeFor[T](), Of(&slice), n)
		assert.Equal(t, make([]T, n), slice)
		assert.Equal(t, n, cap(slice))
		assert.Equal(t, []T{element}, old)
	}
}

func TestMakeSlice(t *testing.T) {
	checkMakeSlice(t, int8(1))
	checkMakeSlice(t, "s")
	checkMakeSlice(t, new(1))
	checkMakeSlice(t, struct{}{})
}

// The layout of an interface is not documented, so this guards it.
func TestTypeAgreesWithTheRuntime(t *testing.T) {
	cases := []struct {
		value               any
		direct, pointerFree bool
	}{
		{7, false, true},
		{[2]struct{ F float32 }{{1}}, false, true},
		{"s", false, false},
		{new(1), true, false},
		{map[int]int{1: 2}, true, false},
		{struct{ P *int }{new(1)}, true, false},
		{[1]*int{new(1)}, true, false},
	}
	for _, c := range cases {
		t.Run(fmt.Sprintf("%T", c.value), func(t *testing.T) {
			typ := TypeOf(reflect.TypeOf(c.value))
			id, _ := Unpack(c.value)
			assert.True(t, id == IDOf(typ.reflected))
			assert.Equal(t, c.direct, typ.IsDirect())
			assert.Equal(t, c.pointerFree, typ.pointerFree)

			p := typ.New()
			typ.Value(p).Set(reflect.ValueOf(c.value))
			assert.Equal(t, c.value, reflect.ValueOf(typ.Pointer(p)).Elem().Interface())
			assert.Equal(t, c.value, typ.Interface(p))
		})
	}
}

func TestConverterStoresIntoAnInterface(t *testing.T) {
	var dst fmt.Stringer
	NewConverter(reflect.TypeFor[reflect.Kind](), reflect.TypeFor[fmt.Stringer]()).Store(Of(&dst), reflect.Map)
	require.NotNil(t, dst)
	assert.Equal(t, "map", dst.String())
}

func TestMapGrowsUnderConcurrentUse(t *testing.T) {
	var m Map[int]
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for i := range 300 {
				id := IDOf(reflect.ArrayOf(i, reflect.TypeFor[bool]())).Key()
				m.Store(id, &i)
				m.Store(id, new(-1))
				assert.Equal(t, &i, m.Load(id))
			}
		})
	}
	wg.Wait()
	assert.Nil(t, m.Load(IDOf(reflect.TypeFor[int]()).Key()))
}
