package decode

import (
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// keepsRejection reports whether a backend's error is a Rejection, and if so keeps it.
func (r *reader) keepsRejection(parseErr error) bool {
	r.rejection, _ = parseErr.(*storage.Rejection) //nolint:errorlint // one that is wrapped is about another document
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
