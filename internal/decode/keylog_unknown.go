package decode

import (
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/wording"
)

// marks has a flag for each node that an owner's log spans. All are false between uses.
type marks struct {
	flags []bool
	first int
}

func (m *marks) has(n int) bool     { return uint(n-m.first) < uint(len(m.flags)) && m.flags[n-m.first] }
func (m *marks) set(n int, to bool) { m.flags[n-m.first] = to }

// withMarks calls use while the nodes that the owner's log has as read are
// marked. A failed read counts only if its fault is being reported.
func (l *keyLog) withMarks(countFailed bool, use func(log []read)) {
	log, first, last := l.reads[l.owner.reads:], l.owner.node, l.owner.node
	for _, r := range log {
		first, last = min(first, int(r.node)), max(last, int(r.node))
	}
	l.marks = marks{slices.Grow(l.marks.flags[:0], last-first+1)[:last-first+1], first}
	for _, r := range log {
		if !r.opensObject() && (r.what != failedRead || countFailed) {
			l.marks.set(int(r.node), true)
		}
	}
	use(log)
	for _, r := range log {
		l.marks.set(int(r.node), false)
	}
}

// isRead is called inside withMarks. Of a repeated key only the last is logged,
// and that counts for the earlier ones too.
func (k *keyReader) isRead(object, key int) bool {
	return k.marks.has(key) || k.marks.has(k.doc.Find(object, string(k.doc.Text(key))).Last)
}

// unreadKeys returns the keys of object n that nothing has read so far.
func (k *keyReader) unreadKeys(n int) (unread []int) {
	k.withMarks(len(k.faults) > 0, func([]read) {
		for key := range k.doc.Members(n) {
			if !k.isRead(n, key) {
				unread = append(unread, key)
			}
		}
	})
	return unread
}

// reportUnknownKeys goes through the objects that the owner's log has as opened.
func (k *keyReader) reportUnknownKeys(countFailed bool) {
	// These two are worked out at the first unread key, as most objects have none.
	var absent map[int][]string
	var wholes []int
	k.withMarks(countFailed, func(log []read) {
		for _, r := range log {
			object := int(r.node)
			if !r.opensObject() || k.marks.has(object) {
				continue
			}
			// It may have been opened more than once, and a stricter reader must still have its say.
			k.marks.set(object, r.what != countedObject)
			for key := range k.doc.Members(object) {
				if k.halted || k.isRead(object, key) {
					continue
				}
				if absent == nil {
					absent, wholes = k.absentByObject(), k.outermostWholes(log)
				}
				if !k.liesInAny(key, wholes) {
					k.unknownKey(key, absent[object], r.what)
				}
			}
		}
	})
}

func (l *keyLog) absentByObject() map[int][]string {
	names := map[int][]string{}
	for _, a := range l.absent[l.owner.absent:] {
		names[a.object] = append(names[a.object], a.name)
	}
	return names
}

// outermostWholes returns, in order, the values that were read in one piece and
// do not lie in another such value.
func (r *reader) outermostWholes(log []read) (wholes []int) {
	for _, entry := range log {
		if entry.what == wholeValue {
			wholes = append(wholes, int(entry.node))
		}
	}
	slices.Sort(wholes)
	end := 0
	return slices.DeleteFunc(wholes, func(n int) bool {
		inside := n < end
		end = max(end, r.doc.Next(n))
		return inside
	})
}

func (r *reader) liesInAny(n int, sortedValues []int) bool {
	i, _ := slices.BinarySearch(sortedValues, n)
	return i > 0 && n < r.doc.Next(sortedValues[i-1])
}

// unknownKey deals with a key of an object that the log has opened as the given sort.
func (k *keyReader) unknownKey(key int, absent []string, sort int32) {
	if k.IgnoresEmptyUnknown && k.isEmpty(key+1) {
		return
	}
	if k.unknownKeys++; sort == countedObject {
		return
	}
	f := corruptFault(key, errors.ErrUnknownKey, "")
	f.suggest = func() string { return wording.Closest(string(k.doc.Text(key)), slices.Values(absent)) }
	if sort == warnedObject {
		k.warn(f)
	} else {
		k.report(f)
	}
}
