// Package wording has the phrases that several packages put into messages, and finds the
// names that those suggest.
package wording

import (
	"fmt"
	"strings"
)

// Count returns "1 element" or "2 elements".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Alternatives returns "a, b or c".
func Alternatives(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}
