package csvcodec

import (
	"io"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage/target"
)

// A totalsRule says what becomes of a last row that sums up the others. Read as data it
// would double every sum, but a company can be called Total. So the caller must say.
type totalsRule uint8

const (
	refuseTotals totalsRule = iota
	skipTotals
	keepTotals
)

var totalsLabels = []string{"total", "totals", "sum", "grand total"}

func (d *dialect) isTotalsLabel(text string) bool {
	text = strings.TrimSuffix(text, ":")
	for _, label := range totalsLabels {
		if len(text) == len(label) && strings.EqualFold(text, label) { // the length rules out most cells
			return true
		}
	}
	return text != "" && slices.ContainsFunc(d.totalsLabels, func(label string) bool { return strings.EqualFold(text, strings.TrimSuffix(label, ":")) })
}

// looksLikeTotals reports whether a row has the label of totals, and after it only numbers.
// A label that has quotes of its own is data.
func (t *table) looksLikeTotals(row *rows.Row) bool {
	first := slices.IndexFunc(row.Cells, t.isFilled)
	label := row.Cells[first]
	if !t.isTotalsLabel(label.Text) || label.Quoted && !t.quotesAll || t.count == 0 || t.totals == keepTotals {
		return false
	}
	hasNumber := false
	for i := first + 1; i < min(len(row.Cells), len(t.byCell)); i++ {
		if c := t.byCell[i]; c != nil && row.Cells[i].Text != "" && !t.isNullWord(row.Cells[i]) {
			if c.shape().UnderlyingKind() != target.Number && c.content != decimalText {
				return false
			}
			hasNumber = true
		}
	}
	return hasNumber
}

// checkTotals returns a row that looks like totals if it is not the last, and otherwise
// applies the rule.
func (t *table) checkTotals(row *rows.Row) (*rows.Row, error) {
	start, isLast := row.Start, false
	for t.rows.Offset()-start < maxTitleSize {
		next, err := t.rows.Next()
		if isLast = isEnd(err); err != nil || t.holdsData(next) {
			break
		}
	}
	if isLast && t.totals == skipTotals {
		return nil, io.EOF
	}
	row, _ = t.readAt(start, t.rows.Separator) // it has been read before
	if isLast {
		return nil, t.builderFor(row).Fault(0, errors.ErrInvalidValue, "the last row seems to hold totals; delete it, or move it up if it is data")
	}
	return row, nil
}
