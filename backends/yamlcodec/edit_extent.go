package yamlcodec

import (
	"strings"

	"github.com/gocodable/gocodable/internal/yaml/syntax"
	"github.com/gocodable/gocodable/storage/splice"
)

// An outline finds where the nodes of a document end. The parser notes only where they
// start, so that decoding pays nothing for editing.
type outline struct {
	*splice.Text
	doc *syntax.Document
}

// An entry is one element or member as it is written.
type entry struct {
	splice.Entry
	key, value int // nodes; an element has no key
	// indicatorEnd is the end of the dash or colon before the value, or 0 if there is none.
	indicatorEnd int
}

func (o outline) offset(n int) int { return o.doc.Events[n].Offset() }

// hasBrackets reports whether event n is a collection that starts with a bracket of its
// own, and not with that of its first key.
func (o outline) hasBrackets(n int) bool {
	c := o.At(o.offset(n))
	return o.doc.IsCollection(n) && (c == '[' || c == '{') && (o.doc.Events[n].Extent() == 1 || o.offset(n+1) > o.offset(n))
}

// entries returns the entries of the collection that is event n.
func (o outline) entries(n int) (entries []entry) {
	at, isFlow := o.offset(n), o.hasBrackets(n)
	if isFlow {
		at++
	}
	for child := n + 1; child < o.doc.Next(n); child = o.doc.Next(child) {
		e := entry{value: child}
		if e.Start = o.SkipSpace(at); isFlow && o.At(e.Start) == ',' {
			e.Start = o.SkipSpace(e.Start + 1)
		}
		if o.doc.Events[n].Kind == syntax.Mapping {
			e.key, e.value = child, o.doc.Next(child)
			if colon := o.SkipSpace(o.end(e.key)); o.At(colon) == ':' && colon < o.offset(e.value) {
				e.indicatorEnd = colon + 1
			}
		} else if !isFlow {
			e.indicatorEnd = e.Start + 1
		}
		e.End = max(o.end(e.value), e.Start)
		at, child, entries = e.End, e.value, append(entries, e)
	}
	return entries
}

// end returns the end of node n.
func (o outline) end(n int) int {
	content := o.doc.Content(n)
	if !o.doc.IsCollection(content) {
		return o.eventEnd(content)
	}
	end := o.offset(content) + 1
	last := content
	for child := content + 1; child < o.doc.Next(content); child = o.doc.Next(child) {
		last = child
	}
	if last != content {
		end = o.end(last)
	}
	if !o.hasBrackets(content) {
		return end
	}
	if end = o.SkipSpace(end); o.At(end) == ',' {
		end = o.SkipSpace(end + 1)
	}
	return min(end+1, len(o.Source))
}

// eventEnd returns the end of event n, which is no collection.
func (o outline) eventEnd(n int) int {
	event, start := o.doc.Events[n], o.offset(n)
	switch {
	case o.doc.IsEmpty(n):
		return o.emptyEnd(n)
	case event.Kind == syntax.Plain:
		return o.textEnd(start, o.doc.Text(event))
	case event.Kind == syntax.Block:
		return o.blockScalarEnd(n)
	case event.Kind == syntax.Quoted:
		end := o.QuotedEnd(start, o.At(start) == '"')
		for o.At(start) == '\'' && o.At(end) == '\'' { // a doubled quote
			end = o.QuotedEnd(end, false)
		}
		return end
	case event.Kind != syntax.Tag:
		return start + len("&") + len(o.doc.Text(event))
	case o.At(start+1) == '<':
		return start + strings.IndexByte(o.Source[start:], '>') + 1
	}
	return start + strings.IndexAny(o.Source[start:], " \t\r\n,]}")
}

// emptyEnd returns the end of the last token before event n, which stands for no text.
func (o outline) emptyEnd(n int) int {
	start := o.offset(n)
	switch {
	case n > 0 && o.doc.Events[n-1].Kind >= syntax.Anchor:
		return o.eventEnd(n - 1)
	case n == 0 || o.doc.IsCollection(n-1) || strings.IndexByte(":-?", o.At(start-1)) >= 0:
		return start
	}
	end := o.eventEnd(n - 1)
	if colon := o.SkipSpace(end); o.At(colon) == ':' && colon < start {
		return colon + 1
	}
	return end
}

// textEnd returns the end of a scalar without escapes, whose source starts at an offset.
// Folding and indentation change only white space, so it counts the other bytes.
func (o outline) textEnd(at int, text string) int {
	isSpace := func(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }
	if strings.HasPrefix(o.Source[at:], text) && strings.TrimRight(text, " \t\n") == text {
		return at + len(text)
	}
	for i := range len(text) {
		if !isSpace(text[i]) {
			for isSpace(o.At(at)) {
				at++
			}
			at++
		}
	}
	return min(at, len(o.Source))
}

// headerEnd returns the end of the indicators of the block scalar that is event n.
func (o outline) headerEnd(n int) int {
	return len(o.Source) - len(strings.TrimLeft(o.Source[o.offset(n):], "|>+-123456789"))
}

func (o outline) blockScalarEnd(n int) int {
	end, text := o.headerEnd(n), o.doc.Text(o.doc.Events[n])
	words := strings.TrimRight(text, " \t\n")
	if words != "" {
		end = o.SkipBlanks(o.textEnd(o.NextLine(end), words))
	}
	// The text may go on with lines of white space.
	lines := strings.Count(strings.TrimSuffix(text[len(words):], "\n"), "\n")
	if words == "" && text != "" {
		lines++
	}
	for ; lines > 0 && o.IsEmptyLine(o.NextLine(end)); lines-- {
		end = o.SkipBlanks(o.NextLine(end))
	}
	return end
}
