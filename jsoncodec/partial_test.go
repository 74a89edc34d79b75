package jsoncodec_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExamplePartial() {
	type Trip struct {
		City string `codable:"city"`
		Days int    `codable:"days,min=10"`
	}
	for _, text := range []string{`{"city": "Os`, `{"city": "Oslo", "days": 1`, `{"city": "Oslo", "days": 14}`} {
		trip, err := jsoncodec.Decode[Trip]([]byte(text), jsoncodec.Partial())
		path, open := jsoncodec.OpenPath([]byte(text))
		fmt.Printf("%+v %v, open: %v %q\n", trip, err, open, path)
	}
	// Output:
	// {City:Os Days:0} <nil>, open: true "city"
	// {City:Oslo Days:0} <nil>, open: true "days"
	// {City:Oslo Days:14} <nil>, open: false ""
}

type (
	answerPart any
	textPart   struct {
		Text string `codable:"text"`
	}
	answer struct {
		Title string            `codable:"title,omitempty,minlen=3,maxlen=9"`
		Count *int              `codable:"count,omitempty"`
		Moods []string          `codable:"moods,omitempty,enum=calm|glad,minitems=2"`
		Times []*time.Time      `codable:"times,omitempty"`
		Notes map[string]string `codable:"notes,omitempty"`
		Parts []answerPart      `codable:"parts,omitempty"`
		Raw   json.RawMessage   `codable:"raw,omitempty"`
		Any   any               `codable:"any,omitempty"`
		Pair  *orderedPair      `codable:"pair,omitempty"`
		Inner *innerAnswer      `codable:"inner,omitempty"`
	}
	innerAnswer struct {
		ID   int    `codable:"id"`
		Unit string `codable:"unit,default=km"`
	}
	orderedPair [2]int
)

func (a *innerAnswer) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, a) }

func (a *innerAnswer) ValidateDecoded(v codable.Validator) error {
	if a.ID == 0 {
		return v.Errorf(&a.ID, "must be set")
	}
	return nil
}

func (p *orderedPair) DecodeFrom(d codable.Decoder) error {
	c, err := d.Unkeyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Decode(&p[0]), c.Decode(&p[1]))
}

var answerParts = codable.Union[answerPart](codable.InternalTag("type"), codable.Case[textPart]("text"))

func TestPartialShowsWhatHasArrived(t *testing.T) {
	for input, want := range map[string]string{
		``:                                   `{}`,
		"\xef\xbb":                           `{}`,
		` {`:                                 `{}`,
		`{"tit`:                              `{}`,
		`{"title":`:                          `{}`,
		`{"title":"a`:                        `{"title":"a"}`,
		`{"title":"a\`:                       `{"title":"a"}`,
		`{"title":"a\u00e`:                   `{"title":"a"}`,
		`{"title":"a\u00e9`:                  `{"title":"aé"}`,
		`{"title":"a\ud83d`:                  `{"title":"a"}`,
		`{"title":"a\ud83d\ude00`:            `{"title":"a😀"}`,
		"{\"title\":\"a\xf0\x9f":             `{"title":"a"}`,
		`{"count":1`:                         `{}`,
		`{"count":-`:                         `{}`,
		`{"count":12 `:                       `{"count":12}`,
		`{"count":12,`:                       `{"count":12}`,
		`{"moods":["calm","gl`:               `{"moods":["calm"]}`,
		`{"times":["2020-01-01T00:00:00Z`:    `{}`,
		`{"notes":{"a":"b","c`:               `{"notes":{"a":"b"}}`,
		`{"notes":{"a":"b`:                   `{"notes":{"a":"b"}}`,
		`{"parts":[{"text":"a","type":"text`: `{}`,
		`{"parts":[{"type":"text","text":"a`: `{"parts":[{"type":"text","text":"a"}]}`,
		`{"raw":[1,2,`:                       `{}`,
		`{"raw":[1, 2]`:                      `{"raw":[1,2]}`,
		`{"any":[true,{"a":["b`:              `{"any":[true,{"a":["b"]}]}`,
		`{"any":[true`:                       `{"any":[true]}`,
		`{"any":[1,fal`:                      `{"any":[1]}`,
		`{"pair":[1,`:                        `{}`,
		`{"pair":[1,2 `:                      `{"pair":[1,2]}`,
		`{"inner":{`:                         `{"inner":{"id":0,"unit":""}}`,
		`{"inner":{"id":1}`:                  `{"inner":{"id":1,"unit":"km"}}`,
		`{"unknown":1,`:                      `{}`,
	} {
		got, err := jsoncodec.Decode[answer]([]byte(input), jsoncodec.Partial(), answerParts, codable.RejectUnknownKeys())
		if assert.NoError(t, err, input) {
			data, err := jsoncodec.Marshal(got, answerParts)
			require.NoError(t, err)
			assert.Equal(t, want, string(data), input)
		}
	}
}

func TestPartialKeepsRealFaults(t *testing.T) {
	for input, want := range map[string]error{
		`{"count":tx`:                codable.ErrSyntax,
		`{"moods":["calm",]`:         codable.ErrSyntax,
		`{"count":01`:                codable.ErrSyntax,
		`{"title":"a\x`:              codable.ErrSyntax,
		"{\"title\":\"\xff":          codable.ErrSyntax,
		`{} {`:                       codable.ErrSyntax,
		`{"title":"a"`:               codable.ErrConstraint,
		`{"title":"0123456789`:       codable.ErrConstraint,
		`{"moods":["calm"]`:          codable.ErrConstraint,
		`{"moods":["sad",`:           codable.ErrInvalidValue,
		`{"count":[`:                 codable.ErrTypeMismatch,
		`{"count":1,"count":2,`:      codable.ErrDuplicateKey,
		`{"parts":[{"type":"sound",`: codable.ErrInvalidValue,
		`{"inner":{"id":"a",`:        codable.ErrTypeMismatch,
		`{"inner":{}`:                codable.ErrKeyNotFound,
		`{"inner":{"id":0}`:          codable.ErrDataCorrupted,
		strings.Repeat("[", 1001):    codable.ErrLimit,
	} {
		_, err := jsoncodec.Decode[answer]([]byte(input), jsoncodec.Partial(), answerParts)
		assert.ErrorIs(t, err, want, input)
	}
}

func TestOpenPath(t *testing.T) {
	for input, want := range map[string]string{
		``: "", `{`: "", `{"a`: "", `{"a"`: "a", `{"a":`: "a", `{"a":"b`: "a", `{"a":"b"`: "", `{"a":1,`: "",
		`{"a":[`: "a", `{"a":[1`: "a[0]", `{"a":[1,`: "a", `{"a":[1,{"b":nu`: "a[1].b", `{"a":[1,{"b":null`: "a[1]",
	} {
		path, open := jsoncodec.OpenPath([]byte(input))
		assert.True(t, open, input)
		assert.Equal(t, want, path.String(), input)
	}
	for _, input := range []string{`{}`, `12`, `{]`, `[1] [`} {
		_, open := jsoncodec.OpenPath([]byte(input))
		assert.False(t, open, input)
	}
}

func FuzzPartialTakesEveryPrefix(f *testing.F) {
	f.Add([]byte(`{"a": [1.5e3, -0, true, null, "\u00e9\ud83d\ude00\n é😀"], "b\"": {"": [[]]}} `))
	f.Add([]byte("\xef\xbb\xbf\"a\""))
	f.Add([]byte(`[1,]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, wholeErr := jsoncodec.Decode[any](data)
		_, _ = jsoncodec.OpenPath(data)
		_, err := jsoncodec.Decode[any](data, jsoncodec.Partial())
		if wholeErr != nil || !utf8.Valid(data) {
			return
		}
		require.NoError(t, err)
		for size := range min(len(data), 500) {
			_, err := jsoncodec.Decode[any](data[:size], jsoncodec.Partial())
			// The digits of a number on top are a whole document, and may be too large without their exponent.
			if !errors.Is(err, codable.ErrRange) {
				require.NoError(t, err, "%q", data[:size])
			}
		}
	})
}
