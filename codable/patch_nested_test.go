package codable_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func applyPatch(dst any, patch string, opts ...codable.Option) error {
	return jsoncodec.Unmarshal([]byte(patch), dst, append(opts, codable.Patch())...)
}

type PostalAddress struct {
	City    string `codable:"city"`
	Street  string `codable:"street,optional"`
	Country string `codable:"country,default=NO"`
}

type keyedCustomer struct{ *PostalAddress }

func (c *keyedCustomer) DecodeFrom(d codable.Decoder) error {
	fields, err := d.KeyedBy(c)
	if err != nil {
		return err
	}
	return fields.Decode("PostalAddress", &c.PostalAddress)
}

func TestPatchMakesAnEmbeddedPointerWhole(t *testing.T) {
	type customer struct{ *PostalAddress }
	for name, patch := range map[string]func(*PostalAddress, string) (*PostalAddress, error){
		"by its plan": func(old *PostalAddress, text string) (*PostalAddress, error) {
			c := customer{old}
			err := applyPatch(&c, text)
			return c.PostalAddress, err
		},
		"by KeyedBy": func(old *PostalAddress, text string) (*PostalAddress, error) {
			c := keyedCustomer{old}
			err := applyPatch(&c, text)
			return c.PostalAddress, err
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := patch(nil, `{"city":"Oslo"}`)
			require.NoError(t, err)
			assert.Equal(t, &PostalAddress{City: "Oslo", Country: "NO"}, got)

			_, err = patch(nil, `{"street":"Storgata"}`)
			require.ErrorIs(t, err, codable.ErrKeyNotFound)

			got, err = patch(&PostalAddress{City: "Rome", Country: "IT"}, `{"street":"Via Po"}`)
			require.NoError(t, err)
			assert.Equal(t, &PostalAddress{"Rome", "Via Po", "IT"}, got)

			got, err = patch(nil, `{}`)
			require.NoError(t, err)
			assert.Nil(t, got)
		})
	}
}

func TestPatchReplacesTheElementsOfAnArrayAndATuple(t *testing.T) {
	type pair struct {
		_     struct{} `codable:",tuple"`
		Home  PostalAddress
		Floor int `codable:",default=1"`
	}
	stored := struct {
		Array [1]PostalAddress
		Tuple pair
	}{[1]PostalAddress{{"Rome", "Via Po", "IT"}}, pair{Home: PostalAddress{"Rome", "Via Po", "IT"}, Floor: 5}}
	require.NoError(t, applyPatch(&stored, `{"Array":[{"city":"Oslo"}],"Tuple":[{"city":"Oslo"}]}`))
	assert.Equal(t, PostalAddress{City: "Oslo", Country: "NO"}, stored.Array[0])
	assert.Equal(t, pair{Home: PostalAddress{City: "Oslo", Country: "NO"}, Floor: 1}, stored.Tuple)
}

func TestPatchAmendsAMapInAnAny(t *testing.T) {
	stored := map[string]any{"theme": map[string]any{"font": "serif", "size": "large", "dark": true}}
	require.NoError(t, applyPatch(&stored, `{"theme":{"font":"mono","dark":null}}`))
	assert.Equal(t, map[string]any{"theme": map[string]any{"font": "mono", "size": "large"}}, stored)
}

type nameByGet struct{ name string }

func (n *nameByGet) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	name, err := codable.Get[string](c, "name")
	if err == nil {
		n.name = name
	}
	return err
}

func TestPatchNeedsTheKeyOfGet(t *testing.T) {
	stored := nameByGet{"Ada"}
	require.ErrorIs(t, applyPatch(&stored, `{}`), codable.ErrKeyNotFound)
	assert.Equal(t, "Ada", stored.name)
}

type addressByFields PostalAddress

func (a *addressByFields) UnmarshalJSON(data []byte) error { return jsoncodec.UnmarshalFields(data, a) }

func (*addressByFields) CodingOptions() []codable.Option {
	return []codable.Option{codable.ByStructure[addressByFields]()}
}

func TestPatchReachesUnmarshalFields(t *testing.T) {
	stored := struct {
		Home addressByFields
		Past []addressByFields
	}{Home: addressByFields{City: "Rome", Country: "IT"}}
	require.NoError(t, applyPatch(&stored, `{"Home":{"city":"Pisa"},"Past":[{"city":"Oslo"}]}`))
	assert.Equal(t, addressByFields{City: "Pisa", Country: "IT"}, stored.Home)
	assert.Equal(t, []addressByFields{{City: "Oslo", Country: "NO"}}, stored.Past)
	require.NoError(t, applyPatch(&stored, `{"Home":{"street":"Via Po"}}`))
}

func TestPatchKeepsALossyEntryThatFails(t *testing.T) {
	stored := struct {
		Homes map[string]*PostalAddress `codable:"homes,lossy"`
	}{map[string]*PostalAddress{"a": {City: "Rome"}, "b": {City: "Pisa"}}}
	warnings := 0
	count := codable.OnWarning(func(*codable.DecodingError) { warnings++ })
	require.NoError(t, applyPatch(&stored, `{"homes":{"a":{"city":"Oslo","street":1},"b":{"street":"Via Po"}}}`, count))
	assert.Equal(t, map[string]*PostalAddress{"a": {City: "Rome"}, "b": {City: "Pisa", Street: "Via Po"}}, stored.Homes)
	assert.Equal(t, 1, warnings)
}

func TestPatchCountsTheEntriesOfTheChangedMap(t *testing.T) {
	stored := struct {
		Sizes map[string]int `codable:"sizes,minitems=2"`
	}{map[string]int{"a": 1, "b": 2}}
	assert.Len(t, codable.Errors(applyPatch(&stored, `{"sizes":{"a":"x"}}`)), 1)
}

func TestPatchOfLossyJSONText(t *testing.T) {
	type contact struct{ Home *PostalAddress }
	stored := struct {
		Contact contact `codable:"contact,lossy,format=json"`
	}{contact{&PostalAddress{City: "Rome"}}}
	require.NoError(t, applyPatch(&stored, `{"contact":"{\"Home\":{\"street\":\"Via Po\"}}"}`))
	assert.Equal(t, &PostalAddress{City: "Rome", Street: "Via Po"}, stored.Contact.Home)
}

func TestPatchKeepsAnInlineUnionThatItDoesNotMention(t *testing.T) {
	type (
		delivery any
		pickup   struct {
			Shop string `codable:"shop,optional"`
		}
		order struct {
			Note     string   `codable:"note"`
			Delivery delivery `codable:",inline"`
		}
	)
	for name, union := range map[string]codable.Option{
		"missing tag": codable.Union[delivery](codable.InternalTag("by"), codable.Case[PostalAddress]("post"), codable.MissingTagCase[pickup]()),
		"untagged":    codable.Union[delivery](codable.Untagged(), codable.Case[PostalAddress]("post"), codable.Case[pickup]("pickup")),
	} {
		stored := order{Delivery: PostalAddress{City: "Rome"}}
		require.NoError(t, applyPatch(&stored, `{"note":"ring"}`, union), name)
		assert.Equal(t, order{"ring", PostalAddress{City: "Rome"}}, stored, name)
		require.NoError(t, applyPatch(&stored, `{"shop":"north"}`, union), name)
		assert.Equal(t, pickup{"north"}, stored.Delivery, name)
	}
}
