package csvcodec

import (
	"iter"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/plaintext"
	"github.com/gocodable/gocodable/storage/target"
)

// begin chooses the columns for rows such as those at the nodes, and appends the header.
func (w *writer) begin(dst []byte, doc *storage.Document, nodes []int) (_ []byte, err error) {
	w.doc = doc
	if w.forExcel {
		dst = append(dst, byteOrderMark...)
	}
	shape := w.root.shape()
	if w.byPosition = isPositional(shape); len(nodes) > 0 && !isKnown(shape) {
		w.byPosition = !doc.Is(nodes[0], storage.KindObject)
	}
	names := w.columns
	switch {
	case w.byPosition:
		w.root.declarePositions()
	case names != nil:
		err = w.useColumns()
	default:
		names, err = w.findColumns(nodes)
	}
	if err != nil || len(names) == 0 {
		return dst, err
	}
	if w.cells = make([]rows.Cell, len(names)); w.noHeader {
		return dst, nil
	}
	if slices.ContainsFunc(names, func(name string) bool { return len(name) > maxNameLength }) {
		return dst, &errors.EncodingError{Err: errors.ErrLimit, Detail: nameTooLong}
	}
	return w.appendHeader(dst, names), nil
}

func (w *writer) appendHeader(dst []byte, names []string) []byte {
	cells := make([]rows.Cell, len(names))
	for i, name := range names {
		cells[i].Text = w.guard(name)
		cells[i].Quoted = needsQuotes(cells[i].Text, w.separator) || w.startsComment(cells[i].Text)
	}
	w.header = cells
	return w.appendCells(dst, cells)
}

// useColumns makes the columns that an option names. One that the type lacks stays blank.
func (w *writer) useColumns() error {
	for i, name := range w.columns {
		if c := w.root.reach(resolve(w.root.shape(), name)); c.cell != noCell {
			return storage.Unsupported("csvcodec.Columns names the column %q twice", name)
		} else if c != w.root {
			c.cell = i
		} else if w.dropsOtherColumns {
			return storage.Unsupported("csvcodec.OnlyColumns names the column %q, which the type lacks", name)
		}
	}
	return nil
}

// findColumns makes the columns of the type, and those of the rows' other keys.
func (w *writer) findColumns(nodes []int) (names []string, err error) {
	w.root.declare()
	for _, n := range nodes {
		if err := w.discover(w.root, n); err != nil {
			return nil, err
		}
	}
	w.root.walk(func(c *column) {
		if c != w.root && (len(c.parts) == 0 || c.needsCell) {
			c.cell, names = len(names), append(names, nameOf(w.root.shape(), c.path()))
		}
	})
	return names, nil
}

// discover adds the columns that the parts of value n need. It notes those that need a
// cell of their own.
func (w *writer) discover(c *column, n int) error {
	const mixed = "one column cannot hold values that nest in different ways"
	position := 0
	for key, value := range children(w.doc, n) {
		part := c.part(key, position)
		position++
		if part == nil {
			if len(c.parts) > 0 && c.isList() != key.IsIndex {
				return w.refuse(n, mixed)
			}
			part = c.addWritten(key)
		}
		switch {
		case plaintext.IsNull(w.doc, value):
		case w.spreads(part, value):
			if err := w.discover(part, value); err != nil {
				return err
			}
		default:
			part.needsCell = true
		}
		if len(part.parts) > 0 && part.needsCell && part.shape().Kind() == target.Any {
			return w.refuse(value, mixed)
		}
	}
	return nil
}

// addWritten adds the part for a key that a value has, although its type does not name it.
func (c *column) addWritten(key errors.CodingKey) *column {
	key.Name = strings.Clone(key.Name) // it lies in the Document
	s, _ := stepInto(c.shape(), key)
	// An EncodeTo may spell a field's key in its own way. A reader would take a second column
	// for a misspelling of the blank first one.
	if same := c.find(s.identity()); same != nil && !same.needsCell && c.shape().SharesKeysWithMethods() {
		c.index(key, same)
		same.Name = key.Name
		return same
	}
	s.CodingKey, s.field.Declared = key, false
	part := c.add(s)
	part.declare()
	return part
}

// spreads reports whether value n lies in the parts of c, rather than in one cell. A list
// or map is JSON in one cell if the type says what it is, and so can be read back from that.
func (w *writer) spreads(c *column, n int) bool {
	isObject := w.doc.Is(n, storage.KindObject)
	switch {
	case !isObject && !w.doc.Is(n, storage.KindArray):
		return false
	case len(c.parts) > 0 && c.isList() != isObject:
		return true
	}
	isCustomStruct := isObject && c.shape().Kind() == target.Unknown && c.shape().UnderlyingKind() == target.Struct
	return w.doc.Len(n) > 0 && (c.content != jsonContent || isCustomStruct && c.cell == noCell)
}

// children yields the members or elements of n. A key's Name lies in the Document.
func children(doc *storage.Document, n int) iter.Seq2[errors.CodingKey, int] {
	return func(yield func(errors.CodingKey, int) bool) {
		if doc.Is(n, storage.KindArray) {
			for i, element := range doc.Elements(n) {
				if !yield(errors.CodingKey{Index: i, IsIndex: true}, element) {
					return
				}
			}
		} else if doc.Is(n, storage.KindObject) {
			for key, value := range doc.Members(n) {
				if !yield(errors.CodingKey{Name: mem.View(doc.Text(key))}, value) {
					return
				}
			}
		}
	}
}
