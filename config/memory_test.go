package config_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/jsoncodec"
)

// These tests hold for every format, and so stand in the package that imports most of them.

type largeStruct struct {
	A    int        `codable:"a,optional"`
	Rest [1016]byte `codable:"-"`
}

type underA[T any] struct {
	A T `codable:"a"`
}

// decodeIn decodes text with a backend, or as a layer if the format is a file's name.
func decodeIn[T any](format any, text string, opts ...codable.Option) (T, error) {
	if name, isFile := format.(string); isFile {
		return config.Load[T](config.Bytes(name, []byte(text), nil), config.Options(opts...))
	}
	return codable.Decode[T](codable.New(format.(codable.Backend), opts...), []byte(text))
}

func errorOf[T any](format any, text string) func(codable.Option) error {
	return func(limit codable.Option) error {
		_, err := decodeIn[T](format, text, limit)
		return err
	}
}

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestMaxMemoryBoundsACall(t *testing.T) {
	const limit = 1 << 20
	times := strings.Repeat
	objects, numbers := "["+times("{},", 20_000)+"{}]", "["+times("0,", 300_000)+"0]"
	type Section largeStruct
	type embedding struct{ *Section }
	type defaulted struct {
		A []largeStruct `codable:"a,default=[{}]"`
	}
	j := jsoncodec.Backend()
	for name, decode := range map[string]func(codable.Option) error{
		"slice":    errorOf[[]largeStruct](j, objects),
		"pointers": errorOf[[]*largeStruct](j, objects),
		"maps":     errorOf[[]map[string]largeStruct](j, "["+times(`{"a":{}},`, 20_000)+"{}]"),
		"any":      errorOf[any](j, "["+times(`{"":0},`, 50_000)+"0]"),
		"strings":  errorOf[[]string](j, "["+times(`"",`, 300_000)+`""]`),
		"Values":   errorOf[[]codable.Value](j, objects),
		"defaults": errorOf[[]defaulted](j, objects),
		"embedded": errorOf[[]embedding](j, "["+times(`{"a":1},`, 10_000)+"{}]"),
		"index":    errorOf[codable.Value](j, numbers),
		"JSON5":    errorOf[any](json5codec.Backend(), numbers),
		"YAML":     errorOf[any](yamlcodec.Backend(), numbers),
		"block":    errorOf[any](yamlcodec.Backend(), times("- a: 1\n", 100_000)),
		"aliases":  errorOf[[][]largeStruct](yamlcodec.Backend(), "- &z ["+times("{},", 150)+"]\n"+times("- *z\n", 150)),
		"text":     errorOf[[]string](yamlcodec.Backend(), "- &z "+times("a", 5000)+"\n"+times("- *z\n", 5000)),
		"TOML":     errorOf[any](tomlcodec.Backend(), "a="+numbers),
		"tables":   errorOf[any](tomlcodec.Backend(), times("[[a]]\n", 100_000)),
		"CBOR":     errorOf[any](cborcodec.Backend(), "\x9a\x00\x08\x00\x00"+times("\x00", 1<<19)),
		"XML":      errorOf[any](xmlcodec.Backend(), "<r>"+times("<a/>", 200_000)+"</r>"),
		"rows":     errorOf[[]map[string]string](csvcodec.Backend(), "a\n"+times("1\n", 200_000)),
		"cells":    errorOf[[][]string](csvcodec.Backend(), times("1,", 400_000)),
		"form":     errorOf[any](formcodec.Backend(), times("a&", 300_000)),
		"env":      errorOf[any](envcodec.Backend(), times("A=\n", 200_000)),
		"layer":    errorOf[underA[any]]("a.json", `{"a":`+objects+"}"),
	} {
		t.Run(name, func(t *testing.T) {
			var err error
			assert.Less(t, allocatedBy(func() { err = decode(codable.MaxMemory(limit)) }), uint64(8*limit))
			require.ErrorIs(t, err, codable.ErrLimit)
			require.ErrorContains(t, err, "bytes of memory")
		})
	}
}

func TestDefaultMemoryGrowsWithTheInput(t *testing.T) {
	_, err := jsoncodec.Decode[[]*largeStruct]([]byte("[" + strings.Repeat("{},", 100_000) + "{}]"))
	require.ErrorIs(t, err, codable.ErrLimit)
	_, err = jsoncodec.Decode[[]*largeStruct]([]byte("[" + strings.Repeat(`{"a": 123},`, 100_000) + "{}]"))
	require.NoError(t, err)
}

func TestDroppedValuesGiveTheirMemoryBack(t *testing.T) {
	type anyCase any
	type needsB struct {
		B    int
		Rest [1 << 12]byte `codable:"-"`
	}
	type lists struct {
		Lossy []*needsB `codable:"lossy,lossy"`
		Cases []anyCase `codable:"cases"`
	}
	list := "[" + strings.Repeat(`{"a":1},`, 1000) + `{"a":1}]`
	union := codable.Union[anyCase](codable.Untagged(), codable.Case[needsB](""), codable.Case[underA[int]](""))
	got, err := jsoncodec.Decode[lists]([]byte(`{"lossy":`+list+`,"cases":`+list+"}"), union, codable.MaxMemory(1<<20))
	require.NoError(t, err)
	assert.Len(t, got.Cases, 1001)
}

func TestRowsShareTheNameOfAColumn(t *testing.T) {
	text := strings.Repeat("n", 9000) + "\n" + strings.Repeat("1\n", 2000)
	for _, decode := range []func(codable.Option) error{
		errorOf[[]map[string]string](csvcodec.Backend(), text), errorOf[[]map[string]int](csvcodec.Backend(), text), errorOf[[]any](csvcodec.Backend(), text),
	} {
		assert.Less(t, allocatedBy(func() { require.NoError(t, decode(codable.MaxMemory(4<<20))) }), uint64(4<<20))
	}
}

func TestStreamOfDeepColumnsEnds(t *testing.T) {
	var last error
	for _, last = range csvcodec.Stream[any](strings.NewReader("k" + strings.Repeat(".a", 490) + "\n" + strings.Repeat("1\n", 5000))) {
	}
	require.ErrorIs(t, last, codable.ErrLimit)
}

func TestWarningsAreCapped(t *testing.T) {
	type lossy struct {
		A []string `codable:"a,lossy"`
	}
	for _, format := range []any{jsoncodec.Backend(), "a.json"} {
		var warnings []*codable.DecodingError
		_, err := decodeIn[lossy](format, `{"a":[`+strings.Repeat("0,", 4999)+"0]}", codable.OnWarning(func(w *codable.DecodingError) { warnings = append(warnings, w) }))
		require.NoError(t, err)
		require.Len(t, warnings, 1001)
		assert.Equal(t, "a[999]", warnings[999].Path.String())
		require.ErrorIs(t, warnings[1000], codable.ErrLimit)
		require.EqualError(t, warnings[1000], "and 4000 more warnings")
	}
}

func TestLongKeyIsShortenedInFaults(t *testing.T) {
	key := strings.Repeat("k", 100_000)
	_, err := jsoncodec.Decode[map[string][]string]([]byte(`{"` + key + `":[` + strings.Repeat("0,", 99) + "0]}"))
	data, _ := codable.ErrorList(codable.Errors(err)).MarshalJSON()
	assert.Less(t, len(data), len(key))
	assert.Contains(t, string(data), `k.../99"`)
	assert.Equal(t, key, codable.Errors(err)[0].Path[0].Name)
}

func TestUniqueOnARecursiveListIsLinear(t *testing.T) {
	type tree struct {
		A []tree `codable:"a,optional,unique"`
	}
	chain := func(depth int, leaf string) string {
		return strings.Repeat(`{"a":[{},`, depth) + leaf + strings.Repeat("]}", depth)
	}
	cost := func(depth int) float64 { // in allocations, which do not depend on what the pools hold
		return testing.AllocsPerRun(3, func() {
			_, err := jsoncodec.Decode[tree]([]byte(chain(depth, `{"a":[{}]}`)))
			require.NoError(t, err)
		})
	}
	assert.Less(t, cost(490), 15*cost(49))

	one, other := chain(200, `{"a":[{}]}`), chain(200, `{"a":[{"a":[{}]}]}`)
	_, err := jsoncodec.Decode[tree]([]byte(`{"a":[` + one + "," + other + "]}"))
	require.NoError(t, err)
	_, err = jsoncodec.Decode[tree]([]byte(`{"a":[` + one + "," + other + "," + one + "]}"))
	require.ErrorIs(t, err, codable.ErrConstraint)
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestSmallResultDoesNotKeepTheInputAlive(t *testing.T) {
	const size = 2 << 20
	type values struct {
		A codable.Value `codable:"a"`
	}
	for _, c := range []struct {
		format any
		text   string // with a place for what nothing reads
	}{
		{jsoncodec.Backend(), `{"a":{"b":"x"},"z":"%s"}`},
		{json5codec.Backend(), `{a:{b:"x"},z:"%s"}`},
		{yamlcodec.Backend(), "a: {b: !t x, c: 1.10}\nz: %s"},
		{tomlcodec.Backend(), "a={b='x',c=1979-05-27}\nz='%s'"},
		{xmlcodec.Backend(), `<r xmlns:p="u"><a p:c="1"><b>x</b></a><z>%s</z></r>`},
		{csvcodec.Backend(), "a,z\nx,%s"},
		{formcodec.Backend(), "a.b=x&z=%s"},
		{envcodec.Backend(), "A=x\nZ=%s"},
		{"a.yaml", "a: {b: x}\n#%s"},
	} {
		for name, decode := range map[string]func(text string) (any, error){
			"Value": func(text string) (any, error) { return decodeIn[values](c.format, text) },
			"error": func(text string) (any, error) { return decodeIn[underA[int]](c.format, text) },
		} {
			before := liveHeap()
			v, err := decode(fmt.Sprintf(c.text, strings.Repeat("z", size)))
			require.Equal(t, name == "error", err != nil, "%s: %v", c.text, err)
			assert.Less(t, liveHeap()-before, int64(size/4), "%s of %s", name, c.text)
			runtime.KeepAlive(v)
			runtime.KeepAlive(err)
		}
	}
}
