package mirror_test

import (
	"encoding/json"
	"math/big"
	"net/url"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/mirror"
)

// These tests are about rules that the mirror and the engine must apply alike.

type (
	definedURL  url.URL
	definedTime time.Time
	definedInt  big.Int
	definedRat  big.Rat
)

// holderOf returns a pointer to a struct whose one field, V, has the type and tag.
func holderOf(t reflect.Type, tag string) reflect.Value {
	return reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: t, Tag: reflect.StructTag(tag)}}))
}

func TestWhatTheEngineWritesAsAScalarIsOneInTheMirror(t *testing.T) {
	link := url.URL{Scheme: "https", Host: "example.com", Path: "/a"}
	moment := time.Date(2024, 2, 29, 13, 4, 5, 0, time.UTC)
	for _, v := range []any{
		link, definedURL(link), moment, definedTime(moment), definedInt(*big.NewInt(12)), definedRat(*big.NewRat(1, 3)),
		struct{ time.Time }{moment}, json.Number("12"),
	} {
		t.Run(reflect.TypeOf(v).String(), func(t *testing.T) {
			written := codable.ValueOf(v)
			require.Contains(t, []codable.Kind{codable.KindString, codable.KindNumber, codable.KindTime}, written.Kind())

			m, err := mirror.Reflect(v)
			require.NoError(t, err)
			assert.Equal(t, mirror.Scalar, m.Style)
			assert.Empty(t, m.Children)

			holder := holderOf(reflect.TypeOf(v), "")
			text, err := codable.As[string](written, codable.Coerce())
			if err != nil {
				text = moment.Format(time.RFC3339)
			}
			require.NoError(t, mirror.Set(holder.Interface(), "V", text))
			assert.True(t, written.Equal(codable.ValueOf(holder.Elem().Field(0).Interface())))

			_, err = mirror.Get(holder.Interface(), "V.Host")
			assert.Error(t, err, "a scalar has no members")
			assert.Error(t, mirror.Set(holder.Interface(), "V.Host", "example.org"))
		})
	}
}

func TestDumpMasksThePasswordOfADefinedURL(t *testing.T) {
	link := definedURL{Scheme: "https", User: url.UserPassword("ada", "hunter2"), Host: "example.com"}
	dump := mirror.Dump(struct{ Link, Other *definedURL }{Link: &link})
	assert.Contains(t, dump, "https://ada:")
	assert.NotContains(t, dump, "hunter2")
}

func TestSetReadsTextAsADefaultDoes(t *testing.T) {
	for _, c := range []struct {
		options, text string
		want          any
	}{
		{"", "80|443", []int{80, 443}},
		{"", "80", []int{80}},
		{"", "", []int{}},
		{"", "[80,443]", []int{80, 443}},
		{"", "80|443", [2]uint16{80, 443}},
		{"", "80|443", &[]int{80, 443}},
		{"", "80|443", codable.Some([]int{80, 443})},
		{"", "a|1.10|true", []string{"a", "1.10", "true"}},
		{"", "true|false", []bool{true, false}},
		{"", "1s|1m", []time.Duration{time.Second, time.Minute}},
		{",format=ms", "1|2", []time.Duration{time.Millisecond, 2 * time.Millisecond}},
		{",enum=a|b", "b|a", []string{"b", "a"}},
		{",format=hex", "c0de", []byte{0xc0, 0xde}},
		{"", "a|b", "a|b"},
		{"", "1.10", "1.10"},
		{"", "1e3", 1000},
		{"", "{}", map[string]int{}},
	} {
		t.Run(reflect.TypeOf(c.want).String()+" "+c.text, func(t *testing.T) {
			tag := `codable:"v,default='` + c.text + `'` + c.options + `"`
			byDefault, bySet := holderOf(reflect.TypeOf(c.want), tag), holderOf(reflect.TypeOf(c.want), tag)
			require.NoError(t, jsoncodec.Unmarshal([]byte(`{}`), byDefault.Interface()))
			assert.Equal(t, c.want, byDefault.Elem().Field(0).Interface())
			require.NoError(t, mirror.Set(bySet.Interface(), "v", c.text))
			assert.Equal(t, c.want, bySet.Elem().Field(0).Interface())
		})
	}
}

func TestSetNamesTheBadElementOfAList(t *testing.T) {
	server := struct{ Ports []uint16 }{[]uint16{1}}
	faults := codable.Errors(mirror.Set(&server, "Ports", "80|80800"))
	require.Len(t, faults, 1)
	assert.ErrorIs(t, faults[0], codable.ErrRange)
	assert.Equal(t, "Ports[1]", faults[0].Path.String())
	assert.Equal(t, []uint16{1}, server.Ports)
}
