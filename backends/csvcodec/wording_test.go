package csvcodec_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestFaultsSpeakOfTables(t *testing.T) {
	type stock struct {
		Sold  bool
		Count uint8
		Price float64
	}
	for text, want := range map[string]string{
		"sold,count\n":                      "Price: the file has no such column (line 1, column 1)",
		"sold,count,price,tax\n":            "tax: unknown column (line 1, column 18)",
		"sold,count,price,price\n":          "price: duplicate column, first at line 1, column 12 (line 1, column 18)",
		"sold,count,price\nmaybe,1,2\n":     "sold: expected true, false, yes or no (line 2, column 1)",
		"sold,count,price\nyes,few,2\n":     "count: expected a whole number (line 2, column 5)",
		"sold,count,price\nyes,1,cheap\n":   "price: expected a number (line 2, column 7)",
		"sold,count,price\nyes,1\n":         "Price: the row lacks this value (line 2, column 1)",
		"sold;count;price\nyes;1;1.250\n":   "or add a zero at the end for decimals (line 2, column 7)",
		"sold,count,price\nyes,1,\"3,5\"\n": "write it as in 1250.5 (line 2, column 7)",
	} {
		_, err := csvcodec.Decode[[]stock]([]byte(text), codable.RejectUnknownKeys())
		assert.ErrorContains(t, err, want)
		for _, err = range csvcodec.Stream[stock](strings.NewReader(text), codable.RejectUnknownKeys()) {
			assert.ErrorContains(t, err, want)
		}
	}

	onlyCounts := codable.Messages(func(e *codable.DecodingError) string {
		return map[string]string{"uint8": "ikke et tall"}[e.Expected]
	})
	_, err := csvcodec.Decode[[]stock]([]byte("sold,count,price\nyes,few,cheap\n"), onlyCounts)
	assert.EqualError(t, err, "[0].count: ikke et tall (line 2, column 5)\n[0].price: expected a number (line 2, column 9)")
}

func TestAdviceCuresAmbiguity(t *testing.T) {
	reads(t, column(";", "1250", "1.2500"), []cell[float64]{{1250}, {1.25}})
	reads(t, column(";", "1,2500"), []cell[float64]{{1.25}})
	reads(t, "sep=;\na,b;c\n1,2;3\n", [][]string{{"a,b", "c"}, {"1,2", "3"}})
	reads(t, "\"a,b\";c\n\"1,2\";3\n", [][]string{{"a,b", "c"}, {"1,2", "3"}})
}
