package tomlcodec_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/suites"
)

func TestConformance(t *testing.T) {
	backendtest.Run(t, tomlcodec.Backend(), backendtest.Traits{
		ObjectOnTop: true, NoNull: true, NoBigNumbers: true, NoDuplicates: true, OpenEnded: true,
	})
}

// eachFile runs a subtest for each TOML file in a folder of toml-test.
func eachFile(t *testing.T, folder string, test func(t *testing.T, path string, data []byte)) {
	root, count := suites.Path(t, "suites/toml/"+folder), 0
	require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".toml" {
			return err
		}
		count++
		data, err := os.ReadFile(path)
		t.Run(path[len(root)+1:], func(t *testing.T) { test(t, path, data) })
		return err
	}))
	require.NotZero(t, count)
	t.Logf("%d files", count)
}

func TestSuiteValid(t *testing.T) {
	eachFile(t, "valid", func(t *testing.T, path string, data []byte) {
		text, err := os.ReadFile(strings.TrimSuffix(path, ".toml") + ".json")
		require.NoError(t, err)
		var want any
		require.NoError(t, json.Unmarshal(text, &want))

		got, err := tomlcodec.Decode[any](data)
		require.NoError(t, err)
		assertTagged(t, want, got)

		value, err := tomlcodec.Decode[codable.Value](data)
		require.NoError(t, err)
		for _, source := range []any{got, value} {
			written, err := tomlcodec.Marshal(source)
			require.NoError(t, err)
			back, err := tomlcodec.Decode[any](written)
			require.NoError(t, err, "%s", written)
			assertTagged(t, want, back)
		}
	})
}

func TestSuiteInvalid(t *testing.T) {
	eachFile(t, "invalid", func(t *testing.T, path string, data []byte) {
		err := tomlcodec.Unmarshal(data, new(struct{}), codable.LastKeyWins())
		if filepath.Base(path) == "utf16-bom.toml" {
			require.NoError(t, err, "the one exception: every text backend honours a UTF-16 mark")
			return
		}
		faults := codable.Errors(err)
		require.Len(t, faults, 1)
		assert.ErrorIs(t, faults[0], codable.ErrDataCorrupted)
		assert.NotZero(t, faults[0].Position.Line)
	})
}

// assertTagged compares got with toml-test's JSON, in which a scalar is an
// object of a type and a value.
func assertTagged(t *testing.T, want, got any) {
	switch got := got.(type) {
	case []any:
		require.IsType(t, got, want)
		require.Len(t, want, len(got))
		for i, element := range want.([]any) {
			assertTagged(t, element, got[i])
		}
	case map[string]any:
		require.IsType(t, got, want)
		require.Len(t, want, len(got))
		for key, member := range want.(map[string]any) {
			require.Contains(t, got, key)
			assertTagged(t, member, got[key])
		}
	default:
		scalar := want.(map[string]any)
		kind, text := describe(got)
		assert.Equal(t, scalar["type"], kind)
		assert.Equal(t, canonical(t, kind, scalar["value"].(string)), text)
	}
}

var layouts = map[string]string{
	"datetime":       time.RFC3339Nano,
	"datetime-local": "2006-01-02T15:04:05.999999999",
	"time-local":     "15:04:05.999999999",
}

func describe(v any) (kind, text string) {
	switch v := v.(type) {
	case string:
		return "string", v
	case bool:
		return "bool", strconv.FormatBool(v)
	case int64:
		return "integer", strconv.FormatInt(v, 10)
	case float64:
		return "float", strconv.FormatFloat(v, 'g', -1, 64)
	case time.Time:
		return "datetime", v.Format(time.RFC3339Nano)
	case tomlcodec.LocalDateTime:
		return "datetime-local", v.String()
	case tomlcodec.LocalDate:
		return "date-local", v.String()
	case tomlcodec.LocalTime:
		return "time-local", v.String()
	}
	return "unknown", ""
}

// canonical spells an expected value as describe does.
func canonical(t *testing.T, kind, text string) string {
	if layout, ok := layouts[kind]; ok {
		v, err := time.Parse(layout, text)
		require.NoError(t, err)
		return v.Format(layout)
	}
	if kind == "float" {
		v, err := strconv.ParseFloat(text, 64)
		require.NoError(t, err)
		_, text = describe(v)
	}
	return text
}
