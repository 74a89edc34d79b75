//go:build go1.27 && goexperiment.jsonv2

package codable_test

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type (
	maskedV2 string
	// pointV2 is an array, and passes its parts back to encoding/json/v2.
	pointV2 struct{ X, Y int }
	// preferredV2 has the older methods too.
	preferredV2 struct{ By string }
	// declinesV2 leaves itself to the next in rank.
	declinesV2 struct{ N int }
	// tokensV2 writes and reads that many numbers, where one value is due.
	tokensV2 int
	fieldsV2 struct {
		Age int `codable:"age,min=18"`
	}
)

func (maskedV2) MarshalJSONTo(e *jsontext.Encoder) error { return e.WriteToken(jsontext.String("***")) }

func (p pointV2) MarshalJSONTo(e *jsontext.Encoder) error {
	return json.MarshalEncode(e, [2]int{p.X, p.Y})
}
func (p *pointV2) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	var parts [2]int
	err := json.UnmarshalDecode(d, &parts)
	p.X, p.Y = parts[0], parts[1]
	return err
}

func (preferredV2) MarshalJSONTo(e *jsontext.Encoder) error {
	return e.WriteToken(jsontext.String("v2"))
}
func (preferredV2) MarshalJSON() ([]byte, error)  { return []byte(`"v1"`), nil }
func (p *preferredV2) UnmarshalJSON([]byte) error { p.By = "v1"; return nil }
func (p *preferredV2) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	if d.PeekKind() == '[' {
		return errors.ErrUnsupported
	}
	p.By = "v2"
	return d.SkipValue()
}

func (declinesV2) MarshalJSONTo(*jsontext.Encoder) error      { return errors.ErrUnsupported }
func (*declinesV2) UnmarshalJSONFrom(*jsontext.Decoder) error { return errors.ErrUnsupported }

func (n tokensV2) MarshalJSONTo(e *jsontext.Encoder) (err error) {
	for range n {
		err = errors.Join(err, e.WriteToken(jsontext.Int(1)))
	}
	return err
}

func (n *tokensV2) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	_, err := d.ReadToken()
	return err
}

func (f *fieldsV2) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	data, err := d.ReadValue()
	if err != nil {
		return err
	}
	return jsoncodec.UnmarshalFields(data, f)
}

func (fieldsV2) CodingOptions() []codable.Option {
	return []codable.Option{codable.ByStructure[fieldsV2]()}
}

func TestMarshalJSONToMasksInEveryFormat(t *testing.T) {
	type embeds struct{ maskedV2 }
	secret := maskedV2("hunter2")
	for _, backend := range existingFormats {
		data, err := codable.New(backend).Marshal(map[string]any{"a": secret, "b": &secret, "c": []maskedV2{secret}, "d": embeds{secret}})
		require.NoError(t, err)
		assert.Equal(t, 4, strings.Count(string(data), "***"), backend.Name())
		assert.NotContains(t, string(data), "hunter2")
	}
}

func TestJSONv2Methods(t *testing.T) {
	readsBack(t, pointV2{1, 2}, `[1,2]`)
	readsBack(t, map[string]*pointV2{"a": {1, 2}}, `{"a":[1,2]}`)
	readsBack(t, preferredV2{"v2"}, `"v2"`)
	readsBack(t, declinesV2{1}, `{"N":1}`)
	assert.Equal(t, "v1", fromJSON[preferredV2](t, `[]`).By)

	for _, n := range []tokensV2{0, 2} {
		_, err := jsoncodec.Marshal(n)
		assert.ErrorContains(t, err, "must write exactly one value")
	}
	assert.ErrorContains(t, refusalOf[tokensV2](`[1]`), "must read exactly one value")
	ruleCheck(t, "[\n{\"age\": ^17}]", new([]fieldsV2), []ruleFault{ruleCorrupt("[0].age", codable.ErrConstraint)})
}

func TestJSONv2MethodsLikeEncodingJSON(t *testing.T) {
	ruleRun(t,
		agrees(zero[maskedV2]), agrees(zero[pointV2]), agrees(zero[*pointV2]), agrees(zero[preferredV2]),
		agrees(zero[declinesV2]), agrees(zero[map[maskedV2]int]), agrees(zero[appendsText]), agrees(zero[jsontext.Value]),
		agrees(zero[map[float32]int]), agrees(zero[map[any]int]),
	)
	assert.Empty(t, disagreement(zero[map[float32]int], `{"0.1":1,"1e21":2}`))
}

// This is the upgrade step in docs/limits.md.
func TestDataFromBeforeJSONv2MethodsCounted(t *testing.T) {
	byFields := codable.DecodeFunc(func(d codable.Decoder, p *pointV2) error { return codable.DecodeFields(d, p) })
	assert.Equal(t, pointV2{1, 2}, fromJSON[pointV2](t, `{"X":1,"Y":2}`, byFields))
}
