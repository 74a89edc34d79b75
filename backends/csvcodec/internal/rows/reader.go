// Package rows cuts CSV text into rows and cells, as encoding/csv does, against which it is
// tested. It adds what that package lacks: a lone CR ends a line, a line break inside quotes
// stays as it is, each cell tells whether it was quoted, a row's size is limited, and a row can
// be read again with another separator.
package rows

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	codableerrors "github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// The errors of a row. After them, [Row.ErrorAt] says where the cause stands.
var (
	ErrTooLarge   = errors.New("the row is too large")
	ErrTooWide    = errors.New("the cells of the row would take too much memory")
	ErrUnclosed   = errors.New("the input ends inside a quoted cell")
	ErrStrayQuote = errors.New(`a quote in a quoted cell must be doubled, or else be followed by the separator`)
)

// A Row is one record. It is valid until its Reader next reads.
type Row struct {
	// Start is the offset of the row in the input.
	Start int64
	// Text is the row as it was written, without its line end.
	Text  []byte
	Cells []Cell
	// HasBareQuote means that a cell without quotes around it holds one, as 12" does.
	HasBareQuote bool
	// ErrorAt is an offset in Text.
	ErrorAt int
}

// A Cell is one field of a [Row].
type Cell struct {
	Text string
	// At is the offset of the cell in the row's Text.
	At     int
	Quoted bool
}

// A Reader reads rows, from bytes or from a stream. It reads no further than the end
// of the row that it returns.
type Reader struct {
	// Separator stands between cells. It may be changed between rows.
	Separator rune
	// KeepSpaces keeps the white space around a cell that has no quotes.
	KeepSpaces bool
	// Comment, unless empty, starts a line that is read as a blank one.
	Comment string
	// Settings, if set, has the limit on the memory for the cells of a row.
	Settings *storage.Settings

	source io.Reader // nil if buf is all of the input
	err    error     // why there is no more to read
	limit  int

	buf  []byte
	base int64 // the offset of buf in the input
	next int   // where the next row starts in buf
	// released is the position before which the text is no longer needed.
	released codableerrors.Position

	row Row
}

var beginning = codableerrors.Position{Line: 1, Column: 1}

// FromBytes returns a Reader of text.
func FromBytes(text []byte) *Reader {
	return &Reader{buf: text, err: io.EOF, limit: len(text), released: beginning}
}

// FromStream returns a Reader of r, in which a row may have limit bytes. Each Read of
// r must give a byte or an error.
func FromStream(r io.Reader, limit int) *Reader {
	return &Reader{source: r, limit: limit, released: beginning}
}

// Offset returns where the next row starts.
func (r *Reader) Offset() int64 { return r.base + int64(r.next) }

// MoveTo goes to an offset that has been read, and not released.
func (r *Reader) MoveTo(offset int64) { r.next = int(offset - r.base) }

// Release gives up the text before a row, and returns the row's position.
func (r *Reader) Release(row *Row) codableerrors.Position {
	from := r.released.Offset
	r.released = storage.Advance(r.released, r.buf[from-r.base:], int(row.Start-from))
	return r.released
}

// Line reads the next line without cutting it into cells.
func (r *Reader) Line() (*Row, error) {
	r.dropReleased()
	row := &r.row
	*row = Row{Start: r.Offset(), Cells: row.Cells[:0]}
	end, err := r.lineEnd(r.next, r.next)
	if err != nil {
		return row, err
	}
	if r.next == len(r.buf) {
		return row, io.EOF
	}
	r.endRow(r.next, end)
	if r.Comment != "" && strings.HasPrefix(mem.View(row.Text), r.Comment) {
		row.Text = row.Text[:0]
	}
	return row, nil
}

// Next reads a row. A blank line is a row of one empty cell. The error is io.EOF after
// the last row, one of this package's, or that of the stream.
func (r *Reader) Next() (*Row, error) {
	row, err := r.Line()
	if err != nil {
		return row, err
	}
	if len(row.Text) > shortRow && !r.affords(strings.Count(mem.View(row.Text), string(r.Separator)), len(row.Text)) {
		return row, ErrTooWide
	}
	if r.Separator < utf8.RuneSelf && r.cutSimple(mem.View(row.Text), byte(r.Separator)) {
		return row, nil
	}
	return row, r.cutAny(row)
}

// shortRow is the size up to which the cells of a row are not counted before they are cut.
const shortRow = 4 << 10

// affords reports whether a row of that size may have so many cells.
func (r *Reader) affords(cells, size int) bool {
	const cellBytes = 160 // with its copies, and what their growing slices leave behind
	if r.Settings == nil {
		return true
	}
	budget := r.Settings.Budget(size)
	return budget.Spend(int64(cells) * cellBytes)
}

// cutSimple cuts a line whose only quotes stand directly around cells, and fails for any
// other. Nearly all rows are like that, and they need no copying.
func (r *Reader) cutSimple(line string, separator byte) bool {
	cells := r.row.Cells
	for at := 0; at <= len(line); {
		var end int
		if at < len(line) && line[at] == '"' {
			size := strings.IndexByte(line[at+1:], '"')
			if end = at + size + len(`""`); size < 0 || end < len(line) && line[end] != separator {
				return false
			}
			cells = append(cells, Cell{Text: line[at+1 : end-1], At: at, Quoted: true})
		} else {
			if end = indexSeparatorOrQuote(line, at, separator); end < len(line) && line[end] == '"' {
				return false
			}
			cells = append(cells, Cell{Text: line[at:end], At: at})
			if at < end && (maySpace(line[at]) || maySpace(line[end-1])) {
				cells[len(cells)-1] = r.trimmed(line[at:end], at)
			}
		}
		at = end + 1
	}
	r.row.Cells = cells
	return true
}

// indexSeparatorOrQuote returns the index of the first of them from an index on, or else
// the length of line. Most cells are too short to repay a call of strings.IndexByte, so it
// looks at eight bytes at once by itself.
func indexSeparatorOrQuote(line string, from int, separator byte) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	text := mem.Bytes(line)
	for ; from+8 <= len(text); from += 8 {
		word := binary.LittleEndian.Uint64(text[from:])
		// A byte that matches becomes zero, and the first zero gets its high bit from the borrow.
		separators, quotes := word^(ones*uint64(separator)), word^(ones*'"')
		if found := ((separators-ones)&^separators | (quotes-ones)&^quotes) & highBits; found != 0 {
			return from + bits.TrailingZeros64(found)/8
		}
	}
	for from < len(text) && text[from] != separator && text[from] != '"' {
		from++
	}
	return from
}

// trimmed returns a cell that has no quotes, without the white space around it.
func (r *Reader) trimmed(text string, at int) Cell {
	if r.KeepSpaces {
		return Cell{Text: text, At: at}
	}
	trimmed := strings.TrimSpace(text)
	return Cell{Text: trimmed, At: at + strings.Index(text, trimmed)}
}

// maySpace reports whether c can be a byte of white space.
func maySpace(c byte) bool { return c <= ' ' || c >= utf8.RuneSelf }

// endRow sets the text of the row, and moves past its line end. If the LF of a CRLF has
// not arrived yet, it will be a blank line.
func (r *Reader) endRow(start, end int) {
	r.row.Text, r.next = r.buf[start:end], min(end+1, len(r.buf))
	if r.next < len(r.buf) && r.buf[end] == '\r' && r.buf[r.next] == '\n' {
		r.next++
	}
}

// lineEnd reads until the line at from has arrived, and returns the index of its CR or
// LF, or of the end of the input. The line is part of the row at rowStart.
func (r *Reader) lineEnd(rowStart, from int) (int, error) {
	// Searching in steps keeps a file without any LF from taking quadratic time.
	const step = 512
	for end := from; ; {
		part := r.buf[end:min(end+step, len(r.buf))]
		size := indexLineEnd(part)
		switch end += size; {
		case end-rowStart > r.limit:
			return end, ErrTooLarge
		case size < len(part):
			return end, nil
		case end < len(r.buf):
		case r.err == nil:
			r.fill()
		case r.err == io.EOF: //nolint:errorlint // only the bare one is the end
			return end, nil
		default:
			return end, r.err
		}
	}
}

// indexLineEnd returns the index of the first CR or LF, or else the length of text.
func indexLineEnd(text []byte) int {
	if i := bytes.IndexByte(text, '\n'); i >= 0 {
		text = text[:i]
	}
	if i := bytes.IndexByte(text, '\r'); i >= 0 {
		return i
	}
	return len(text)
}

const bufferSize = 64 << 10

func (r *Reader) fill() {
	if len(r.buf) == cap(r.buf) {
		r.buf = slices.Grow(r.buf, max(bufferSize, len(r.buf)/2))
	}
	n, err := r.source.Read(r.buf[len(r.buf):cap(r.buf)])
	r.buf, r.err = r.buf[:len(r.buf)+n], err
}

// dropReleased makes room in the buffer of a stream. It is called only between rows,
// so that indexes hold while one is read.
func (r *Reader) dropReleased() {
	if size := int(r.released.Offset - r.base); r.source != nil && size > cap(r.buf)/2 {
		r.buf = r.buf[:copy(r.buf, r.buf[size:])]
		r.base, r.next = r.released.Offset, r.next-size
	}
}
