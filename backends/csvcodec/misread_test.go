package csvcodec_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestThousandsShowTheDecimalMark(t *testing.T) {
	refuses[cell[float64]](t, column("\t", "1.234.567", "1.250"), "ambiguous number")
	refuses[cell[float64]](t, column("\t", "1.250", "1.234.567"), "suggests decimal points")
	refuses[cell[int64]](t, column(",", "192.168.100.200"), "suggests decimal points")
	reads(t, column(";", "1.234.567"), []cell[int]{{1234567}})
	reads(t, column(";", "1,234,567", "1.250"), []cell[float64]{{1234567}, {1.25}})
}

func TestRefusedRowStillShowsTheDecimalMark(t *testing.T) {
	rows, err := streamed[cell[float64]](column(",", "3,50", "1.250"))
	assert.Equal(t, []cell[float64]{{}, {}}, rows)
	assert.ErrorContains(t, err, "record 2: v: invalid value: ambiguous number")
}

func TestRoundedIntegers(t *testing.T) {
	for _, text := range []string{"1E+12", "1.23456789012346E+017", "1.2345678901234568e+17", "1.234568E+12"} {
		refuses[cell[int64]](t, column(",", text), "rounded")
	}
	reads(t, column(",", "1.23456789012E+11", "1e12", "1E+05"), []cell[int64]{{123456789012}, {1e12}, {1e5}})
}

func TestIntegersOfEveryKindDoubtAPoint(t *testing.T) {
	for text, words := range map[string]string{"1.000": "ambiguous number", "1.23457E+11": "rounded"} {
		refuses[cell[*big.Int]](t, column(",", text), words)
		refuses[cell[[]int64]](t, column(",", text), words)
	}
}

type (
	amount  interface{ isAmount() }
	counted struct{ Count, Size int }
	weighed struct{ Weight, Size float64 }
)

func (counted) isAmount() {}
func (weighed) isAmount() {}

func TestNumbersInUnions(t *testing.T) {
	const header = "type\tcount\tweight\tsize\n"
	amounts := codable.Union[amount](codable.InternalTag("type"), codable.Case[counted]("c"), codable.Case[weighed]("w"))
	refuses[amount](t, header+"c\t1.000\t\t1\n", "ambiguous number", amounts)
	refuses[amount](t, header+"w\t\t3,5\t1\nw\t\t1.250\t1\n", "ambiguous number", amounts)
	reads(t, header+"w\t\t1.250\t1.125\n", []amount{weighed{1.25, 1.125}}, amounts)
}

func TestListsOfDecimals(t *testing.T) {
	for _, text := range []string{"3,50", "1,5, 2,5", "1.250,5"} {
		refuses[cell[[]float64]](t, column(";", text), "ambiguous list")
		refuses[cell[[]float64]](t, column(",", text), "ambiguous list", csvcodec.DecimalComma())
	}
	reads(t, column(";", "3, 50", "1.5,2.5", "1,2,3", "[3,50]"), []cell[[]float64]{{[]float64{3, 50}}, {[]float64{1.5, 2.5}}, {[]float64{1, 2, 3}}, {[]float64{3, 50}}})
	reads(t, column(";", "3,50"), []cell[[]float64]{{[]float64{3, 50}}}, csvcodec.DecimalPoint())
	reads(t, column(",", "3,50"), []cell[[]float64]{{[]float64{3, 50}}})
	reads(t, column(";", "80,443"), []cell[[]int]{{[]int{80, 443}}})
}

func TestOneColumnWithDecimalCommas(t *testing.T) {
	reads(t, "v\n3,50\n4\n", []cell[float64]{{3.5}, {4}})
	reads(t, "v\n1.250\n", []cell[float64]{{1.25}})
	refuses[cell[float64]](t, "v\n1,250\n", "ambiguous number")
	refuses[cell[float64]](t, "sep=,\nv\n3,50\n", "beyond column 1")
	reads(t, "3,50\n4\n", []float64{3.5, 4}, csvcodec.DecimalComma())
	refuses[float64](t, "3,50\n", "beyond column 1")
}

func TestJoinedExports(t *testing.T) {
	for _, export := range []string{"a,b\n1,2\n", "\ufeffa,b\r\n1,2\r\n", "\"a\";\"b\"\n\"1\";\"2\"\n"} {
		refuses[texts](t, export+export, "the row repeats the header")
	}
	for _, row := range []texts{{"a": "a", "b": "b"}, {"a,": "a,", "b,": "b,"}, {"=a": "=a", "b": "b"}, {"a": "a"}} {
		data, err := csvcodec.Marshal([]texts{row, row})
		require.NoError(t, err)
		reads(t, string(data), []texts{row, row})
	}
}

// A countedByHand has no field from which a backend could tell that it reads an integer.
type countedByHand struct{ count int64 }

func (c *countedByHand) DecodeFrom(d codable.Decoder) error {
	keyed, err := d.Keyed()
	if err != nil {
		return err
	}
	return keyed.Decode("v", &c.count)
}

func TestHandWrittenCodeDoubtsAnIntegersPoint(t *testing.T) {
	refuses[countedByHand](t, column(",", "1.000"), "ambiguous number")
	refuses[countedByHand](t, column(",", "1.23457E+11"), "rounded")
	reads(t, column(",", "7", "2.0", "1e3"), []countedByHand{{7}, {2}, {1000}})
	reads(t, column(",", "1.000"), []countedByHand{{1}}, csvcodec.DecimalPoint())
	reads(t, column(",", "1.000"), []countedByHand{{1000}}, csvcodec.DecimalComma())
}

func TestARowOfNamesDoesNotDisplaceTheHeader(t *testing.T) {
	type field struct {
		Name        string
		Kind        string `codable:",optional"`
		Size, Color string `codable:",optional"`
		Unit        string `codable:",optional"`
	}
	reads(t, "name,kind,remark\na,b,c\nsize,color,name\nd,e,f\n", []field{{Name: "a", Kind: "b"}, {Name: "size", Kind: "color"}, {Name: "d", Kind: "e"}})
	reads(t, "name,w,x,y,z\nname,size,1,2,3\n", []field{{Name: "name"}})
	refuses[field](t, "kind,size,remark\nname,color,unit\na,b,c\n", "no such column")

	for _, title := range []string{"Name,Ada\n", "Name,Ada,Size,large\n", "Name,Kind\n", "Name,,Size\n", "name,kind,remark\na,b,c\n\n"} {
		reads(t, title+"name,size,color\na,b,c\n", []field{{Name: "a", Size: "b", Color: "c"}})
	}
}

func TestATitleWithAllTheRequiredNamesIsNotTheHeader(t *testing.T) {
	type field struct {
		Name, Type string
		Size       string `codable:",optional"`
	}
	for _, title := range []string{"Name,Ada,Type,x\n", "Name,Ada,Type,x\n\n"} {
		reads(t, title+"Name,Type,Size\na,b,c\n", []field{{"a", "b", "c"}})
	}
	reads(t, "Name,x,Type,y\na,1,b,2\nName,Type,Size\n", []field{{"a", "b", ""}, {"Name", "Size", ""}})
}

func TestRowsAboveTheHeader(t *testing.T) {
	type user struct{ Name, Email, Phone string }
	const table = "name,email,phone\nzoe,z@x,3\n"
	for _, above := range []string{"ada,a@x,1\nbob,b@x,2\n", "ada,a@x,\n", "ada,,1\n", "\nada,\"a\nx\",1\n"} {
		refuses[user](t, above+table, "a line above the header is as wide as the table")
	}
	refuses[struct{ Name string }](t, "ada\nname\nzoe\n", "as wide as the table")
	want := []user{{"zoe", "z@x", "3"}}
	for _, title := range []string{"Users,,\n", "Exported,today\n", "Users,by,Ada\n,,\n", "\"Users\n"} {
		reads(t, title+table, want)
	}
	reads(t, "Users,by,Ada\n"+table, want, csvcodec.SkipLines(1))
}

func TestAQuotedLineThatNamesTheSeparator(t *testing.T) {
	reads(t, "\"sep=;\"\nname;qty\na;1\n", []texts{{"name": "a", "qty": "1"}})
	reads(t, "\"sep=|\"\r\n\r\na|b\r\n", [][]string{{"a", "b"}})
	reads(t, "\"sep=;\"\nv\na\n", []cell[string]{{"a"}})
	writes(t, []texts{{"sep=;": "a;b"}}, "\"sep=;\"\n\"a;b\"\n")
	writes(t, [][]string{{"sep=,"}, {"a", "b"}}, "sep=,\n\"sep=,\"\na,b\n")
}

type strictRow struct{ Name string }

func (strictRow) CodingOptions() []codable.Option {
	return []codable.Option{codable.RejectUnknownKeys()}
}

func TestHeaderHeedsTheOptionsOfTheRow(t *testing.T) {
	_, err := csvcodec.Decode[[]strictRow]([]byte("Name,Age\nAda,36\n"))
	assert.ErrorIs(t, err, codable.ErrUnknownKey)
}
