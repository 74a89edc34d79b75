package keys

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Fold returns the form that a name has in common with its spellings in other letter case.
// Unlike strings.ToUpper, it turns no other letter into an ASCII one.
func Fold(name string) string { return strings.Map(leastCase, name) }

// EqualFold reports whether two names differ only in letter case, as [Fold] sees it.
func EqualFold(a, b string) bool { return strings.EqualFold(a, b) && Fold(a) == Fold(b) }

// leastCase returns the smallest rune that is r in another case. Unicode counts the long s
// and the Kelvin sign as cases of s and k. Here they are not, or a key that a filter in
// front of the program has let pass could set the field isAdmin.
func leastCase(r rune) rune {
	least := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		if (other < utf8.RuneSelf) == (r < utf8.RuneSelf) {
			least = min(least, other)
		}
	}
	return least
}
