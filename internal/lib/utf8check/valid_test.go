package utf8check

import (
	"bytes"
	"slices"
	"testing"
	"unicode/utf8"
)

// filler makes a text long enough for the vector kernel.
var filler = bytes.Repeat([]byte("a"), 512)

func agreeWithUTF8(t *testing.T, text []byte) {
	if got := Valid(text); got != utf8.Valid(text) {
		t.Fatalf("Valid(%q) is %t", text, got)
	}
	if got := ValidString(string(text)); got != utf8.Valid(text) {
		t.Fatalf("ValidString(%q) is %t", text, got)
	}
}

func TestValidAtTheEdgesOfBlocks(t *testing.T) {
	// These are the ends of the ranges in the table of well-formed sequences.
	edges := []byte{0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf1, 0xf4, 0xf5, 0xff}
	later := []byte{0x7f, 0x80, 0xbf, 0xc2, 0xf1}
	for _, at := range []int{0, 13, 14, 15, 29, 30, 31, 508, 509, 510, 511} {
		text := slices.Concat(filler, filler[:8])
		for _, text[at] = range edges {
			for _, text[at+1] = range edges {
				for _, text[at+2] = range later {
					for _, text[at+3] = range later {
						agreeWithUTF8(t, text)
						agreeWithUTF8(t, text[:len(filler)])
					}
				}
			}
		}
	}
}

func TestValidSeesEveryByteOfShortText(t *testing.T) {
	for size := range 300 {
		text := slices.Clone(filler[:size])
		agreeWithUTF8(t, text)
		for at := range text {
			text[at] = 0x80
			agreeWithUTF8(t, text)
			text[at] = 'a'
		}
	}
}

func FuzzValid(f *testing.F) {
	f.Add(bytes.Repeat([]byte("é日😀"), 40), uint8(0))
	f.Add([]byte("\xed\xa0\x80"), uint8(31))
	f.Fuzz(func(t *testing.T, data []byte, shift uint8) {
		agreeWithUTF8(t, data)
		agreeWithUTF8(t, slices.Concat(filler[:shift], data, filler))
		agreeWithUTF8(t, slices.Concat(filler, filler[:shift], data))
	})
}
