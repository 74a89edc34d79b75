package splice

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/storage"
)

// A Style writes arrays in brackets and objects in braces.
type Style struct {
	// Key spells the key of a member, and Scalar a value that is no container.
	Key, Scalar func(Value) string
	// Tag, if it is set, returns what stands before the bracket of a container.
	Tag func(Value) string

	// Colon stands between a key and its value, Space after a comma, and Padding inside braces.
	Colon, Space, Padding string
	// Step is one level of indentation. Without it, all is written on one line.
	Step string
	// TrailingComma puts a comma after the last of the entries that have their own lines.
	TrailingComma bool
}

// Format returns the text of a value.
func (s Style) Format(v Value) string {
	if !v.IsContainer() {
		return s.Scalar(v)
	}
	open, spell, closing := "[", s.Format, "]"
	if v.Kind() == storage.KindObject {
		open, spell, closing = "{", s.Member, "}"
	}
	if s.Tag != nil {
		open = s.Tag(v) + open
	}
	var texts []string
	for _, child := range v.Children() {
		texts = append(texts, spell(child))
	}
	return open + s.join(texts, closing == "}") + closing
}

// Member returns the text of a member: its key and its value.
func (s Style) Member(v Value) string { return s.Key(v) + s.Colon + s.Format(v) }

// join returns what stands between the brackets around some entries.
func (s Style) join(texts []string, isObject bool) string {
	switch {
	case len(texts) == 0:
		return ""
	case s.Step != "" && s.TrailingComma:
		return Indented("\n"+strings.Join(texts, ",\n"), s.Step) + ",\n"
	case s.Step != "":
		return Indented("\n"+strings.Join(texts, ",\n"), s.Step) + "\n"
	case isObject:
		return s.Padding + strings.Join(texts, ","+s.Space) + s.Padding
	}
	return strings.Join(texts, ","+s.Space)
}

// Follow returns the style with the spaces and the trailing comma that a List in brackets has.
func (t *Text) Follow(s Style, l *List) Style {
	if len(l.Entries) == 0 {
		return s
	}
	first := l.Entries[0].Start
	if t.At(l.Start-1) == '{' && t.SkipBlanks(l.Start) == first {
		s.Padding = t.Source[l.Start:first]
	}
	if len(l.Entries) > 1 {
		second := l.Entries[1].Start
		if blanks := t.BlanksBefore(second); t.At(blanks-1) == ',' {
			s.Space = t.Source[blanks:second]
		}
	}
	if t.BeginsLine(first) {
		s.TrailingComma = t.At(t.SkipSpace(l.Entries[len(l.Entries)-1].End)) == ','
	}
	return s
}

// ReplaceNumber carries out a change from one integer to another if the old one has a prefix
// such as 0o, so that a mode or a mask stays readable. It reports whether it has.
func (t *Text) ReplaceNumber(c *Change, end func(start int) int) bool {
	start := c.Old.Offset()
	base := map[byte]int{'b': 2, 'o': 8, 'x': 16}[t.At(start+1)]
	if base == 0 || t.At(start) != '0' || c.Old.Kind() != storage.KindNumber || c.New.Kind() != storage.KindNumber || t.Cautious {
		return false
	}
	number, _ := c.New.Doc.Scalar(c.New.Node, storage.KindNumber)
	whole, ok := number.Int()
	if !ok || whole < 0 || !number.IsInteger() {
		return false
	}
	digits := strconv.FormatInt(whole, base)
	if strings.ContainsAny(t.Source[start:end(start)], "ABCDEF") {
		digits = strings.ToUpper(digits)
	}
	t.Replace(start+len("0x"), end(start), digits)
	return true
}

// Step returns one level of the file's indentation, which is that of its first indented line.
func (t *Text) Step() string {
	for line := 0; t.step == "" && line < len(t.Source); line = t.NextLine(line) {
		// A * starts the inner lines of a block comment.
		if first := t.SkipBlanks(line); !isBreak(t.At(first)) && t.At(first) != '*' {
			t.step = t.Source[line:first]
		}
	}
	t.step = cmp.Or(t.step, t.Settings.Indent, "  ")
	return t.step
}
