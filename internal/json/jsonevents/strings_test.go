package jsonevents

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/goccy/go-json/jsontext"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

func randomText(random *rand.Rand) string {
	odd := []string{"é", "…", "\u2028", "\u2029", "😀", "\xe2\x80", "<", ">", "&", `"`, `\`, "\n"}
	var text strings.Builder
	for rarity := 1 << random.IntN(8); random.IntN(40) > 0; {
		switch random.IntN(2 * rarity) {
		case 0:
			text.WriteString(odd[random.IntN(len(odd))])
		case 1:
			text.WriteByte(byte(random.IntN(130)))
		default:
			text.WriteByte('a')
		}
	}
	return text.String()
}

// The strings lie at every distance from the end of a page, and before bytes that must not be copied.
func TestStringsAreQuotedAsByJSONTextWhereverTheyLie(t *testing.T) {
	const page = 4096
	random := rand.New(rand.NewPCG(1, 2))
	memory := make([]byte, 3*page)
	for i := range 20000 {
		s := randomText(random)
		start := page - int(uintptr(mem.Of(&memory[0]))%page) + page - i%128
		copy(memory[start:], s+strings.Repeat("\xfe", vectorSize))
		s = mem.View(memory[start : start+len(s)])

		want, invalid := jsontext.AppendQuote(nil, s)
		var escaped bytes.Buffer
		json.HTMLEscape(&escaped, want)
		for stops, want := range [][]byte{0: want, stopAtHTML: escaped.Bytes()} {
			got, isValid := (&Writer{stops: uint8(stops)}).AppendString(make([]byte, 0, random.IntN(200)), s)
			require.Equal(t, invalid == nil, isValid, "%q", s)
			require.Equal(t, -1, bytes.IndexByte(got[:cap(got)], 0xfe))
			if isValid {
				require.Equal(t, string(want)+",", string(got))
			}
		}
	}
}

func TestThePortableCopyEndsAtTheFirstStop(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 20000 {
		s, stops, want := randomText(random), &stopSets[i%len(stopSets)], 0
		for want < len(s) && !stops.has(s[want]) {
			want++
		}
		dst := make([]byte, len(s))
		require.Equal(t, s[:want], string(dst[:copyPlainPortably(dst, s, stops)]))
	}
}
