package syntax

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var testLimits = Limits{Depth: 1000, Memory: 8 << 20}

// faultIn parses all the documents of text.
func faultIn(text string) *Error {
	var p Parser
	p.Reset(text, testLimits)
	for _, ok := p.NextDocument(); ok; _, ok = p.NextDocument() {
		p.Parse()
	}
	return p.Err()
}

func TestFindControl(t *testing.T) {
	for c := range 256 {
		for offset := range 5 * wordSize {
			text := []byte(strings.Repeat("\n", offset) + "?" + strings.Repeat("é", 2*wordSize))
			text[offset] = byte(c)
			want := -1
			if c < ' ' && c != '\t' && c != '\n' && c != '\r' {
				want = offset
			}
			require.Equal(t, want, findControl(string(text)), "byte %#x", c)
		}
	}
}

func TestScalarsCostNoAllocation(t *testing.T) {
	text := strings.Repeat("- a: \"b\\u00e9\"\n  c: &d !e [1, 'f''g']\n  h: |\n    i\n  j: k\n    l\n", 100)
	var p Parser
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		p.Reset(text, testLimits)
		if p.NextDocument(); p.Parse() == nil {
			t.Fatal(p.Err().detail)
		}
	}))
}

func TestLongCollectionAsAKey(t *testing.T) {
	long := strings.Repeat("a", MaxKeyLength)
	for text, isValid := range map[string]bool{
		"[" + long + "]: b":      true,
		"[[" + long + "]: b]":    true,
		"? [" + long + "]\n: b":  true,
		"{[" + long + "]: b}":    true,
		"a: b\n" + long + "]: c": true,

		strings.Repeat("[", 40) + long + strings.Repeat(": b]", 40): false,
	} {
		err := faultIn(text)
		assert.Equal(t, isValid, err == nil, strings.Replace(text, long, "...", 1))
	}
}
