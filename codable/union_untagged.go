package codable

import (
	"cmp"
	"slices"
)

// A trial is the outcome of trying a case, or all of a union's, on a value.
type trial struct {
	value    any
	faults   []fault // none if it fits
	warnings []warning
	reads    []read // for the owner of the value, if it has one
	progress int
}

// A trialKey is all that a trial depends on.
type trialKey struct {
	union    *union
	node     int
	leniency leniency
	hasOwner bool
}

// tryCases decodes an untagged union. Inside another, the same value comes up
// again with each outer case; remembering the outcome keeps the time linear.
func (u *union) tryCases(s *decoding, n int) (v any, ok bool) {
	key, isOutermost := trialKey{u, n, s.leniency, s.owner.node == n}, !s.trying
	t, known := s.tried[key]
	if !known {
		quota := s.quota
		s.trying, s.quota = true, len(s.faults)+mostFaults+1
		t = u.best(s, n)
		s.trying, s.quota = !isOutermost, quota
	}
	switch {
	case isOutermost:
		s.tried = nil
	case known || s.doc.Next(n) == n+1: // a scalar is as quick to try again
	case s.tried == nil:
		s.tried = map[trialKey]trial{key: t}
	default:
		s.tried[key] = t
	}
	return s.replay(&t, n)
}

func (s *decoding) replay(t *trial, n int) (v any, ok bool) {
	s.progress += t.progress
	s.warnings, s.reads = append(s.warnings, t.warnings...), append(s.reads, t.reads...)
	for _, f := range t.faults {
		s.report(f)
	}
	if len(t.faults) > 0 && s.owner.node == n {
		s.log(n, onlyTried)
	}
	return t.value, len(t.faults) == 0 && s.fatal == nil
}

func (u *union) best(s *decoding, n int) (best trial) {
	var room [4]string
	kinds := room[:0] // that the cases wanted, while none has got past that
	own := u.ownKind(s, n)
	// The owner of a shared object judges its keys only later, so a case that
	// fits may yet be worse than one that reads more of them.
	weighsKeys := s.unknownKeys == rejectUnknown && s.owner.node == n && s.doc.Is(n, KindObject)
	var fit *trial
	for i := range u.cases {
		c := &u.cases[i]
		if c.isFallback || own != KindInvalid && c.kind(s) != own && c.kind(s) != KindInvalid {
			continue
		}
		t := c.try(s, n)
		switch {
		case len(t.faults) == 0 && (!weighsKeys || t.unread(s, n) == 0):
			return t
		case len(t.faults) == 0:
			if fit == nil || t.unread(s, n) < fit.unread(s, n) {
				fit = new(t)
			}
		case t.isMismatchAt(s, n):
			if !slices.Contains(kinds, t.faults[0].Expected) {
				kinds = append(kinds, t.faults[0].Expected)
			}
		case best.faults == nil || t.gotFurtherThan(&best, s):
			best = t
		}
	}
	switch {
	case fit != nil:
		return *fit
	case u.fallback != nil:
		return u.fallback.try(s, n)
	case best.faults == nil:
		return trial{faults: []fault{s.mismatchFault(n, alternatives(kinds))}}
	}
	return best
}

// ownKind returns the kind of a Box, which could also be read as a string, if
// some case is of that kind. YAML's 80800 is then too large for a port, and not
// a port's name. Text without a type has no kind to prefer.
func (u *union) ownKind(s *decoding, n int) Kind {
	kind := s.doc.Kind(n)
	if kind == KindString || s.doc.Box(n) == nil {
		return KindInvalid
	}
	if slices.ContainsFunc(u.cases, func(c UnionCase) bool { return !c.isFallback && c.kind(s) == kind }) {
		return kind
	}
	return KindInvalid
}

// kind returns what the case reads, if it is a plain string, bool or number.
func (c *UnionCase) kind(s *decoding) Kind {
	pl := s.plans.of(c.pointer).pointee
	return kindOf(cmp.Or(pl.pointee, pl))
}

// unread counts the keys of object n that the trial left alone.
func (t *trial) unread(s *decoding, n int) (count int) {
	isRead := make(map[int]bool, len(t.reads))
	for _, r := range t.reads {
		isRead[int(r.node)] = isRead[int(r.node)] || r.what != opened && r.what != onlyTried
	}
	for key := range s.doc.Members(n) {
		if !isRead[key] && !isRead[n] {
			count++
		}
	}
	return count
}

// try leaves nothing behind in s.
func (c *UnionCase) try(s *decoding, n int) trial {
	a, progress := s.attempt(), s.progress
	v, ok := c.decode(s, n)
	t := trial{
		value: v, progress: s.progress - progress,
		faults: slices.Clone(s.faults[a.faults:]), warnings: slices.Clone(s.warnings[a.warnings:]),
	}
	if ok && s.owner.node == n {
		t.reads = slices.Clone(s.reads[a.reads:])
	}
	s.progress = progress
	s.undo(a)
	return t
}

func (t *trial) isMismatchAt(s *decoding, n int) bool {
	f := t.faults[0]
	return len(t.faults) == 1 && f.node == n && f.Kind == ErrTypeMismatch && f.Detail == "" &&
		(!f.located || len(f.Path) == len(s.doc.Path(n)))
}

// gotFurtherThan ranks by the keys found, then by how late the first fault
// comes, and then by how few there are.
func (t *trial) gotFurtherThan(other *trial, s *decoding) bool {
	return cmp.Or(
		cmp.Compare(t.progress, other.progress),
		cmp.Compare(s.offsetOf(t.faults[0]), s.offsetOf(other.faults[0])),
		cmp.Compare(t.faults[0].node, other.faults[0].node),
		cmp.Compare(len(other.faults), len(t.faults)),
	) > 0
}
