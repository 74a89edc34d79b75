package csvcodec_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/codable"
)

// writes checks that Marshal and WriteRows both give the text, and that it reads back.
func writes[T any](t *testing.T, rows []T, want string, opts ...codable.Option) {
	t.Helper()
	data, err := csvcodec.Marshal(rows, opts...)
	assert.NoError(t, err)
	assert.Equal(t, want, string(data))
	var out bytes.Buffer
	assert.NoError(t, csvcodec.WriteRows(&out, slices.Values(rows), opts...))
	assert.Equal(t, want, out.String())
	reads(t, want, rows, opts...)
}

func TestWriting(t *testing.T) {
	items := []item{{"a", "x, \"y\"", 1, -1.125}, {"", " z", 0, 4}}
	writes(t, items, "SKU,item_name,Qty,Price\na,\"x, \"\"y\"\"\",1,-1.125\n,\" z\",0,4\n")
	writes(t, items[:1], "SKU;item_name;Qty;Price\na;\"x, \"\"y\"\"\";1;-1.1250\n", csvcodec.Separator(';'))
	writes(t, items[:1], "\ufeffSKU;item_name;Qty;Price\r\na;\"x, \"\"y\"\"\";1;-1,125\r\n", csvcodec.DecimalComma(), csvcodec.ForExcel())
	writes(t, items[1:], ",\" z\",0,4\n", csvcodec.NoHeader())
	writes(t, items[1:], "Price,Note,Item Name,qty,sku\n4,,\" z\",0,\n", csvcodec.Columns("Price", "Note", "Item Name", "qty", "sku"))
	writes(t, []item{}, "SKU,item_name,Qty,Price\n")
	writes(t, []item{items[1], {"Total", "", 1, 2}}, "SKU,item_name,Qty,Price\n,\" z\",0,4\n\"Total\",,1,2\n")

	writes(t, []person{{Name: "a"}, {"b", &address{}, []string{}}, {"c", &address{"x", new("")}, []string{"p,q"}}},
		"Name,Home.City,Home.Zip,Tags\na,,,\nb,\"\",,[]\nc,x,\"\",\"[\"\"p,q\"\"]\"\n")
	writes(t, []cell[string]{{""}, {"a;b"}, {"x\r\ny\r"}}, "V\n\"\"\n\"a;b\"\n\"x\r\ny\r\"\n")
	writes(t, []cell[*int]{{nil}, {new(1)}}, "V\n\"\"\n1\n")
	writes(t, [][]string{{"sep=", "b"}, {""}}, "\"sep=\",b\n\"\"\n")
	writes(t, []any{map[string]any{"a.b": "1", "c": map[string]any{"d e": []any{"", nil, "2"}}}}, "\"[\"\"a.b\"\"]\",c.d e[0],c.d e[1],c.d e[2]\n1,\"\",,2\n")
	writes(t, []figure{circle{1}, label{"", []int{1}}}, "type,Radius,Text,Lines\ncircle,1,,\nlabel,,,[1]\n", figures)

	type chain struct {
		N    int
		Next *chain
	}
	writes(t, []chain{{1, &chain{N: 2}}, {N: 3}}, "N,Next\n1,\"{\"\"N\"\":2,\"\"Next\"\":null}\"\n3,\n")

	type pair struct {
		_    struct{} `codable:",tuple"`
		A, B string
	}
	writes(t, []pair{{A: "x"}}, "x,\n")
	writes(t, []pair{{A: "b", B: "a"}}, "A,B\nb,a\n")
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+47": "'+47", "-5": "'-5", "@a": "'@a", "\tx": "\"'\tx\"", "\rx": "\"'\rx\"", "\nx": "\"'\nx\"", " =1": "' =1",
		"＝1": "'＝1", "'=1": "''=1", "'tis": "'tis", "a;=1": `"a;=1"`,
	} {
		writes(t, []texts{{text: text}}, want+"\n"+want+"\n")
	}
	writes(t, []cell[int]{{-5}}, "V\n-5\n")
	writes(t, []cell[time.Duration]{{-time.Second}}, "V\n'-1s\n")
	writes(t, []cell[string]{{"=1"}, {"'=1"}}, "V\n=1\n'=1\n", csvcodec.NoFormulaGuard())

	const file = "a,b\n-5,'=1\n"
	value, err := csvcodec.Decode[codable.Value]([]byte(file))
	require.NoError(t, err)
	data, err := csvcodec.Marshal(value)
	require.NoError(t, err)
	assert.Equal(t, file, string(data))
}

func TestWhatCannotBeWritten(t *testing.T) {
	type withDefault struct {
		N *int `codable:"n,default=1"`
	}
	for _, v := range []any{
		[]cell[float64]{{math.NaN()}},
		[]cell[[]float64]{{[]float64{math.Inf(1)}}},
		[]cell[codable.Optional[int]]{{codable.Null[int]()}},
		[]withDefault{{}},
		[]cell[*string]{{}},
		[]cell[any]{{[]any{}}},
		[]cell[any]{{[]any{1, nil}}},
		[]cell[any]{{1}, {[]int{1}}},
		[]*item{nil},
		[][]string{{}},
		[]any{1, texts{"a": "b"}},
	} {
		_, err := csvcodec.Marshal(v)
		assert.ErrorIs(t, err, codable.ErrUnsupported, "%#v", v)
	}

	rows := []map[string]int{{"a": 1}, {"b": 2}}
	var out bytes.Buffer
	assert.ErrorContains(t, csvcodec.WriteRows(&out, slices.Values(rows)), "record 2: b: ")
	assert.Equal(t, "a\n1\n", out.String())
	writes(t, rows, "a,b\n1,\n,2\n", csvcodec.Columns("a", "b"))
	data, err := csvcodec.Marshal(rows)
	require.NoError(t, err)
	assert.Equal(t, "a,b\n1,\n,2\n", string(data))
}

func roundTrips[T any](t *testing.T, rows []T, opts ...codable.Option) {
	t.Helper()
	data, err := csvcodec.Marshal(rows, opts...)
	require.NoError(t, err)
	reads(t, string(data), rows, opts...)
}

// Any text comes back from any place, and no cell starts as a formula does.
func FuzzRoundTrip(f *testing.F) {
	for _, text := range []string{"", " ", "=1", "'-", "a.b", `["a"]`, "a[0]", "Total", "```", "sep=;", "sep=,", "sep=|", "\ufeff", "\r\n", "1,5", "Name", "[1]", "a\x00b\x00c\x00"} {
		f.Add(text, "x")
		f.Add("x", text)
		f.Add(text, text)
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		a, b = strings.ToValidUTF8(a, ""), strings.ToValidUTF8(b, "")
		// As keys, long texts may make a name that is too long, since an escape takes four bytes for one.
		mayBeTooLong := 4*(len(a)+len(b))+len(`[""][""]`) > 10_000
		namesFit := func(rows any, opts []codable.Option) bool {
			_, err := csvcodec.Marshal(rows, opts...)
			return !mayBeTooLong || !errors.Is(err, codable.ErrLimit)
		}
		for _, opts := range [][]codable.Option{nil, {csvcodec.DecimalComma(), csvcodec.ForExcel()}, {csvcodec.Separator('\t')}} {
			roundTrips(t, []person{{a, &address{b, &a}, []string{a, b}}, {Name: b}}, opts...)
			roundTrips(t, []item{{a, b, 1, 2}, {b, a, 3, 4.125}}, opts...)
			if rows := []texts{{a: b, b: a}}; namesFit(rows, opts) {
				roundTrips(t, rows, opts...)
			}
			if rows := []any{map[string]any{a: map[string]any{b: a}, b: b}}; namesFit(rows, opts) {
				roundTrips(t, rows, opts...)
			}
			roundTrips(t, [][]string{{a, b}, {b}}, opts...)
			roundTrips(t, []string{a, b}, opts...)
		}
		if !namesFit([]texts{{a: b}}, nil) {
			return
		}
		data, err := csvcodec.Marshal([]texts{{a: b}})
		require.NoError(t, err)
		reader := csv.NewReader(bytes.NewReader(data))
		reader.FieldsPerRecord = -1 // a line such as sep=, may come first
		records, err := reader.ReadAll()
		require.NoError(t, err)
		for _, text := range slices.Concat(records...) {
			assert.NotRegexp(t, `^[=+\-@\t\r\n]`, text)
		}
	})
}

type (
	Reviewer struct{ Login string }
	Review   struct {
		Remark string
		Stars  int
		*Reviewer
	}
	Shipment struct{ TrackingCode string }
)

func (Shipment) CodingOptions() []codable.Option { return []codable.Option{codable.SnakeCaseKeys()} }

func TestEmbeddedPointersAreNilIfTheirCellsAreBlank(t *testing.T) {
	type order struct {
		ID int
		*Review
		*Shipment
	}
	writes(t, []order{
		{ID: 1},
		{ID: 2, Review: &Review{Stars: 5}},
		{ID: 3, Review: &Review{Stars: 4, Reviewer: &Reviewer{}}, Shipment: &Shipment{}},
		{ID: 4, Review: &Review{"ok", 3, &Reviewer{"ada"}}, Shipment: &Shipment{"x"}},
	}, `ID,Remark,Stars,Login,tracking_code
1,,,,
2,,5,,
3,,4,"",""
4,ok,3,ada,x
`)
	refuses[order](t, "ID,Remark,Stars\n1,ok,\n", "Stars: expected a value")
}

// A fork has 2^n paths through it, if it is nested n times.
type fork[T any] struct{ L, R *T }

type (
	forks4[T any] = fork[fork[fork[fork[T]]]]
	forks16       = forks4[forks4[forks4[forks4[int]]]]
)

func TestATypeWithVeryManyPathsIsNotSpreadInFull(t *testing.T) {
	rows := []forks16{{R: new(fork[fork[fork[forks4[forks4[forks4[int]]]]]])}}
	rows[0].R.L = new(fork[fork[forks4[forks4[forks4[int]]]]])
	data, err := csvcodec.Marshal(rows)
	require.NoError(t, err)
	assert.Less(t, bytes.Count(data, []byte(",")), 20_000)
	got, err := csvcodec.Decode[[]forks16](data)
	require.NoError(t, err)
	assert.Equal(t, rows, got)
}

// A key may look like the name of another column, as "a.1" beside {"a": {"1": ...}} does.
func TestKeysThatResembleColumnNamesComeBack(t *testing.T) {
	keys := []string{"", "a", "1", "a.1", "a[0]", `[""]`, `["a"]`}
	values := []any{"x", []any{"x"}}
	for _, key := range keys {
		values = append(values, map[string]any{key: "x"})
	}
	for i, first := range keys {
		for _, second := range keys[:i] {
			for _, a := range values {
				for _, b := range values {
					roundTrips(t, []map[string]any{{first: a, second: b}})
				}
			}
		}
	}
}
