package csvcodec

import (
	"fmt"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A rowBuilder writes one row to a Builder. It leaves errors to the end of the row,
// since a Builder's first error sticks. Its work grows with the cells that the row has,
// however many columns the header names.
type rowBuilder struct {
	*table
	b     *storage.Builder
	cells []rows.Cell
	start int // the offset of the row in the Builder's source
}

// storeKeys gives a new Document the keys of rows that have up to so many cells. It returns
// their number, in which a long key counts as several.
func (c *column) storeKeys(b *storage.Builder, cells int) (count int) {
	const bytesPerKey = 256
	for _, part := range c.parts {
		if !part.IsIndex && part.firstCell > cells {
			break
		}
		part.key = b.InternKey(part.Name)
		if count += 1 + len(part.Name)/bytesPerKey; len(part.parts) > 0 {
			count += part.storeKeys(b, cells)
		}
	}
	return count
}

func (t *table) writeRow(b *storage.Builder, row *rows.Row, start int) error {
	r := rowBuilder{t, b.At(start), row.Cells, start}
	for i := 0; t.nullWords != nil && i < len(r.cells); i++ {
		if t.isNullWord(r.cells[i]) {
			r.cells[i] = rows.Cell{At: r.cells[i].At}
		}
	}
	if t.byCell == nil {
		return r.byPosition()
	}
	if t.repeatsHeader(row) {
		return b.Fault(start, errors.ErrInvalidValue, "the row repeats the header; remove it, or if it is data, quote its cells otherwise")
	}
	if err := r.checkWidth(len(t.byCell)); err != nil {
		return err
	}
	if !t.isNested {
		return r.flatObject()
	}
	r.markFilled()
	return r.parts(t.root)
}

// flatObject is parts for the usual row, in which each member has one cell.
func (r *rowBuilder) flatObject() error {
	b, cells := r.b, r.cells
	_ = b.BeginObject()
	for _, c := range r.root.parts {
		if c.firstCell > len(cells) {
			break
		}
		if c.cell >= len(cells) {
			continue
		}
		if cell := &cells[c.cell]; cell.Text != "" || r.keepsBlank(c, cell) {
			_ = b.At(r.start + cell.At).InternedKey(c.key)
			_ = r.cell(c, cell)
		}
	}
	return b.EndObject()
}

// keepsBlank reports whether a cell without text is a member of its object all the same.
func (r *rowBuilder) keepsBlank(c *column, cell *rows.Cell) bool {
	return r.isFilled(*cell) || !c.blankIsNull || !c.field.Optional
}

// checkWidth refuses a value that has no column. It often means that a separator in an
// earlier cell has shifted the others.
func (r *rowBuilder) checkWidth(width int) error {
	for _, cell := range r.cells[min(width, len(r.cells)):] {
		if cell.Text != "" {
			return r.b.Fault(r.start+cell.At, errors.ErrInvalidValue, fmt.Sprintf("the row has a value beyond column %d, the last; "+
				"put quotes around a cell that holds the separator, or delete a title above the table", width))
		}
	}
	return nil
}

func (r *rowBuilder) byPosition() error {
	if len(r.root.parts) == 0 {
		if err := r.checkWidth(1); err != nil {
			return err
		}
		return r.cell(r.root, &r.cells[0])
	}
	// Empty cells after the last field of a tuple are no elements.
	count := len(r.cells)
	for r.root.shape().UnderlyingKind() == target.Tuple && count >= len(r.root.parts) && r.cells[count-1].Text == "" && count > 1 {
		count--
	}
	_ = r.b.BeginArray()
	for i := range count {
		_ = r.cell(r.root.position(i), &r.cells[i])
	}
	return r.b.EndArray()
}

// markFilled notes which columns have a part that is not blank in this row.
func (r *rowBuilder) markFilled() {
	for i, c := range r.byCell[:min(len(r.byCell), len(r.cells))] {
		if c == nil || !r.isFilled(r.cells[i]) {
			continue
		}
		for isNew := true; isNew && c.parent != nil; c = c.parent {
			c.markEmbedded(r.count)
			outer := c.parent
			if isNew = outer.filledIn != r.count; isNew {
				outer.filledIn, outer.length = r.count, 0
			}
			outer.length = max(outer.length, c.Index+1)
		}
	}
}

// parts writes the object or list that the parts of c make.
func (r *rowBuilder) parts(c *column) error {
	if c.isList() {
		return r.list(c)
	}
	_ = r.b.BeginObject()
	for _, part := range c.parts {
		if part.firstCell > len(r.cells) {
			break // the row is short, and the parts are in the order of their cells
		}
		r.member(part)
	}
	return r.b.EndObject()
}

func (r *rowBuilder) member(c *column) {
	if c.isBehindNil(r.count) {
		return
	}
	inParts := r.liesInParts(c)
	if inParts {
		_ = r.b.At(r.start + r.cells[c.firstCell-1].At).InternedKey(c.key)
		_ = r.parts(c)
	}
	if c.cell == noCell || c.cell >= len(r.cells) {
		return
	}
	// If both the parts and the column's own cell are filled, the engine finds the key twice.
	cell := &r.cells[c.cell]
	if cell.Text != "" || !inParts && r.keepsBlank(c, cell) {
		_ = r.b.At(r.start + cell.At).InternedKey(c.key)
		_ = r.cell(c, cell)
	}
}

func (r *rowBuilder) liesInParts(c *column) bool {
	return len(c.parts) > 0 && (c.filledIn == r.count || c.cell == noCell && !c.isOptional())
}

// list writes the elements of c. Those at the end that are blank are not part of it,
// unless it has a fixed length.
func (r *rowBuilder) list(c *column) error {
	length := 0
	if c.hasFixedLength() {
		length = len(c.parts)
	} else if c.filledIn == r.count {
		length = c.length
	}
	_ = r.b.BeginArray()
	for _, element := range c.parts[:length] {
		switch {
		case element.filledIn == r.count:
			_ = r.parts(element)
		case element.cell != noCell && element.cell < len(r.cells):
			_ = r.cell(element, &r.cells[element.cell])
		case len(element.parts) > 0 && isKnown(element.shape()) && !element.shape().Nullable():
			_ = r.parts(element)
		default:
			_ = r.b.Null()
		}
	}
	return r.b.EndArray()
}

func (r *rowBuilder) cell(c *column, cell *rows.Cell) error {
	b, text := r.b.At(r.start+cell.At), cell.Text
	if mayBeGuarded(text) {
		text = r.unguard(text)
	}
	switch {
	case text == "":
		if c.blankIsNull && !r.isFilled(*cell) {
			return b.Null()
		}
	case c.content == stringContent:
		return b.String(text)
	case c.content == integerContent || c.content == numberContent:
		return r.file.WriteNumber(b, text, c.content == integerContent)
	case c.content == likelyInteger || c.content == likelyNumber:
		return r.file.WriteLikelyNumber(b, text, c.content == likelyInteger)
	case c.content == decimalText:
		return r.file.WriteDecimalText(b, text)
	case c.content == boolContent && (text == "true" || text == "false"):
		return b.Bool(text == "true")
	case c.content == jsonContent && textvalue.IsJSONContainer(text):
		return jsonevents.Parse(mem.Bytes(text), b)
	case c.listsNumbers:
		return r.file.WriteNumberList(b, text, isInteger(c.shape().Elem()))
	}
	return b.Unquoted(r.file.Notation().Text(text))
}
