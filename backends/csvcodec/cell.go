package csvcodec

import (
	"strings"
	"unicode"
	"unicode/utf8"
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

func (d *dialect) guard(text string) string {
	if !d.noFormulaGuard && needsGuard(text) {
		return formulaGuard + text
	}
	return text
}

func (d *dialect) unguard(text string) string {
	if strings.HasPrefix(text, formulaGuard) && !d.noFormulaGuard && needsGuard(text) {
		return text[len(formulaGuard):]
	}
	return text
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
