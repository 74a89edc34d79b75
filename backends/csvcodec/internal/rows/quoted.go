package rows

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

// cutAny cuts a row that cutSimple cannot, of which only the first line has been read. Its offsets
// count from the start of the row.
func (r *Reader) cutAny(row *Row) error {
	separator := string(r.Separator)
	for at := 0; at <= len(row.Text); at += len(separator) {
		if len(row.Cells) > shortRow && !r.affords(len(row.Cells), len(row.Text)) {
			return ErrTooWide
		}
		unquoted, _, _ := strings.Cut(mem.View(row.Text[at:]), separator)
		cell := unquoted
		if !r.KeepSpaces && !unicode.IsSpace(r.Separator) {
			cell = strings.TrimLeftFunc(cell, unicode.IsSpace)
		}
		if strings.HasPrefix(cell, `"`) {
			start := at + len(unquoted) - len(cell)
			end, err := r.quotedEnd(row, start)
			if err != nil {
				return err
			}
			quoted := mem.View(row.Text[start:end])
			rest, _, _ := strings.Cut(mem.View(row.Text[end:]), separator)
			if rest == "" {
				row.Cells = append(row.Cells, Cell{Text: strings.ReplaceAll(quoted[1:len(quoted)-1], `""`, `"`), At: start, Quoted: true})
				at = end
				continue
			}
			// Many programs write TSV without any quoting, so there a cell such as "Blue" Train is
			// text, unless it could also be a quoted one with a slip.
			if r.Separator != '\t' || strings.ContainsAny(quoted, "\t\r\n") || strings.TrimSpace(rest) == "" {
				row.ErrorAt = end - len(`"`)
				return ErrStrayQuote
			}
		}
		row.HasBareQuote = row.HasBareQuote || strings.Contains(unquoted, `"`)
		row.Cells = append(row.Cells, r.trimmed(unquoted, at))
		at += len(unquoted)
	}
	return nil
}

// quotedEnd returns the offset after the quote that closes the one at start. It adds lines to
// the row until that has come.
func (r *Reader) quotedEnd(row *Row, start int) (end int, err error) {
	rowStart := int(row.Start - r.base)
	for end = start + 1; ; end++ {
		size := bytes.IndexByte(row.Text[end:], '"')
		if size >= 0 {
			if end += size + 1; end == len(row.Text) || row.Text[end] != '"' {
				return end, nil
			}
			continue // past a doubled quote
		}
		if end = len(row.Text); rowStart+end == len(r.buf) {
			return 0, ErrUnclosed
		}
		lineEnd, err := r.lineEnd(rowStart, rowStart+end+1)
		if err != nil {
			return 0, err
		}
		r.endRow(rowStart, lineEnd)
	}
}
