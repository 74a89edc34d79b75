package yamlcodec

import (
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/internal/yaml/syntax"
	"github.com/gocodable/gocodable/storage"
)

// key writes node n as a key.
func (w *walker) key(n int) error {
	e := w.doc.Events[n]
	switch e.Kind {
	case syntax.Plain:
		return w.plainKey(w.doc.Text(e), e.Offset(), true)
	case syntax.Quoted:
		return w.b.At(e.Offset()).Key(w.doc.Text(e))
	}
	n = w.target(n)
	if err := w.checkKey(n, w.doc.Events[w.doc.Content(n)].Kind < syntax.Sequence); err != nil {
		return err
	}
	text, tag, kind := w.keyText(n), w.doc.Property(n, syntax.Tag), w.doc.Events[w.doc.Content(n)].Kind
	if tag != "" && tag != "!" && tag != "!!merge" && kind < syntax.Sequence {
		_ = w.b.Tag(tag) // the error sticks
	}
	if kind == syntax.Plain && tag != "!" && tag != "!!str" || tag == "!!int" && isNumber(text) {
		return w.plainKey(text, e.Offset(), tag == "" || tag == "!!int")
	}
	return w.b.At(e.Offset()).Key(text)
}

func (w *walker) plainKey(text string, at int, mayBeInteger bool) error {
	b := w.b.At(at)
	if !mayNotBeString(text) || len(text) > b.Settings().MaxDigits {
		return b.Key(text)
	}
	key := storage.Unquoted{Text: text, Default: storage.KindString, Resolver: w.resolver}
	if mayBeInteger && isIntKey(text) {
		key.Default = storage.KindNumber
	}
	return b.UnquotedKey(key)
}

// isIntKey reports whether text is an integer of 64 bits as Go prints it. Formats
// that have integer keys get it as one.
func isIntKey(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	if !isDigits(digits) || digits[0] == '0' {
		return text == "0"
	}
	if _, err := strconv.ParseInt(text, 10, 64); err == nil {
		return true
	}
	_, err := strconv.ParseUint(text, 10, 64)
	return err == nil
}

// checkKey reports the tags and placeholders in key n that the options forbid. Only a
// key that is one scalar keeps its tag.
func (w *walker) checkKey(n int, keepsTag bool) error {
	if err := w.checkUnreplacedTag(n, keepsTag); err != nil {
		return err
	}
	content := w.doc.Content(n)
	if w.doc.Events[content].Kind == syntax.Mapping && w.isPlaceholder(content) {
		return w.checkPlaceholder(content)
	}
	for child, end := content+1, w.doc.Next(content); child < end; child = w.doc.Next(child) {
		if err := w.checkKey(w.target(child), false); err != nil {
			return err
		}
	}
	return nil
}

// keyText returns a scalar as it was typed, and a collection in flow style.
func (w *walker) keyText(n int) string {
	if e := w.doc.Events[w.contentOf(n)]; e.Kind < syntax.Sequence {
		return w.doc.Text(e)
	}
	return string(w.appendFlow(nil, n))
}

func (w *walker) appendFlow(dst []byte, n int) []byte {
	n = w.contentOf(n)
	brackets, separators := "[]", [2]string{", ", ", "}
	switch e := w.doc.Events[n]; {
	case e.Kind == syntax.Plain && !strings.ContainsAny(w.doc.Text(e), ",[]{}"):
		return append(dst, w.doc.Text(e)...)
	case e.Kind < syntax.Sequence:
		return appendQuoted(dst, w.doc.Text(e))
	case e.Kind == syntax.Mapping:
		brackets, separators = "{}", [2]string{", ", ": "}
	}
	dst = append(dst, brackets[0])
	for i, child, end := 0, n+1, w.doc.Next(n); child < end; i, child = i+1, w.doc.Next(child) {
		if i > 0 {
			dst = append(dst, separators[i%2]...)
		}
		dst = w.appendFlow(dst, child)
	}
	return append(dst, brackets[1])
}
