package rows

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode"
)

// A quotedReader has encoding/csv read the rows that are not simple. It is that parser's
// input, and gives it one line at a time, so that the parser never holds more than the row.
type quotedReader struct {
	from   *Reader
	parser *csv.Reader

	// These are indexes into the Reader's buffer.
	lineStarts []int // of the row's lines
	given      int   // the first byte that the parser has not had
	lineEnd    int   // of the line being given

	separators int // in the row's lines after the first
}

// Read gives every CR as an LF. The parser then ends a line there, and changes the
// length of no cell, as it would for a CRLF.
func (q *quotedReader) Read(p []byte) (n int, err error) {
	if q.given > q.lineEnd {
		if q.lineEnd, err = q.from.lineEnd(q.lineStarts[0], q.given); err != nil {
			return 0, err
		}
		q.lineStarts = append(q.lineStarts, q.given)
		q.separators += q.from.countSeparators(q.from.buf[q.given:q.lineEnd])
		if size := q.lineEnd - q.lineStarts[0]; size > shortRow && !q.from.affords(q.separators, size) {
			return 0, ErrTooWide
		}
	}
	buf := q.from.buf
	if q.given == len(buf) {
		return 0, io.EOF
	}
	n = copy(p, buf[q.given:min(q.lineEnd+1, len(buf))])
	if q.given += n; q.given > q.lineEnd {
		p[n-1] = '\n'
	}
	return n, nil
}

// readQuoted fills in a row of which only the first line has been read.
func (r *Reader) readQuoted(row *Row) error {
	q := &r.quoted
	if q.parser == nil {
		q.from, q.parser = r, csv.NewReader(q)
		q.parser.FieldsPerRecord, q.parser.ReuseRecord = -1, true
	}
	start, firstLine := int(row.Start-r.base), len(row.Text)
	q.parser.Comma = r.Separator
	q.parser.TrimLeadingSpace = !r.KeepSpaces && !unicode.IsSpace(r.Separator)
	parse := func(lazyQuotes bool) ([]string, error) {
		q.lineStarts, q.given, q.lineEnd = append(q.lineStarts[:0], start), start, start+firstLine
		q.parser.LazyQuotes, row.HasBareQuote, q.separators = lazyQuotes, lazyQuotes, 0
		return q.parser.Read()
	}
	fields, err := parse(false)
	if err != nil && errors.Is(err, csv.ErrBareQuote) {
		fields, err = parse(true)
	}
	r.endRow(start, q.lineEnd)
	if err != nil {
		return q.explain(err, row)
	}
	rowLine, _ := q.parser.FieldPos(0)
	for i, text := range fields {
		line, column := q.parser.FieldPos(i)
		at := q.lineStarts[line-rowLine] + column - 1 - start
		if at >= len(row.Text) || row.Text[at] != '"' {
			r.addUnquoted(text, min(at, len(row.Text)))
		} else if err := row.addQuoted(text, at, len(q.lineStarts) > 1); err != nil {
			return err
		}
	}
	return nil
}

func (row *Row) addQuoted(text string, at int, hasLineBreaks bool) error {
	if row.HasBareQuote || hasLineBreaks {
		quotes := strings.Count(text, `"`)
		size := len(text) + quotes + len(`""`)
		written := row.Text[at:min(at+size, len(row.Text))]
		// LazyQuotes also lets a quoted cell run on past a stray quote, and swallow rows.
		if len(written) < size || bytes.Count(written, []byte(`"`)) != 2*quotes+len(`""`) {
			row.ErrorAt = at
			return ErrStrayQuote
		}
		text = strings.ReplaceAll(string(written[1:size-1]), `""`, `"`) // with its own CRs
	}
	row.Cells = append(row.Cells, Cell{Text: text, At: at, Quoted: true})
	return nil
}

// explain turns an error of the parser into one of this package, and says where it is.
func (q *quotedReader) explain(err error, row *Row) error {
	syntax, ok := err.(*csv.ParseError) //nolint:errorlint // one that is wrapped is the stream's
	if !ok {
		return err
	}
	start := q.lineStarts[0]
	at := q.lineStarts[syntax.Line-syntax.StartLine] + syntax.Column - 1 - start
	if at < len(row.Text) {
		row.ErrorAt = at
		return ErrStrayQuote
	}
	return ErrUnclosed
}
