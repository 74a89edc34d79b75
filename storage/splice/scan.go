package splice

import (
	"strings"
	"unicode/utf8"
)

func isBreak(c byte) bool { return c == '\n' || c == '\r' }
func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// At returns the byte at an offset, or 0 outside the text.
func (t *Text) At(offset int) byte {
	if offset < 0 || offset >= len(t.Source) {
		return 0
	}
	return t.Source[offset]
}

// LineStart returns the start of the line that holds an offset.
func (t *Text) LineStart(at int) int { return strings.LastIndexAny(t.Source[:at], "\r\n") + 1 }

// NextLine returns the start of the line after the one that holds an offset.
func (t *Text) NextLine(at int) int {
	at = t.lineEnd(at)
	if strings.HasPrefix(t.Source[at:], "\r\n") {
		at++
	}
	return min(at+1, len(t.Source))
}

func (t *Text) lineEnd(at int) int {
	for at < len(t.Source) && !isBreak(t.Source[at]) {
		at++
	}
	return at
}

// Indent returns the spaces and tabs that start the line that holds an offset.
func (t *Text) Indent(at int) string {
	start := t.LineStart(at)
	return t.Source[start:t.SkipBlanks(start)]
}

// SkipBlanks returns the first offset from at that is not a space or a tab.
func (t *Text) SkipBlanks(at int) int {
	for isBlank(t.At(at)) {
		at++
	}
	return at
}

// BlanksBefore returns where the spaces and tabs that end at an offset start.
func (t *Text) BlanksBefore(at int) int {
	for isBlank(t.At(at - 1)) {
		at--
	}
	return at
}

// BeginsLine reports whether only spaces and tabs precede an offset in its line.
func (t *Text) BeginsLine(at int) bool {
	at = t.BlanksBefore(at)
	return at == 0 || isBreak(t.Source[at-1])
}

// IsEmptyLine reports whether the line that starts at an offset has only spaces and tabs.
func (t *Text) IsEmptyLine(start int) bool { return isBreak(t.At(t.SkipBlanks(start))) }

// SkipSpace returns the first offset from at that is not in white space or a comment.
func (t *Text) SkipSpace(at int) int {
	for {
		c := t.At(at)
		// Between its tokens, JSON5 allows no characters beyond ASCII but spaces.
		if c == ' ' || '\t' <= c && c <= '\r' || t.SlashComments && c >= utf8.RuneSelf {
			at++
		} else if end := t.commentEnd(at); end > at {
			at = end
		} else {
			return at
		}
	}
}

// commentEnd returns the end of the comment that starts at an offset, or else the offset.
func (t *Text) commentEnd(at int) int {
	switch c := t.At(at); {
	case c == '#' && !t.SlashComments, c == '/' && t.SlashComments && t.At(at+1) == '/':
		return t.lineEnd(at)
	case c == '/' && t.SlashComments && t.At(at+1) == '*':
		if length := strings.Index(t.Source[at+2:], "*/"); length >= 0 {
			return at + len("/*") + length + len("*/")
		}
	}
	return at
}

// QuotedEnd returns the end of the string that starts with a quote at an offset.
func (t *Text) QuotedEnd(at int, hasEscapes bool) int {
	quote := t.At(at)
	for at++; at < len(t.Source); at++ {
		if c := t.Source[at]; c == quote {
			return at + 1
		} else if c == '\\' && hasEscapes {
			at++
		}
	}
	return len(t.Source)
}

// BracketsEnd returns the end of the array or object whose bracket is at an offset.
func (t *Text) BracketsEnd(at int, stringEnd func(at int) int) int {
	for depth := 0; at < len(t.Source); {
		switch t.Source[at] {
		case '"', '\'':
			at = stringEnd(at)
		case '#', '/':
			at = max(t.commentEnd(at), at+1)
		case '[', '{':
			at, depth = at+1, depth+1
		case ']', '}':
			if at, depth = at+1, depth-1; depth == 0 {
				return at
			}
		default:
			at++
		}
	}
	return at
}

// Lead returns the first line of the entry at start: that of the comments directly above
// it, if it has any. A comment that is indented further belongs to what comes before.
// The floor is the end of the previous token. If a token precedes the entry in its line,
// Lead returns start and false.
func (t *Text) Lead(floor, start int) (lead int, beginsLine bool) {
	const none = -1
	lead, line, hasComment := none, none, false // line is set while it has no token
	if floor == 0 || isBreak(t.Source[floor-1]) {
		line = floor
	}
	for at := floor; at < start; {
		switch end := t.commentEnd(at); {
		case end > at:
			if lead == none && line != none && at-line <= len(t.Indent(start)) {
				lead = line
			}
			at, hasComment = end, true
		case isBreak(t.Source[at]):
			if !hasComment {
				lead = none
			}
			at = t.NextLine(at)
			line, hasComment = at, false
		case isBlank(t.Source[at]):
			at++
		default:
			at, lead, line = at+1, none, none
		}
	}
	switch {
	case line == none:
		return start, false
	case lead == none:
		return line, true
	}
	return lead, true
}

// trail returns the end of the comments that follow an offset in its line, or else the
// offset, and whether the line ends there.
func (t *Text) trail(at int) (end int, endsLine bool) {
	for {
		next := t.SkipBlanks(at)
		if t.commentEnd(next) == next {
			return at, isBreak(t.At(next))
		}
		at = t.commentEnd(next)
	}
}

// lineAfter returns the start of the line after an entry that ends at an offset, and
// after any comments below it that are indented further than it is.
func (t *Text) lineAfter(end int, indent string) int {
	for {
		line := t.NextLine(end)
		first := t.SkipBlanks(line)
		last, endsLine := t.trail(line)
		if last == line || !endsLine || first-line <= len(indent) {
			return line
		}
		end = last
	}
}

// Indented returns text with indent before each line but the first and the empty ones.
func Indented(text, indent string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines[1:] {
		if line != "" {
			lines[i+1] = indent + line
		}
	}
	return strings.Join(lines, "\n")
}
