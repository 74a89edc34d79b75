package tomlcodec

import (
	"bytes"
	"strings"

	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
)

// inline carries out a change to a value that stands in one piece.
func (e *editor) inline(c *splice.Change) {
	start := c.Old.Offset()
	if e.ReplaceNumber(c, e.valueEnd) {
		return
	}
	if c.Replaces() {
		e.Replace(start, e.valueEnd(start), e.replacement(c))
		return
	}
	list := e.inlineList(start)
	style := e.Follow(e.inlineStyle(c, c.Old.Last()), list)
	if c.Old.Kind() == storage.KindObject {
		e.inlineMembers(c, "", list, style)
	} else {
		for i, child := range c.Old.Children() {
			if list.Entries[i].Removed = c.Removes(child); c.Of(child) != nil && !c.Removes(child) {
				e.inline(c.Of(child))
			}
		}
		list.Add(c, style.Format)
	}
	if len(list.Added) > 0 || len(c.Inner) > 0 {
		e.EditBrackets(list, style)
	}
}

// inlineMembers notes in list what becomes of the pairs of an inline table, or of those
// whose dotted keys start with prefix.
func (e *editor) inlineMembers(c *splice.Change, prefix string, list *splice.List, style splice.Style) {
	add := func(member splice.Value) {
		list.Added = append(list.Added, splice.Insertion{Addition: splice.Addition{Before: len(list.Entries)}, Text: prefix + style.Member(member)})
	}
	for _, child := range c.Old.Children() {
		switch inner := c.Of(child); {
		case inner == nil:
		case !inner.Removed && e.isInline(child):
			e.inline(inner)
		case !inner.Removed && !inner.Replaces() && inner.Len() > 0:
			e.inlineMembers(inner, prefix+style.Key(child)+".", list, style)
		default:
			for _, i := range statementsOf(list.Entries, child) {
				list.Entries[i].Removed = true
			}
			if !inner.Removed {
				add(e.Result(inner, true))
			}
		}
	}
	for _, a := range c.Added {
		add(a.Value)
	}
}

// replacement returns the new value of c. It has several lines only if the old one may.
func (e *editor) replacement(c *splice.Change) string {
	start := c.Old.Offset()
	if c.Old.Kind() != storage.KindString || c.New.Kind() != storage.KindString || !isMultiline([]byte(e.Source[start:start+3])) {
		return e.inlineStyle(c, c.Old).Format(c.New)
	}
	text := stringOf(c.New)
	hasLines := bytes.ContainsRune(text, '\n')
	if hasLines && e.escapesBreaks {
		return string(appendBasic(nil, text))
	}
	spelled := string(appendMultiline(nil, text))
	if e.At(start) == '\'' && canBeLiteral(bytes.ReplaceAll(text, []byte("\n"), nil)) {
		spelled = "'''\n" + string(text) + "'''"
	}
	if !hasLines && !e.IsEmptyLine(start+3) {
		return strings.Replace(spelled, "\n", "", 1)
	}
	return spelled
}

func stringOf(v splice.Value) []byte {
	scalar, _ := v.Doc.Scalar(v.Node, storage.KindString) // any string can be read as one
	return scalar.Text()
}

// inlineStyle returns the style for the new values of c, with the quotes of a neighbour.
func (e *editor) inlineStyle(c *splice.Change, like splice.Value) splice.Style {
	quote := e.quote
	if like.Kind() == storage.KindString {
		quote = e.At(like.Offset())
	}
	return splice.Style{
		Colon: e.equals, Space: " ", Padding: " ",
		Key: func(member splice.Value) string { return string(appendKey(nil, []byte(member.Key()))) },
		Scalar: func(v splice.Value) string {
			switch isString := v.Kind() == storage.KindString; {
			case isString && quote == '\'' && canBeLiteral(stringOf(v)):
				return "'" + string(stringOf(v)) + "'"
			case isString && quote == '"':
				return string(appendBasic(nil, stringOf(v)))
			}
			doc, err := storage.Build(e.Settings, func(b storage.Writer) error { return v.Emit(collector{b}) })
			w := writer{doc: doc}
			if err == nil {
				err = w.scalar(0)
			}
			e.FailAt(c, v, err)
			return string(w.buf)
		},
	}
}

// pair returns a member as it stands on lines of its own.
func (e *editor) pair(style splice.Style, member splice.Value) string {
	if member.Kind() == storage.KindString && bytes.ContainsRune(stringOf(member), '\n') && !e.escapesBreaks {
		return style.Key(member) + e.equals + string(appendMultiline(nil, stringOf(member)))
	}
	text := style.Member(member)
	if member.Kind() == storage.KindArray && len(text) > lineWidth && member.Doc.Next(member.Node)-member.Node == 1+member.Len() {
		style.Step, style.TrailingComma = e.Step(), true // for a long list of scalars
		return style.Member(member)
	}
	return text
}
