package codable_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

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
