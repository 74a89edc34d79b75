package csvcodec_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/codable"
)

type album struct {
	Title string   `csv:"title"`
	Price *float64 `csv:"price"`
	Note  *string  `csv:"note"`
}

// readsExport checks a file both whole and as a stream.
func readsExport[T any](t *testing.T, text string, want []T, opts ...codable.Option) {
	t.Helper()
	got, err := csvcodec.Decode[[]T]([]byte(text), opts...)
	require.NoError(t, err, text)
	assert.Equal(t, want, got, text)
	got = nil
	for row, err := range csvcodec.Stream[T](strings.NewReader(text), opts...) {
		require.NoError(t, err, text)
		got = append(got, row)
	}
	assert.Equal(t, want, got, text)
}

func TestQuotesInTSV(t *testing.T) {
	for cell, want := range map[string]string{
		`"Blue" Train`: `"Blue" Train`, `"a" and "b"`: `"a" and "b"`, `12" single`: `12" single`, `""a"" b`: `""a"" b`,
		`"a ""b"""`: `a "b"`, "\"a\t\"\"b\"": "a\t\"b", "\"a\"\"\nb\"": "a\"\nb",
	} {
		readsExport(t, "title\tnote\n"+cell+"\t"+cell+"\nx\t\n", []album{{Title: want, Note: &want}, {Title: "x"}})
	}
	for _, text := range []string{"title\tnote\n\"Blue\tx\n", "title\tnote\n\"a\tb\" c\tx\n", "title,note\n\"Blue\" Train,x\n"} {
		_, err := csvcodec.Decode[[]album]([]byte(text))
		assert.ErrorIs(t, err, codable.ErrSyntax, text)
	}
}

func TestTextFormulas(t *testing.T) {
	readsExport(t, "title,price\n=\"00731\",=\"2\"\n\"=\"\"a,\"\"\"\"b\"\"\",\n=\"a\"&\"b\",\n",
		[]album{{Title: "00731", Price: new(2.0)}, {Title: `a,"b`}, {Title: `="a"&"b"`}})
	readsExport(t, "title\n=\"1\"\n", []album{{Title: `="1"`}}, csvcodec.NoFormulaGuard())
}

func TestExcelShowsCellsUnchanged(t *testing.T) {
	for v, want := range map[any]string{
		"00123": `"=""00123"""`, "1e5": `"=""1e5"""`, "SEPT2": `"=""SEPT2"""`, "1-2": `"=""1-2"""`, "+49 30": `"=""+49 30"""`,
		"true": `"=""true"""`, "123": "123", "Room 12": "Room 12", "=1+2": "'=1+2", `="1"`: `"'=""1"""`,
		int64(-1234567890123456789): `"=""-1234567890123456789"""`, -12: "-12", 1.5: "1.5", true: "true",
		time.Date(2024, 6, 3, 8, 15, 0, 0, time.UTC): `"=""2024-06-03T08:15:00Z"""`,
	} {
		data, err := csvcodec.Marshal([]any{v}, csvcodec.ForExcel())
		require.NoError(t, err)
		assert.Equal(t, "\ufeff"+want+"\r\n", string(data))
	}
	type order struct {
		Zip, Formula string
		ID           int64
		At           time.Time
	}
	orders := []order{{"00123", `="1"`, 1234567890123456789, time.Date(2024, 6, 3, 8, 15, 0, 0, time.UTC)}}
	data, err := csvcodec.Marshal(orders, csvcodec.ForExcel())
	require.NoError(t, err)
	assert.Equal(t, "\ufeffZip,Formula,ID,At\r\n"+`"=""00123""","'=""1""","=""1234567890123456789""","=""2024-06-03T08:15:00Z"""`+"\r\n", string(data))
	readsExport(t, string(data), orders)

	type delivery struct {
		Day   time.Time `codable:",format=date"`
		Batch string
	}
	writes(t, []delivery{{time.Date(2024, 6, 3, 0, 0, 0, 0, time.UTC), "2024-06-03"}},
		"\ufeffDay,Batch\r\n"+`2024-06-03,"=""2024-06-03"""`+"\r\n", csvcodec.ForExcel())
}

func TestHeadersThatPeopleType(t *testing.T) {
	readsExport(t, "Mass (lb.oz),Dose 0.5 mg,Size (m).max\n1,2,3\n",
		[]map[string]any{{"Mass (lb.oz)": "1", "Dose 0.5 mg": "2", "Size (m)": map[string]any{"max": "3"}}})
	readsExport(t, "a,b,\n1,2,note\n", []map[string]any{{"a": "1", "b": "2"}})
	readsExport(t, "title,price,,\nx,2,,note\n", []album{{Title: "x", Price: new(2.0)}}, codable.RejectUnknownKeys())
}

func TestWordsOfTheCaller(t *testing.T) {
	opts := []codable.Option{csvcodec.NullWords("NA", "NULL"), csvcodec.Comments("#"), csvcodec.SkipTotals("Summe")}
	readsExport(t, "# a \"b\n#title,price,note\ntitle,price,note\na,NA,NULL\n# x,1,2\nb,2,\"c\n# d\"\nSUMME:,2,NA\n# end\n",
		[]album{{Title: "a"}, {"b", new(2.0), new("c\n# d")}}, opts...)
	albums := []album{{Title: "#1", Note: new("NA")}, {Title: "Summe", Price: new(1.0)}}
	data, err := csvcodec.Marshal(albums, opts...)
	require.NoError(t, err)
	readsExport(t, string(data), albums, opts...)
}

func TestOnlyColumns(t *testing.T) {
	albums := []album{{"a", new(1.5), new("x")}, {Title: "b"}}
	data, err := csvcodec.Marshal(albums, csvcodec.OnlyColumns("price", "title"))
	require.NoError(t, err)
	assert.Equal(t, "price,title\n1.5,a\n,b\n", string(data))
	var streamed bytes.Buffer
	require.NoError(t, csvcodec.WriteRows(&streamed, slices.Values(albums), csvcodec.OnlyColumns("price", "title")))
	assert.Equal(t, data, streamed.Bytes())
	_, err = csvcodec.Marshal(albums, csvcodec.OnlyColumns("cost"))
	assert.ErrorContains(t, err, `"cost", which the type lacks`)
}
