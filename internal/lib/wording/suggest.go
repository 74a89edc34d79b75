package wording

import (
	"iter"
	"unicode"
)

// The work for one suggestion is bounded, so that many faults among many long
// keys stay linear.
const (
	// MaxCandidates is the most words that are compared.
	MaxCandidates = 200
	// Longest is the most bytes of a word that is compared.
	Longest = 64
)

// Closest returns the candidate that is nearest to word, or "" if none is
// near. Letter case and separators cost nothing.
func Closest(word string, candidates iter.Seq[string]) string {
	var wordRoom, otherRoom [Longest]rune
	target, ok := simplify(wordRoom[:0], word)
	if !ok {
		return ""
	}
	// One typing error in three letters, and never so many that a word means nothing.
	best, bound, looked := "", min(len(target)/3, 2), 0
	for candidate := range candidates {
		if other, ok := simplify(otherRoom[:0], candidate); ok && candidate != word {
			if d := distance(target, other, bound); d <= bound {
				best, bound = string([]byte(candidate)), d-1
			}
		}
		if looked++; looked == MaxCandidates || bound < 0 {
			break
		}
	}
	return best
}

func simplify(dst []rune, s string) (letters []rune, ok bool) {
	if len(s) > Longest {
		return nil, false
	}
	for _, r := range s {
		if r != '_' && r != '-' && r != ' ' {
			dst = append(dst, unicode.ToLower(r))
		}
	}
	return dst, len(dst) > 0
}

// distance counts the insertions, deletions, replacements and swaps that turn
// a into b. It returns more than bound as soon as that is certain, so with a
// small bound plain recursion is quick.
func distance(a, b []rune, bound int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if gap := max(len(a)-len(b), len(b)-len(a)); gap > bound || len(a) == 0 || len(b) == 0 {
		return gap
	}
	if bound == 0 {
		return 1
	}
	rest := min(distance(a[1:], b, bound-1), distance(a, b[1:], bound-1), distance(a[1:], b[1:], bound-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], bound-1))
	}
	return 1 + rest
}
