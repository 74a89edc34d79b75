package codable_test

import (
	"encoding/json"
	"errors"
	"net"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func pathsOfFaults(err error) (paths []string) {
	for _, fault := range codable.Errors(err) {
		paths = append(paths, fault.Path.String())
	}
	return paths
}

type (
	extension     interface{ isExtension() }
	linkExtension struct {
		URL string `codable:"url"`
	}
	extensionMap map[string]extension
)

func (linkExtension) isExtension() {}

func (extensionMap) CodingOptions() []codable.Option {
	return []codable.Option{codable.Union[extension](codable.InternalTag("type"), codable.Case[linkExtension]("link"))}
}

func (m extensionMap) ValidateDecoded(v codable.Validator) error {
	if _, ok := m["reserved"]; ok {
		return v.Errorf(nil, "a name is reserved")
	}
	return nil
}

func TestARestMapHasItsOptionsAndHooks(t *testing.T) {
	type page struct {
		Title      string       `codable:"title"`
		Extensions extensionMap `codable:",rest"`
	}
	const text = `{"title":"a","next":{"type":"link","url":"b"}}`
	want := page{"a", extensionMap{"next": linkExtension{"b"}}}
	written, err := jsoncodec.Marshal(want)
	require.NoError(t, err)
	assert.JSONEq(t, text, string(written))

	got, err := jsoncodec.Decode[page]([]byte(text))
	require.NoError(t, err)
	assert.Equal(t, want, got)

	_, err = jsoncodec.Decode[page]([]byte(strings.Replace(text, "next", "reserved", 1)))
	require.ErrorContains(t, err, "a name is reserved")
}

type lowerCaseName string

func (n lowerCaseName) ValidateDecoded(v codable.Validator) error {
	if string(n) != strings.ToLower(string(n)) {
		return v.Errorf(nil, "must be in lower case")
	}
	return nil
}

func TestHooksCheckTheKeysOfAMap(t *testing.T) {
	_, err := jsoncodec.Decode[map[lowerCaseName]int]([]byte(`{"a":1,"B":2}`))
	require.EqualError(t, err, "B: must be in lower case (line 1, column 8)")
	_, err = jsoncodec.Decode[map[lowerCaseName]string]([]byte(`{"B":"b"}`))
	require.ErrorContains(t, err, "must be in lower case")
	require.EqualError(t, codable.Validate(map[lowerCaseName]int{"a": 1, "B": 2}), "B: must be in lower case")
}

// A KeyPair decodes itself, as a generated type does.
type KeyPair struct {
	Cert string `codable:"cert,optional"`
	Key  string `codable:"key,optional"`
}

func (k *KeyPair) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, k) }

func (k *KeyPair) ValidateDecoded(v codable.Validator) error {
	if k.Key == "" {
		return v.Errorf(&k.Key, "is needed")
	}
	return nil
}

func TestAnAbsentEmbeddedValueIsNotChecked(t *testing.T) {
	type server struct {
		Host string `codable:"host"`
		*KeyPair
	}
	got, err := jsoncodec.Decode[server]([]byte(`{"host":"a"}`))
	require.NoError(t, err)
	assert.Nil(t, got.KeyPair)
	_, err = jsoncodec.Decode[server]([]byte(`{"host":"a","cert":"b"}`))
	require.ErrorContains(t, err, "key: is needed")
}

type (
	hotelRoom struct {
		Beds int `codable:"beds"`
	}
	hotel struct {
		Stars int          `codable:"stars,optional"`
		Rooms []*hotelRoom `codable:"rooms,lossy"`
	}
)

func (h *hotel) ValidateDecoded(v codable.Validator) error {
	var faults []error
	for _, room := range h.Rooms {
		if room.Beds < 0 {
			faults = append(faults, v.Errorf(&room.Beds, "must not be negative"))
		} else if copied := *room; copied.Beds == 0 {
			faults = append(faults, v.Errorf(&copied.Beds, "a room needs a bed"))
		}
	}
	return errors.Join(faults...)
}

func TestAHookNeverBlamesAnotherValue(t *testing.T) {
	_, err := jsoncodec.Decode[hotel]([]byte(`{"stars":0,"rooms":[{"beds":0}]}`))
	assert.Equal(t, []string{""}, pathsOfFaults(err), "the copy only equals the stars")

	_, err = jsoncodec.Decode[hotel]([]byte(`{"rooms":["dropped",{"beds":1},{"beds":-1}]}`))
	assert.Equal(t, []string{"rooms"}, pathsOfFaults(err), "the indexes have moved")
}

// A search through the whole list for each fault would take quadratic time.
func TestAHookWithAFaultForEachElement(t *testing.T) {
	text := `{"rooms":[` + strings.Repeat(`{"beds":-1},`, 30_000) + `{"beds":1}]}`
	_, err := jsoncodec.Decode[hotel]([]byte(text))
	paths := pathsOfFaults(err)
	require.Len(t, paths, 101)
	for i, path := range paths {
		assert.Equal(t, "rooms["+strconv.Itoa(i)+"].beds", path)
	}
}

func TestNonNullRefusesANullInAString(t *testing.T) {
	_, err := jsoncodec.Decode[struct {
		Args map[string]int `codable:"args,nonnull,format=json"`
	}]([]byte(`{"args":" null"}`))
	require.ErrorIs(t, err, codable.ErrConstraint)

	_, err = jsoncodec.Decode[struct {
		ID *int `codable:"id,nonnull,string"`
	}]([]byte(`{"id":"null"}`), codable.LikeEncodingJSON())
	require.ErrorIs(t, err, codable.ErrConstraint)
}

func TestUniqueComparesNumbersByValue(t *testing.T) {
	_, err := jsoncodec.Decode[struct {
		Sizes []json.Number `codable:"sizes,unique"`
	}]([]byte(`{"sizes":[1,1.0]}`))
	require.ErrorIs(t, err, codable.ErrConstraint)
}

type consent bool

func (c consent) ValidateDecoded(v codable.Validator) error {
	if !c {
		return v.Errorf(nil, "must be given")
	}
	return nil
}

func TestAnUntickedBoxIsChecked(t *testing.T) {
	type signup struct {
		Terms   bool    `codable:"terms,enum=true"`
		Consent consent `codable:"consent"`
	}
	for _, form := range []string{"name=Ada", "terms=&consent="} {
		_, err := formcodec.Decode[signup]([]byte(form))
		assert.ElementsMatch(t, []string{"terms", "consent"}, pathsOfFaults(err), form)
	}
	_, err := formcodec.Decode[signup]([]byte("terms=true&consent=on"))
	require.NoError(t, err)
}

func TestJSONTextNestsOnlySoDeep(t *testing.T) {
	type envelope struct {
		Inner *envelope `codable:"inner,format=json"`
	}
	nested := func(depth int) []byte {
		text := "{}"
		for range depth {
			text = `{"inner":` + strconv.Quote(text) + `}`
		}
		return []byte(text)
	}
	_, err := jsoncodec.Decode[envelope](nested(8))
	require.NoError(t, err)
	_, err = jsoncodec.Decode[envelope](nested(9))
	require.ErrorIs(t, err, codable.ErrLimit)
}

func TestJSONTextHoldsValuesAndRawMessages(t *testing.T) {
	type arguments struct {
		Raw   json.RawMessage
		Value codable.Value
	}
	got, err := jsoncodec.Decode[struct {
		Args arguments `codable:"args,format=json"`
	}]([]byte(`{"args":"{\"Raw\":[1],\"Value\":{\"a\":\"b\"}}"}`))
	require.NoError(t, err)
	assert.Equal(t, "[1]", string(got.Args.Raw))
	_, err = codable.As[map[string]int](got.Args.Value)
	assert.Equal(t, []string{"args.Value.a"}, pathsOfFaults(err))
}

func TestAPanicInJSONTextExpiresTheDecoder(t *testing.T) {
	var kept codable.Decoder
	keep := codable.DecodeFunc(func(d codable.Decoder, _ *hotelRoom) error {
		kept = d
		panic("kept")
	})
	assert.PanicsWithValue(t, "kept", func() {
		_, _ = jsoncodec.Decode[struct {
			Room hotelRoom `codable:"room,format=json"`
		}]([]byte(`{"room":"{}"}`), keep)
	})
	_, err := kept.Keyed()
	require.ErrorContains(t, err, "after the call")
}

func TestPartialWaitsForNetworksAndZones(t *testing.T) {
	type host struct {
		Network net.IPNet
		Address net.HardwareAddr
		Zone    *time.Location
	}
	const text = `{"Network":"10.0.0.0/16","Address":"00:00:5e:00:53:01","Zone":"+01:00"}`
	whole, err := jsoncodec.Decode[host]([]byte(text))
	require.NoError(t, err)
	for end := range len(text) {
		got, err := jsoncodec.Decode[host]([]byte(text[:end]), jsoncodec.Partial())
		require.NoError(t, err, text[:end])
		assert.Contains(t, []net.IPNet{{}, whole.Network}, got.Network, text[:end])
	}
}

func TestPartialWithUnmarshalFields(t *testing.T) {
	var got addressByFields
	require.NoError(t, jsoncodec.UnmarshalFields([]byte(`{"street":"Via P`), &got, jsoncodec.Partial()))
	assert.Equal(t, addressByFields{Street: "Via P"}, got)
}

func TestPartialDecodesThroughAnInterface(t *testing.T) {
	var link linkExtension
	target := struct{ Link extension }{&link}
	require.NoError(t, jsoncodec.Unmarshal([]byte(`{"Link":{"url":"htt`), &target, jsoncodec.Partial()))
	assert.Equal(t, "htt", link.URL)
}

func TestLossyDecodesThroughAnInterface(t *testing.T) {
	link := linkExtension{"old"}
	target := struct {
		Link extension `codable:"link,lossy"`
	}{&link}
	require.NoError(t, jsoncodec.Unmarshal([]byte(`{"link":{"url":1}}`), &target))
	assert.Equal(t, "old", link.URL)
	require.NoError(t, jsoncodec.Unmarshal([]byte(`{"link":{"url":"new"}}`), &target))
	assert.Equal(t, "new", link.URL)
}
