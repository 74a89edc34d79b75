package tomlcodec

import (
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage/splice"
)

// An outline finds where the parts of a valid document end. The reader notes only where
// they start, so that decoding pays nothing for editing.
type outline struct {
	*splice.Text
	// statements has the headers, and the pairs outside inline tables.
	statements []splice.Entry
}

func newOutline(t *splice.Text) outline {
	o := outline{Text: t}
	for at := t.SkipSpace(0); at < len(t.Source); {
		var end int
		if t.At(at) == '[' {
			end = o.valueEnd(at) // a header's brackets match as an array's do
		} else {
			end = o.pairEnd(at)
		}
		o.statements = append(o.statements, splice.Entry{Start: at, End: end})
		at = t.SkipSpace(end)
	}
	return o
}

// entryAt returns the index of the entry that holds an offset.
func entryAt(entries []splice.Entry, offset int) int {
	i, _ := slices.BinarySearchFunc(entries, offset, func(e splice.Entry, offset int) int { return e.End - 1 - offset })
	return i
}

// isHeader reports whether statement i is a header.
func (o outline) isHeader(i int) bool { return o.At(o.statements[i].Start) == '[' }

// lead returns the first line of statement i with its comments, or past the last
// statement the end of the text.
func (o outline) lead(i int) int {
	if i == len(o.statements) {
		return len(o.Source)
	}
	floor := 0
	if i > 0 {
		floor = o.statements[i-1].End
	}
	lead, _ := o.Lead(floor, o.statements[i].Start)
	return lead
}

// aboveEmptyLines returns the first of the empty lines directly above a line, or else that line.
func (o outline) aboveEmptyLines(line int) int {
	text := strings.TrimRight(o.Source[:line], " \t\r\n")
	if text == "" {
		return line
	}
	return o.NextLine(len(text))
}

// statementsOf returns the indexes of the statements that define v, which is not inside
// brackets, in order.
func statementsOf(entries []splice.Entry, v splice.Value) (indexes []int) {
	for n := v.Node; n < v.Doc.Next(v.Node); n++ {
		if i := entryAt(entries, v.At(n).Offset()); len(indexes) == 0 || indexes[len(indexes)-1] != i {
			indexes = append(indexes, i)
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}

// isInline reports whether v stands in one piece after an equals sign, or inside brackets.
func (o outline) isInline(v splice.Value) bool {
	return v.Node > 0 && (!v.IsContainer() || o.At(v.Offset()) == '[' || o.At(v.Offset()) == '{')
}

func (o outline) stringEnd(at int) int { return stringEnd(mem.Bytes(o.Source), at) }

// keyEnd returns the end of one part of a key.
func (o outline) keyEnd(at int) int {
	if c := o.At(at); c == '"' || c == '\'' {
		return o.QuotedEnd(at, c == '"')
	}
	return at + strings.IndexAny(o.Source[at:], " \t.=]\r\n")
}

// equalsSign returns the offset of the equals sign of the pair that starts at an offset.
func (o outline) equalsSign(at int) int {
	for {
		if at = o.SkipBlanks(o.keyEnd(at)); o.At(at) != '.' {
			return at
		}
		at = o.SkipBlanks(at + 1)
	}
}

func (o outline) pairEnd(at int) int { return o.valueEnd(o.SkipBlanks(o.equalsSign(at) + 1)) }

func (o outline) valueEnd(at int) int {
	switch o.At(at) {
	case '"', '\'':
		return o.stringEnd(at)
	case '[', '{':
		return o.BracketsEnd(at, o.stringEnd)
	}
	return o.BlanksBefore(at + strings.IndexAny(o.Source[at:], ",]}#\r\n"))
}

// inlineList returns the entries of the array or inline table whose bracket is at an offset.
func (o outline) inlineList(open int) *splice.List {
	list, end := &splice.List{Start: open + 1}, o.valueEnd
	if o.At(open) == '{' {
		end = o.pairEnd
	}
	for at := o.SkipSpace(open + 1); o.At(at) != ']' && o.At(at) != '}'; {
		entry := splice.Entry{Start: at, End: end(at)}
		list.Entries = append(list.Entries, entry)
		if at = o.SkipSpace(entry.End); o.At(at) == ',' {
			at = o.SkipSpace(at + 1)
		}
	}
	return list
}
