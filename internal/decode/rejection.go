package decode

import (
	"slices"

	"github.com/gocodable/gocodable/errors"
)

// A Rejection is the error of a backend that has written a whole document, but has found
// fault with some values in it, such as those that a yamlcodec.TagFunc refuses. The document is
// decoded all the same, so that the caller gets every fault at once.
type Rejection struct {
	errors.List
	// StandIns has the offsets of the nulls that stand for values which could not be had.
	StandIns map[int64]bool
}

// keepsRejection reports whether a backend's error is a Rejection, and if so keeps it.
func (r *reader) keepsRejection(parseErr error) bool {
	r.rejection, _ = parseErr.(*Rejection) //nolint:errorlint // one that is wrapped is about another document
	return r.rejection != nil
}

// addRejectedFaults puts the backend's faults in the place of those that only follow from them.
func (r *reader) addRejectedFaults() {
	rejection := r.rejection
	r.rejection = nil
	r.faults = slices.DeleteFunc(r.faults, func(f fault) bool {
		e := r.locate(f)
		return rejection.StandIns[e.Position.Offset] || slices.ContainsFunc(rejection.List, func(rejected *errors.DecodingError) bool {
			return rejected.Position == e.Position && slices.Equal(rejected.Path, e.Path)
		})
	})
	for _, e := range rejection.List {
		r.faults = append(r.faults, fault{DecodingError: e, located: true})
	}
}
