package backends_test

import (
	"errors"
	"io"
	"iter"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

const cutJSON = `{"a": "Sé世\n\u00e9\ud83d\ude00", "b": [true, false, null, -12.5e+3, {}], "c": {"d": []}}`

const cutJSON5 = `{a: 'Sé\x41\u00e9\ud83d\ude00', /* c */ \u0062b: [true, null, -Infinity, NaN, +.5e-3, 0xff,], // c
"c": {}}`

const cutTOML = `a = "Sé\n\u00e9"
b.'c d' = [true, false, -12.5e+3, +inf, nan, 0xff, 1_000, {e = 1, f = 'g'}, # c
  []]
when = 2024-02-29T13:04:05.5+01:00
at = 13:04:05
yes = true
low = -1.5e-3
[table."sub"]
text = """
x\
 y"""
[[rows]]
raw = '''z'''`

func expectCutOff(t *testing.T, prefix string, err error) {
	t.Helper()
	faults := codable.Errors(err)
	require.Len(t, faults, 1, "%q", prefix)
	assert.Same(t, codable.ErrSyntax, faults[0].Err, "%q", prefix)
	assert.True(t, errors.Is(err, io.ErrUnexpectedEOF), "%q: %v", prefix, err)
}

func TestEveryPrefixIsCutOff(t *testing.T) {
	written := func(marshal func(any, ...codable.Option) ([]byte, error), opts ...codable.Option) string {
		data, err := marshal(map[string]any{
			"text": "Sé<&" + strings.Repeat("x", 40), "bytes": []byte{1, 2}, "time": time.Unix(1e9, 0).UTC(),
			"list": []any{true, -1000, 0.1, big.NewInt(1 << 40), map[int]int{1: 2}},
		}, opts...)
		require.NoError(t, err)
		return strings.TrimSuffix(string(data), "\n")
	}
	for name, c := range map[string]struct {
		backend  codable.Backend
		document string
		shortest int // that tells the format
	}{
		"JSON":         {jsoncodec.Backend(), cutJSON, 1},
		"JSON5":        {json5codec.Backend(), cutJSON5, 1},
		"TOML":         {tomlcodec.Backend(), cutTOML, 1},
		"CBOR":         {cborcodec.Backend(), written(cborcodec.Marshal), 1},
		"MessagePack":  {msgpackcodec.Backend(), written(msgpackcodec.Marshal), 1},
		"XML plist":    {plistcodec.Backend(), written(plistcodec.Marshal), 1},
		"binary plist": {plistcodec.Backend(), written(plistcodec.Marshal, plistcodec.Binary()), len("bplist")},
	} {
		t.Run(name, func(t *testing.T) {
			codec := codable.New(c.backend)
			_, err := codable.Decode[any](codec, []byte(c.document))
			require.NoError(t, err)
			for size := c.shortest; size < len(c.document); size++ {
				_, err := codable.Decode[any](codec, []byte(c.document[:size]))
				if err != nil || name != "TOML" { // which has no closing bracket
					expectCutOff(t, c.document[max(0, size-30):size], err)
				}
			}
		})
	}
}

func TestEveryPrefixOfAStreamIsCutOff(t *testing.T) {
	lastError := func(records iter.Seq2[any, error]) (last error) {
		for _, last = range records {
		}
		return last
	}
	const nested = `{"before": [1], "items": [12, ` + cutJSON + `], "after": 34}`
	for size := 1; size < len(nested); size++ {
		prefix := nested[:size]
		expectCutOff(t, prefix, lastError(jsoncodec.Stream[any](strings.NewReader(prefix))))
		expectCutOff(t, prefix, lastError(jsoncodec.Stream[any](strings.NewReader(prefix), jsoncodec.ResumeAtNextLine())))
		expectCutOff(t, prefix, lastError(jsoncodec.Elements[any](strings.NewReader(prefix), codable.StartAt("items"))))
	}
}

func TestOtherSyntaxErrorsAreNotCutOff(t *testing.T) {
	for _, c := range []struct {
		backend   codable.Backend
		documents []string
	}{
		{jsoncodec.Backend(), []string{``, `{"a":x`, `[1,]`, `{} x`, "[\"\xff"}},
		{json5codec.Backend(), []string{``, `{a:x`, `[1,,`, `{} x`, `'\uzzzz'`, `[1x`}},
		{tomlcodec.Backend(), []string{`a = x`, "a = 'b\nc = 1", "a =\n", `a = 1 2`, `a = 2024-13-01`, `a = 01`, `a = [1,,`, `a = "\q"`, `]`}},
		{cborcodec.Backend(), []string{"\xff", "\x01\x01"}},
		{msgpackcodec.Backend(), []string{"\xc1", "\x01\x01"}},
		{plistcodec.Backend(), []string{`<plist><dict></array>`, `<plist><integer>x</integer>`}},
	} {
		for _, document := range c.documents {
			_, err := codable.Decode[any](codable.New(c.backend), []byte(document))
			assert.ErrorIs(t, err, codable.ErrSyntax, "%s: %q", c.backend.Name(), document)
			assert.NotErrorIs(t, err, io.ErrUnexpectedEOF, "%s: %q", c.backend.Name(), document)
		}
	}
}
