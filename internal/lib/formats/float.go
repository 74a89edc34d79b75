package formats

import (
	"fmt"
	"math"
	"strings"
)

// A Float is a format for floats: the strings for NaN, infinity and negative
// infinity. The zero Float has none.
type Float [3]string

var nonFinite = [3]float64{math.NaN(), math.Inf(1), math.Inf(-1)}

// ParseFloat returns the format "nonfinite", or one given as three strings
// with '|' between them.
func ParseFloat(name string) (Float, error) {
	if name == "nonfinite" {
		name = "NaN|Infinity|-Infinity"
	}
	if s := strings.Split(name, "|"); len(s) == 3 && s[0] != s[1] && s[1] != s[2] && s[0] != s[2] && min(s[0], s[1], s[2]) != "" {
		return Float(s), nil
	}
	return Float{}, fmt.Errorf("unknown float format %q: use nonfinite, or three strings as in NaN|INF|-INF", name)
}

// FromText returns the float that text stands for.
func (f *Float) FromText(text []byte) (v float64, ok bool) {
	for i, name := range f {
		if name != "" && name == string(text) {
			return nonFinite[i], true
		}
	}
	return 0, false
}

// Text returns the string for v, or "" if v is to be written as a number.
func (f *Float) Text(v float64) string {
	switch {
	case math.IsNaN(v):
		return f[0]
	case math.IsInf(v, 1):
		return f[1]
	case math.IsInf(v, -1):
		return f[2]
	}
	return ""
}
