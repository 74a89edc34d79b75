package decode

import (
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
)

// Faults keep their whole paths and messages while the call runs, since the user's code and
// the unions go by them. The secrets are taken out as the faults leave.

// A root is the value that a call decodes into.
type root struct {
	// Type is nil if the call's faults are not to be filtered.
	*model.Type
	// depth is the length of the value's path, and node the value once decoding has reached it.
	depth, node int
	isReached   bool
}

// secretFilter returns the filter for the faults of the call, which is nil if the type has no secret.
func (r *reader) secretFilter() *secret.Filter {
	if r.root.Type == nil {
		return nil
	}
	filter := secret.NewFilter(r.root.Type, r.root.depth)
	if r.root.isReached {
		filter.SetData(r.doc, r.root.node)
	}
	return filter
}

// hideSecretsSince filters the faults of value n, whose type the root's does not show: one that a
// DecodeFrom has chosen, or that an interface held before the call.
func (s *State) hideSecretsSince(start mark, t *model.Type, n int) {
	if len(s.faults) <= start.faults || s.CallerHidesSecrets {
		return
	}
	filter := secret.NewFilter(t, s.doc.Depth(n))
	filter.SetData(s.doc, n)
	for i := start.faults; filter != nil && i < len(s.faults); i++ {
		f := &s.faults[i]
		f.DecodingError, f.located = filter.Fault(s.locate(*f)), true
	}
}
