package secret

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/storage"
)

// A line of the source can hold a secret beside the value at fault, under a misspelt key, in a
// comment, or as the rest of a value from the line before. So a line may be shown only if every
// word on it is from a key or value that starts there and is known to be public.

// maxLine is the longest line that is examined. A longer one is not shown.
const maxLine = 1000

// A token is a key or a scalar of the source.
type token struct {
	offset, node int
	isPublic     bool
}

// isLinePublic reports whether the line at a position is sure to have no secret.
func (f *Filter) isLinePublic(at errors.Position) bool {
	// A record of a stream, or JSON inside a string, may share its line with other text.
	if f.doc == nil || at.Line == 0 || f.doc.Origin().Record > 0 || f.doc.Origin().Position != (errors.Position{}) {
		return false
	}
	source, _ := f.doc.Source(0)
	offset := int(at.Offset)
	if source == nil || offset > len(source) {
		return false
	}
	start, end := max(offset-maxLine, 0), min(offset+maxLine, len(source))
	start += bytes.LastIndexAny(source[start:offset], "\r\n") + 1
	if i := bytes.IndexAny(source[offset:end], "\r\n"); i >= 0 {
		end = offset + i
	}
	if end-start >= maxLine {
		return false
	}
	if _, isKnown := f.publicLines[start]; !isKnown {
		if f.publicLines == nil {
			f.publicLines = map[int]bool{}
		}
		f.publicLines[start] = f.hasOnlyPublicWords(string(source[start:end]), start)
	}
	return f.publicLines[start]
}

func (f *Filter) hasOnlyPublicWords(line string, start int) bool {
	texts, canSearch := f.secretTexts()
	if !canSearch {
		return false
	}
	if f.tokens == nil {
		f.addTokens(f.top, f.n)
		slices.SortFunc(f.tokens, func(a, b token) int { return cmp.Compare(a.offset, b.offset) })
	}
	first, _ := slices.BinarySearchFunc(f.tokens, start, func(t token, offset int) int { return cmp.Compare(t.offset, offset) })
	public := map[string]bool{"true": true, "false": true, "null": true}
	for _, t := range f.tokens[first:] {
		if t.offset >= start+len(line) {
			break
		}
		// An alias or a variable may have put a secret here too, and a URL may be cut before or after its password.
		text, _ := tree.Text(f.doc, t.node)
		mayBeURL := strings.Contains(text, "@") || strings.Contains(text, "://")
		if !t.isPublic || texts.all[text] || mayBeURL || len(text) > maxLine || texts.MaskInValue(text) != text {
			return false
		}
		for _, w := range wordsOf(text) {
			public[w] = true
		}
	}
	return !slices.ContainsFunc(wordsOf(line), func(w string) bool { return !public[w] })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !isInWord(r) })
}

// addTokens adds the keys and scalars of value n, which stands at p.
func (f *Filter) addTokens(p Place, n int) {
	add := func(n int, isPublic bool) { f.tokens = append(f.tokens, token{int(f.doc.Offset(n)), n, isPublic}) }
	switch {
	case f.doc.IsBlank(n):
	case f.doc.Is(n, storage.KindObject):
		for key, value := range f.doc.Members(n) {
			inner, isNameSecret := p.Step(errors.CodingKey{Name: string(f.doc.Text(key))})
			add(key, !isNameSecret && !inner.isUnread)
			f.addTokens(inner, value)
		}
	case f.doc.Is(n, storage.KindArray):
		for i, element := range f.doc.Elements(n) {
			inner, _ := p.Step(errors.CodingKey{Index: i, IsIndex: true})
			f.addTokens(inner, element)
		}
	default:
		add(n, !p.Holds)
	}
}
