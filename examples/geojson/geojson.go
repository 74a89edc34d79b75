package main

import (
	"errors"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// An Object is any GeoJSON object.
type Object interface{ addTo(*summary) }

// A Geometry is an Object that is a shape.
type Geometry interface {
	Object
	isGeometry()
}

// A member is what a FeatureCollection holds. As a union of one case, it has
// the "type" of each Feature checked and written.
type member interface{ Object }

var (
	byType     = codable.InternalTag("type")
	feature    = codable.Case[Feature]("Feature")
	geometries = []codable.UnionCase{
		codable.Case[Point]("Point"),
		codable.Case[MultiPoint]("MultiPoint"),
		codable.Case[LineString]("LineString"),
		codable.Case[MultiLineString]("MultiLineString"),
		codable.Case[Polygon]("Polygon"),
		codable.Case[MultiPolygon]("MultiPolygon"),
		codable.Case[GeometryCollection]("GeometryCollection"),
	}
	codec = codable.New(jsoncodec.Backend(),
		codable.Union[Geometry](byType, geometries...),
		codable.Union[member](byType, feature),
		codable.Union[Object](byType, append(slices.Clip(geometries), feature, codable.Case[FeatureCollection]("FeatureCollection"))...),
	)
)

// Common is what every object may have.
type Common struct {
	BBox    []float64                `codable:"bbox,omitempty"`
	Foreign map[string]codable.Value `codable:",rest"`
}

// A Feature is a thing that has a place.
type Feature struct {
	Common
	ID         codable.Value            `codable:"id,omitzero"` // a string or a number
	Geometry   Geometry                 `codable:"geometry,required"`
	Properties map[string]codable.Value `codable:"properties"`
}

// A FeatureCollection is a list of features.
type FeatureCollection struct {
	Common
	Features []member `codable:"features"`
}

// A GeometryCollection is a shape made of shapes.
type GeometryCollection struct {
	Common
	Geometries []Geometry `codable:"geometries"`
}

// The other geometries differ only in their coordinates.
type (
	Point           shape[Position]
	MultiPoint      shape[[]Position]
	LineString      shape[Line]
	MultiLineString shape[[]Line]
	Polygon         shape[[]Ring]
	MultiPolygon    shape[[][]Ring]
)

type shape[C any] struct {
	Common
	Coordinates C `codable:"coordinates"`
}

func (Point) isGeometry()              {}
func (MultiPoint) isGeometry()         {}
func (LineString) isGeometry()         {}
func (MultiLineString) isGeometry()    {}
func (Polygon) isGeometry()            {}
func (MultiPolygon) isGeometry()       {}
func (GeometryCollection) isGeometry() {}

// A Position is an array of two or three numbers. Any further ones are ignored.
type Position struct {
	Longitude, Latitude float64
	Altitude            *float64
}

// DecodeFrom reads the numbers in turn.
func (p *Position) DecodeFrom(d codable.Decoder) error {
	c, err := d.Unkeyed()
	if err != nil {
		return err
	}
	err = errors.Join(c.Decode(&p.Longitude), c.Decode(&p.Latitude))
	if err == nil && (p.Latitude < -90 || p.Latitude > 90) {
		err = c.Errorf("a latitude lies between -90 and 90; the longitude comes first")
	}
	if c.More() {
		err = errors.Join(err, c.Decode(&p.Altitude))
	}
	return err
}

// EncodeTo writes what DecodeFrom reads.
func (p Position) EncodeTo(e codable.Encoder) error {
	numbers := []float64{p.Longitude, p.Latitude}
	if p.Altitude != nil {
		numbers = append(numbers, *p.Altitude)
	}
	return e.SingleValue().Encode(numbers)
}

// A Line joins two or more positions.
type Line []Position

// DecodeFrom adds a check to the usual decoding.
func (l *Line) DecodeFrom(d codable.Decoder) error {
	if err := d.SingleValue().Decode((*[]Position)(l)); err != nil || len(*l) >= 2 {
		return err
	}
	return d.Errorf("a line needs at least 2 positions")
}

// A Ring is the edge of a polygon, or of a hole in it.
type Ring []Position

// closedRings holds rings to the RFC. It is an option because simplified maps
// often break the rule.
var closedRings = codable.DecodeFunc(func(d codable.Decoder, dst *Ring) error {
	if err := d.SingleValue().Decode(dst); err != nil {
		return err
	}
	ring := *dst
	if len(ring) < 4 {
		return d.Errorf("a ring needs at least 4 positions")
	}
	if first, last := ring[0], ring[len(ring)-1]; first.Longitude != last.Longitude || first.Latitude != last.Latitude {
		return d.Errorf("a ring must end where it starts")
	}
	return nil
})
