package rows_test

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
)

// cut returns the cells of the rows that are not blank lines, as encoding/csv does.
func cut(text string) (records [][]string, hasBareQuote bool, err error) {
	r := rows.FromBytes([]byte(text))
	r.Separator, r.KeepSpaces = ',', true
	for {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return records, hasBareQuote, nil
		} else if err != nil {
			return nil, false, err
		}
		var cells []string
		for _, cell := range row.Cells {
			cells = append(cells, cell.Text)
		}
		if len(row.Text) > 0 {
			records, hasBareQuote = append(records, cells), hasBareQuote || row.HasBareQuote
		}
	}
}

func requireSameCells(t *testing.T, text string) {
	peer := csv.NewReader(strings.NewReader(text))
	peer.FieldsPerRecord = -1
	want, wantErr := peer.ReadAll()
	if got, hasBareQuote, err := cut(text); wantErr == nil {
		require.NoError(t, err, "%q", text)
		require.Equal(t, want, got, "%q", text)
	} else {
		require.True(t, err != nil || hasBareQuote, "%q", text)
	}
}

func TestEveryShortTextIsCutAsByEncodingCSV(t *testing.T) {
	const alphabet, maxSize = "a,\" \n", 6
	var check func(text string)
	check = func(text string) {
		requireSameCells(t, text)
		// Longer cells are searched a word at a time. In ¬ and ¢, a byte differs from a
		// comma and from a quote only by its high bit.
		requireSameCells(t, strings.ReplaceAll(text, "a", "-¬#¢x"))
		for i := 0; i < len(alphabet) && len(text) < maxSize; i++ {
			check(text + alphabet[i:i+1])
		}
	}
	check("")
}

func TestQuotedCellsBesideBareQuotes(t *testing.T) {
	r := rows.FromBytes([]byte("\"Blue\" Train\t\"two\r\nlines\"\n12\"\t\"open"))
	r.Separator = '\t'
	row, err := r.Next()
	require.NoError(t, err)
	require.Equal(t, []rows.Cell{{Text: `"Blue" Train`}, {Text: "two\r\nlines", At: 13, Quoted: true}}, row.Cells)
	_, err = r.Next()
	require.ErrorIs(t, err, rows.ErrUnclosed)
}
