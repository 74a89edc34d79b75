package jsoncodec_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/suites"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestBackend(t *testing.T) { backendtest.Run(t, jsoncodec.Backend(), backendtest.Traits{}) }

// soleFault returns the one fault that err must hold.
func soleFault(t require.TestingT, err error) *codable.DecodingError {
	faults := codable.Errors(err)
	require.Len(t, faults, 1, "%v", err)
	return faults[0]
}

func mustDecode[T any](t *testing.T, input string, opts ...codable.Option) T {
	t.Helper()
	v, err := jsoncodec.Decode[T]([]byte(input), opts...)
	require.NoError(t, err)
	return v
}

// In JSONTestSuite, a y_ file must be accepted, an n_ file must be refused, and
// an i_ file may be either.
func TestJSONTestSuite(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(suites.Path(t, "suites/json"), "*.json"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	counts := map[byte]int{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		name := filepath.Base(file)
		counts[name[0]]++
		_, err = jsoncodec.Decode[any](data)
		switch {
		case strings.HasPrefix(name, "y_object_duplicated_key"):
			assert.ErrorIs(t, err, codable.ErrDuplicateKey, name)
			assert.NoError(t, jsoncodec.Unmarshal(data, new(any), codable.LastKeyWins()), name)
		case name[0] == 'y':
			assert.NoError(t, err, name)
		case name[0] == 'n':
			assert.True(t, errors.Is(err, codable.ErrSyntax) || errors.Is(err, codable.ErrLimit), "%s: %v", name, err)
		case err != nil:
			assert.ErrorIs(t, err, codable.ErrDataCorrupted, name)
		}
	}
	t.Logf("%d y_, %d n_ and %d i_ files", counts['y'], counts['n'], counts['i'])
}

func TestInputsThatOtherDecodersGetWrong(t *testing.T) {
	t.Run("float32 is not rounded twice", func(t *testing.T) {
		assert.Equal(t, uint32(0x40200001), math.Float32bits(mustDecode[[]float32](t, `[2.5000001192092896]`)[0]))
	})
	t.Run("a key of other case does not overwrite the field", func(t *testing.T) {
		type query struct {
			Q string `json:"q"`
		}
		assert.Equal(t, "keep", mustDecode[query](t, `{"q":"keep","Q":"other"}`).Q)
	})
	t.Run("a whole number may have an exponent", func(t *testing.T) {
		assert.Equal(t, int64(2500000), mustDecode[struct{ Limit int64 }](t, `{"limit":2.5e+06}`).Limit)
	})
	t.Run("a large id does not pass through a float", func(t *testing.T) {
		assert.Equal(t, map[string]any{"ref": int64(720575940379279361)}, mustDecode[map[string]any](t, `{"ref":720575940379279361}`))
	})
	t.Run("no old element shows through a reused slice", func(t *testing.T) {
		type pair struct{ A, B int }
		list := []pair{{1, 2}}[:0]
		require.NoError(t, jsoncodec.Unmarshal([]byte(`[{"a":5}]`), &list, codable.AllowMissing()))
		assert.Equal(t, []pair{{5, 0}}, list)
	})
	t.Run("a byte-order mark may lead", func(t *testing.T) {
		assert.Equal(t, 7070, mustDecode[struct{ Port int }](t, "\ufeff"+`{"port":7070}`).Port)
	})
	t.Run("a null result is not no result", func(t *testing.T) {
		type reply struct {
			ID     int
			Result codable.Optional[string]
		}
		assert.Equal(t, reply{41, codable.Null[string]()}, mustDecode[reply](t, `{"id":41,"result":null}`))
		assert.False(t, mustDecode[reply](t, `{"id":41}`).Result.IsPresent())
	})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	type city struct {
		Name  string
		Zones []int
	}
	const clean = "{\n  \"name\": \"東京 😀 Ελλάδα\",\n  \"zones\": [1, 2]\n}\n"
	replacing := func(pairs ...string) func(string) (string, error) {
		return func(text string) (string, error) { return strings.NewReplacer(pairs...).Replace(text), nil }
	}
	for name, save := range map[string]func(string) (string, error){
		"UTF-8 with a mark":     unicode.UTF8BOM.NewEncoder().String,
		"UTF-16, little-endian": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
		"UTF-16, big-endian":    unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
		"CRLF":                  replacing("\n", "\r\n"),
		"CR":                    replacing("\n", "\r"),
		"no final newline":      replacing("}\n", "}"),
		"blank lines":           replacing("}\n", "\n \t\n}\n\n\n"),
		"tabs":                  replacing("  ", "\t\t"),
		"keys in capitals":      replacing("name", "NAME", "zones", "Zones"),
		"escapes":               replacing("東", `\u6771`, "😀", `\ud83d\ude00`),
	} {
		t.Run(name, func(t *testing.T) {
			saved, err := save(clean)
			require.NoError(t, err)
			assert.Equal(t, city{"東京 😀 Ελλάδα", []int{1, 2}}, mustDecode[city](t, saved))

			saved, err = save(strings.Replace(clean, "2]", "true]", 1))
			require.NoError(t, err)
			assert.Equal(t, "line 3, column 16", soleFault(t, jsoncodec.Unmarshal([]byte(saved), new(city))).Position.String())
		})
	}
}

func TestRead(t *testing.T) {
	var got []int
	require.NoError(t, jsoncodec.Read(iotest.OneByteReader(strings.NewReader(`[1, 2]`)), &got))
	assert.Equal(t, []int{1, 2}, got)

	broken := errors.New("broken")
	assert.Same(t, broken, jsoncodec.Read(iotest.ErrReader(broken), &got))

	long := bytes.NewReader(make([]byte, 1000))
	assert.ErrorIs(t, jsoncodec.Read(long, &got, codable.MaxSize(10)), codable.ErrLimit)
	assert.Equal(t, 989, long.Len(), "it reads one byte beyond the limit")
}
