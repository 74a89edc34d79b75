package config

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/redact"
	"github.com/gocodable/gocodable/internal/report"
	"github.com/gocodable/gocodable/storage"
)

// A line of a file can hold a secret beside the value at fault, or under a key that is
// misspelt, or in a comment. So a report does not look for what to hide. It shows the keys
// and values that are known to be harmless, and the punctuation after them, and nothing else.

// A visibility is what is known about one byte of a file.
type visibility uint8

const (
	undecided visibility = iota
	shown
	hidden
)

const (
	hiddenMark  = "<hidden>"
	punctuation = " \t\"':,.=[]{}-"
	// maxContext is the most bytes that are kept on each side of a fault. It is more than
	// a report has room for, so that the report marks the cut.
	maxContext = 2000
)

// excerpt returns the line of a file at an offset, without secrets.
func (s *secrets) excerpt(y *layer, offset int) report.Excerpt {
	if offset > len(y.text) {
		return report.Excerpt{Filename: y.name}
	}
	start, end := max(offset-maxContext, 0), min(offset+maxContext, len(y.text))
	start += bytes.LastIndexAny(y.text[start:offset], "\r\n") + 1
	if i := bytes.IndexAny(y.text[offset:end], "\r\n"); i >= 0 {
		end = offset + i
	}
	line := y.text[start:end]
	if !s.mayExist {
		return report.Excerpt{Filename: y.name, Text: append([]byte{}, line...), Offset: offset - start}
	}
	var visible []visibility
	if y.doc != nil {
		visible = s.visibleIn(y)[start:end]
	} else {
		visible = visibleWithoutParsing(y, line)
	}
	text, caret := masked(line, visible, offset-start)
	return report.Excerpt{Filename: y.name, Text: text, Offset: caret}
}

// masked returns a line with a mark for each part that is not shown, and where offset is in that.
func masked(line []byte, visible []visibility, offset int) (text []byte, caret int) {
	text = []byte{}
	isMasking, markAt := false, 0
	for i, c := range line {
		isShown := visible[i] == shown || visible[i] == undecided && !isMasking && strings.IndexByte(punctuation, c) >= 0
		if isShown {
			markAt, text = len(text), append(text, c)
		} else if !isMasking {
			markAt, text = len(text), append(text, hiddenMark...)
		}
		if isMasking = !isShown; i == offset {
			caret = markAt
		}
	}
	if offset == len(line) {
		caret = len(text)
	}
	return text, caret
}

func (s *secrets) hidesOffset(y *layer, offset int) bool {
	return y != nil && y.doc != nil && offset < len(y.text) && s.visibleIn(y)[offset] == hidden
}

// visibleIn returns the visibility of each byte of a file that has been parsed.
func (s *secrets) visibleIn(y *layer) []visibility {
	if s.visible[y] != nil {
		return s.visible[y]
	}
	visible := make([]visibility, len(y.text))
	s.visible[y] = visible
	// Several nodes can stand at one offset, as aliases and the JSON in a variable do. If one
	// is hidden, all are.
	isDone := map[int]bool{}
	for n, class := range s.classes[y] {
		if offset := int(y.doc.Offset(n)); class == hiddenNode && offset < len(y.text) && !isDone[offset] {
			isDone[offset] = true
			hide(y.text[offset:], visible[offset:])
		}
	}
	for n, class := range s.classes[y] {
		if offset := int(y.doc.Offset(n)); class != containerNode && offset < len(y.text) && !isDone[offset] {
			isDone[offset] = true
			if token := string(tokenAt(y.text[offset:], y.doc, n)); class == publicKey || s.replacer.Replace(token) == token {
				show(visible[offset : offset+len(token)])
			}
		}
	}
	for _, v := range y.variables {
		if start := v.NameAt - len("export "); start >= 0 && bytes.HasPrefix(y.text[start:], []byte("export ")) {
			show(visible[start:v.NameAt])
		}
		if y.prefix != "" || strings.Contains(v.Name, "_") {
			harmless, _, _ := strings.Cut(y.hideInVariable(v.Name), redact.Mask)
			show(visible[v.NameAt : v.NameAt+len(harmless)])
		}
	}
	return visible
}

// show marks the bytes as shown, up to the first that is hidden.
func show(part []visibility) {
	for i := 0; i < len(part) && part[i] != hidden; i++ {
		part[i] = shown
	}
}

// hide starts a mask at the token that text starts with. Where the token ends is known only
// if it is in double quotes. Otherwise the mask goes on until something that is shown.
func hide(text []byte, visible []visibility) {
	visible[0] = hidden
	if token := quotedToken.Find(text); len(token) > len(`""`) && token[0] == '"' {
		rest := text[len(token):]
		show(visible[len(token):][:len(rest)-len(bytes.TrimLeft(rest, ",]} "))])
	}
}

var (
	quotedToken = regexp.MustCompile(`^(?:"(?:[^"\\\r\n]|\\.)*"|'[^'\r\n]*')`)
	bareToken   = regexp.MustCompile(`^[\w+.-]*`)
)

// tokenAt returns as much of the start of text as is sure to be key or scalar n.
func tokenAt(text []byte, doc *storage.Document, n int) []byte {
	if scalar, err := doc.Scalar(n, storage.KindString); err == nil && len(scalar.Text()) > 0 && bytes.HasPrefix(text, scalar.Text()) {
		return text[:len(scalar.Text())]
	}
	if token := quotedToken.Find(text); token != nil {
		return token
	}
	return bareToken.Find(text)
}

var leadingKey = regexp.MustCompile(`^[\s\[{-]*(?:export )?["']?([\pL\w.-]+)["']?\s*[:=\]]`)

// visibleWithoutParsing is for a line of a file with bad syntax, in which no value is known
// to be harmless. It shows the key that the line starts with, if that is one of the type's.
func visibleWithoutParsing(y *layer, line []byte) []visibility {
	visible := make([]visibility, len(line))
	end := 0
	names, _ := envvars.Names(y.shape, y.prefix)
	if match := leadingKey.FindSubmatch(line); match != nil && slices.ContainsFunc(names, func(n envvars.Name) bool {
		return isSameWord(string(match[1]), n.Field.Key) || isSameWord(string(match[1]), n.Variable)
	}) {
		end = len(match[0])
	}
	end = len(line) - len(bytes.TrimLeft(line[end:], " \t"))
	show(visible[:end])
	if end < len(line) {
		visible[end] = hidden
	}
	return visible
}
