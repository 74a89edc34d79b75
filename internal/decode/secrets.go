package decode

import (
	"errors"
	"fmt"

	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/internal/shape"
)

// Faults keep their whole paths and messages while the call runs, since the user's code and
// the unions go by them. The secrets are taken out as the faults leave.

// A root is the value that a call decodes into.
type root struct {
	// shape is nil if the call's faults are not to be filtered.
	shape *shape.Shape
	// depth is the length of the value's path, and node the value once decoding has reached it.
	depth, node int
	isReached   bool
}

// secretFilter returns the filter for the faults of the call, which is nil if the type has no secret.
func (s *State) secretFilter() *secret.Filter {
	if s.root.shape == nil {
		return nil
	}
	filter := secret.NewFilter(s.Config, s.root.shape, s.root.depth)
	if s.root.isReached {
		filter.SetData(s.doc, s.root.node)
	}
	return filter
}

// hideSecretsSince filters the faults of value n, whose type the root's does not show: one that a
// DecodeFrom has chosen, or that an interface held before the call.
func (s *State) hideSecretsSince(start mark, sh *shape.Shape, n int) {
	if len(s.faults) <= start.faults || s.CallerHidesSecrets {
		return
	}
	filter := secret.NewFilter(s.Config, sh, s.doc.Depth(n))
	filter.SetData(s.doc, n)
	for i := start.faults; filter != nil && i < len(s.faults); i++ {
		f := &s.faults[i]
		f.DecodingError, f.located = filter.Fault(s.locate(*f)), true
	}
}

// defaultMistake says why the default of a field does not fit, unless that may show a secret.
func (s *State) defaultMistake(f *field, cause error) error {
	if f.Secret || !secret.ShowsDefault(s.Config, f.Shape, f.Default) {
		return errSecretDefault
	}
	return fmt.Errorf("the default %q does not fit: %w", f.Default, cause)
}

var errSecretDefault = errors.New("the default does not fit, and is not shown, as it may hold a secret")
