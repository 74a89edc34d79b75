package csvcodec_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/suites"
	"github.com/gocodable/gocodable/jsoncodec"
)

// streamed collects what Stream yields for text that arrives a byte at a time.
func streamed[T any](text string, opts ...codable.Option) (all []T, err error) {
	all = []T{}
	for row, rowErr := range csvcodec.Stream[T](iotest.OneByteReader(strings.NewReader(text)), opts...) {
		all, err = append(all, row), errors.Join(err, rowErr)
	}
	return all, err
}

// reads checks that Decode and Stream both give the rows.
func reads[T any](t *testing.T, text string, want []T, opts ...codable.Option) {
	t.Helper()
	got, err := csvcodec.Decode[[]T]([]byte(text), opts...)
	if assert.NoError(t, err, "%q", text) {
		assert.Equal(t, want, got, "%q", text)
	}
	got, err = streamed[T](text, opts...)
	if assert.NoError(t, err, "streaming %q", text) {
		assert.Equal(t, want, got, "streaming %q", text)
	}
}

// refuses checks that Decode and Stream both give one fault, with the words in it.
func refuses[T any](t *testing.T, text, words string, opts ...codable.Option) {
	t.Helper()
	_, decodeErr := csvcodec.Decode[[]T]([]byte(text), opts...)
	_, streamErr := streamed[T](text, opts...)
	for _, err := range []error{decodeErr, streamErr} {
		assert.ErrorContains(t, err, words, "%q", text)
		assert.Len(t, codable.Errors(err), 1, "%q", text)
	}
}

type item struct {
	SKU   string
	Name  string `codable:"item_name"`
	Qty   uint8
	Price float64
}

type cell[T any] struct{ V T }

type texts = map[string]string

func TestSpectrumSuite(t *testing.T) {
	folder := suites.Path(t, "suites/csv")
	files, err := filepath.Glob(filepath.Join(folder, "csvs", "*.csv"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".csv")
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		// A checkout of the suite may have lost the CRs that these files are about.
		if strings.HasSuffix(name, "_crlf") && !bytes.Contains(data, []byte("\r")) {
			data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
		}
		records, err := os.ReadFile(filepath.Join(folder, "json", name+".json"))
		require.NoError(t, err)
		want, err := jsoncodec.Decode[[]any](records)
		require.NoError(t, err)
		reads(t, string(data), want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const header, body = "sku,item_name,qty,price\n", "a,Crème,1,3.50\nb,\"12\"\" pizza\",2,4\n"
	const clean = header + body
	semicolons := strings.ReplaceAll(clean, ",", ";")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	require.NoError(t, err)
	want := []item{{"a", "Crème", 1, 3.5}, {"b", `12" pizza`, 2, 4}}
	for _, text := range []string{
		clean, semicolons, utf16,
		strings.TrimSpace(clean),
		strings.ReplaceAll(clean, "\n", "\r\n"),
		strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, "\n", ",,\n"),
		strings.ReplaceAll(clean, ",", ", "),
		strings.ReplaceAll(clean, "\n", "\n\n,,,\n  \n"),
		strings.Replace(clean, `"12"" pizza"`, `12" pizza`, 1),
		strings.Replace(semicolons, "3.50", "3,50", 1),
		"\ufeff\"sku\",\"item_name\",\"qty\",\"price\"\n" + body + "\"\",\"\",\"\",\"\"\n",
		"SKU ,Item Name,QTY,Price\n" + body,
		"sep=|\r\n" + strings.ReplaceAll(clean, ",", "|"),
		"Stock; March, \"final\" draft,,\n,,,\n" + clean,
		"\"Quoted\" title\n" + semicolons,
		"```csv\n" + clean + "```\n",
		"Price\nQty,2\n" + clean,
		"price,note,,qty,item_name,sku\n3.5,x,y,1,Crème,a\n4,,,2,\"12\"\" pizza\",b",
	} {
		reads(t, text, want)
	}

	latin, err := charmap.Windows1252.NewEncoder().String(clean)
	require.NoError(t, err)
	refuses[item](t, latin, "the file is not UTF-8; save it as CSV in UTF-8 (line 2, column 5)")
	reads(t, latin, want, csvcodec.Charset(charmap.Windows1252))
	reads(t, "\ufeff"+clean, want, csvcodec.Charset(charmap.Windows1252))
	refuses[item](t, "Title\nCr\xe8me\n"+clean, "not UTF-8")
	reads(t, strings.ReplaceAll(clean, ",", "§")+"\n", want, csvcodec.Separator('§'))

	reads(t, body, want, csvcodec.NoHeader())
	reads(t, "2,a\n", []texts{{"n": "2", "s": "a"}}, csvcodec.NoHeader(), csvcodec.Columns("n", "s"))
	reads(t, "Cafe\u0301 Name\nx", []struct{ CaféName string }{{"x"}})
	reads(t, header, []item{})

	totals := clean + "Total,,3,7.5\n\n"
	refuses[item](t, totals, "the last row seems to hold totals; delete it")
	reads(t, totals, want, csvcodec.SkipTotals())
	reads(t, totals, append(want[:2:2], item{"Total", "", 3, 7.5}), csvcodec.KeepTotals())
	reads(t, totals+body, []item{want[0], want[1], {"Total", "", 3, 7.5}, want[0], want[1]})
}

func TestWithoutColumnNames(t *testing.T) {
	reads(t, "a;b, c\n1;2\n", []texts{{"a": "1", "b, c": "2"}})
	reads(t, "a,\"b;c\"\n", [][]string{{"a", "b;c"}})
	reads(t, "a\tb\n\n1\t\t3\n", [][]string{{"a", "b"}, {"1", "", "3"}})
	reads(t, " a , b\n", [][]string{{" a ", " b"}}, csvcodec.KeepSpaces())
	reads(t, "1\n2\n", []int{1, 2})
	reads(t, ",a,No. of items,b.c\n0,1,2,3\n", []texts{{"": "0", "a": "1", "No. of items": "2", "b.c": "3"}})
	reads(t, "x,x.1,a.b,No. 1\n1,2,3,\n", []any{map[string]any{"x": "1", "x.1": "2", "a": map[string]any{"b": "3"}, "No. 1": ""}})
	reads(t, "", []texts{})
	refuses[[]string](t, "a,b;c\n1,2;3\n", "add a first line such as sep=;")
	refuses[texts](t, "Title,\na,b\n", "delete a title above the table (line 2, column 3)")
	reads(t, "Title,\na,b\n1,2", []texts{{"a": "1", "b": "2"}}, csvcodec.SkipLines(1))

	type point struct {
		_    struct{} `codable:",tuple"`
		X, Y float64
	}
	for _, text := range []string{"1.5,2.5\n", "1.5,2.5,,\n", "1,5;2,5\n", "x,y\n1.5,2.5\n", "Y,X\n2.5,1.5\n"} {
		reads(t, text, []point{{X: 1.5, Y: 2.5}})
	}
}

func TestBlankAndMissingCells(t *testing.T) {
	type date struct {
		Month, Code int
		Zip         string
	}
	reads(t, "month,code,zip\n08,010,00501", []date{{8, 10, "00501"}})

	type score[T any] struct {
		Name  string
		Score T
	}
	reads(t, "name,score\nann,\nbo,0\ncy", []score[*int]{{"ann", nil}, {"bo", new(0)}, {"cy", nil}})
	reads(t, "name,score\nann,\nbo,\"\"", []score[*string]{{"ann", nil}, {"bo", new("")}})
	reads(t, "\"name\",\"score\"\n\"ann\",\"\"", []score[*string]{{"ann", nil}})
	reads(t, "name,score\nann,yes\nbo,OFF", []score[bool]{{"ann", true}, {"bo", false}})
	refuses[score[int]](t, "name,score\nann,\nbo,0", "score: expected a value, found an empty one (line 2, column 5)")
	refuses[score[string]](t, "name,score\nann", "Score: the row lacks this value (line 2, column 1)")
}

func TestFaults(t *testing.T) {
	const header = "sku,item_name,qty,price\n"
	text := header + "\"a\r\nb\",é,300,1\n\nc,d,1,x\n"
	_, err := csvcodec.Decode[[]item]([]byte(text))
	assert.EqualError(t, err, "[0].qty: out of range: uint8 holds 0 to 255 (line 3, column 6)\n"+
		"[1].price: expected a number (line 5, column 7)")
	_, err = streamed[item](text)
	assert.EqualError(t, err, "record 1: qty: out of range: uint8 holds 0 to 255 (line 3, column 6)\n"+
		"record 2: price: expected a number (line 5, column 7)")

	rows := strings.Repeat("a,b,1,2\n", 3)
	refuses[item](t, "Title\nsku,item_name,qty,prise\n"+rows, `Price: the file has no such column; is "prise" a misspelling of "Price"? (line 2, column 1)`)
	type spaced struct {
		ID   int
		Name string `csv:"Product name"`
	}
	refuses[spaced](t, "ID,Prodcut name\n1,a\n", `is "Prodcut name" a misspelling of "Product name"?`)
	refuses[struct{ Item spaced }](t, "Item.ID,Item.Prodcut name\n1,a\n", `is "Item.Prodcut name" a misspelling of "Product name"?`)
	refuses[item](t, "sku,item_name,qty,price,qty\n"+rows, "qty: duplicate column, first at line 1, column 15 (line 1, column 25)")
	refuses[item](t, "sku,Item Name,qty,price,item-name\n"+rows, "duplicate column")
	reads(t, "v,V\n1,2", []cell[int]{{2}})
	reads(t, "V,v\n1,2", []cell[int]{{1}})
	refuses[item](t, "sku,item_name,qty,price,x\n"+rows, "x: unknown column", codable.RejectUnknownKeys())
	refuses[item](t, "sku,Item Name,qty,price\n"+rows, "no such column", codable.ExactKeys(), codable.FailFast())
	refuses[cell[*int]](t, "a,b\n1,2\n", "no line names any of the type's columns")
	refuses[item](t, "\n", "the file is empty")
	refuses[item](t, header+"a,b,1,3,50\n", "a value beyond column 4")
	refuses[item](t, header+"a,\"b\"c,1,2\n"+rows, "must be doubled, or else be followed by the separator (line 2, column 5)")
	refuses[item](t, header+"a\",\"b\"c,1,2\n"+rows+"\"x\",b,1,2", "must be doubled")
	refuses[item](t, header+"a,\"b,1,2\n"+rows, "never closed (line 2, column 1)")
	refuses[cell[[]int]](t, "v[0],v[2000000000]\n1,2\n3,4", "v[1]: the file has no such column")

	warnings := 0
	_, err = csvcodec.Decode[[]item]([]byte("sku,item_name,qty,price,x\n"+rows), codable.WarnUnknownKeys(), codable.OnWarning(func(*codable.DecodingError) { warnings++ }))
	assert.NoError(t, err)
	assert.Equal(t, 1, warnings)

	_, err = csvcodec.Decode[item]([]byte(header + rows))
	assert.ErrorContains(t, err, "more than one row")
	_, err = csvcodec.Decode[[]item](nil, csvcodec.Separator('"'))
	assert.ErrorContains(t, err, "csvcodec.Separator cannot be")
}

// column returns a file in which v has the values.
func column(separator string, values ...string) string {
	text := "v" + separator + "other\n"
	for _, value := range values {
		text += `"` + value + "\"\n"
	}
	return text
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"010": 10, "+5": 5, ".5": 0.5, "1.25E+03": 1250, "0.125": 0.125, "1234.567": 1234.567, "1,234.5": 1234.5,
		"1,234,567": 1234567, "12,34,567.5": 1234567.5, "1 234.5": 1234.5, "1'234.50": 1234.5, "(12.5)": -12.5, "12-": -12, "−3": -3, "３．５０": 3.5,
	} {
		reads(t, column(",", text), []cell[float64]{{want}})
		reads(t, column(";", text), []cell[float64]{{want}})
	}
	for text, want := range map[string]float64{"3,50": 3.5, "0,125": 0.125, "-1.234,5": -1234.5, "1\u00a0234,567": 1234.567, "1,5E+03": 1500} {
		reads(t, column("\t", text), []cell[float64]{{want}})
		refuses[cell[float64]](t, column(",", text), "suggests decimal points")
		reads(t, column(",", text), []cell[float64]{{want}}, csvcodec.DecimalComma())
	}
	for _, text := range []string{"1.2.3", "1,23,4", "12 34", "1,2.5", "1e", "-", "--1", "(-1)", "0x10", "1_000", "NaN", "n/a", "3 kg"} {
		refuses[cell[float64]](t, column(";", text), "expected a number")
	}
	for _, separator := range []string{",", ";", "\t"} {
		refuses[cell[float64]](t, column(separator, "1,250"), "ambiguous number")
		refuses[cell[int]](t, column(separator, "1.000"), "ambiguous number")
		reads(t, column(separator, "1,250", "1.250"), []cell[float64]{{1250}, {1.25}}, csvcodec.DecimalPoint())
		reads(t, column(separator, "1,250", "1.250"), []cell[float64]{{1.25}, {1250}}, csvcodec.DecimalComma())
		reads(t, column(separator, "3.5", "1.250"), []cell[float64]{{3.5}, {1.25}})
	}
	refuses[cell[float64]](t, column(";", "1.250"), "ambiguous number")
	reads(t, column("\t", "1.250"), []cell[float64]{{1.25}})
	refuses[cell[float64]](t, column("\t", "3,5", "1.250"), "ambiguous number")
	refuses[cell[float64]](t, column("\t", "1.250", "3,5"), "suggests decimal points")
	refuses[cell[float64]](t, column(";", "3.5"), "do not fit", csvcodec.DecimalComma())
	refuses[cell[float64]](t, column(",", "$5"), "currency")
	refuses[cell[int64]](t, column(",", "1.23457E+11"), "rounded")
}

func TestDates(t *testing.T) {
	type dated struct {
		V time.Time `codable:"v,format=date"`
	}
	day := time.Date(2021, 3, 24, 0, 0, 0, 0, time.UTC)
	for _, text := range []string{
		"2021-03-24", "2021/03/24", "2021.3.24", "24 March 2021", "24-Mar-2021", "24. mar 2021", "March 24, 2021",
		"Wednesday, March 24, 2021", "24/03/2021", "3/24/2021", "24.03.2021", "3/24/2021 12:00 AM",
	} {
		reads(t, column(",", text), []cell[time.Time]{{day}})
		reads(t, column(",", text), []dated{{day}})
	}
	evening := day.Add(18*time.Hour + 5*time.Minute)
	for _, text := range []string{"2021-03-24T18:05:00", "2021/03/24 18:05", "Mar 24, 2021, 6:05\u202fpm", "2021-03-24 18:05:00.000 UTC"} {
		reads(t, column(",", text), []cell[time.Time]{{evening}})
		refuses[dated](t, column(",", text), "expected a date")
	}
	zone := time.FixedZone("", 3600)
	for _, text := range []string{"2021-03-24 19:05", "24 March 2021 20:05:00 +0200"} {
		got, err := csvcodec.Decode[cell[time.Time]]([]byte(column(",", text)), csvcodec.Location(zone))
		assert.NoError(t, err)
		assert.Equal(t, evening, got.V.UTC())
	}
	for text, words := range map[string]string{
		"03/04/2021": "write the year first", "3.4.2021 10:00": "ambiguous date", "24/03/21": "two digits", "44279": "serial number",
		"2021-02-30": "expected a date", "2021-03-24 10:00 EST": "offset", "10:00": "expected a date",
	} {
		refuses[cell[time.Time]](t, column(",", text), words)
	}
	reads(t, column(",", "03/04/2021"), []dated{{time.Date(2021, 4, 3, 0, 0, 0, 0, time.UTC)}}, csvcodec.DayFirst())
	reads(t, column(",", "03/04/2021"), []dated{{time.Date(2021, 3, 4, 0, 0, 0, 0, time.UTC)}}, csvcodec.MonthFirst())
	refuses[dated](t, column(",", "3/24/2021"), "not in the expected order", csvcodec.DayFirst())
}

type (
	address struct {
		City string
		Zip  *string
	}
	person struct {
		Name string
		Home *address
		Tags []string `codable:",optional"`
	}
)

func TestNesting(t *testing.T) {
	want := []person{{"a", &address{City: "Oslo"}, []string{"x", "y"}}, {Name: "b"}}
	for _, text := range []string{
		"name,home.city,Home.Zip,tags\na,Oslo,,\"x, y\"\nb,,,",
		"name,home.city,tags[1],tags[0]\na,Oslo,y,x\nb",
		"name,home.city,tags.0,tags.1,tags.2\na,Oslo,x,y,\nb,,,,",
		"name;home;tags\na;{\"city\":\"Oslo\"};[\"x\",\"y\"]\nb;;",
	} {
		reads(t, text, want)
	}
	refuses[person](t, "name,home.zip\na,1\nb,2", "home.City: the file has no such column")

	type open struct {
		ID    int            `codable:"id,min=1"`
		Dot   int            `codable:"a.b,default=7"`
		Lat   int            `codable:",path=geo.lat"`
		Extra map[string]int `codable:",rest"`
	}
	reads(t, "id,a.b,geo.lat,x\n1,2,3,4\n5,,6,", []open{{1, 2, 3, map[string]int{"x": 4}}, {5, 7, 6, map[string]int{}}})
	refuses[open](t, "id,geo.lat\n0,1", "must be at least 1")
}

type (
	figure any
	circle struct{ Radius float64 }
	label  struct {
		Text  string
		Lines []int
	}
)

var figures = codable.Union[figure](codable.InternalTag("type"), codable.Case[circle]("circle"), codable.Case[label]("label"))

// A summary reads itself.
type summary string

func (s *summary) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	name, nameErr := codable.Get[string](c, "item_name")
	price, priceErr := codable.Get[float64](c, "price")
	*s = summary(fmt.Sprint(name, " ", price))
	return errors.Join(nameErr, priceErr)
}

type handwritten struct{ summary }

func TestUnionsAndDecodeFrom(t *testing.T) {
	reads(t, "Figures\nType;Radius;Text;Lines\ncircle;2,5;;\nlabel;;010;1", []figure{circle{2.5}, label{"010", []int{1}}}, figures, codable.RejectUnknownKeys())
	reads(t, "Item Name;Price\n010;3,50", []handwritten{{"010 3.5"}})
	reads(t, "Item Name;Price\n010;3,50", []summary{"010 3.5"})
}
