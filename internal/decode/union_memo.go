package decode

import (
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// An untaggedMemo remembers the outcomes of untagged unions that lie inside
// another. The same inner value comes up again with each outer case, so without
// the memo the time would double at every level.
//
// Remembering which case won is always safe. Reusing its Go value is not, once the
// user's code has run: a DecodeFrom may have changed its children and then failed.
// So the winning case is decoded again. To do that at every level would take quadratic
// time, so the nodes that are decoded again are counted, up to twice the size of the value.
// After that the remembered Go values are reused while the outer cases are chosen. As those
// values may have been changed, the chosen cases are then all decoded once more from the start.
type untaggedMemo struct {
	active bool
	// byNode maps a node of the document to a linked list of its outcomes, usually one.
	// The map's key is the node alone, which is quicker to hash than an outcomeKey.
	byNode map[int]*remembered
	// count is the number of outcomes in byNode.
	count int

	userCodeRan bool
	// budget is the number of nodes that may still be decoded again.
	budget int
	// reusedSuspect asks for the final pass, and inFinalPass marks it.
	reusedSuspect, inFinalPass bool
}

// An outcomeKey is all that an outcome depends on.
type outcomeKey struct {
	union    *model.Union
	options  *model.Set
	node     int
	leniency leniency
	hasOwner bool
}

// rememberedBytes is about what one takes, with its entry in the map.
const rememberedBytes = 256

type remembered struct {
	outcome
	key  outcomeKey
	next *remembered // of the same node
	// isFinal means that the value was decoded in the final pass.
	isFinal bool
}

func (m *untaggedMemo) find(key outcomeKey) *remembered {
	known := m.byNode[key.node]
	for known != nil && known.key != key {
		known = known.next
	}
	return known
}

func (m *untaggedMemo) add(key outcomeKey, o *outcome) {
	if m.byNode == nil {
		m.byNode = map[int]*remembered{}
	}
	known := &remembered{outcome: *o, key: key, next: m.byNode[key.node], isFinal: m.inFinalPass}
	known.cost = 0 // the value is paid for when it is first accepted
	m.byNode[key.node] = known
	m.count++
}

// noteUserCode is told of each method that gets the decoded value of node n.
func (m *untaggedMemo) noteUserCode(doc *storage.Document, n int) {
	if m.active && doc.Kind(n) >= storage.KindArray {
		m.userCodeRan = true
	}
}

func (s *State) decodeUntagged(u *model.Union, n int) chosen {
	memo, nodes := &s.untagged, s.doc.Next(n)-n
	var o outcome
	switch {
	case nodes == 1: // a scalar is as quick to try again
		o = s.bestCase(u, n)
	case memo.active:
		key := outcomeKey{u, s.Set, n, s.leniency, s.owner.node == n}
		if known := memo.find(key); known != nil {
			s.refresh(known, n, nodes)
			return s.accept(&known.outcome, n)
		}
		o = s.bestCase(u, n)
		memo.add(key, &o)
		s.spend(n, rememberedBytes+faultBytes*int64(len(o.faults)))
	default:
		const minBudget, budgetPerNode = 512, 2
		*memo = untaggedMemo{active: true, budget: minBudget + budgetPerNode*nodes}
		s.tracksUnknown, s.countsUnknown = true, true // a case that leaves keys unread ranks lower
		if o = s.bestCase(u, n); o.Case != nil && memo.reusedSuspect {
			memo.inFinalPass = true
			o = s.tryCase(o.Case, n)
		}
		*memo, s.countsUnknown = untaggedMemo{}, false
	}
	return s.accept(&o, n)
}

// refresh decodes the winning case again, if the user's code may have changed its value.
func (s *State) refresh(known *remembered, n, nodes int) {
	switch memo := &s.untagged; {
	case known.Case == nil || !memo.userCodeRan:
	case memo.inFinalPass && !known.isFinal:
		known.outcome, known.isFinal = s.tryCase(known.Case, n), true
	case memo.budget >= nodes:
		memo.budget -= nodes
		known.outcome = s.tryCase(known.Case, n)
	default:
		memo.reusedSuspect = true
	}
}
