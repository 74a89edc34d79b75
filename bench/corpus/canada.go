package corpus

// Canada is canada_geometry, a GeoJSON outline that is nearly all floats.
type Canada struct {
	Type     string    `json:"type"`
	Features []Feature `json:"features"`
}

// Feature is a named shape.
type Feature struct {
	Type       string            `json:"type"`
	Properties FeatureProperties `json:"properties"`
	Geometry   Polygon           `json:"geometry"`
}

// FeatureProperties describes a Feature.
type FeatureProperties struct {
	Name string `json:"name"`
}

// Polygon holds rings of longitude and latitude pairs.
type Polygon struct {
	Type        string         `json:"type"`
	Coordinates [][][2]float64 `json:"coordinates"`
}
