// Package report prints faults for people, each with its line of the source and
// a caret.
package report

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
)

// String returns the report of err, which came from decoding source.
func String(err error, filename string, source []byte) string {
	var lines *locator
	faults, _ := errors.Split(err)
	isSensitive := map[int]bool{} // by line, since another type's fault may stand on the same one
	for _, fault := range faults {
		isSensitive[fault.Position.Line] = isSensitive[fault.Position.Line] || fault.Sensitive
	}
	return OfExcerpts(err, func(fault *errors.DecodingError) Excerpt {
		if isSensitive[fault.Position.Line] {
			return Excerpt{Filename: filename}
		}
		if lines == nil && fault.Position.Line > 0 {
			lines = new(locator)
			lines.text, _, _ = transform.Bytes(storage.TextDecoder(), source)
		}
		if lines == nil || !lines.has(fault.Position) {
			return Excerpt{Filename: filename}
		}
		return LineAt(filename, lines.text, int(fault.Position.Offset))
	})
}

// An Excerpt is what a report shows of the source of one fault.
type Excerpt struct {
	Filename string
	// Text holds the fault's line, or is nil if no line is to be shown.
	Text []byte
	// Offset is the place of the fault in Text.
	Offset int
}

// LineAt returns a copy of the line of text that has an offset, or as much of it as a report has
// room for. A line that has a URL with credentials is left out, whatever the type says.
func LineAt(filename string, text []byte, offset int) Excerpt {
	if offset > len(text) {
		return Excerpt{Filename: filename}
	}
	if offset > 0 && bytes.HasPrefix(text[offset-1:], []byte("\r\n")) {
		offset--
	}
	// Twice the reach, so that a URL which starts or ends outside the window is seen too.
	start, end := lineAround(text, offset, 2*reach)
	if secret.HasCredentials(strings.ReplaceAll(string(text[start:end]), `\/`, "/")) {
		return Excerpt{Filename: filename}
	}
	return Excerpt{filename, append([]byte{}, text[start:end]...), offset - start}
}

// OfExcerpts returns the report of an error whose faults may have different sources.
func OfExcerpts(err error, excerptOf func(*errors.DecodingError) Excerpt) string {
	faults, others := errors.Split(err)
	var b strings.Builder
	for _, other := range others {
		for line := range strings.Lines(other.Error()) {
			b.WriteString(Escape(strings.TrimSuffix(line, "\n")) + "\n")
		}
	}
	lastLine := 0
	for _, fault := range faults {
		lastLine = max(lastLine, fault.Position.Line)
	}
	gutter := len(strconv.Itoa(lastLine))
	for _, fault := range faults {
		source := excerptOf(fault)
		b.WriteString(heading(fault, Escape(source.Filename)) + "\n")
		if source.Text != nil {
			line, caret := excerpt(source.Text, source.Offset)
			b.WriteString(strings.TrimRight(fmt.Sprintf(" %*d | %s", gutter, fault.Position.Line, line), " ") + "\n")
			fmt.Fprintf(&b, " %*s | %*s^\n", gutter, "", caret, "")
		}
	}
	return b.String()
}

// heading starts with file:line:column, which editors and terminals link.
func heading(fault *errors.DecodingError, filename string) string {
	at := fault.Position
	switch {
	case filename == "":
		return fault.Error()
	case at.Line == 0:
		return filename + ": " + fault.Error()
	}
	unplaced := *fault
	unplaced.Position = errors.Position{}
	if unplaced.Source == filename {
		unplaced.Source = ""
	}
	return fmt.Sprintf("%s:%d:%d: %s", filename, at.Line, at.Column, unplaced.Error())
}

// A locator checks positions against a text, so that a fault from another
// source gets no caret under an innocent line.
type locator struct {
	text []byte
	last errors.Position // faults come in order, so the next is counted from here
}

func (l *locator) has(p errors.Position) bool {
	if p.Line == 0 || p.Offset < 0 || p.Offset > int64(len(l.text)) || len(l.text) == 0 {
		return false
	}
	if l.last.Line == 0 || p.Offset < l.last.Offset {
		l.last = errors.Position{Line: 1, Column: 1}
	}
	l.last = storage.Advance(l.last, l.text[l.last.Offset:], int(p.Offset-l.last.Offset))
	return l.last == p
}
