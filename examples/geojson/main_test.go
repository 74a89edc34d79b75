package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/suites"
)

// assertHolds checks a file's summary, and that writing it back loses nothing.
func assertHolds(t *testing.T, name string, strict bool, want string) {
	object, err := load(name, strict)
	require.NoError(t, err)
	assert.Equal(t, want, summarize(object).String())
	original, err := os.ReadFile(name)
	require.NoError(t, err)
	written, err := codec.Marshal(&object)
	require.NoError(t, err)
	assert.JSONEq(t, string(original), string(written))
}

func TestEveryType(t *testing.T) {
	assertHolds(t, "testdata/park.geojson", true, "features: 6, shapes: 6, positions: 17, within [10.00, 50.00, 14.00, 54.00]")
}

func TestCanada(t *testing.T) {
	name := filepath.Join(suites.Path(t, "corpus"), "canada_geometry.json")
	assertHolds(t, name, false, "features: 1, shapes: 1, positions: 7154, within [-141.00, 41.87, -52.63, 83.11]")
	_, err := load(name, true) // the outline has been thinned out
	assert.ErrorContains(t, err, name+":1:134: features[0].geometry.coordinates[0]: a ring needs at least 4 positions")
}

func TestFaults(t *testing.T) {
	tests := []struct{ name, input, want string }{
		{"a misspelt type", `{"type":"Poligon"}`, `did you mean "Polygon"?`},
		{"a short position", `{"type":"Point","coordinates":[1]}`, "coordinates[1]: "},
		{"swapped numbers", `{"type":"Point","coordinates":[35,139]}`, "coordinates[1]: a latitude lies between"},
		{"a short line", `{"type":"MultiLineString","coordinates":[[[1,2]]]}`, "coordinates[0]: a line needs at least 2"},
		{"an open ring", `{"type":"Polygon","coordinates":[[[0,0],[1,0],[1,1],[0,1]]]}`, "coordinates[0]: a ring must end where it starts"},
		{"too little nesting", `{"type":"Polygon","coordinates":[[0,0]]}`, "coordinates[0][0]: expected array, found number"},
		{"a feature without geometry", `{"type":"Feature","properties":{}}`, "geometry: key not found"},
		{"a geometry among features", `{"type":"FeatureCollection","features":[{"type":"Point"}]}`, `features[0].type: invalid value: expected one of "Feature"`},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			_, err := codable.Decode[Object](codec.With(closedRings), []byte(tt.input))
			assert.ErrorContains(t, err, tt.want)
		})
	}
}
