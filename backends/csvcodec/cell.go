package csvcodec

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
)

// This file has the spelling of one cell, on which reading and writing must agree.

// formulaGuard is the character that makes a spreadsheet take a cell for text.
const formulaGuard = "'"

// needsGuard reports whether text starts as a formula does. Text that looks guarded already
// needs a further guard, so that removing one always gives the original.
func needsGuard(text string) bool {
	if text == "" || isAlphanumeric(text[0]) {
		return false
	}
	text = strings.TrimLeft(text, formulaGuard)
	if strings.IndexAny(text, "\t\r\n") == 0 {
		return true
	}
	// Spreadsheets can be told to trim cells, and East Asian ones take the wide signs too.
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, unicode.IsSpace))
	return strings.ContainsRune("=+-@＝＋－＠", first)
}

func isAlphanumeric(c byte) bool {
	return '0' <= c && c <= '9' || 'A' <= c && c <= 'Z' || 'a' <= c && c <= 'z'
}

// A spreadsheet changes text that it takes for a number, a date, a time or a bool. It shows
// an integer as it is only up to eleven digits, and without a zero in front.
var (
	likeValue    = regexp.MustCompile(`^(?i:[-+\d .,:/%()\p{Sc}etz]|[ap]m|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)+$`)
	shortInteger = regexp.MustCompile(`^(0|[1-9]\d{0,10})$`)
)

// maxFormulaText is the longest string that Excel allows in a formula.
const maxFormulaText = 255

func isChangedByExcel(text string) bool {
	isBool := strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
	return isBool || len(text) <= maxFormulaText && strings.ContainsAny(text, "0123456789") && likeValue.MatchString(text) && !shortInteger.MatchString(text)
}

// guard returns text in a form that a spreadsheet does not run, and under ForExcel does not change.
func (d *dialect) guard(text string) string {
	switch {
	case d.noFormulaGuard:
	case d.forExcel && isChangedByExcel(text):
		return `="` + text + `"`
	case needsGuard(text):
		return formulaGuard + text
	}
	return text
}

// mayBeGuarded spares most cells the call of unguard.
func mayBeGuarded(text string) bool {
	return text != "" && (text[0] == formulaGuard[0] || text[0] == '=')
}

// textFormula is a formula that only gives a string, as ="00731" does.
var textFormula = regexp.MustCompile(`^="(?:[^"]|"")*"$`)

func (d *dialect) unguard(text string) string {
	switch {
	case d.noFormulaGuard:
	case strings.HasPrefix(text, formulaGuard) && needsGuard(text):
		return text[len(formulaGuard):]
	case textFormula.MatchString(text):
		return strings.ReplaceAll(text[len(`="`):len(text)-1], `""`, `"`)
	}
	return text
}

// isNullWord reports whether a cell is one of the NullWords. Quotes of its own make it text.
func (t *table) isNullWord(cell rows.Cell) bool {
	return slices.Contains(t.nullWords, cell.Text) && (!cell.Quoted || t.quotesAll)
}

// isSignal reports whether a reader would take text without quotes for something else than a value.
func (d *dialect) isSignal(text string) bool {
	return d.isTotalsLabel(text) || slices.Contains(d.nullWords, text) || d.startsComment(text)
}

func (d *dialect) startsComment(text string) bool {
	return d.comment != "" && strings.HasPrefix(text, d.comment)
}

// needsQuotes reports whether text would be misread without quotes. That includes text
// with any of the usual separators: a reader must be able to tell which is in use, and a
// spreadsheet that assumes another must not find a formula behind it.
func needsQuotes(text string, separator rune) bool {
	for i := range len(text) {
		if alwaysQuoted[text[i]] {
			return true
		}
	}
	return separator != ',' && strings.ContainsRune(text, separator) || len(strings.TrimSpace(text)) < len(text) ||
		strings.HasPrefix(text, byteOrderMark) || strings.HasPrefix(text, codeFence) || hasSeparatorPrefix(text)
}

var alwaysQuoted = [256]bool{'"': true, ',': true, ';': true, '\t': true, '\r': true, '\n': true, 0: true}

const (
	byteOrderMark = "\ufeff"
	// codeFence stands around a table that was copied from Markdown.
	codeFence = "```"
)

// appendQuoted is here because encoding/csv cannot be told to quote a cell, as one that
// is "" or has spaces at its end must be.
func appendQuoted(dst []byte, text string) []byte {
	return append(append(append(dst, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
}
