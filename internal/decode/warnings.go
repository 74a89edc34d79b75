package decode

import (
	"cmp"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
)

// A warning is a fault that does not fail the call.
type warning struct {
	fault
	// group, if set, holds warnings that this one stands for. Nested unions pass their
	// warnings up as one group, so that they are not copied at each level.
	group []warning
	// provisional marks a warning from a container's call that failed. It stands
	// only if the DecodeFrom that made the call fails too.
	provisional bool
}

func (r *reader) warn(f fault) {
	if r.OnWarning == nil || !r.countWarnings(1) {
		return
	}
	steps := len(f.Path)
	if r.CallerCapsWarnings { // and so keeps the paths of all
		steps = r.doc.Depth(f.node)
	}
	if r.spend(f.node, faultBytes+stepBytes*int64(steps)) {
		r.warnings = append(r.warnings, warning{fault: f})
	}
}

// countWarnings counts new warnings, and reports whether there is room to keep them.
func (r *reader) countWarnings(count int) (hasRoom bool) {
	hasRoom = r.CallerCapsWarnings || max(r.warned, len(r.warnings)) < storage.MaxWarnings
	r.warned += count
	return hasRoom
}

// deliverWarnings locates the warnings one by one, so that their paths are not
// all in memory at once.
func (r *reader) deliverWarnings(filter *secret.Filter) {
	faults := appendWarnings(nil, r.warnings)
	total := max(r.warned, len(faults))
	slices.SortStableFunc(faults, func(a, b *fault) int { return cmp.Compare(r.offsetOf(a), r.offsetOf(b)) })
	if !r.CallerCapsWarnings {
		faults = faults[:min(len(faults), storage.MaxWarnings)]
	}
	deliver := func(warning *errors.DecodingError) {
		if !r.CallerHidesSecrets {
			warning = r.Worded(warning)
		}
		r.OnWarning(warning)
	}
	for _, f := range faults {
		deliver(filter.Fault(r.locate(*f)))
	}
	if total > len(faults) {
		deliver(storage.MoreWarnings(total - len(faults)).Warning())
	}
}

func appendWarnings(faults []*fault, warnings []warning) []*fault {
	for i := range warnings {
		if w := &warnings[i]; w.group != nil {
			faults = appendWarnings(faults, w.group)
		} else {
			faults = append(faults, &w.fault)
		}
	}
	return faults
}
