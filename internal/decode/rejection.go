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
func (s *State) keepsRejection(parseErr error) bool {
	s.rejection, _ = parseErr.(*Rejection) //nolint:errorlint // one that is wrapped is about another document
	return s.rejection != nil
}

// addRejectedFaults puts the backend's faults in the place of those that only follow from them.
func (s *State) addRejectedFaults() {
	rejection := s.rejection
	s.rejection = nil
	s.faults = slices.DeleteFunc(s.faults, func(f fault) bool {
		e := s.locate(f)
		return rejection.StandIns[e.Position.Offset] || slices.ContainsFunc(rejection.List, func(rejected *errors.DecodingError) bool {
			return rejected.Position == e.Position && slices.Equal(rejected.Path, e.Path)
		})
	})
	for _, e := range rejection.List {
		s.faults = append(s.faults, fault{DecodingError: e, located: true})
	}
}
