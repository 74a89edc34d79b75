package yamlcodec

import (
	"bytes"
	"regexp"
	"unicode/utf8"
)

// A source is the text of one frame. It prepares that text for the parser, and
// turns the parser's lines and columns back into offsets.
type source struct {
	text  []byte
	base  int         // the offset of text in the Builder's text
	lines []int       // where each line starts
	shift map[int]int // by line, the characters that the parser sees added at its start

	line, column, at int // the place last asked for, since the next is near it
}

func newSource(text []byte, base int) *source {
	s := &source{text: text, base: base, lines: make([]int, 1, bytes.Count(text, []byte{'\n'})+1)}
	for end := lineEnd(text, 0); end < len(text); end = lineEnd(text, end) {
		if end++; text[end-1] == '\r' && end < len(text) && text[end] == '\n' {
			end++
		}
		s.lines = append(s.lines, end)
	}
	return s
}

// offset returns the Builder's offset for a line and column of the parser,
// which count from 1 and in characters.
func (s *source) offset(line, column int) int {
	if line > len(s.lines) {
		return s.base + len(s.text)
	}
	line, column = max(line, 1), max(column-s.shift[line], 1)
	if line != s.line {
		s.line, s.column, s.at = line, 1, s.lines[line-1]
	}
	for ; s.column < column && s.at < len(s.text); s.column++ {
		_, size := utf8.DecodeRune(s.text[s.at:])
		s.at += size
	}
	for ; s.column > column; s.column-- {
		_, size := utf8.DecodeLastRune(s.text[:s.at])
		s.at -= size
	}
	return s.base + s.at
}

// from returns the text that starts at an offset of the Builder's.
func (s *source) from(offset int) []byte { return s.text[offset-s.base:] }

// around returns the text of a line and of the one before it, and its offset.
func (s *source) around(line int) (text []byte, offset int) {
	start, end := s.offset(line-1, 1), s.offset(line+1, 1)
	return s.from(start)[:end-start], start
}

var (
	knownDirective = regexp.MustCompile(`^%(?:(?:YAML|TAG)(?:[ \t]|$)|[ \t]|$)`)
	minorVersion   = regexp.MustCompile(`^(%YAML[ \t]+1\.)[0-9]\b`)
	flowKeyEnd     = regexp.MustCompile(`[\]}][ \t]*:`)
)

// longestKey is the most characters that YAML allows a key without a "?".
const longestKey = 1024

// adapted returns the text with the lines that lead up to the top value
// rewritten for the parser. Every line keeps its number.
func (s *source) adapted() []byte {
	var out []byte
	marker := -1 // the start marker's offset in out
	for i, start := range s.lines {
		end := lineEnd(s.text, start)
		line, marked := bytes.CutPrefix(s.text[start:end], []byte(byteOrderMark))
		if marked { // as when files are joined
			s.shiftLine(i+1, -1)
		}
		switch {
		case isBlank(line):
		case marker < 0 && line[0] == '%':
			line = adaptedDirective(line)
		case marker < 0 && isBareStart(line):
			marker = len(out)
		default:
			// The parser queues all of a flow collection that might be a key, at
			// hundreds of bytes a token. On the line of a start marker it cannot be one.
			if opensFlowValue(line) {
				if marker >= 0 {
					out[marker] = '#'
				}
				out = append(out, startMarker+" "...)
				s.shiftLine(i+1, len(startMarker)+1)
			}
			return append(out, s.text[end-len(line):]...)
		}
		out = append(append(out, line...), '\n')
	}
	return out
}

func (s *source) shiftLine(line, characters int) {
	if s.shift == nil {
		s.shift = map[int]int{}
	}
	s.shift[line] += characters
}

// adaptedDirective gets round the parser's refusal of YAML 1.2, and of unknown
// directives, which are to be ignored.
func adaptedDirective(line []byte) []byte {
	if !knownDirective.Match(line) {
		return nil
	}
	return minorVersion.ReplaceAll(line, []byte("${1}1"))
}

// opensFlowValue reports whether line starts with a flow collection that is
// certainly not a key.
func opensFlowValue(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	return (line[0] == '[' || line[0] == '{') && !flowKeyEnd.Match(line[:min(len(line), longestKey*utf8.UTFMax)])
}
