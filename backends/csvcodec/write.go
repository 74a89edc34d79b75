package csvcodec

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/notation"
	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/plaintext"
	"github.com/gocodable/gocodable/storage/target"
)

// A writer turns the values of a Document into rows. Its columns are chosen in
// write_columns.go.
type writer struct {
	*dialect
	root *column
	// byPosition means that the rows are lists or scalars, which have no header.
	byPosition bool
	header     []rows.Cell

	doc   *storage.Document
	cells []rows.Cell // of the current row
	// filled counts the cells that a reader does not take for blank.
	filled int
	// count is the number of the current row, from 1.
	count int
	// hasBegun means that a line has been written.
	hasBegun bool
}

func newWriter(d *dialect, row target.Shape) *writer {
	if d.separator == 0 {
		if d.separator = ','; d.DecimalMark == ',' {
			d.separator = ';'
		}
	}
	return &writer{dialect: d, root: newRow(row)}
}

func appendTable(dst []byte, doc *storage.Document, d *dialect) ([]byte, error) {
	shape, nodes := target.Of(doc.Target()), []int{0}
	if isList := doc.Is(0, storage.KindArray) && shape.UnderlyingKind() != target.Tuple; isList {
		shape, nodes = shape.Elem(), make([]int, 0, doc.Len(0))
		for _, n := range doc.Elements(0) {
			nodes = append(nodes, n)
		}
	} else if plaintext.IsNull(doc, 0) && shape.UnderlyingKind() == target.List {
		shape, nodes = shape.Elem(), nil
	}
	w := newWriter(d, shape)
	dst, err := w.begin(dst, doc, nodes)
	for i := 0; i < len(nodes) && err == nil; i++ {
		dst, err = w.appendRow(dst, doc, nodes[i])
	}
	return dst, err
}

func (w *writer) appendRow(dst []byte, doc *storage.Document, n int) (_ []byte, err error) {
	w.doc = doc
	w.count++
	switch {
	case w.byPosition:
		err = w.fillByPosition(n)
	case doc.Is(n, storage.KindObject):
		clear(w.cells)
		err = w.fillParts(w.root, n)
	default:
		err = w.refuse(n, "a row below a header must be an object")
	}
	if err != nil {
		return dst, err
	}
	// A reader takes a first tuple that names the fields for a header. So it gets one.
	if w.count == 1 && !w.noHeader && namesTuple(w.root.shape(), w.cells) {
		var names []string
		for _, f := range w.root.shape().Fields() {
			names = append(names, f.Key)
		}
		dst = w.appendHeader(dst, names)
	}
	// A reader refuses a row that is written just as the header is.
	if len(w.header) > 1 && slices.EqualFunc(w.cells, w.header, func(a, b rows.Cell) bool { return a.Text == b.Text }) {
		for i, cell := range w.cells {
			w.cells[i].Quoted = cell.Quoted || cell.Text != ""
		}
	}
	return w.appendCells(dst, w.cells), nil
}

func (w *writer) refuse(n int, detail string) error { return plaintext.Unsupported(w.doc, n, detail) }

func (w *writer) appendCells(dst []byte, cells []rows.Cell) []byte {
	// A first cell such as "sep=;" would be read as naming the separator, if that can stand
	// without quotes in the next row, unless a line above has named one.
	if !w.hasBegun && usedWidth(cells) == 1 {
		declared, ok := declaredSeparator(appendQuoted(nil, cells[0].Text))
		if ok && (declared == w.separator || !needsQuotes("a"+string(declared)+"a", w.separator)) {
			dst = w.endLine(utf8.AppendRune(append(dst, separatorPrefix...), w.separator))
		}
	}
	w.hasBegun = true
	for i, cell := range cells {
		if i > 0 {
			dst = utf8.AppendRune(dst, w.separator)
		}
		if cell.Quoted || needsQuotes(cell.Text, w.separator) && !w.isBareDecimal(cell.Text) {
			dst = appendQuoted(dst, cell.Text)
		} else {
			dst = append(dst, cell.Text...)
		}
	}
	return w.endLine(dst)
}

func (w *writer) endLine(dst []byte) []byte {
	if w.forExcel {
		dst = append(dst, '\r')
	}
	return append(dst, '\n')
}

// isBareDecimal reports whether text is a number such as 3,50 that needs no quotes for its
// comma. Without a header to show the separator, it has them all the same.
func (w *writer) isBareDecimal(text string) bool {
	return w.DecimalMark == ',' && strings.ContainsRune(";\t", w.separator) && !w.byPosition && !w.noHeader &&
		len(w.cells) > 1 && strings.Trim(text, "-,0123456789") == ""
}

// fillByPosition makes the cells of a row that is a list or a scalar.
func (w *writer) fillByPosition(n int) error {
	if w.doc.Is(n, storage.KindObject) {
		return w.refuse(n, "an object cannot be a row among rows without keys")
	}
	before, count, value, columnOf := w.filled, 1, n, func(int) *column { return w.root }
	if w.doc.Is(n, storage.KindArray) {
		count, value, columnOf = w.doc.Len(n), n+1, w.root.position
	}
	w.cells = append(w.cells[:0], make([]rows.Cell, count)...)
	for i := 0; i < count; i, value = i+1, w.doc.Next(value) {
		if err := w.fillCell(&w.cells[i], columnOf(i), value); err != nil {
			return err
		}
	}
	// A reader would pass over an empty row. So it gets quotes in a cell where they change nothing else.
	for i := 0; i < count && w.filled == before; i++ {
		if !columnOf(i).blankIsNull {
			w.show(i)
		}
	}
	if w.filled == before {
		return w.refuse(n, vanishes)
	}
	return nil
}

const vanishes = "CSV cannot tell a value whose cells are all blank from none"

// fillParts puts the members or elements of n in the cells of the parts of c.
func (w *writer) fillParts(c *column, n int) error {
	before := w.filled
	last, position := 0, 0 // last is the latest element, if it left its cells blank
	for key, value := range children(w.doc, n) {
		part, filled := c.part(key, position), w.filled
		position++
		if part == nil && w.dropsOtherColumns {
			continue
		}
		if err := w.fill(part, value); err != nil {
			return err
		}
		if part != nil {
			part.writtenIn = w.count
		}
		if last = 0; key.IsIndex && w.filled == filled {
			last = value
		}
		if w.filled > filled {
			part.markEmbedded(w.count)
		}
	}
	if err := w.checkLackingKeys(c, n); err != nil {
		return err
	}
	if c.embeddedFilledIn != nil {
		w.showEmbedded(c, n)
	}
	switch {
	case last != 0:
		return w.refuse(last, "a list that is spread over columns cannot end with an empty element")
	case w.filled > before || c != w.root && !c.isOptional():
		return nil
	}
	// A reader would take the value for absent, or pass over the row.
	for key, value := range children(w.doc, n) {
		if part := c.find(key); part != nil && w.showBlank(part, value) {
			return nil
		}
	}
	for _, part := range c.parts {
		if part.cell != noCell && part.field.Declared && !part.blankIsNull && part.embedded == nil {
			w.show(part.cell)
			return nil
		}
	}
	return w.refuse(n, vanishes)
}

// checkLackingKeys refuses object n if a map of strings in it lacks a key that another row has.
// The blank cell would be read back as an entry. A caller who names the columns has asked for it.
func (w *writer) checkLackingKeys(c *column, n int) error {
	if w.columns != nil || !w.doc.Is(n, storage.KindObject) {
		return nil
	}
	for _, part := range c.parts {
		if part.field.Declared || part.writtenIn == w.count || part.blankIsNull || part.shape().Kind() == target.Any {
			continue
		}
		if part.shape().TakesEmptyText() {
			return &errors.EncodingError{Path: w.doc.Path(n).Key(part.Name), Err: errors.ErrUnsupported, Detail: "the row lacks a key " +
				`that another has, and a blank cell would be read back as ""; to write one all the same, name the columns with csvcodec.Columns`}
		}
	}
	return nil
}

// showEmbedded keeps a reader from taking an embedded pointer in object n for nil.
func (w *writer) showEmbedded(c *column, n int) {
	for key, value := range children(w.doc, n) {
		if part := c.find(key); part != nil && part.isBehindNil(w.count) && w.showBlank(part, value) {
			part.markEmbedded(w.count)
		}
	}
}

// showBlank puts quotes in a cell of value n where they change nothing, if there is one.
func (w *writer) showBlank(c *column, n int) (shown bool) {
	for key, value := range children(w.doc, n) {
		if part := c.find(key); part != nil && w.showBlank(part, value) {
			return true
		}
	}
	if shown = c.cell != noCell && !c.blankIsNull; shown {
		w.show(c.cell)
	}
	return shown
}

func (w *writer) show(cell int) {
	w.cells[cell].Quoted = true
	w.filled++
}

func (w *writer) fill(c *column, n int) error {
	switch {
	case plaintext.IsNull(w.doc, n) && (c == nil || c.cell == noCell && c.blankIsReadAsNull()):
		return nil
	case c != nil && w.spreads(c, n):
		return w.fillParts(c, n)
	case c != nil && c.cell != noCell:
		return w.fillCell(&w.cells[c.cell], c, n)
	case plaintext.IsNull(w.doc, n):
		return w.refuse(n, noNull)
	}
	return w.refuse(n, "the header has no column for the value; name all columns with csvcodec.Columns")
}

const noNull = "CSV has no null, and a blank cell would be read back as another value"

func (w *writer) fillCell(cell *rows.Cell, c *column, n int) (err error) {
	switch kind := w.doc.Kind(n); {
	case plaintext.IsNull(w.doc, n) && c.blankIsReadAsNull():
		return nil
	case plaintext.IsNull(w.doc, n):
		if cell.Text = c.nilText(); cell.Text == "" {
			return w.refuse(n, noNull)
		}
	case kind != storage.KindArray && kind != storage.KindObject:
		if cell.Text, err = w.scalarText(c, n); err == nil && cell.Text == "" {
			err = plaintext.CheckEmpty(w.doc, n, c.field)
		}
	case c.content == jsonContent || c.isInUnion() && c.shape().Kind() != target.Any: // a union is read back to be sure
		cell.Text, err = w.jsonText(n)
	default:
		return w.refuse(n, "a cell cannot hold an "+kind.String()+" whose type does not say that it is one")
	}
	// An empty string has quotes where a blank cell would be read as something else.
	cell.Quoted = cell.Text == "" && (c.blankIsNull || c.IsIndex && !w.byPosition) || w.isSignal(cell.Text)
	if cell.Text != "" || cell.Quoted {
		w.filled++
	}
	return err
}

// blankIsReadAsNull reports whether a null in c may be left blank.
func (c *column) blankIsReadAsNull() bool {
	s := c.shape()
	if isEntry := c.parent != nil && !c.field.Declared && !c.IsIndex; isEntry && isKnown(s) {
		// A blank cell leaves a map without the entry, or with an empty list or map in it.
		return len(c.parts) == 0 && c.content == jsonContent && !s.IsBehindPointer()
	}
	return !c.field.NullDiffersFromAbsent() && (c.field.Optional || !s.IsJSONText())
}

// nilText returns the cell that is read back as a nil value of c, or as an empty one, or "" if none is.
func (c *column) nilText() string {
	switch s := c.shape(); {
	case s.IsJSONText():
		return "null"
	case s.IsBehindPointer():
	case s.Kind() == target.List:
		return "[]"
	case s.Kind() == target.Map:
		return "{}"
	}
	return ""
}

func (w *writer) scalarText(c *column, n int) (text string, err error) {
	if w.doc.Is(n, storage.KindString) {
		text = mem.View(w.doc.Text(n)) // the Document outlives the row
	} else if text, err = plaintext.Of(w.doc, n); w.doc.Kind(n) == storage.KindNumber {
		return w.numberText(text), err
	}
	switch _, isUntyped := w.doc.Box(n).(storage.Unquoted); {
	case w.doc.Kind(n) == storage.KindBool:
	case isUntyped && isNumber(text): // as from a Value of this format
	case (c.holdsDecimals() || c.content == integerContent) && isNumber(text):
		text = w.numberText(text)
	case w.forExcel && c.shape().Kind() == target.Time && isDate(text): // of which Excel loses nothing
	default:
		text = w.guard(text)
	}
	return text, err
}

func isNumber(text string) bool {
	_, ok := storage.NumberScalar(text)
	return ok
}

func isDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

// numberText returns a number in JSON's syntax as the file is to have it.
func (w *writer) numberText(text string) string {
	if !w.forExcel && w.DecimalMark != ',' && w.separator != ';' {
		return text
	}
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	const maxShownDigits = 11
	switch {
	case w.forExcel && !w.noFormulaGuard && len(whole) > maxShownDigits && !strings.ContainsAny(text, ".eE"):
		return w.guard(text)
	case w.DecimalMark == ',':
		text = strings.Replace(text, ".", ",", 1)
	case w.DecimalMark == 0 && w.separator == ';' && notation.MayBeThousands(whole, fraction):
		text += "0" // between semicolons, 1.125 is ambiguous
	}
	return text
}

func (w *writer) jsonText(n int) (string, error) {
	var json jsonevents.Writer
	at, err := w.doc.Emit(n, &json)
	if err == nil {
		return string(json.Text()), nil
	}
	placed := errors.EncodingError{Err: err}
	if e, ok := err.(*errors.EncodingError); ok { //nolint:errorlint // the Writer returns it as it is
		placed = *e
	}
	placed.Path = w.doc.Path(at)
	return "", &placed
}
