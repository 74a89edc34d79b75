package yamlcodec

import (
	"cmp"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// A faultList collects the faults that options find in a well-formed document,
// such as the errors of a TagFunc. They do not end the walk, so the caller gets all at once.
type faultList struct {
	faults   codable.ErrorList
	reported []int          // their nodes, since aliases can lead to one many times
	standIns map[int64]bool // see storage.Rejection
}

// report records a fault at node n. It returns an error only if the walk must end.
func (w *walker) report(n int, cause error, detail string) error {
	if slices.Contains(w.faults.reported, n) {
		return nil
	}
	return w.faults.add(n, w.b.Fault(w.offsetOf(n), cause, detail))
}

func (l *faultList) markStandIn(at codable.Position) {
	if l.standIns == nil {
		l.standIns = map[int64]bool{}
	}
	l.standIns[at.Offset] = true
}

// add records the faults of node n. It returns an error once there are too many.
func (l *faultList) add(n int, faults ...*codable.DecodingError) error {
	l.reported = append(l.reported, n)
	if l.faults = append(l.faults, faults...); len(l.faults) <= storage.MaxFaults {
		return nil
	}
	capped := storage.Capped(l.faults)
	l.faults = capped[:storage.MaxFaults]
	return capped[storage.MaxFaults]
}

// result returns the error of a walk that has ended with err.
func (l *faultList) result(err error) error {
	if len(l.faults) == 0 {
		return err
	}
	slices.SortStableFunc(l.faults, func(a, b *codable.DecodingError) int { return cmp.Compare(a.Position.Offset, b.Position.Offset) })
	if err == nil {
		return &storage.Rejection{List: l.faults, StandIns: l.standIns}
	}
	return append(l.faults, codable.Errors(err)...)
}
