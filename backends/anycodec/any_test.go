package anycodec_test

import (
	"encoding/json"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/anycodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type shape interface{ area() int }

type square struct{ Side int }

func (s square) area() int { return s.Side * s.Side }

type tagged struct {
	Server `mapstructure:",squash"`
	Name   string         `mapstructure:"title" json:"name"`
	Other  map[string]any `mapstructure:",remain"`
}

func TestSources(t *testing.T) {
	type options = []codable.Option
	moment, shared := time.Date(2024, 5, 1, 12, 0, 0, 5, time.UTC), []int{1}
	huge := new(big.Int).Lsh(big.NewInt(1), 100)
	for name, tt := range map[string]struct {
		src, want any
		opts      options
	}{
		"large integers":     {src: []any{int64(720575940379279361), uint64(math.MaxUint64), json.Number("720575940379279361")}, want: []uint64{720575940379279361, math.MaxUint64, 720575940379279361}},
		"big integer":        {src: huge, want: huge},
		"float32":            {src: float32(0.1), want: float32(0.1)},
		"keys of type any":   {src: []map[any]any{{"a": 1, 2: 2, true: 3, 1.5: 4, uint8(5): 5}}, want: []map[string]int{{"a": 1, "2": 2, "true": 3, "1.5": 4, "5": 5}}},
		"integer keys":       {src: map[time.Month]bool{2: true}, want: map[int]bool{2: true}},
		"text keys":          {src: map[netip.Addr]int{netip.IPv6Loopback(): 1}, want: map[string]int{"::1": 1}},
		"pointers and nils":  {src: []any{new(new(1)), (*int)(nil), []int(nil), map[string]int(nil), nil}, want: []*int{new(1), nil, nil, nil, nil}},
		"array":              {src: [2]byte{1, 2}, want: [2]byte{1, 2}},
		"bytes":              {src: []byte{0xff}, want: []byte{0xff}},
		"text method":        {src: net.IPv4(10, 0, 0, 1), want: "10.0.0.1"},
		"map with methods":   {src: url.Values{"a": {"b"}}, want: map[string][]string{"a": {"b"}}},
		"time":               {src: &moment, want: moment, opts: options{codable.TimeFormat("date")}},
		"duration":           {src: time.Second, want: time.Second},
		"duration with unit": {src: 1500 * time.Microsecond, want: 1500 * time.Microsecond, opts: options{codable.DurationFormat("ms")}},
		"struct":             {src: []any{Server{Host: "a", Ports: []uint16{1}}}, want: []map[string]any{{"host": "a", "ports": []any{int64(1)}}}},
		"Value":              {src: map[string]any{"a": codable.ValueOf([]int{1})}, want: map[string][]int{"a": {1}}},
		"shared, no cycle":   {src: [][]int{shared, shared}, want: [][]int{{1}, {1}}},
		"start":              {src: map[string]any{"a": square{1}}, want: square{1}, opts: options{codable.StartAt("a")}},
		"coerced":            {src: []any{"12", true}, want: []int{12, 1}, opts: options{codable.Coerce()}},
		"union":              {src: []shape{square{2}}, want: []shape{square{2}}, opts: options{codable.Union[shape](codable.InternalTag("type"), codable.Case[square]("square"))}},
		"tags": {
			src:  map[string]any{"HOST": "a", "ports": nil, "title": "t", "name": "n"},
			want: tagged{Server{Host: "a"}, "t", map[string]any{"name": "n"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := reflect.New(reflect.TypeOf(tt.want))
			require.NoError(t, anycodec.Unmarshal(tt.src, got.Interface(), tt.opts...))
			assert.Equal(t, tt.want, got.Elem().Interface())
		})
	}
}

type link struct{ Next *link }

func TestRefusals(t *testing.T) {
	table, list, ring := map[string]any{}, []any{nil}, &link{}
	var pointer, deep, chain any
	table["a"], list[0], ring.Next, pointer = table, list, ring, &pointer
	for range 100_000 {
		deep, chain = []any{deep}, new(chain)
	}
	var doubled any = strings.Repeat("a", 1000)
	for range 60 {
		doubled = []any{doubled, doubled}
	}
	for name, tt := range map[string]struct {
		src  any
		is   error
		want string
	}{
		"function":         {map[string]any{"a": []any{1, TestRefusals}}, codable.ErrUnsupported, "a[1]: unsupported value"},
		"channel field":    {[]any{struct{ C chan int }{}}, codable.ErrUnsupported, "[0].C: unsupported value"},
		"nil key":          {map[string]any{"a": map[any]int{nil: 1}}, codable.ErrUnsupported, "a: unsupported value: a key"},
		"struct key":       {map[square]int{{}: 1}, codable.ErrUnsupported, "a key"},
		"keys of one text": {map[any]int{1: 1, "1": 2}, codable.ErrDuplicateKey, "1: duplicate key"},
		"invalid UTF-8":    {[]string{"\xff"}, codable.ErrSyntax, "[0]: "},
		"cycle of maps":    {table, codable.ErrLimit, "a: limit exceeded: the value holds itself"},
		"cycle of slices":  {list, codable.ErrLimit, "[0]: limit exceeded: the value holds itself"},
		"cycle of structs": {ring, codable.ErrLimit, "Next.Next"},
		"cycle of one":     {pointer, codable.ErrLimit, "holds itself"},
		"deep":             {deep, codable.ErrLimit, "nested deeper"},
		"deep pointers":    {chain, codable.ErrLimit, "nested deeper"},
		"blow-up":          {doubled, codable.ErrLimit, "bytes of memory"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := anycodec.Decode[any](tt.src, codable.MaxSize(1<<10))
			require.ErrorIs(t, err, tt.is)
			assert.ErrorContains(t, err, tt.want)
			assert.Len(t, codable.Errors(err), 1)
		})
	}
}

func TestErrorsComeInKeyOrder(t *testing.T) {
	src := map[any]any{"d": "x", "b": 1.5, 3: nil, "a": 300, "c": 1}
	for range 20 {
		_, err := anycodec.Decode[map[string]int8](src)
		var paths []string
		for _, f := range codable.Errors(err) {
			paths = append(paths, f.Path.String())
		}
		require.Equal(t, []string{"3", "a", "b", "d"}, paths)
	}
}

func TestResultSharesNoMemory(t *testing.T) {
	data, list := []byte{1}, []any{"a"}
	got, err := anycodec.Decode[map[string]any](map[string]any{"data": data, "list": list})
	require.NoError(t, err)
	data[0], list[0] = 2, "b"
	assert.Equal(t, map[string]any{"data": []byte{1}, "list": []any{"a"}}, got)
}

func TestBadTagOfSourceIsNoFault(t *testing.T) {
	_, err := anycodec.Decode[any](struct {
		A int `codable:",nonsense"`
	}{})
	assert.ErrorContains(t, err, "field A")
	assert.Empty(t, codable.Errors(err))
}

func TestMarshal(t *testing.T) {
	moment := time.Date(2024, 5, 1, 12, 0, 0, 5, time.UTC)
	got, err := anycodec.Marshal([]any{moment, []byte{1}, uint64(math.MaxUint64), int8(1), 2.0, nil, time.Second}, codable.StartAt("a"))
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"a": []any{moment, []byte{1}, uint64(math.MaxUint64), int64(1), 2.0, nil, "1s"}}, got)

	for name, v := range map[string]any{"channel": make(chan int), "number beyond float64": json.Number("1e999")} {
		t.Run(name, func(t *testing.T) {
			_, err := anycodec.Marshal([]any{v})
			var e *codable.EncodingError
			require.ErrorAs(t, err, &e)
			assert.Equal(t, "[0]", e.Path.String())
		})
	}
}

// FuzzRead takes its sources from JSON.
func FuzzRead(f *testing.F) {
	f.Add([]byte(`{"a":[1,-2.5,1e300,123456789012345678901234567890,null,true,"é"],"":{}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		src, err := jsoncodec.Decode[any](data)
		if err != nil {
			return
		}
		got, err := anycodec.Decode[any](src)
		require.NoError(t, err)
		assert.Equal(t, src, got)
		got, err = anycodec.Marshal(src)
		require.NoError(t, err)
		assert.Equal(t, src, got)
	})
}

func TestNilMapGivesDefaults(t *testing.T) {
	type settings struct {
		Port int `codable:"port,default=80"`
	}
	got, err := anycodec.Decode[settings](map[string]any(nil))
	require.NoError(t, err)
	assert.Equal(t, settings{80}, got)
}
