package edit_test

import (
	"math/rand/v2"
	"testing"
)

// FuzzChanges makes random changes to any text that decodes. It asks no peer, as those
// differ on odd input.
func FuzzChanges(f *testing.F) {
	formats := []*format{jsonFormat, json5Format, yamlFormat, yamlFormat, tomlFormat, envFormat}
	for i, text := range []string{
		`{"a": [1, 2.0, {"b": null}], "c": "d"}`,
		"// head\n{\n  a: [1, /* two */ 2,], // list\n  'b': {\"c\": +.5},\n}\n",
		"---\n# head\na: &x\n  b: [1, {c: d}] # flow\n  e: |\n    text\nf:\n- <<: *x\n  ? g\n  : 'h'\n- - !t i\n...\n",
		"- >-\n  a\n\n  b\n- \"c\n  d\"\n-\n  # e\n  f:\n- [g: h, ? i]\r\n",
		"# head\na.b = 1 # one\nc = [\n  'x', # two\n  { d.e = 1979-05-27 },\n]\n\n[t.u]\nv = \"\"\"\nw\"\"\"\n[[p]]\n[p.q]\n[t]\n[[p]]\nr = 0x1\n",
		"# head\nexport A=1 # one\nB = 'x\ny'\nC=\"\\n\"\nD=\n",
	} {
		f.Add([]byte(text), uint8(i), uint64(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, format uint8, seed uint64) {
		if len(data) > 2000 {
			t.Skip()
		}
		c := changer{rand.New(rand.NewPCG(seed, 0)), formats[int(format)%len(formats)]}
		sequence{t: t, changer: c, count: new(tally)}.run(data)
	})
}
