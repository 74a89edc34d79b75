package main

import (
	"fmt"
	"math"
	"slices"
)

// A summary is what a document holds, in figures.
type summary struct {
	features, shapes, positions int
	west, south, east, north    float64
}

func summarize(o Object) summary {
	s := summary{west: math.Inf(1), south: math.Inf(1), east: math.Inf(-1), north: math.Inf(-1)}
	addAll(&s, o)
	return s
}

func (s summary) String() string {
	text := fmt.Sprintf("features: %d, shapes: %d, positions: %d", s.features, s.shapes, s.positions)
	if s.positions > 0 {
		text += fmt.Sprintf(", within [%.2f, %.2f, %.2f, %.2f]", s.west, s.south, s.east, s.north)
	}
	return text
}

func addAll[O Object](s *summary, objects ...O) {
	for _, o := range objects {
		if any(o) != nil { // a null
			o.addTo(s)
		}
	}
}

// addShape counts one shape, which has the given parts.
func addShape[P ~[]Position](s *summary, parts ...P) {
	s.shapes++
	for _, part := range parts {
		for _, p := range part {
			s.positions++
			s.west, s.east = min(s.west, p.Longitude), max(s.east, p.Longitude)
			s.south, s.north = min(s.south, p.Latitude), max(s.north, p.Latitude)
		}
	}
}

func (f Feature) addTo(s *summary) {
	s.features++
	addAll(s, f.Geometry)
}

func (c FeatureCollection) addTo(s *summary)  { addAll(s, c.Features...) }
func (c GeometryCollection) addTo(s *summary) { addAll(s, c.Geometries...) }
func (g Point) addTo(s *summary)              { addShape(s, []Position{g.Coordinates}) }
func (g MultiPoint) addTo(s *summary)         { addShape(s, g.Coordinates) }
func (g LineString) addTo(s *summary)         { addShape(s, g.Coordinates) }
func (g MultiLineString) addTo(s *summary)    { addShape(s, g.Coordinates...) }
func (g Polygon) addTo(s *summary)            { addShape(s, g.Coordinates...) }
func (g MultiPolygon) addTo(s *summary)       { addShape(s, slices.Concat(g.Coordinates...)...) }
