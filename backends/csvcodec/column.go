package csvcodec

import (
	"math/big"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A column is a value within a row. It lies in one cell, or in the cells of its parts, as
// "address" lies in address.city and address.zip. The row itself is the outermost column.
type column struct {
	step
	parent *column
	parts  []*column
	// byKey is nil as long as there is only one part, as at each step of a long name.
	byKey map[errors.CodingKey]*column
	// cell is the index of the column's own cell, or noCell.
	cell int
	// embedded has the embedded pointers that the column lies behind in its parent, from the
	// innermost. Like any other pointer to a struct, one is nil if all its cells are blank.
	embedded []any
	// embeddedFilledIn has for those of the parts the latest row in which a cell was not blank.
	embeddedFilledIn map[any]int

	content content
	// listsNumbers means that jsonContent is a list of numbers.
	listsNumbers bool
	// isCertain means that the engine reads the value by its shape: no union or method
	// around it can ask for something else.
	isCertain bool
	// blankIsNull means that a blank cell differs from "", as for a pointer to a string.
	blankIsNull bool

	// needsCell means that a row to be written has a value for the column's own cell.
	needsCell bool
	// writtenIn is the latest row to be written that had the column's key.
	writtenIn int

	// These are for reading.
	key       storage.InternedKey
	firstCell int // of the column and its parts, counted from 1
	filledIn  int // the latest row in which a cell of its parts was not blank
	length    int // of a list in that row
}

const noCell = -1

// markEmbedded notes that c is not blank in a row.
func (c *column) markEmbedded(row int) {
	for _, pointer := range c.embedded {
		c.parent.embeddedFilledIn[pointer] = row
	}
}

// isBehindNil reports whether c belongs to an embedded pointer whose cells are all blank in a row.
func (c *column) isBehindNil(row int) bool {
	return len(c.embedded) > 0 && c.parent.embeddedFilledIn[c.embedded[0]] != row
}

// A content is what a column's cell is known to hold.
type content uint8

const (
	anyContent content = iota // the target decides when it reads the cell
	stringContent
	integerContent
	numberContent
	// A union or a method may yet ask for something else than the number that the type has.
	likelyInteger
	likelyNumber
	decimalText // for a type whose text methods stand for a number
	boolContent
	jsonContent // a list, a map or a struct
)

func newRow(row target.Shape) *column {
	return newColumn(&column{isCertain: true, step: step{field: target.Field{Shape: row}}})
}

// newColumn fills in what follows from the shape and the parent of c.
func newColumn(c *column) *column {
	s := c.shape()
	c.cell = noCell
	// A map of anys is how a file is read as it is, so there a blank cell is "".
	isLooseText := s.Kind() == target.Any && !c.field.Declared && !c.IsIndex
	c.blankIsNull = s.TakesEmptyText() && s.Nullable() && !isLooseText
	if c.isOptionalTag() {
		c.blankIsNull, c.field.Optional = true, true // a blank cell names no case
	}
	switch kind, underlying := s.Kind(), s.UnderlyingKind(); {
	case isDecimalType(s):
		c.content = decimalText
	case s.IsByteArray():
		c.content = jsonContent
	case !kind.IsScalar() && (underlying == target.List || underlying == target.Tuple || underlying == target.Map || underlying == target.Struct):
		c.content = jsonContent
		c.listsNumbers = underlying == target.List && (s.Elem().UnderlyingKind() == target.Number || isDecimalType(s.Elem()))
	case underlying == target.Number && (!c.isCertain || kind != target.Number):
		if c.content = likelyNumber; isInteger(s) {
			c.content = likelyInteger
		}
	case !c.isCertain:
	case kind == target.Text && underlying == target.Text:
		c.content = stringContent
	case kind == target.Bool:
		c.content = boolContent
	case kind == target.Number && isInteger(s):
		c.content = integerContent
	case kind == target.Number:
		c.content = numberContent
	}
	return c
}

// isOptionalTag reports whether c is a key that names the case of a union, but not in every row.
func (c *column) isOptionalTag() bool {
	if c.parent == nil || c.parent.shape().Kind() != target.Union {
		return false
	}
	union := c.parent.shape()
	return union.HasExternalTag() || c.field.Declared && c.field.Optional && c.field.GoName() == "" && c.field.Key == union.Fields()[0].Key && c.shape().Kind() == target.Text
}

// isInteger is false for a type with a method, which may read decimals as a count of cents.
func isInteger(s target.Shape) bool {
	t := s.Type()
	return t == reflect.TypeFor[big.Int]() || s.Kind() == target.Number && t != nil && reflect.Int <= t.Kind() && t.Kind() <= reflect.Uintptr
}

func (c *column) holdsDecimals() bool { return c.content == numberContent || c.content == decimalText }

func (c *column) shape() target.Shape { return c.field.Shape }

// add appends a part, even if c has one with that key.
func (c *column) add(s step) *column {
	part := newColumn(&column{step: s, parent: c, isCertain: c.isCertain && isKnown(c.shape())})
	if c.parts = append(c.parts, part); len(c.parts) > 1 {
		c.index(s.identity(), part)
	}
	if part.isCertain {
		if part.embedded = part.field.EmbeddedPointers(); part.embedded != nil && c.embeddedFilledIn == nil {
			c.embeddedFilledIn = map[any]int{}
		}
	}
	return part
}

// index makes a key lead to a part.
func (c *column) index(key errors.CodingKey, part *column) {
	if c.byKey == nil {
		c.byKey = map[errors.CodingKey]*column{c.parts[0].identity(): c.parts[0]}
	}
	c.byKey[key] = part
}

// find returns the last part with the key, or nil.
func (c *column) find(key errors.CodingKey) *column {
	if c.byKey == nil && len(c.parts) == 1 && c.parts[0].identity() == key {
		return c.parts[0]
	}
	return c.byKey[key]
}

// part returns the part with the key, or nil. Most rows have their keys in the order of
// the columns, so it first tries the part at the key's position.
func (c *column) part(key errors.CodingKey, position int) *column {
	if position < len(c.parts) && c.parts[position].identity() == key {
		return c.parts[position]
	}
	return c.find(key)
}

// reach returns the column that the steps lead to, and adds what is missing on the way.
func (c *column) reach(steps []step) *column {
	for _, s := range steps {
		part := c.find(s.identity())
		if part == nil {
			part = c.add(s)
		}
		c = part
	}
	return c
}

func (c *column) isList() bool { return len(c.parts) > 0 && c.parts[0].IsIndex }

func (c *column) isInUnion() bool {
	return c.shape().Kind() == target.Union || c.parent != nil && c.parent.isInUnion()
}

func (c *column) isInList() bool { return c.IsIndex || c.parent != nil && c.parent.isInList() }

// isOptional reports whether the column is absent or null if all its parts are blank.
func (c *column) isOptional() bool {
	return c.field.Optional || c.shape().Nullable() && c.shape().UnderlyingKind() == target.Struct
}

func (c *column) hasFixedLength() bool {
	s := c.shape()
	return s.Kind() == target.Tuple || s.Kind() == target.List && s.Type().Kind() == reflect.Array
}

// declarePositions adds the parts of a row that goes by position: the fields of a tuple,
// and then one that stands for any further element.
func (c *column) declarePositions() {
	for i := range len(c.shape().Fields()) + 1 {
		s, _ := element(c.shape(), i)
		// Rows of anys are how a file is read as it is, so there a blank cell is "".
		part := c.add(s)
		part.blankIsNull = part.blankIsNull && s.field.Shape.Kind() != target.Any
	}
}

// position returns the column of cell i, after declarePositions.
func (c *column) position(i int) *column { return c.parts[min(i, len(c.parts)-1)] }

func (c *column) path() (path errors.Path) {
	for ; c.parent != nil; c = c.parent {
		path = append(path, c.CodingKey)
	}
	slices.Reverse(path)
	return path
}

// walk calls visit for c, and then for all that lies in it.
func (c *column) walk(visit func(*column)) {
	visit(c)
	for _, part := range c.parts {
		part.walk(visit)
	}
}

// declare adds the columns that the type names. A struct is spread over columns,
// unless it is inside itself or there are too many.
func (c *column) declare() { c.declareUpTo(new(target.MaxSpreadFields)) }

// declareUpTo counts down the columns that may yet be added.
func (c *column) declareUpTo(left *int) {
	s := c.shape()
	if s.Kind() != target.Struct && s.Kind() != target.Union {
		return
	}
	for outer := c.parent; outer != nil; outer = outer.parent {
		if *left <= 0 || s.Type() != nil && outer.shape().Type() == s.Type() {
			c.content = jsonContent
			return
		}
	}
	for _, f := range s.Fields() {
		*left--
		c.add(step{errors.CodingKey{Name: f.Key}, f}).declareUpTo(left)
	}
}

// declaredNames returns the names of the columns that the type of a row has, in order.
func declaredNames(s target.Shape) (names []string) {
	row := newRow(s)
	row.declare()
	row.walk(func(c *column) {
		if c != row && len(c.parts) == 0 {
			names = append(names, nameOf(s, c.path()))
		}
	})
	return names
}

// isDecimalType reports whether s is coded by text methods that stand for a number. Its cells then
// follow the file's rules for numbers.
func isDecimalType(s target.Shape) bool {
	return s.Kind() == target.Text && s.UnderlyingKind() != target.Text && !s.IsJSONText() && formats.IsDecimal(s.Type())
}
