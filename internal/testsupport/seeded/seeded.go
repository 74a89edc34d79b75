// Package seeded draws the random numbers, texts and values of property tests. A test gets the
// same ones in every run.
package seeded

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

// Repeat calls check once with each of the first seeds, and stops at the first failure.
func Repeat(t *testing.T, seeds uint64, check func(*rand.Rand)) {
	var seed uint64
	defer func() {
		if t.Failed() {
			t.Logf("seed %d", seed)
		}
	}()
	for ; seed < seeds; seed++ {
		if check(rand.New(rand.NewPCG(seed, 0))); t.Failed() {
			return
		}
	}
}

// OneOf returns one of the choices.
func OneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// Between returns a number from low to high, and often one of those two.
func Between(r *rand.Rand, low, high int64) int64 {
	if r.IntN(8) == 0 {
		return OneOf(r, low, high)
	}
	return low + r.Int64N(high-low+1)
}

// Uint64 returns a number of any length in bits, so that small ones are as likely as large ones.
func Uint64(r *rand.Rand) uint64 {
	return OneOf(r, math.MaxUint64, r.Uint64(), r.Uint64(), r.Uint64()) >> r.IntN(65)
}

// Text returns from least to most characters of the alphabet.
func Text(r *rand.Rand, alphabet string, least, most int64) string {
	text := make([]rune, Between(r, least, most))
	for i := range text {
		text[i] = OneOf(r, []rune(alphabet)...)
	}
	return string(text)
}

// Value returns a value of a type without unexported fields and interfaces. It is often the zero one.
func Value[T any](r *rand.Rand) (v T) {
	fill(r, reflect.ValueOf(&v).Elem())
	return v
}

func fill(r *rand.Rand, v reflect.Value) {
	switch kind := v.Kind(); {
	case r.IntN(6) == 0:
	case kind == reflect.Bool:
		v.SetBool(r.IntN(3) > 0)
	case v.CanInt():
		v.SetInt(OneOf(r, int64(Uint64(r)), ^int64(Uint64(r))))
	case v.CanUint():
		v.SetUint(Uint64(r))
	case v.CanFloat():
		largest := map[reflect.Kind]int64{reflect.Float32: 127, reflect.Float64: 1023}[kind]
		v.SetFloat(math.Ldexp(2*r.Float64()-1, int(OneOf(r, Between(r, -30, 80), Between(r, -largest, largest)))))
	case kind == reflect.String:
		v.SetString(Text(r, "aZ09 _-.\"\\/<&\x00\t\n\x7fé\u2028\ufeff日😀", 0, 12))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(r, v.Elem())
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range r.IntN(4) {
			key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			fill(r, key)
			fill(r, element)
			v.SetMapIndex(key, element)
		}
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			fill(r, field)
		}
	default:
		if length := r.IntN(5); kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), length, length))
		}
		for _, element := range v.Seq2() {
			fill(r, element)
		}
	}
}
