package csvcodec

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage/target"
)

// This file finds the separator, and the line on which the table starts.

// The search for a header ends after so many lines that are not empty, or so many bytes.
const (
	maxTitleLines = 50
	maxTitleSize  = 1 << 20
)

const separatorPrefix = "sep="

func hasSeparatorPrefix(text string) bool {
	const size = len(separatorPrefix)
	return len(text) >= size && text[size-1] == '=' && strings.EqualFold(text[:size], separatorPrefix)
}

// skipPreamble moves to the first line that may belong to the table, and returns the
// separators that may be in use. Its error is io.EOF if there is no such line.
func (t *table) skipPreamble(hasNames bool) (separators []rune, err error) {
	separators = []rune{',', ';', '\t'}
	if t.separator != 0 {
		separators = []rune{t.separator}
	}
	for isDeclared := false; ; {
		line, err := t.rows.Line()
		if err != nil {
			return nil, t.rowError(line, err)
		}
		if err := t.checkEncoding(line); err != nil {
			return nil, err
		}
		start := line.Start
		isBlank := slices.ContainsFunc(separators, func(r rune) bool { return hasOnly(line.Text, r) })
		isSkipped := t.rows.Release(line).Line <= t.skipLines || isCodeFence(line.Text) || isBlank
		declared, ok := declaredSeparator(line.Text)
		if ok && line.Text[0] == '"' { // it may also be a cell with that text, in a file of one column
			ok = !isDeclared && (hasNames || t.cutsNextRow(declared))
		}
		if ok {
			if isDeclared = true; t.separator == 0 {
				separators = []rune{declared}
			}
		} else if !isSkipped {
			t.rows.MoveTo(start)
			return separators, nil
		}
	}
}

// hasOnly reports whether a line is nothing but white space and one separator.
func hasOnly(line []byte, separator rune) bool {
	return len(bytes.Trim(line, " \t"+string(separator))) == 0
}

// declaredSeparator reads the line by which a file tells Excel its separator, as "sep=;".
// The line may have quotes, since Excel heeds it then too.
func declaredSeparator(line []byte) (separator rune, ok bool) {
	line, isQuoted := bytes.CutPrefix(line, []byte(`"`))
	if !hasSeparatorPrefix(string(line[:min(len(line), len(separatorPrefix))])) {
		return 0, false
	}
	rest := line[len(separatorPrefix):]
	separator, size := utf8.DecodeRune(rest)
	rest, isClosed := bytes.CutPrefix(rest[size:], []byte(`"`))
	return separator, isSeparator(separator) && isQuoted == isClosed && hasOnly(rest, separator)
}

// cutsNextRow reports whether the next row that is not empty has the separator.
func (t *table) cutsNextRow(separator rune) bool {
	start := t.rows.Offset()
	defer t.rows.MoveTo(start)
	row, err := t.readAt(start, separator)
	for err == nil && len(row.Text) == 0 && t.rows.Offset()-start < maxTitleSize {
		row, err = t.rows.Next()
	}
	return err == nil && len(row.Cells) > 1
}

// A candidate is one way to read a line as the header.
type candidate struct {
	start     int64
	separator rune
	// named counts the type's keys that the line has, and filled its cells that are not empty.
	named, filled int
	lacksRequired bool
	// hasEnded means that an empty line has followed, so a later line may start another table.
	hasEnded bool
}

func (c candidate) isMostlyNames() bool { return 2*c.named > c.filled }

// isRowOf reports whether c is better taken for data below an earlier line, even if it has more
// of the type's names. A file that describes a database has rows such as "name,type,size".
func (c candidate) isRowOf(header candidate) bool {
	fitsBelow := c.start > header.start && !header.hasEnded && c.separator == header.separator && c.filled <= header.filled
	// A line such as "Name,Ada,Date,today" is a title if a line of names follows.
	return fitsBelow && (header.isMostlyNames() || header.named > 0 && !header.lacksRequired && !c.isMostlyNames())
}

func (c candidate) isBetterThan(other candidate) bool {
	if c.named != other.named || c.named == 0 {
		return c.named > other.named
	}
	// A title may happen to be the name of a column, but it stands alone on its line.
	return other.filled == 1 && c.filled > 1
}

// findHeader looks for the line that has most of the names of fields, and moves to it.
// If no line has any, it stays where it is.
func (t *table) findHeader(fields []target.Field, separators []rune) (found bool) {
	first := t.rows.Offset()
	best := candidate{start: first}
	for lines := 0; lines < maxTitleLines && t.rows.Offset()-first < maxTitleSize; {
		start, next, isEmpty := t.rows.Offset(), int64(0), true
		for _, separator := range separators {
			row, err := t.readAt(start, separator)
			if err != nil {
				isEmpty = false
				continue
			}
			c := t.judge(row, fields)
			if c.isBetterThan(best) && !c.isRowOf(best) && (best.start != start || c.named > best.named || !row.HasBareQuote) {
				best = c
			}
			next, isEmpty = max(next, t.rows.Offset()), isEmpty && c.filled == 0
		}
		// Stopping at a convincing header spares a stream from waiting for more lines. One
		// that may yet be a title has to outlast the next line that is not empty.
		isConvincing := best.named > 1 && !best.lacksRequired && 2*best.named > len(fields)
		isConfirmed := best.isMostlyNames() || start > best.start && !isEmpty
		if best.named == len(fields) || isConvincing && isConfirmed {
			break
		}
		if t.rows.MoveTo(max(start, next)); next == 0 { // a title need not be valid CSV
			if _, err := t.rows.Line(); err != nil {
				break
			}
		}
		if isEmpty {
			best.hasEnded = true
		} else {
			lines++
		}
	}
	t.rows.MoveTo(best.start)
	t.rows.Separator = best.separator
	return best.named > 0
}

// checkTitle validates the lines from start up to the header, where the reader stands. They are
// passed over, so none may be a row, as the lines above the header of a sorted file are. An empty
// line sets a title of any width apart from the table.
func (t *table) checkTitle(start int64, fields []target.Field) error {
	end := t.rows.Offset()
	if start == end {
		return nil
	}
	defer t.rows.MoveTo(end)
	header, _ := t.rows.Next() // it has been read before
	width := usedWidth(header.Cells)
	var misplaced error
	for t.rows.MoveTo(start); t.rows.Offset() < end; {
		at := t.rows.Offset()
		row, err := t.rows.Next()
		if err != nil || t.rows.Offset() > end { // a title need not be valid CSV
			t.rows.MoveTo(at)
			if row, err = t.rows.Line(); err != nil {
				return t.rowError(row, err)
			}
		}
		if err := t.checkEncoding(row); err != nil {
			return err
		}
		switch c := t.judge(row, fields); {
		case hasOnly(row.Text, t.rows.Separator):
			misplaced = nil
		case misplaced == nil && !c.isMostlyNames() && isAsWide(row.Cells, c.filled, width):
			misplaced = t.builderFor(row).Fault(0, errors.ErrInvalidValue, "a line above the header is as wide as the table, as in a "+
				"file that was sorted with its header; move the header to the top, or put an empty line after a title")
		}
	}
	return misplaced
}

// isAsWide reports whether cells, of which so many are filled, could be a row of a table.
// A spreadsheet pads a title with empty cells, so those at the end count only if they are few.
func isAsWide(cells []rows.Cell, filled, width int) bool {
	used := usedWidth(cells)
	return used == width && (filled > 1 || width == 1) || used < width && len(cells) >= width && filled > 1 && 2*filled >= width
}

// usedWidth counts the cells without the empty ones at the end.
func usedWidth(cells []rows.Cell) int {
	for len(cells) > 0 && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	return len(cells)
}

func (t *table) readAt(start int64, separator rune) (*rows.Row, error) {
	t.rows.MoveTo(start)
	t.rows.Separator = separator
	return t.rows.Next()
}

func (t *table) judge(row *rows.Row, fields []target.Field) candidate {
	c := candidate{start: row.Start, separator: t.rows.Separator}
	named := map[string]bool{}
	for _, cell := range row.Cells {
		if cell.Text != "" {
			c.filled++
		}
		if steps := resolve(t.root.shape(), t.unguard(cell.Text)); steps != nil && steps[0].field.Declared {
			named[steps[0].field.Key] = true
		}
	}
	c.named = len(named)
	c.lacksRequired = slices.ContainsFunc(fields, func(f target.Field) bool { return !f.Optional && !named[f.Key] })
	return c
}

// guessSeparator chooses without the help of names: the separator is the one that cuts
// the first row into cells, and if several do, the second row into as many.
func (t *table) guessSeparator(separators []rune) error {
	start := t.rows.Offset()
	widths := func(separator rune, count int) (widths []int, hasBareQuote bool) {
		for row, err := t.readAt(start, separator); err == nil; row, err = t.rows.Next() {
			if len(row.Text) > 0 {
				widths, hasBareQuote = append(widths, len(row.Cells)), hasBareQuote || row.HasBareQuote
			}
			if len(widths) == count || len(widths) > 0 && t.rows.Offset()-start >= maxTitleSize {
				break
			}
		}
		return widths, hasBareQuote
	}
	cuts := func(r rune) bool { w, _ := widths(r, 1); return len(w) == 1 && w[0] > 1 }
	respectsQuotes := func(r rune) bool { _, hasBareQuote := widths(r, 1); return !hasBareQuote }
	fitsTuple := func(r rune) bool {
		w, _ := widths(r, 1)
		return t.root.shape().UnderlyingKind() == target.Tuple && w[0] == len(t.root.shape().Fields())
	}
	cutsEvenly := func(r rune) bool { w, _ := widths(r, 2); return len(w) == 2 && w[0] == w[1] }

	filter := func(separators []rune, keep func(rune) bool) []rune {
		return slices.DeleteFunc(slices.Clone(separators), func(r rune) bool { return !keep(r) })
	}
	left := filter(separators, cuts)
	for _, test := range []func(rune) bool{respectsQuotes, fitsTuple, cutsEvenly} {
		if len(left) > 1 {
			if passed := filter(left, test); len(passed) > 0 {
				left = passed
			}
		}
	}
	t.rows.MoveTo(start)
	if len(left) > 1 {
		line, _ := t.rows.Line() // it has been read before
		return t.builderFor(line).Fault(0, errors.ErrSyntax, "ambiguous separator: more than one of comma, semicolon and tab fits; put quotes around the cells, or add a first line such as sep=;")
	}
	t.rows.Separator = append(left, separators...)[0]
	return nil
}
