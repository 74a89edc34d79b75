package codable_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// These tests hold the cost of a call to the size of its input. They count calls
// and bytes, which do not depend on the machine's load.

const megabyte = 1 << 20

// megabytesAllocated returns how much memory f allocates in all.
func megabytesAllocated(f func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / megabyte
}

// megabytesKept returns how much memory the result of f keeps alive.
func megabytesKept(f func() any) float64 {
	live := func() float64 {
		runtime.GC()
		runtime.GC() // the second one empties the pools
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / megabyte
	}
	before := live()
	result := f()
	defer runtime.KeepAlive(result)
	return live() - before
}

// nestedIn returns innermost inside depth pairs of opening and closing.
func nestedIn(depth int, opening, innermost, closing string) []byte {
	return []byte(strings.Repeat(opening, depth) + innermost + strings.Repeat(closing, depth))
}

// arrayOf returns a JSON array of count equal elements.
func arrayOf(count int, element string) string {
	return "[" + strings.Repeat(element+",", count-1) + element + "]"
}

// A countedLeaf is decoded by a function that counts its calls.
type countedLeaf struct{}

type lossyChain struct {
	Next *lossyChain  `codable:"k,lossy"`
	Leaf *countedLeaf `codable:"leaf"`
}

type lossyBoxChain struct {
	Box struct {
		Next *lossyBoxChain `codable:"k"`
	} `codable:"box,lossy,optional"`
	Leaf *countedLeaf `codable:"leaf"`
}

type EmbeddedLink struct {
	Next *embeddedChain `codable:"k"`
}

func (l *EmbeddedLink) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, l) }

type embeddedChain struct {
	*EmbeddedLink `codable:",lossy"`
	Leaf          *countedLeaf `codable:"leaf"`
}

func TestNestedLossyValuesAreNotDecodedAgainAtEachLevel(t *testing.T) {
	const depth = 14
	for name, c := range map[string]struct {
		newTarget        func() any
		opening, closing string
		options          []codable.Option
	}{
		"repeated keys": {func() any { return new(lossyChain) }, `{"k":{},"k":`, `}`, []codable.Option{codable.LikeEncodingJSON()}},
		"pointers":      {func() any { return new(lossyChain) }, `{"k":`, `}`, nil},
		"structs":       {func() any { return new(lossyBoxChain) }, `{"box":{"k":`, `}}`, nil},
		"embedded":      {func() any { return new(embeddedChain) }, `{"k":`, `}`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			calls := 0
			count := codable.DecodeFunc(func(codable.Decoder, *countedLeaf) error { calls++; return nil })
			target, input := c.newTarget(), nestedIn(depth, c.opening, `{"leaf":1}`, c.closing)
			for _, state := range []string{"zero", "filled"} {
				calls = 0
				require.NoError(t, jsoncodec.Unmarshal(input, target, append(c.options, count)...))
				assert.Positive(t, calls)
				assert.LessOrEqual(t, calls, 4, "decodings of the innermost value, into a %s target", state)
			}
		})
	}
}

// A wrappingNode is decoded by a function that wraps the error of its fields.
type wrappingNode struct {
	Next   *wrappingNode `codable:"n"`
	Values []int         `codable:"v,optional"`
}

type nodeError struct{ cause error }

func (e nodeError) Error() string { return "node: " + e.cause.Error() }
func (e nodeError) Unwrap() error { return e.cause }

func TestErrorsThatAreWrappedAtEachLevelStaySmall(t *testing.T) {
	input := nestedIn(990, `{"n":`, `{"v":`+arrayOf(100, `""`)+`}`, `}`)
	for name, wrap := range map[string]func(error) error{
		"%w":            func(err error) error { return fmt.Errorf("node: %w", err) },
		"%w, then more": func(err error) error { return fmt.Errorf("%w (in a node)", err) },
		"errors.Join":   func(err error) error { return errors.Join(err) },
		"own type":      func(err error) error { return nodeError{err} },
	} {
		t.Run(name, func(t *testing.T) {
			wrapping := codable.DecodeFunc(func(d codable.Decoder, n *wrappingNode) error {
				return wrap(codable.DecodeFields(d, n))
			})
			var err error
			kept := megabytesKept(func() any {
				_, err = jsoncodec.Decode[wrappingNode](input, wrapping)
				return err
			})
			assert.Less(t, kept, 10.0)
			faults := codable.Errors(err)
			require.GreaterOrEqual(t, len(faults), 100)
			assert.Equal(t, codable.ErrTypeMismatch, faults[99].Kind)
			assert.Len(t, faults[99].Path, 992)
			if name == "own type" {
				assert.ErrorAs(t, err, new(nodeError))
			}
		})
	}
}

type deepValues struct {
	Next   *deepValues                 `codable:"n"`
	List   []codable.Value             `codable:"list,optional"`
	Map    map[string]codable.Value    `codable:"map,optional"`
	Fields []struct{ V codable.Value } `codable:"fields,optional"`
}

// numberedMembers returns count members of a JSON object, with the keys k0, k1 and so on.
func numberedMembers(count int) string {
	members := make([]string, count)
	for i := range members {
		members[i] = fmt.Sprintf(`"k%d":0`, i)
	}
	return strings.Join(members, ",")
}

func TestDeepValuesShareTheirPaths(t *testing.T) {
	const depth, count = 990, 3000
	for _, c := range []struct {
		member, path string
		last         func(*deepValues) codable.Value
	}{
		{`"list":` + arrayOf(count, "0"), "/list/2999", func(v *deepValues) codable.Value { return v.List[count-1] }},
		{`"map":{` + numberedMembers(count) + `}`, "/map/k2999", func(v *deepValues) codable.Value { return v.Map["k2999"] }},
		{`"fields":` + arrayOf(count, `{"V":0}`), "/fields/2999/V", func(v *deepValues) codable.Value { return v.Fields[count-1].V }},
	} {
		input, node := nestedIn(depth, `{"n":`, "{"+c.member+"}", `}`), new(deepValues)
		kept := megabytesKept(func() any {
			require.NoError(t, jsoncodec.Unmarshal(input, node))
			return node
		})
		assert.Less(t, kept, 8.0, c.path)
		for node.Next != nil {
			node = node.Next
		}
		assert.Equal(t, strings.Repeat("/n", depth)+c.path, c.last(node).CodingPath().Pointer())
	}
}

type (
	warningPart any
	warningNode struct {
		Next  warningPart `codable:"n"`
		Cells []int       `codable:"cells,optional,lossy"`
	}
	// A pickyNode reads all that a warningNode does, and then misses a key.
	pickyNode struct {
		Next  warningPart `codable:"n"`
		Never int         `codable:"never"`
	}
)

func TestWarningsInNestedUnionsAreNotCopiedAtEachLevel(t *testing.T) {
	const depth, count = 990, 1000
	oneCase := codable.Union[warningPart](codable.Untagged(), codable.Case[int](""), codable.Case[warningNode](""))
	twoCases := codable.Union[warningPart](codable.Untagged(), codable.Case[pickyNode](""), codable.Case[warningNode](""))
	for name, c := range map[string]struct {
		union   codable.Option
		members string
	}{
		"unknown keys":                      {oneCase, numberedMembers(count)},
		"unknown keys, after a failed case": {twoCases, numberedMembers(count)},
		"dropped elements":                  {oneCase, `"cells":` + arrayOf(count, `""`)},
	} {
		t.Run(name, func(t *testing.T) {
			warnings := 0
			input := nestedIn(depth, `{"n":`, "{"+c.members+"}", `}`)
			allocated := megabytesAllocated(func() {
				_, err := jsoncodec.Decode[warningPart](input, c.union, codable.WarnUnknownKeys(),
					codable.OnWarning(func(*codable.DecodingError) { warnings++ }))
				require.NoError(t, err)
			})
			assert.Equal(t, count, warnings)
			// Each warning that is reported has a whole path of its own.
			paths := float64(count*depth*reflect.TypeFor[codable.CodingKey]().Size()) / megabyte
			assert.Less(t, allocated, 2*paths+10)
		})
	}
}

func TestCostOfANumberFollowsItsSize(t *testing.T) {
	const count = 500
	aliased := func(number string) string { return "[&n " + number + strings.Repeat(", *n", count) + "]" }
	yaml, jsonText := codable.New(yamlcodec.Backend()), codable.New(jsoncodec.Backend())
	for name, c := range map[string]struct {
		codec     *codable.Codec
		input     string
		megabytes float64
	}{
		"tiny":             {jsonText, arrayOf(count, "1e-9999"), 10},
		"huge":             {jsonText, arrayOf(count, "1e9999"), 10},
		"tiny in a string": {jsonText, arrayOf(count, `"1e-9999"`), 10},
		// The manual lets aliases grow a document by 32 MiB.
		"aliased integer":  {yaml, aliased(strings.Repeat("7", 8000)), 48},
		"aliased fraction": {yaml, aliased("0." + strings.Repeat("7", 8000)), 48},
	} {
		for _, target := range []any{
			new([]big.Float), new([]big.Rat), new([]big.Int), new([]float64), new([]int64),
			new([]time.Time), new([]time.Duration), new([]json.Number), new([]any),
		} {
			t.Run(fmt.Sprintf("%s into %T", name, target), func(t *testing.T) {
				codec := c.codec.With(codable.TimeFormat("unix"), codable.DurationFormat("s"), codable.Coerce())
				var err error
				allocated := megabytesAllocated(func() { err = codec.Unmarshal([]byte(c.input), target) })
				assert.Less(t, allocated, c.megabytes)
				if err != nil {
					assert.NotEmpty(t, codable.Errors(err), "%v", err)
				}
			})
		}
	}
}

type kilobyteRecord struct {
	ID      int
	Padding [1 << 10]byte `codable:"-"`
}

func TestCollectionIsNotAllocatedAheadOfItsFirstFault(t *testing.T) {
	const count = 100_000 // which would be 100 MB of records
	zeros, err := cborcodec.Marshal(make([]int, count))
	require.NoError(t, err)
	jsonText, list := codable.New(jsoncodec.Backend()), arrayOf(count, "0")
	for name, c := range map[string]struct {
		codec  *codable.Codec
		input  string
		target any
	}{
		"slice":             {jsonText, list, new([]kilobyteRecord)},
		"slice from CBOR":   {codable.New(cborcodec.Backend()), string(zeros), new([]kilobyteRecord)},
		"after a good one":  {jsonText, `[{"ID":1},` + list[1:], new([]kilobyteRecord)},
		"of the right kind": {jsonText, arrayOf(count, "{}"), new([]kilobyteRecord)},
		"slice of arrays":   {jsonText, list, new([][128]int64)},
		"slice of pointers": {jsonText, list, new([]*kilobyteRecord)},
		"map":               {jsonText, "{" + numberedMembers(count) + "}", new(map[string]kilobyteRecord)},
	} {
		t.Run(name, func(t *testing.T) {
			withAndWithoutFailFast(t, func(t *testing.T, failFast codable.Option) {
				input := []byte(c.input)
				allocated := megabytesAllocated(func() { err = c.codec.With(failFast).Unmarshal(input, c.target) })
				assert.NotEmpty(t, codable.Errors(err))
				assert.Less(t, allocated, 30.0)
			})
		})
	}
	t.Run("lossy slice", func(t *testing.T) {
		var target struct {
			Records []kilobyteRecord `codable:",lossy"`
		}
		kept := megabytesKept(func() any {
			require.NoError(t, jsoncodec.Unmarshal([]byte(`{"Records":[{"ID":1},`+list[1:]+`}`), &target))
			return &target
		})
		assert.Len(t, target.Records, 1)
		assert.Less(t, kept, 10.0)
	})
}

// numberedKeys writes an object with that many members, in the order of their numbers.
type numberedKeys int

func (n numberedKeys) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	for i := 0; i < int(n) && err == nil; i++ {
		err = c.Encode(strconv.Itoa(i), i)
	}
	return err
}

func TestValueOfBuildsAnObjectInLinearSpace(t *testing.T) {
	const count = 3000
	members := map[string]codable.Value{}
	for i := range count {
		members[strconv.Itoa(i)] = codable.ValueOf(i)
	}
	for _, source := range []any{members, numberedKeys(count)} {
		var v codable.Value
		assert.Less(t, megabytesAllocated(func() { v = codable.ValueOf(source) }), 3.0, "%T", source)
		assert.Equal(t, count, v.Len())
		assert.Equal(t, int64(count-1), v.Get(strconv.Itoa(count-1)).IntOr(0))
	}
}
