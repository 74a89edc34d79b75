package csvcodec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/backends/csvcodec/internal/rows"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A header makes the columns of a table from their names. What is wrong with a column
// would be wrong in every row, so it is reported here, once.
type header struct {
	*table
	// place makes the faults. Its source is the header's row.
	place  *storage.Builder
	cells  []rows.Cell
	unread []rows.Cell // the names that nothing reads
	absent []string    // the keys that no name stands for
	faults errors.List
	// ownColumns is made by the first call of hasOwnColumn.
	ownColumns map[errors.CodingKey]bool
}

// maxNameLength bounds the name of a column, which costs time in every row that a map takes.
const maxNameLength = 10_000

var nameTooLong = fmt.Sprintf("the name of a column is longer than %d bytes", maxNameLength)

// bind makes the table's columns from the names in cells, which stand in row.
func (t *table) bind(row *rows.Row, cells []rows.Cell) error {
	// Nothing reads the columns without a name at the end. But a line that has few names may be a
	// title, unless the type knows them, and the values beyond them must then be a fault.
	width, named := len(cells), usedWidth(cells)
	if 2*named <= width && t.root.shape().Fields() == nil {
		width = named
	}
	cells, t.byCell = cells[:named], make([]*column, width)
	h := header{table: t, place: t.builderFor(row), cells: cells}
	if t.stream != nil { // whose budget was made before the size of any input was known
		t.budget.AddInput(len(row.Text))
	}
	h.place.SpendFrom(t.budget)
	for i := 0; i < len(cells) && len(h.faults) <= storage.MaxFaults; i++ {
		if err := h.bindCell(i, cells[i]); err != nil {
			return err
		}
	}
	t.root.walk(h.checkParts)
	h.checkUnread()
	if h.faults == nil {
		return nil
	}
	slices.SortStableFunc(h.faults, func(a, b *errors.DecodingError) int { return cmp.Compare(a.Position.Offset, b.Position.Offset) })
	if t.options.FailFast {
		return h.faults[:1]
	}
	return storage.Capped(h.faults)
}

func (h *header) bindCell(i int, cell rows.Cell) error {
	shape := h.root.shape()
	steps := resolve(shape, cell.Text)
	// A name such as a.b.c counts towards MaxDepth only if it is split at its dots. It is
	// not split when the whole of it is one key of a map.
	if path, _ := errors.ParsePath(cell.Text); len(path) > h.settings.MaxDepth && len(steps) != 1 {
		return h.place.TooDeep(cell.At)
	}
	// The name may need a new column for each of its steps.
	const nameBytes, columnBytes = 160, 560
	if err := h.place.Spend(cell.At, nameBytes+columnBytes*int64(len(steps))); err != nil {
		return err
	}
	// Beside a column "x", the name x.1 is how pandas and R number a repeated name.
	isNumbered := len(steps) > 1 && steps[0].field.Shape.Kind() == target.Any && h.hasOwnColumn(&steps[0])
	if isNumbered || cell.Text == "" {
		if whole, ok := member(shape, cell.Text); ok {
			steps = []step{whole}
		}
	}
	if steps == nil {
		if cell.Text != "" {
			h.unread = append(h.unread, cell)
		}
		return nil
	}
	if len(cell.Text) > maxNameLength {
		return h.place.Fault(cell.At, errors.ErrLimit, nameTooLong)
	}
	c := h.root.reach(steps)
	h.isNested = h.isNested || len(steps) > 1 || c.IsIndex || c.embedded != nil
	switch {
	case c.cell == noCell:
	case cell.Text == "":
		c = c.parent.add(c.step)
	case c.isExact(h.cells[c.cell].Text) && !c.isExact(cell.Text):
		h.unread = append(h.unread, cell)
		return nil
	case c.isExact(cell.Text) && !c.isExact(h.cells[c.cell].Text):
		h.unread, h.byCell[c.cell] = append(h.unread, h.cells[c.cell]), nil
	case h.options.LastKeyWins:
		h.byCell[c.cell] = nil
	default:
		c.step = steps[len(steps)-1]
		h.report(cell.At, c.path(), errors.ErrDuplicateKey, "").Previous = h.place.Fault(h.cells[c.cell].At, nil, "").Position
		return nil
	}
	c.step, c.cell, h.byCell[i] = steps[len(steps)-1], i, c
	if cell.Text == "" { // an empty column without a name only keeps others apart
		c.blankIsNull, c.field.Optional = true, true
	}
	for ; c != nil && c.firstCell == 0; c = c.parent {
		c.firstCell = i + 1
	}
	return nil
}

// hasOwnColumn reports whether some name stands for a member of the row as a whole. It
// compares keys and not names: the column a.b is not the member that ["a.b"].c leads into.
func (h *header) hasOwnColumn(s *step) bool {
	if h.ownColumns == nil {
		h.ownColumns = map[errors.CodingKey]bool{}
		for _, cell := range h.cells {
			if cell.Text == "" {
				h.ownColumns[errors.CodingKey{Name: ""}] = true
			} else if steps := resolve(h.root.shape(), cell.Text); len(steps) == 1 {
				h.ownColumns[steps[0].identity()] = true
			}
		}
	}
	return h.ownColumns[s.identity()]
}

// isExact reports whether a name ends with the column's key to the letter. As in the
// engine, such a name wins over one that only resembles the key.
func (c *column) isExact(name string) bool {
	return name == c.field.Key || strings.HasSuffix(name, "."+c.field.Key) || slices.Contains(c.field.Aliases, name)
}

func (h *header) fault(at int, path errors.Path, cause error, detail string) *errors.DecodingError {
	fault := h.place.Fault(at, cause, detail)
	fault.Path = path
	return fault
}

func (h *header) report(at int, path errors.Path, cause error, detail string) *errors.DecodingError {
	h.faults = append(h.faults, h.fault(at, path, cause, detail))
	return h.faults[len(h.faults)-1]
}

func (h *header) reportMissing(path errors.Path) *errors.DecodingError {
	fault := h.report(0, path, nil, "the file has no such column")
	fault.Kind = errors.ErrKeyNotFound
	return fault
}

func (h *header) checkParts(c *column) {
	switch {
	case len(h.faults) > storage.MaxFaults:
	case slices.ContainsFunc(c.parts, func(part *column) bool { return part.IsIndex != c.isList() }):
		_ = h.report(h.cells[c.firstCell-1].At, c.path(), errors.ErrInvalidValue, "some of its columns have an index, and some a key")
	case c.isList():
		slices.SortFunc(c.parts, func(a, b *column) int { return cmp.Compare(a.Index, b.Index) })
		for i, part := range c.parts {
			if part.Index != i {
				_ = h.reportMissing(c.path().Index(i))
				break
			}
		}
	case !c.isCertain || c.cell != noCell || c.isInList() || c.shape().SharesKeysWithMethods():
		// Only the engine can tell what such a column needs, row by row.
	case c.shape().Kind() == target.Struct || c.shape().Kind() == target.Union:
		h.checkFields(c)
	}
}

// checkFields reports the required fields of c that have no column.
func (h *header) checkFields(c *column) {
	present := map[string]bool{}
	for _, part := range c.parts {
		present[part.field.Key] = true
	}
	fields := c.shape().Fields()
	for _, f := range fields {
		if present[f.Key] {
			continue
		}
		path := c.path().Key(f.Key)
		name := typedName(path)
		h.absent = append(h.absent, name)
		if !f.Optional && !h.options.Patch && c.shape().Kind() == target.Struct && !h.reportMisnested(path, f) {
			fault := h.reportMissing(path)
			if fault.Suggestion = wording.Closest(name, h.unreadNames); fault.Suggestion != "" {
				fault.Expected = f.Key
			}
		}
	}
	// If all fields are optional, the wrong file would otherwise give rows of zero values.
	if c == h.root && len(c.parts) == 0 && len(fields) > 0 && len(h.unread) > 0 && h.faults == nil {
		h.reportMissing(nil).Detail = fmt.Sprintf("no line names any of the type's columns, such as %q", fields[0].Key)
	}
}

// reportMisnested reports a name that leads into a field whose type has no such parts, as
// price[0] does for a number. It returns false if there is none.
func (h *header) reportMisnested(path errors.Path, f target.Field) bool {
	for i, cell := range h.unread {
		named, _ := errors.ParsePath(cell.Text)
		isSame := func(a, b errors.CodingKey) bool { return keys.EqualFold(a.Name, b.Name) }
		if len(named) <= len(path) || !slices.EqualFunc(named[:len(path)], path, isSame) || f.Shape.UnderlyingKind() == target.Struct {
			continue
		}
		fault := h.report(cell.At, path, nil, "")
		fault.Kind, fault.Expected, fault.Found = errors.ErrTypeMismatch, fmt.Sprint(f.Shape.Type()), "object"
		if named[len(path)].IsIndex {
			fault.Found = "array"
		}
		h.unread = slices.Delete(h.unread, i, i+1)
		return true
	}
	return false
}

func (h *header) unreadNames(yield func(string) bool) {
	for _, cell := range h.unread {
		if !yield(cell.Text) {
			return
		}
	}
}

func (h *header) checkUnread() {
	// Without any known name, the line may be a row of values, which no message may show.
	if !h.options.RejectUnknownKeys && h.options.WarnUnknownKey == nil || len(h.root.parts) == 0 && h.faults != nil {
		return
	}
	for i, cell := range h.unread {
		if !h.options.RejectUnknownKeys && i == storage.MaxWarnings {
			h.options.WarnUnknownKey(storage.MoreWarnings(len(h.unread) - i).Warning())
			return
		}
		if len(h.faults) > storage.MaxFaults {
			return
		}
		fault := h.fault(cell.At, errors.Path{{Name: cell.Text}}, errors.ErrUnknownKey, "")
		fault.Suggestion = wording.Closest(cell.Text, slices.Values(h.absent))
		if h.options.RejectUnknownKeys {
			h.faults = append(h.faults, fault)
		} else {
			h.options.WarnUnknownKey(fault)
		}
	}
}
