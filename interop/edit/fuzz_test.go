package edit_test

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Each seed text is in the format with the same index.
var (
	seedFormats = []*format{jsonFormat, json5Format, yamlFormat, yamlFormat, tomlFormat, envFormat}
	seedTexts   = []string{
		`{"a": [1, 2.0, {"b": null}], "c": "d"}`,
		"// head\n{\n  a: [1, /* two */ 2,], // list\n  'b': {\"c\": +.5},\n}\n",
		"---\n# head\na: &x\n  b: [1, {c: d}] # flow\n  e: |\n    text\nf:\n- <<: *x\n  ? g\n  : 'h'\n- - !t i\n...\n",
		"- >-\n  a\n\n  b\n- \"c\n  d\"\n-\n  # e\n  f:\n- [g: h, ? i]\r\n",
		"# head\na.b = 1 # one\nc = [\n  'x', # two\n  { d.e = 1979-05-27 },\n]\n\n[t.u]\nv = \"\"\"\nw\"\"\"\n[[p]]\n[p.q]\n[t]\n[[p]]\nr = 0x1\n",
		"# head\nexport A=1 # one\nB = 'x\ny'\nC=\"\\n\"\nD=\n",
	}
)

// changeText makes random changes to any text that decodes. It asks no peer, as those
// differ on odd input.
func changeText(t *testing.T, data []byte, format uint8, seed uint64) {
	c := changer{rand.New(rand.NewPCG(seed, 0)), seedFormats[int(format)%len(seedFormats)]}
	sequence{t: t, changer: c, count: new(tally)}.run(data)
}

func FuzzChanges(f *testing.F) {
	for i, text := range seedTexts {
		f.Add([]byte(text), uint8(i), uint64(i))
	}
	f.Fuzz(changeText)
}

// Tokens that are put in at random give layouts that no suite has.
func TestOddLayouts(t *testing.T) {
	tokens := []string{
		" ", "\t", "\n", "\r", "\n\n", "\n  ", " # c\n", "/* c */", "// c\n", "\u00a0", "\u2028", "\ufeff",
		",", ":", "- ", "? ", "&a ", "*x", "!t ", "|+\n", "[]", "{}", "''", `""`, `\`, ".", "---\n", "...\n", "\n[t.z]\n", "export ",
	}
	r := rand.New(rand.NewPCG(*seed, 0))
	for i := 0; i < 10_000**rounds && !t.Failed(); i++ {
		format := i % len(seedTexts)
		data := []byte(seedTexts[format])
		for range 1 + r.IntN(3) {
			at := r.IntN(len(data) + 1)
			if r.IntN(3) == 0 {
				data = slices.Delete(data, at, min(len(data), at+r.IntN(12)))
			} else {
				data = slices.Insert(data, at, []byte(tokens[r.IntN(len(tokens))])...)
			}
		}
		changeText(t, data, uint8(format), r.Uint64())
	}
}
