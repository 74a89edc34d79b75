package yamlcodec

import (
	"strings"

	"github.com/gocodable/gocodable/internal/yaml/syntax"
	"github.com/gocodable/gocodable/storage/splice"
)

// A style is how new text is written, so that it looks like the text around it.
type style struct {
	// step is how far a mapping is indented under its key, and listStep how far a sequence is.
	step, listStep int
	// quote is that of strings, and keyQuote that of keys. It is 0 to quote only where needed.
	quote, keyQuote byte
	// oneLine forbids block scalars.
	oneLine bool
	inFlow  bool
}

// followIndentation takes on the indentation of the block collections that are values of
// the mapping that is event n. It reports which kinds it has found.
func (e *editor) followIndentation(n int) (hasMapping, hasSequence bool) {
	if e.doc.Events[n].Kind != syntax.Mapping || e.hasBrackets(n) {
		return false, false
	}
	for key := n + 1; key < e.doc.Next(n); key = e.doc.Next(e.doc.Next(key)) {
		value := e.doc.Content(e.doc.Next(key))
		if !e.doc.IsCollection(value) || e.hasBrackets(value) || !e.BeginsLine(e.offset(value)) {
			continue
		}
		if step := e.column(e.offset(value)) - e.column(e.offset(n)); e.doc.Events[value].Kind == syntax.Sequence && step >= 0 {
			e.listStep, hasSequence = step, true
		} else if step > 0 {
			e.step, hasMapping = step, true
		}
	}
	return hasMapping, hasSequence
}

// followDocument takes on the first indentation that the document shows for each kind.
func (e *editor) followDocument() {
	var hasMapping, hasSequence bool
	for n := 0; n < len(e.doc.Events) && (!hasMapping || !hasSequence); n++ {
		if e.doc.Events[n].Kind != syntax.Mapping {
			continue
		}
		found := *e
		mapping, sequence := found.followIndentation(n)
		if mapping && !hasMapping {
			e.step, hasMapping = found.step, true
		}
		if sequence && !hasSequence {
			e.listStep, hasSequence = found.listStep, true
		}
	}
	if !hasSequence {
		e.listStep = e.step
	} else if !hasMapping && e.listStep > 0 {
		e.step = e.listStep
	}
}

func (o outline) column(at int) int { return at - o.LineStart(at) }

// commonQuote returns the quote that all strings among the nodes have, or 0. Unless
// needlessOnly is false, one of them must have been able to do without.
func (o outline) commonQuote(nodes []int, needlessOnly bool) (quote byte) {
	isStyle := !needlessOnly
	for _, n := range nodes {
		event := o.doc.Events[o.doc.Content(n)]
		if event.Kind == syntax.Quoted {
			quote, isStyle = o.At(event.Offset()), isStyle || canBePlain(o.doc.Text(event))
		} else if event.Kind == syntax.Plain && canBePlain(o.doc.Text(event)) {
			return 0
		}
	}
	if !isStyle {
		return 0
	}
	return quote
}

// spell returns s on one line, with the given quote if it can have that.
func (s style) spell(text string, quote byte) string {
	switch {
	case quote == '\'' && !strings.ContainsFunc(text, needsEscape):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case quote != 0, s.inFlow && strings.ContainsAny(text, ",[]{}:?"):
		return string(appendQuoted(nil, text))
	}
	return string(appendInline(nil, text))
}

func (s style) key(member splice.Value) string {
	if member.Doc.IsIntKey(member.Node - 1) {
		return member.Key()
	}
	key := s.spell(member.Key(), s.keyQuote)
	switch {
	case len(key) < syntax.MaxKeyLength:
		return key
	case s.inFlow:
		return "? " + key
	}
	return "? " + key + "\n"
}

// A styledWriter is a writer that follows a style.
type styledWriter struct {
	*writer
	style style
}

func (w styledWriter) String(v string) error {
	if w.tag == "!!float" || w.style.quote == 0 && !w.style.oneLine && !w.style.inFlow {
		return w.writer.String(v)
	}
	return w.word(w.style.spell(v, w.style.quote))
}

func (w styledWriter) BeginArray() error {
	err := w.writer.BeginArray()
	if last := len(w.open) - 1; last > 0 && !w.open[last-1].isSequence {
		w.open[last].indent += w.style.listStep - w.step
	}
	return err
}

// blockText returns v in block style, as it follows a key's colon or a dash in column 0. If
// outer is nil, it is the whole of a document.
func (e editor) blockText(c *splice.Change, v splice.Value, outer *block) string {
	w := styledWriter{newWriter(nil, e.step, e.Settings), e.style}
	if outer != nil {
		w.open = []block{{isSequence: outer.isSequence, sharesLine: true}}
	}
	e.FailAt(c, v, v.Emit(w))
	if outer != nil && outer.isSequence {
		return strings.TrimPrefix(string(w.out), "-")
	}
	return string(w.out)
}

// flowStyle returns the style for the new values of c, inside brackets.
func (e editor) flowStyle(c *splice.Change) splice.Style {
	e.inFlow = true
	return splice.Style{
		Colon: ": ", Space: " ",
		Key:    e.key,
		Scalar: func(v splice.Value) string { return e.blockText(c, v, nil) },
		Tag: func(v splice.Value) string {
			if tag := v.Doc.Tag(v.Node); tag != "" {
				return string(appendTag(nil, tag)) + " "
			}
			return ""
		},
	}
}
