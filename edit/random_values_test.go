package edit_test

import (
	"math/rand/v2"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
)

type Common struct {
	Owner string `codable:"owner,default=root"`
}

// everything has the features of types that change what stands in the text.
type everything struct {
	Common
	MaxIdle  int
	Ratio    float64                  `codable:"ratio,omitempty"`
	Enabled  bool                     `codable:"enabled,default=true"`
	Limit    *int                     `codable:"limit"`
	Nickname codable.Optional[string] `codable:"nickname"`
	At       time.Time                `codable:"at,optional"`
	Address  netip.Addr               `codable:"address,optional"`
	Key      []byte                   `codable:"key,optional"`
	Pair     [2]int                   `codable:"pair,optional"`
	Grid     [][]int                  `codable:"grid,optional"`
	Server   server                   `codable:"server,optional"`
	TLS      *certificate             `codable:"tls"`
	Users    []user                   `codable:"users,omitempty"`
	ByName   map[string]*user         `codable:"by_name,optional"`
	ByNumber map[int][]string         `codable:"by_number,optional"`
}

// mutate changes some parts of v at random.
func mutate(r *rand.Rand, v reflect.Value) {
	words := []string{"", "root", "a", "b", "no", "1.10", "x, y", "two\nlines\n"}
	switch p := v.Addr().Interface().(type) {
	case *time.Time:
		*p = time.Date(2020, 1, 1+r.IntN(2), 0, 0, 0, 0, time.FixedZone("", 3600*r.IntN(2)))
	case *netip.Addr:
		*p = netip.AddrFrom4([4]byte{10, 0, 0, byte(r.IntN(3))})
	case *codable.Optional[string]:
		*p = []codable.Optional[string]{{}, codable.Null[string](), codable.Some("a")}[r.IntN(3)]
	case *string:
		*p = words[r.IntN(len(words))]
	case *bool:
		*p = !*p
	case *float64:
		*p = float64(r.IntN(4)) / 2
	case *byte:
		*p = byte(r.IntN(256))
	default:
		mutateByKind(r, v)
	}
}

func mutateByKind(r *rand.Rand, v reflect.Value) {
	fresh := func(t reflect.Type) reflect.Value {
		value := reflect.New(t).Elem()
		mutate(r, value)
		return value
	}
	switch kind := v.Kind(); {
	case v.CanInt():
		v.SetInt(int64(r.IntN(3)) * 40)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			if r.IntN(3) == 0 {
				mutate(r, field)
			}
		}
	case kind == reflect.Array:
		mutate(r, v.Index(r.IntN(v.Len())))
	case r.IntN(8) == 0:
		v.SetZero()
	case kind == reflect.Pointer:
		v.Set(fresh(v.Type().Elem()).Addr())
	case kind == reflect.Map:
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		v.SetMapIndex(fresh(v.Type().Key()), fresh(v.Type().Elem()))
		v.SetMapIndex(fresh(v.Type().Key()), reflect.Value{})
	default:
		v.Set(reflect.Append(v, fresh(v.Type().Elem())))
		reflect.Swapper(v.Interface())(r.IntN(v.Len()), r.IntN(v.Len()))
		mutate(r, v.Index(r.IntN(v.Len())))
		v.Set(v.Slice(r.IntN(4)/3, v.Len()))
	}
}

// Whatever value a format can write, Update can reach from whatever text it has left before.
func TestUpdateReachesRandomValues(t *testing.T) {
	for _, b := range []codable.Backend{json, json5, yaml, toml, env} {
		t.Run(b.Name(), func(t *testing.T) {
			r, codec := rand.New(rand.NewPCG(1, 2)), codable.New(b)
			var text string
			for i := range 500 {
				if i%10 == 0 {
					text = ""
				}
				var want []byte
				var unwritable error
				result, err := update(text, b, func(v *everything) {
					mutate(r, reflect.ValueOf(v).Elem())
					v.MaxIdle++
					want, unwritable = codec.Marshal(v)
				})
				if unwritable != nil && err != nil {
					continue
				}
				require.NoError(t, err, "from\n%s\nto\n%s", text, want)
				v, err := codable.Decode[everything](codec, []byte(result))
				require.NoError(t, err, result)
				if got, _ := codec.Marshal(v); unwritable == nil {
					require.Equal(t, string(want), string(got), "from\n%s\nto\n%s", text, result)
				}
				text = result
			}
		})
	}
}
