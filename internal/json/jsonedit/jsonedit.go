// Package jsonedit changes JSON and JSON5 text in place, for the backends of both.
package jsonedit

import (
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
)

// An editor is copied for each container, and so has the style of the innermost one.
type editor struct {
	*splice.Text
	backend codable.EncodingBackend
	style   splice.Style
	// quote is that of strings, and keyQuote that of keys, or 0 if they have none.
	quote, keyQuote byte
}

// Edit implements [codable.EditingBackend] for a backend, which spells the scalars.
func Edit(backend codable.EncodingBackend, t *splice.Text, c *splice.Change) {
	t.SlashComments = true
	e := editor{Text: t, backend: backend, quote: '"', keyQuote: '"'}
	e.style = splice.Style{Colon: ": ", Space: " ", Step: t.Step()}
	if c.Old.Doc.IsBlank(c.Old.Node) {
		t.Insert(len(t.Source), e.styleFor(c).Format(c.New)+"\n")
	} else {
		e.change(c)
	}
}

func (e editor) change(c *splice.Change) {
	start := c.Old.Offset()
	if c.Old.Kind() == storage.KindString {
		e.quote = e.At(start)
	}
	e.follow(c.Old)
	if e.ReplaceNumber(c, e.scalarEnd) {
		return
	}
	if c.Replaces() {
		text := e.styleFor(c).Format(c.New)
		if strings.Contains(text, "\n") {
			text = splice.Indented(text, e.Indent(start))
		}
		e.Replace(start, e.end(c.Old), text)
		return
	}
	for _, inner := range c.Inner {
		if !inner.Removed {
			e.change(inner)
		}
	}
	if c.AddsOrRemoves() {
		e.addAndRemove(c)
	}
}

func (e editor) addAndRemove(c *splice.Change) {
	list := splice.List{Start: c.Old.Offset() + 1, Entries: make([]splice.Entry, 0, c.Old.Len())}
	isObject := c.Old.Kind() == storage.KindObject
	// neighbours has the last array and the last object that show a layout.
	var neighbours [storage.KindObject + 1]splice.Value
	for _, child := range c.Old.Children() {
		entry := splice.Entry{Start: child.Offset(), End: e.end(child), Removed: c.Removes(child)}
		if isObject {
			entry.Start = child.KeyOffset()
		}
		if child.Len() > 0 {
			neighbours[child.Kind()] = child
		} else if child.Kind() == storage.KindString {
			e.quote = e.At(child.Offset())
		}
		list.Entries = append(list.Entries, entry)
	}
	e.style = e.Follow(e.style, &list)
	list.Add(c, func(v splice.Value) string {
		like := e
		like.follow(neighbours[v.Kind()])
		if isObject {
			return e.key(v) + e.style.Colon + like.styleFor(c).Format(v)
		}
		return like.styleFor(c).Format(v)
	})
	e.EditBrackets(&list, e.style)
}

// follow takes on the style of the first child of a container, if there is one.
func (e *editor) follow(container splice.Value) {
	for _, first := range container.Children() {
		start := first.Offset()
		if container.Kind() == storage.KindObject {
			start = first.KeyOffset()
			e.followMember(first)
		}
		if first.Kind() == storage.KindString {
			e.quote = e.At(first.Offset())
		}
		open := container.Offset() + 1
		if e.style.Step = ""; strings.ContainsAny(e.Source[open:start], "\r\n") {
			e.style.Step = e.Step()
		} else if container.Kind() == storage.KindObject {
			e.style.Padding = e.Source[open:e.SkipBlanks(open)]
		}
		return
	}
}

func (e *editor) followMember(member splice.Value) {
	if e.keyQuote = e.At(member.KeyOffset()); !isQuote(e.keyQuote) {
		e.keyQuote = 0
	}
	blanks := e.BlanksBefore(member.Offset())
	switch {
	case e.At(blanks-1) != ':':
	case blanks == member.Offset():
		e.style.Colon, e.style.Space = ":", ""
	case e.At(blanks-2) == ' ':
		e.style.Colon, e.style.Space = " : ", " "
	default:
		e.style.Colon, e.style.Space = ": ", " "
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// end returns the end of a value in the text.
func (e *editor) end(v splice.Value) int {
	if !v.IsContainer() {
		return e.scalarEnd(v.Offset())
	}
	at := v.Offset() + 1
	if v.Len() > 0 {
		at = e.end(v.Last())
	}
	if at = e.SkipSpace(at); e.At(at) == ',' {
		at = e.SkipSpace(at + 1)
	}
	return at + 1
}

// scalarEnd returns the end of the scalar that starts at an offset.
func (e *editor) scalarEnd(start int) int {
	if isQuote(e.At(start)) {
		return e.QuotedEnd(start, true)
	}
	return start + strings.IndexFunc(e.Source[start:], func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(",]}/", r) })
}

// styleFor returns the style for the new values of a change.
func (e editor) styleFor(c *splice.Change) splice.Style {
	style := e.style
	style.Key = e.key
	style.Scalar = func(v splice.Value) string {
		text, err := e.backend.Encode(nil, e.Settings, v.Emit)
		e.FailAt(c, v, err)
		return requoted(string(text), e.quote)
	}
	return style
}

func isIdentifier(key string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$"
	return strings.IndexAny(key, letters) == 0 && strings.Trim(key, letters+"0123456789") == ""
}

func (e editor) key(member splice.Value) string {
	if e.keyQuote == 0 && isIdentifier(member.Key()) {
		return member.Key()
	}
	text, _ := e.backend.Encode(nil, e.Settings, func(w storage.Writer) error { return w.String(member.Key()) }) // any string can be written
	if e.keyQuote == 0 {
		return requoted(string(text), e.quote)
	}
	return requoted(string(text), e.keyQuote)
}

// requoted returns a JSON scalar, in single quotes if it is a string and quote says so.
func requoted(text string, quote byte) string {
	if quote != '\'' || !strings.HasPrefix(text, `"`) {
		return text
	}
	return "'" + strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `'`, `\'`).Replace(text[1:len(text)-1]) + "'"
}
