package mirror

import (
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/wording"
)

// fault returns f at the first steps of the path.
func (w *walker) fault(steps int, f codable.DecodingError) error {
	f.Path = slices.Clip(w.path[:steps])
	return codable.ErrorList{&f}
}

// expected returns the kind of value that the next step leads into.
func (w *walker) expected(at place) string {
	if w.path[at.steps].IsIndex {
		return codable.KindArray.String()
	}
	return codable.KindObject.String()
}

func (w *walker) mismatch(at place, found string) error {
	return w.fault(at.steps, codable.DecodingError{Kind: codable.ErrTypeMismatch, Expected: w.expected(at), Found: found})
}

func (w *walker) null(at place) error {
	return w.fault(at.steps, codable.DecodingError{Kind: codable.ErrValueNotFound, Expected: w.expected(at), Found: codable.KindNull.String()})
}

func (w *walker) pastEnd(at place, length int) error {
	return w.fault(at.steps+1, codable.DecodingError{Kind: codable.ErrValueNotFound, Detail: "the array has " + wording.Count(length, "element")})
}

// closest returns the known key that the next step may be a typing error for.
func (w *walker) closest(at place, known []string) string {
	return wording.Closest(w.path[at.steps].Name, slices.Values(known))
}
