package json5codec_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/suites"
)

func TestConformance(t *testing.T) { backendtest.Run(t, json5codec.Backend(), backendtest.Traits{}) }

// eachFile runs a subtest for each file of a suite that matches pattern.
func eachFile(t *testing.T, suite, pattern string, test func(t *testing.T, path string, data []byte)) {
	paths, err := filepath.Glob(filepath.Join(suites.Path(t, suite), pattern))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			test(t, path, data)
		})
	}
	t.Logf("%d files", len(paths))
}

func TestSuiteInvalid(t *testing.T) {
	for _, pattern := range []string{"*/*.js", "*/*.txt"} {
		eachFile(t, "suites/json5", pattern, func(t *testing.T, _ string, data []byte) {
			assert.ErrorIs(t, refusal(t, string(data)), codable.ErrSyntax)
		})
	}
}

func TestSuitesOfJSON(t *testing.T) {
	asEncodingJSON := func(t *testing.T, _ string, data []byte) {
		assert.JSONEq(t, string(data), encode(t, decode[any](t, string(data), codable.LastKeyWins())))
	}
	eachFile(t, "suites/json5", "*/*.json", asEncodingJSON)
	eachFile(t, "suites/json", "y_*.json", asEncodingJSON)
}

// The suite gives no values. These are what JavaScript makes of its files.
var suiteValues = map[string]string{
	"trailing-comma-array":                     `[null]`,
	"block-comment-following-array-element":    `[false]`,
	"block-comment-following-top-level-value":  `null`,
	"block-comment-preceding-top-level-value":  `null`,
	"block-comment-with-asterisks":             `true`,
	"inline-comment-following-array-element":   `[false]`,
	"inline-comment-following-top-level-value": `null`,
	"inline-comment-preceding-top-level-value": `null`,
	"valid-whitespace":                         `{"a":true}`,
	"comment-cr":                               `{}`,
	"comment-crlf":                             `{}`,
	"comment-lf":                               `{}`,
	"escaped-cr":                               `{"a":"line 1 line 2"}`,
	"escaped-crlf":                             `{"a":"line 1 line 2"}`,
	"escaped-lf":                               `{"a":"line 1 line 2"}`,
	"reserved-unquoted-key":                    `{"while":true}`,
	"single-quoted-key":                        `{"hello":"world"}`,
	"trailing-comma-object":                    `{"foo":"bar"}`,
	"escaped-single-quoted-string":             `"I can't wait"`,
	"multi-line-string":                        `"hello world"`,
	"single-quoted-string":                     `"hello world"`,
}

func TestSuiteValid(t *testing.T) {
	eachFile(t, "suites/json5", "*/*.json5", func(t *testing.T, path string, data []byte) {
		got, name := decode[any](t, string(data)), strings.TrimSuffix(filepath.Base(path), ".json5")
		switch {
		case filepath.Base(filepath.Dir(path)) == "numbers":
			assert.Equal(t, floatBits(goNumber(t, data)), floatBits(decode[float64](t, string(data))))
		case name == "npm-package":
			twin, err := os.ReadFile(strings.TrimSuffix(path, "5"))
			require.NoError(t, err)
			assert.JSONEq(t, string(twin), encode(t, got))
		case name == "readme-example":
			assert.Len(t, got, 10)
			assert.Subset(t, got, object{"hex": int64(0xDEADBEEF), "half": 0.5, "delta": int64(10), "to": math.Inf(1)})
		case strings.Contains(name, "unquoted-key") && suiteValues[name] == "":
			assert.Equal(t, quoteKeys(t, data), got)
		default:
			assert.Equal(t, suiteValues[name], encode(t, got))
		}
	})
}

func floatBits(v float64) string { return strconv.FormatFloat(v, 'b', -1, 64) }

// goNumber reads a JSON5 number with strconv, which knows all its forms.
func goNumber(t *testing.T, data []byte) float64 {
	literal := string(bytes.TrimSpace(data))
	if strings.ContainsAny(literal, "xX") {
		literal += "p0"
	}
	v, err := strconv.ParseFloat(literal, 64)
	require.NoError(t, err)
	return v
}

// quoteKeys reads an object with one bare key to a line with encoding/json.
func quoteKeys(t *testing.T, data []byte) (v any) {
	var text string
	for line := range strings.Lines(string(data)) {
		if key, rest, found := strings.Cut(line, ":"); found {
			line = `"` + strings.TrimSpace(key) + `":` + rest
		}
		text += line
	}
	require.NoError(t, json.Unmarshal([]byte(text), &v))
	return v
}
