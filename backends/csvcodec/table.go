package csvcodec

import (
	stderrors "errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/notation"
	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/stream"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A table is one file that is being read, whole or as a stream.
type table struct {
	*dialect
	settings *storage.Settings
	stream   *stream.Stream // nil if the file is read whole
	// budget pays for the columns.
	budget  *storage.Budget
	options target.Options
	rows    *rows.Reader
	file    *notation.File

	root *column
	// byCell has the column of each cell, or nil where nothing reads it. It is empty if
	// the rows go by position.
	byCell []*column
	// isNested means that a row is not just one object with a cell for each member.
	isNested bool
	// quotesAll means that the file's writer quotes every cell, so that quotes say nothing.
	quotesAll bool
	// headerLine is the header as it was written, if a row that repeats it can be told from data.
	headerLine string
	// count is the number of rows that next has returned.
	count int
}

func newTable(settings *storage.Settings, budget *storage.Budget, top storage.Target, d *dialect, reader *rows.Reader, row target.Shape) *table {
	reader.KeepSpaces, reader.Comment, reader.Settings = d.keepSpaces, d.comment, settings
	return &table{dialect: d, settings: settings, budget: budget, options: target.OptionsAt(top, row), rows: reader, root: newRow(row)}
}

// parse writes all of a file to b: as a list of rows, or else as its only row.
func parse(data []byte, b *storage.Builder, d *dialect, shape target.Shape, isList bool) error {
	if d.charset != nil {
		var err error
		if data, _, err = transform.Bytes(d.textDecoder(), data); err != nil {
			return err
		}
	}
	text, err := b.Text(data)
	if err != nil {
		return explainEncoding(err)
	}
	t := newTable(b.Settings(), b.Budget(), b.Target(), d, rows.FromBytes(text), shape)
	if err := t.open(); err != nil {
		return err
	}
	b.ShareSource(0, 0) // most cells stand in the text as they are
	t.root.storeKeys(b, len(t.byCell))
	if isList {
		_ = b.BeginArray() // a Builder's first error sticks
	}
	for {
		row, err := t.next()
		switch {
		case err == nil && !isList && t.count > 1:
			return b.Fault(int(row.Start), errors.ErrInvalidValue, "the file has more than one row, but only one is expected")
		case err == nil:
			err = t.writeRow(b, row, int(row.Start))
		case isEnd(err) && isList:
			return b.EndArray()
		case isEnd(err) && t.count == 0:
			return b.Blank()
		case isEnd(err):
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func isEnd(err error) bool { return err == io.EOF } //nolint:errorlint // a reader's failure may wrap it

// open reads up to the first row, and makes the columns.
func (t *table) open() error {
	shape := t.root.shape()
	fields := shape.Fields()
	hasNames := len(fields) > 0 && !t.noHeader && !isPositional(shape)
	separators, err := t.skipPreamble(hasNames)
	if isEnd(err) {
		return t.openEmpty()
	} else if err != nil {
		return err
	}
	if start := t.rows.Offset(); hasNames && t.findHeader(fields, separators) {
		err = t.checkTitle(start, fields)
	} else {
		err = t.guessSeparator(separators)
	}
	if err != nil {
		return err
	}
	row, err := t.rows.Next()
	if err != nil {
		return t.rowError(row, err)
	}
	width := len(row.Cells)
	if err := t.readHeader(row); err != nil {
		return err
	}
	if len(separators) > 1 && t.rows.Separator == ',' && t.isOneColumnOfNumbers(width) {
		t.rows.Separator = '\t' // nothing separates, so the comma of 3,50 belongs to the number
	}
	t.file = notation.NewFile(t.Notation, t.rows.Separator)
	return nil
}

// isOneColumnOfNumbers is told how many cells the first line has. Without a header, only
// an option can say that 3,50 is not two of them.
func (t *table) isOneColumnOfNumbers(width int) bool {
	if t.byCell == nil {
		return t.root.holdsDecimals() && t.DecimalMark == ','
	}
	return width == 1 && !t.noHeader && len(t.byCell) == 1 && t.byCell[0] != nil && t.byCell[0].holdsDecimals()
}

// readHeader makes the columns from the table's first row, or puts that back if it is data.
func (t *table) readHeader(row *rows.Row) error {
	if err := t.checkEncoding(row); err != nil {
		return err
	}
	shape, names := t.root.shape(), slices.Clone(row.Cells)
	for i, cell := range names {
		names[i].Text = strings.Clone(t.unguard(cell.Text))
	}
	// A type with DecodeFrom that is a scalar in Go may still read the keys of a row.
	readsKeys := shape.Kind() == target.Unknown && isScalar(shape) && slices.ContainsFunc(row.Cells[1:], t.isFilled)
	switch {
	case isPositional(shape) && !readsKeys && (t.noHeader || !namesTuple(shape, names)):
		t.rows.MoveTo(row.Start)
		if !isScalar(shape) {
			t.root.declarePositions()
		}
		return nil
	case t.noHeader:
		t.rows.MoveTo(row.Start)
		return t.bindWithoutHeader(row)
	}
	isUnquoted := func(c rows.Cell) bool { return !c.Quoted && c.Text != "" }
	isNeedlesslyQuoted := func(c rows.Cell) bool { return c.Quoted && !needsQuotes(c.Text, t.rows.Separator) }
	t.quotesAll = !slices.ContainsFunc(row.Cells, isUnquoted) && slices.ContainsFunc(row.Cells, isNeedlesslyQuoted)
	// The writer tells such a row of data from the header by quotes that it does not need.
	mayLackQuotes := func(c rows.Cell) bool { return c.Text != "" && !needsQuotes(c.Text, t.rows.Separator) }
	if len(row.Cells) > 1 && slices.ContainsFunc(row.Cells, mayLackQuotes) {
		t.headerLine = string(row.Text)
	}
	return t.bind(row, names)
}

// repeatsHeader finds the header of a second export that was appended to the first.
func (t *table) repeatsHeader(row *rows.Row) bool {
	return strings.TrimPrefix(mem.View(row.Text), byteOrderMark) == t.headerLine && t.headerLine != ""
}

// openEmpty refuses an empty file, as a failed export leaves, if a column is required.
func (t *table) openEmpty() error {
	t.rows.Separator = ','
	isRequired := func(f target.Field) bool { return !f.Optional }
	if shape := t.root.shape(); t.noHeader || t.options.Patch || shape.Kind() != target.Struct || !slices.ContainsFunc(shape.Fields(), isRequired) {
		return nil
	}
	fault := t.builderFor(&rows.Row{Start: t.rows.Offset()}).Fault(0, nil, "the file is empty, and has no header")
	fault.Kind = errors.ErrKeyNotFound
	return fault
}

// namesTuple reports whether the first row of tuples is a header: it names every field.
func namesTuple(shape target.Shape, cells []rows.Cell) bool {
	if shape.Kind() != target.Tuple {
		return false
	}
	named := map[int]bool{}
	for _, cell := range cells {
		if s, ok := member(shape, cell.Text); ok {
			named[s.Index] = true
		}
	}
	return len(named) > 0 && len(named) == len(shape.Fields())
}

func (t *table) bindWithoutHeader(first *rows.Row) error {
	names := t.columns
	if names == nil {
		names = declaredNames(t.root.shape())
	}
	if names == nil {
		return t.builderFor(first).Fault(0, errors.ErrInvalidValue, "the columns have no names, since the file is read without a header")
	}
	cells := make([]rows.Cell, len(names))
	for i, name := range names {
		cells[i].Text = name
	}
	return t.bind(first, cells)
}

// next returns the next row that holds data. Its error is io.EOF at the end.
func (t *table) next() (*rows.Row, error) {
	row, err := t.nextFilled()
	if err == nil && t.looksLikeTotals(row) {
		row, err = t.checkTotals(row)
	}
	if err == nil {
		t.count++
	}
	return row, err
}

// nextFilled passes over empty rows.
func (t *table) nextFilled() (*rows.Row, error) {
	for {
		row, err := t.rows.Next()
		if err != nil {
			return nil, t.rowError(row, err)
		}
		if t.holdsData(row) {
			return row, t.checkCharset(row)
		}
		t.rows.Release(row)
	}
}

func (t *table) holdsData(row *rows.Row) bool {
	return slices.ContainsFunc(row.Cells, t.isFilled) && !isCodeFence(row.Text)
}

func isCodeFence(line []byte) bool {
	return string(line) == codeFence || string(line) == codeFence+"csv"
}

func (t *table) isFilled(c rows.Cell) bool { return c.Text != "" || c.Quoted && !t.quotesAll }

// builderFor returns a Builder that only serves to make the faults in a row.
func (t *table) builderFor(row *rows.Row) *storage.Builder {
	b := new(storage.Builder)
	b.Reset(t.settings, -1)
	b.SetOrigin(storage.Origin{Position: t.rows.Release(row)})
	_ = b.SetSource(row.Text) // checkEncoding and writeRow see to invalid text
	return b
}

// rowError gives an error of package rows its position.
func (t *table) rowError(row *rows.Row, err error) error {
	switch {
	case stderrors.Is(err, rows.ErrTooLarge):
		return t.stream.TooLarge("the row", storage.Origin{Position: t.rows.Release(row)})
	case stderrors.Is(err, rows.ErrTooWide):
		budget := t.settings.Budget(len(row.Text))
		return t.builderFor(row).Fault(0, errors.ErrLimit, budget.Exceeded())
	case stderrors.Is(err, rows.ErrUnclosed):
		return t.builderFor(row).CutOff(row.ErrorAt, "a quote in this row is never closed")
	case stderrors.Is(err, rows.ErrStrayQuote):
		return t.builderFor(row).Fault(row.ErrorAt, errors.ErrSyntax, err.Error())
	}
	return err
}
