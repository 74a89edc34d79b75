package report

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	// room is the most terminal cells of a line that are shown.
	room = 100
	// reach is the most bytes that are looked at on each side of a fault.
	reach = 16 * room

	ellipsis = "..."
	tab      = "    "
)

// A glyph is one character as it is printed.
type glyph struct {
	text  string
	cells int
}

// lineAround returns the ends of the line that has an offset, but no more than most bytes from it.
func lineAround(text []byte, offset, most int) (start, end int) {
	start, end = max(offset-most, 0), offset+min(most, len(text)-offset)
	start += bytes.LastIndexAny(text[start:offset], "\r\n") + 1
	if i := bytes.IndexAny(text[offset:end], "\r\n"); i >= 0 {
		end = offset + i
	}
	return start, end
}

// excerpt returns the line around offset, and the cells in it before offset.
func excerpt(text []byte, offset int) (line string, caret int) {
	start, end := lineAround(text, offset, reach)
	before, after := glyphs(text[start:offset]), glyphs(text[offset:end])

	// Each side gets half the room, and what the other leaves of its half.
	slices.Reverse(before)
	before = fit(before, max(room/2, room-cells(after)), offset-start == reach)
	slices.Reverse(before)
	after = fit(after, max(room/2, room-cells(before)), end-offset == reach)
	return join(before) + join(after), cells(before)
}

// fit cuts glyphs to a number of cells, and marks the cut. If they are only part
// of the line, the last may be half a character.
func fit(glyphs []glyph, most int, partial bool) []glyph {
	if partial {
		glyphs = glyphs[:len(glyphs)-utf8.UTFMax]
	} else if cells(glyphs) <= most {
		return glyphs
	}
	n := 0
	for used := len(ellipsis); n < len(glyphs) && used+glyphs[n].cells <= most; n++ {
		used += glyphs[n].cells
	}
	return append(glyphs[:n], glyph{ellipsis, len(ellipsis)})
}

func glyphs(text []byte) (all []glyph) {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		all, text = append(all, glyphOf(r, string(text[:size]))), text[size:]
	}
	return all
}

func glyphOf(r rune, text string) glyph {
	switch kind := width.LookupRune(r).Kind(); {
	case r == '\t': // as spaces, since tab stops differ
		return glyph{tab, len(tab)}
	case !strconv.IsGraphic(r) || !utf8.ValidString(text):
		escaped := strings.Trim(strconv.Quote(text), `"`)
		return glyph{escaped, len(escaped)}
	case unicode.In(r, unicode.Mn, unicode.Me, joiningJamo):
		return glyph{text, 0}
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return glyph{text, 2}
	}
	return glyph{text, 1}
}

// joiningJamo are the Hangul vowels and final consonants, which share the cells
// of the consonant that starts their syllable.
var joiningJamo = &unicode.RangeTable{R16: []unicode.Range16{{Lo: 0x1160, Hi: 0x11ff, Stride: 1}, {Lo: 0xd7b0, Hi: 0xd7ff, Stride: 1}}}

func cells(glyphs []glyph) (sum int) {
	for _, g := range glyphs {
		sum += g.cells
	}
	return sum
}

func join(glyphs []glyph) string {
	var b strings.Builder
	for _, g := range glyphs {
		b.WriteString(g.text)
	}
	return b.String()
}

// Escape spells out what could steer a terminal.
func Escape(s string) string { return join(glyphs([]byte(s))) }
