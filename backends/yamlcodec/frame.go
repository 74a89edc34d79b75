package yamlcodec

import (
	"strings"

	"github.com/gocodable/gocodable/internal/yaml/syntax"
)

// A frame is the text of at most one document, with the comments and directives
// before it. YAML forbids a marker at the start of a line inside any value, so
// documents can be told apart without parsing them.
type frame struct {
	size  int
	begin int // of the document's start marker or first line

	hasDocument bool
	hasContent  bool // whether the document is more than a marker and comments

	searched int // how far the line at size is known to go on
}

// scan reports whether text, which starts with the frame, holds all of it. If
// not, it can be called again when text has grown.
func (f *frame) scan(text string, atEOF bool) (complete bool) {
	for {
		end := syntax.LineEnd(text, max(f.size, f.searched))
		whole := end < len(text) || atEOF
		line := strings.TrimPrefix(text[f.size:end], syntax.ByteOrderMark)
		if f.hasDocument && syntax.HasMarker(line, syntax.StartMarker) && (whole || len(line) > len(syntax.StartMarker)) {
			return true
		}
		if f.searched = end; !whole {
			return false
		}
		isEnd := isBareMarker(line, syntax.EndMarker)
		if !isEnd {
			f.note(line)
		}
		if isEnd || end == len(text) {
			f.size = end // the next frame gets the line break, so that CRLF stays whole
			return true
		}
		f.size = end + 1
	}
}

// note takes in the line at f.size.
func (f *frame) note(line string) {
	if f.hasContent || isBlank(line) || !f.hasDocument && line[0] == '%' {
		return
	}
	if !f.hasDocument {
		f.hasDocument, f.begin = true, f.size
	}
	f.hasContent = !isBareMarker(line, syntax.StartMarker)
}

// isBareMarker reports whether line holds the marker and at most a comment.
func isBareMarker(line, marker string) bool {
	return syntax.HasMarker(line, marker) && isBlank(line[len(marker):])
}

// isBlank reports whether line holds at most a comment.
func isBlank(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return line == "" || line[0] == '#'
}
