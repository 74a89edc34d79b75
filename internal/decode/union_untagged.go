package decode

import (
	"cmp"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// An outcome is all that trying a case on a value would have left in the State.
type outcome struct {
	chosen
	faults      []fault // none if the case fits
	warnings    []warning
	warned      int
	cost        int64  // the memory that is still to be spent for the value
	reads       []read // for the owner of the value, if it has one
	keysFound   int
	unknownKeys int // without those of the value itself, if it has an owner
}

func (o *outcome) fits() bool { return len(o.faults) == 0 }

// tryCase leaves nothing behind in s.
func (s *State) tryCase(c *model.Case, n int) (o outcome) {
	keysFound, unknownKeys := s.keysFound, s.unknownKeys
	// To call try would add two stack frames at each level of the input. The garbage
	// collector scans every frame, so deeply nested unions would take a tenth longer.
	start, outerLimit, expense := s.mark(), s.faultLimit, s.beginExpense()
	if s.limitFaults(start.faults + untilLastFault); !s.halted {
		o.chosen = s.decodeCase(c, n)
	}
	s.limitFaults(outerLimit)
	o.faults, o.warnings = slices.Clone(s.faults[start.faults:]), slices.Clone(s.warnings[start.warnings:])
	if o.fits() && s.owner.node == n {
		o.reads = slices.Clone(s.reads[start.reads:])
	}
	o.keysFound, s.keysFound = s.keysFound-keysFound, keysFound
	o.unknownKeys, s.unknownKeys = s.unknownKeys-unknownKeys, unknownKeys
	o.warned, o.cost = s.warned-start.warned, s.refund(expense)
	s.rollBack(start)
	return o
}

// accept makes an outcome count.
func (k *keyReader) accept(o *outcome, n int) chosen {
	k.keysFound += o.keysFound
	k.unknownKeys += o.unknownKeys
	k.reads = append(k.reads, o.reads...)
	k.spend(n, o.cost)
	if k.countWarnings(o.warned) && len(o.warnings) > 0 {
		k.warnings = append(k.warnings, warning{group: o.warnings})
	}
	k.faults = append(k.faults, o.faults...)
	k.updateHalted()
	if !o.fits() && k.owner.node == n {
		k.log(n, failedRead)
	}
	return o.chosen
}

// bestCase returns the outcome of the first case that fits and reads every key, at any
// depth. Failing that it returns the best by isBetter.
func (s *State) bestCase(u *model.Union, n int) outcome {
	var room [4]string
	expected := room[:0] // the kinds that the cases wanted, of those that got no further
	preferred := s.preferredKind(u, n)
	var best outcome
	var hasBest bool
	for i := range u.Cases {
		c := &u.Cases[i]
		if c.Role == model.FallbackCase || !s.mayRead(c, preferred) {
			continue
		}
		switch o := s.tryCase(c, n); {
		case o.fits() && o.unknownKeys == 0 && s.countUnread(&o, n) == 0:
			return o
		case !o.fits() && s.isMismatchAt(&o, n):
			if kind := o.faults[0].Expected; !slices.Contains(expected, kind) {
				expected = append(expected, kind)
			}
		case !hasBest || s.isBetter(&o, &best, n):
			best, hasBest = o, true
		}
	}
	switch {
	case hasBest && (best.fits() || u.Fallback == nil):
		return best
	case u.Fallback != nil:
		return s.tryCase(u.Fallback, n)
	}
	return outcome{faults: []fault{s.mismatchFault(n, wording.Alternatives(expected))}}
}

// isBetter ranks two outcomes for value n. One that fits beats one that does not.
func (k *keyReader) isBetter(a, b *outcome, n int) bool {
	switch {
	case a.fits() != b.fits():
		return a.fits()
	case a.fits():
		// In a shared object no case may read every key, as some are for later decoders.
		return k.countUnread(a, n) < k.countUnread(b, n)
	}
	return k.gotFurther(a, b)
}

// preferredKind returns the kind of a Box that could also be read as a string, if
// some case is of that kind. YAML's 80800 is then too large for a port, and not a
// port's name. Otherwise it returns KindInvalid.
func (s *State) preferredKind(u *model.Union, n int) storage.Kind {
	if kind := s.doc.Kind(n); kind != storage.KindString && s.doc.Box(n) != nil {
		for i := range u.Cases {
			if c := &u.Cases[i]; c.Role != model.FallbackCase && s.scalarKindOf(c) == kind {
				return kind
			}
		}
	}
	return storage.KindInvalid
}

// mayRead is false for a plain scalar of another kind than the preferred one.
func (s *State) mayRead(c *model.Case, preferred storage.Kind) bool {
	return preferred == storage.KindInvalid || s.scalarKindOf(c) == preferred || s.scalarKindOf(c) == storage.KindInvalid
}

func (s *State) scalarKindOf(c *model.Case) storage.Kind {
	t := s.plans.forType(c.GoType).Type
	if t.Kind == model.Pointer {
		t = t.Elem()
	}
	return t.ScalarKind()
}

// countUnread counts the keys of a shared object n that neither a case nor an earlier decoder
// has read. Its owner judges them only later. For any other value the count is 0.
func (k *keyReader) countUnread(o *outcome, n int) (count int) {
	if k.owner.node != n || !k.doc.Is(n, storage.KindObject) {
		return 0
	}
	isRead := make(map[int]bool, len(o.reads))
	for _, r := range slices.Concat(k.reads[k.owner.reads:], o.reads) {
		if !r.opensObject() && r.what != failedRead {
			isRead[int(r.node)] = true
		}
	}
	for key := range k.doc.Members(n) {
		if !isRead[key] && !isRead[n] && (!k.IgnoresEmptyUnknown || !k.isEmpty(key+1)) {
			count++
		}
	}
	return count
}

// isMismatchAt reports whether a case's only fault is that n is of the wrong kind.
func (r *reader) isMismatchAt(o *outcome, n int) bool {
	f := &o.faults[0]
	if len(o.faults) > 1 || f.Kind != errors.ErrTypeMismatch || f.Detail != "" || f.node != n {
		return false
	}
	// A fault that came back from a method has the method's node, though it may lie deeper.
	return !f.located || len(f.Path) == r.doc.Depth(n)
}

// gotFurther ranks two failures by the keys found, then by how late the first
// fault comes, and then by how few there are.
func (r *reader) gotFurther(a, b *outcome) bool {
	return cmp.Or(
		cmp.Compare(a.keysFound, b.keysFound),
		cmp.Compare(r.offsetOf(&a.faults[0]), r.offsetOf(&b.faults[0])),
		cmp.Compare(a.faults[0].node, b.faults[0].node),
		cmp.Compare(len(b.faults), len(a.faults)),
	) > 0
}
