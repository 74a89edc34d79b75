package yamlcodec

import "bytes"

const (
	startMarker   = "---"
	endMarker     = "..."
	byteOrderMark = "\uFEFF"
)

// A frame is the text of at most one document, with the comments and directives
// before it. YAML forbids a marker at the start of a line inside any value, so
// documents can be told apart without parsing them.
type frame struct {
	size  int
	begin int // of the document's start marker or first line
	tail  int // the size of its line with an end marker, or 0

	directives int // the bytes of its directives

	hasDocument bool
	hasContent  bool // whether the document is more than a marker and comments

	searched int // how far the line at size is known to go on
}

// scan reports whether text, which starts with the frame, holds all of it. If
// not, it can be called again when text has grown.
func (f *frame) scan(text []byte, atEOF bool) (complete bool) {
	for {
		end := lineEnd(text, max(f.size, f.searched))
		whole := end < len(text) || atEOF
		line := bytes.TrimPrefix(text[f.size:end], []byte(byteOrderMark))
		if f.hasDocument && hasMarker(line, startMarker) && (whole || len(line) > len(startMarker)) {
			return true
		}
		if f.searched = end; !whole {
			return false
		}
		if hasMarker(line, endMarker) && isBlank(line[len(endMarker):]) {
			f.tail = end - f.size
		} else {
			f.note(line)
		}
		if f.tail > 0 || end == len(text) {
			f.size = end // the next frame gets the line break, so that CRLF stays whole
			return true
		}
		f.size = end + 1
	}
}

// note takes in the line at f.size.
func (f *frame) note(line []byte) {
	switch {
	case f.hasContent || isBlank(line):
	case !f.hasDocument && line[0] == '%':
		f.directives += len(line)
	default:
		if !f.hasDocument {
			f.hasDocument, f.begin = true, f.size
		}
		f.hasContent = !isBareStart(line)
	}
}

// lineEnd returns the offset of the next CR or LF, or the length of text.
func lineEnd(text []byte, from int) int {
	for i, c := range text[from:] {
		if c == '\n' || c == '\r' {
			return from + i
		}
	}
	return len(text)
}

func hasMarker(line []byte, marker string) bool {
	rest, ok := bytes.CutPrefix(line, []byte(marker))
	return ok && (len(rest) == 0 || rest[0] == ' ' || rest[0] == '\t')
}

// isBareStart reports whether line starts a document and holds nothing of it.
func isBareStart(line []byte) bool {
	return hasMarker(line, startMarker) && isBlank(line[len(startMarker):])
}

// isBlank reports whether line holds at most a comment.
func isBlank(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	return len(line) == 0 || line[0] == '#'
}
