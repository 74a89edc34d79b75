package frame

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// A class is what a byte means outside a string.
type class uint8

const (
	word class = iota // part of a number, true, false, null, or a mistake
	space
	quote
	opening
	closing
	separator
)

var classes = [256]class{
	' ': space, '\t': space, '\r': space, '\n': space,
	'"': quote,
	'[': opening, '{': opening,
	']': closing, '}': closing,
	',': separator, ':': separator,
}

// A scanner looks for the end of one value, in text that keeps growing. It
// knows just enough grammar that a record which lacks its end does not swallow
// the rest of the stream.
type scanner struct {
	maxDepth int

	at         int // the next byte; past the text if that ends with a backslash
	depth      int
	inString   bool
	inWord     bool
	afterValue bool // so a separator or closing bracket must follow
	broken     bool // the current token is the last
}

// First returns the value that well-formed text starts with.
func First(text []byte) []byte {
	s := scanner{maxDepth: math.MaxInt}
	s.scan(text)
	return text[:s.at]
}

// scan goes on through text. Once the value has ended, which it does at s.at,
// seen is how much text it took to tell.
func (s *scanner) scan(text []byte) (seen int, ended bool) {
	for s.at < len(text) {
		switch {
		case s.inString:
			if !s.scanString(text) {
				return 0, false
			}
		case s.inWord:
			if !s.scanWord(text) {
				return 0, false
			}
			if s.depth == 0 || s.broken {
				return s.at + 1, true
			}
		default:
			if s.begin(text); s.inString || s.inWord {
				continue
			}
		}
		if s.depth <= 0 || s.broken {
			return s.at, true
		}
	}
	return 0, false
}

// begin reads a run of white space, or the first byte of a token.
func (s *scanner) begin(text []byte) {
	c := classes[text[s.at]]
	switch s.at++; c {
	case space:
		i := s.at
		for i < len(text) && classes[text[i]] == space {
			i++
		}
		s.at = i
	case separator:
		s.afterValue = false
	case closing:
		s.depth, s.afterValue = s.depth-1, true
	case opening:
		s.depth++
		s.broken = s.afterValue || s.depth > s.maxDepth
	default:
		s.inString, s.inWord = c == quote, c == word
		s.broken, s.afterValue = s.afterValue, true
	}
}

func (s *scanner) scanString(text []byte) (ended bool) {
	i := skipPlain(text, s.at)
	for ; i < len(text); i = skipPlain(text, i+1) {
		if c := text[i]; c == '\\' {
			i++
		} else if c == '"' || c < ' ' {
			s.at, s.inString, s.broken = i+1, false, s.broken || c != '"'
			return true
		}
	}
	s.at = i
	return false
}

// skipPlain moves up to the next quote, backslash or control character, but not
// into the last word of text.
func skipPlain(text []byte, i int) int {
	const ones = 0x0101010101010101
	for ; i+8 <= len(text); i += 8 {
		// A subtraction borrows only from the bytes after a hit, so the first is true.
		w := binary.LittleEndian.Uint64(text[i:])
		quotes, backslashes := w^('"'*ones), w^('\\'*ones)
		if hits := ((quotes - ones) | (backslashes - ones) | (w - ' '*ones)) &^ w & (0x80 * ones); hits != 0 {
			return i + bits.TrailingZeros64(hits)/8
		}
	}
	return i
}

func (s *scanner) scanWord(text []byte) (ended bool) {
	i := s.at
	for i < len(text) && classes[text[i]] == word {
		i++
	}
	s.at, s.inWord = i, i == len(text)
	return !s.inWord
}
