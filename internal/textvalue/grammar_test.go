package textvalue_test

import (
	"io/fs"
	"reflect"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/mirror"
)

type holder[T any] struct{ V T }

// asDefault returns what text gives as the default of a field.
func asDefault[T any](t *testing.T, text string) T {
	t.Helper()
	tag := reflect.StructTag("codable:" + strconv.Quote(",default='"+text+"'"))
	v := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: reflect.TypeFor[T](), Tag: tag}}))
	require.NoError(t, jsoncodec.Unmarshal([]byte("{}"), v.Interface()), text)
	return v.Elem().Field(0).Interface().(T)
}

func assigns[T any](t *testing.T, text string, want T) {
	t.Helper()
	got, err := config.Load[holder[T]](config.Set("v=" + text))
	require.NoError(t, err, text)
	assert.Equal(t, want, got.V, "config.Set")

	got = holder[T]{}
	require.NoError(t, mirror.Set(&got, "V", text))
	assert.Equal(t, want, got.V, "mirror.Set")
}

func asVariable[T any](t *testing.T, text string) T {
	t.Helper()
	got, err := envcodec.DecodeEnviron[holder[T]]([]string{"V=" + text})
	require.NoError(t, err, text)
	return got.V
}

func meansEverywhere[T any](t *testing.T, text string, want T) {
	t.Helper()
	assigns(t, text, want)
	assert.Equal(t, want, asDefault[T](t, text), "a default")
	assert.Equal(t, want, asVariable[T](t, text), "a variable")
}

func TestTextMeansTheSameEverywhere(t *testing.T) {
	meansEverywhere(t, "yes", true)
	meansEverywhere(t, "010", 10)
	meansEverywhere(t, "0644", fs.FileMode(0o644))
	meansEverywhere(t, "2024-06-03", time.Date(2024, 6, 3, 0, 0, 0, 0, time.UTC))
	meansEverywhere(t, "80, 443", []int{80, 443})
	meansEverywhere(t, "on,off", []bool{true, false})
	meansEverywhere(t, "[::1]:80", []string{"[::1]:80"})
	meansEverywhere(t, `["a,b"]`, []string{"a,b"})
	meansEverywhere(t, "free:10,paid:500", map[string]int{"free": 10, "paid": 500})
	meansEverywhere(t, "[a],b|c", "[a],b|c")
	meansEverywhere(t, "", []string{})
}

func TestWhatThePlaceOfATextAdds(t *testing.T) {
	assigns(t, "a,b", []string{"a", "b"})
	assigns(t, "a|b", []string{"a", "b"})
	assigns(t, "null", (*int)(nil))
	assigns(t, "null", new("null"))
	assigns[any](t, "true", true)
	assigns[any](t, `"true"`, "true")
	assert.Equal(t, []string{"a,b", " c"}, asDefault[[]string](t, "a,b| c"))
	assert.Equal(t, []string{" [1]"}, asDefault[[]string](t, " [1]"))
	assert.Equal(t, []string{"a,b"}, asDefault[[]string](t, "a,b"))
	assert.Equal(t, []string{"a|b", "c"}, asVariable[[]string](t, "a|b,c"))
	assert.Equal(t, "true", asVariable[any](t, "true"))
}

func TestTextThatOnlyResemblesAListOrMapIsRefused(t *testing.T) {
	for _, text := range []string{"[a]", "[a,b]", `"a",b`, "{a"} {
		assert.Error(t, mirror.Set(new(holder[[]string]), "V", text), text)
	}
	for _, text := range []string{"http://host", "a:1,b", "{a:1}"} {
		assert.Error(t, mirror.Set(new(holder[map[string]string]), "V", text), text)
	}
}

func TestAFileModeInAStringIsOctalInEveryFormat(t *testing.T) {
	data, want := []byte(`{"V": "0644"}`), holder[fs.FileMode]{0o644}
	for name, load := range map[string]func() (holder[fs.FileMode], error){
		"JSON": func() (holder[fs.FileMode], error) { return jsoncodec.Decode[holder[fs.FileMode]](data) },
		"YAML": func() (holder[fs.FileMode], error) { return yamlcodec.Decode[holder[fs.FileMode]](data) },
		"config": func() (holder[fs.FileMode], error) {
			return config.Load[holder[fs.FileMode]](config.Bytes("a.json", data, nil))
		},
	} {
		got, err := load()
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}
