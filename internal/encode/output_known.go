package encode

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// A method nearly always writes the same keys in the same order, perhaps leaving some
// out. While its keys follow a list of distinct ones, they need no check and no
// encoding, which halves the time of a method. With KeyedBy the list is that of the
// struct. Otherwise it is learned from the method's first calls.

// maxKnownKeys is the length of the longest list.
const maxKnownKeys = 256

// knownKeys is an object's place in such a list.
type knownKeys struct {
	list    *memberList // nil if the object follows none
	members []member    // the list's
	// takesShortcuts means that no option has a say in how a scalar is written.
	takesShortcuts bool
	// Of the keys before next, all but the skipped ones have been written.
	next    int
	skipped [maxKnownKeys / 64]uint64
}

// skipTo leaves out the keys before end that are still to come.
func (k *knownKeys) skipTo(end int) {
	for ; k.next < end; k.next++ {
		k.skipped[k.next/64] |= 1 << (k.next % 64)
	}
}

// seek skips to the given key and returns its member, if it is still to come.
func (k *knownKeys) seek(key string) *member {
	for i := k.next; i < len(k.members); i++ {
		if k.members[i].name == key {
			k.skipTo(i)
			return &k.members[i]
		}
	}
	return nil
}

// take returns the key of m, which is the next member and is about to be written.
func (k *knownKeys) take(m *member) *storage.PreparedKey {
	k.next++
	return &m.key
}

// expectKeys has a new object follow the keys of set, if it can. See membersOf.
func (o *Output) expectKeys(set *keys.Set, sp *structPlan) {
	if set == nil || len(set.Text) > maxKnownKeys || o.e.members == nil || o.object.merged {
		return
	}
	if list := o.e.membersOf(set, sp); list.members != nil {
		o.known.list, o.known.members = list, list.members
		o.known.takesShortcuts = o.e.plans.hasPlainScalars && !o.e.plans.hasUnions
	}
}

// logKnownKeys leaves the list. The keys written so far go into the object's log, so
// that any further key is checked against them.
func (o *Output) logKnownKeys() {
	if o.known.list == nil {
		return
	}
	for i := range o.known.next {
		if o.known.skipped[i/64]>>(i%64)&1 == 0 {
			_ = o.e.keyLog().add(o.known.members[i].name) // they are distinct
		}
	}
	o.known = knownKeys{}
}

// EncodeMember writes a member of an object. An absent Optional is left out.
func (o *Output) EncodeMember(key string, v any) error {
	e, i := o.e, o.known.next
	if uint(i) >= uint(len(o.known.members)) || !o.known.takesShortcuts || e.outputs.Depth() != o.height || e.err != nil {
		return o.encodeAnyMember(key, v)
	}
	m := &o.known.members[i]
	var err error
	switch base := o.fields.base; {
	case base == nil && m.name == key:
		switch value := v.(type) {
		case nil:
			e.members.NullMember(o.known.take(m))
		case string:
			err = e.members.StringMember(o.known.take(m), value)
		case int:
			e.members.IntMember(o.known.take(m), int64(value))
		case int64:
			e.members.IntMember(o.known.take(m), value)
		case bool:
			e.members.BoolMember(o.known.take(m), value)
		case float64:
			if !isFinite(value) {
				return e.abort(o.encodeKnown(m, v))
			}
			err = e.members.FloatMember(o.known.take(m), value)
		default:
			return e.abort(o.encodeKnown(m, v))
		}
	case base == nil || !m.own.IsAddress(v, base) || m.own.Key != key:
		return o.encodeAnyMember(key, v)
	case isSkipped(base, o.known.list.skipWords[i]):
		o.known.skipTo(i + 1)
	case m.fastPath == fastString:
		err = e.members.StringMember(o.known.take(m), valueIn[string](base, m))
	case m.fastPath == fastInt64:
		e.members.IntMember(o.known.take(m), valueIn[int64](base, m))
	case m.fastPath == fastBool:
		e.members.BoolMember(o.known.take(m), valueIn[bool](base, m))
	case m.fastPath == fastMember:
		e.step().Name = m.name
		return e.abort(e.preparedMember(m.plan, o.known.take(m), mem.Add(base, m.offset)))
	default:
		return e.abort(o.encodeKnownFields(i, i+1))
	}
	if err == nil {
		return nil
	}
	e.step().Name = m.name
	return e.abort(err)
}

// encodeKnown writes v as m, which is the next member.
func (o *Output) encodeKnown(m *member, v any) error {
	e := o.e
	e.step().Name = m.name
	switch pl, p := e.addressOf(v); {
	case pl.isAbsent(p):
		return nil
	case e.plans.hasUnions: // v may be the case of a union
		e.members.PreparedKey(o.known.take(m))
		return e.argument(v)
	default:
		return e.preparedMember(pl, o.known.take(m), p)
	}
}

// encodeKnownFields writes the fields of a KeyedBy container from first up to end.
func (o *Output) encodeKnownFields(first, end int) error {
	for i := first; i < end; i++ {
		if m, p := &o.known.members[i], o.fields.fields[i].written(o.fields.base); p != nil {
			o.known.skipTo(i)
			o.e.step().Name = m.name
			if err := o.e.preparedMember(m.plan, o.known.take(m), p); err != nil {
				return err
			}
		}
	}
	o.known.skipTo(end)
	return nil
}

// usualKeys is the list that has been learned for one EncodeTo method.
type usualKeys struct {
	set       atomic.Pointer[keys.Set]
	revisions atomic.Int32
}

// learnKeys adds the keys of a finished object to its method's list, each after the key
// that came before it. A method whose keys are data would never stop adding some, so
// the list is revised only a few times.
func (o *Output) learnKeys() {
	const maxRevisions, maxKeySize = 16, 48
	usual := &o.owner.usualKeys
	if !o.isOfMethod || o.fields.structPlan != nil || o.object.merged || o.e.members == nil || usual.revisions.Load() >= maxRevisions {
		return
	}
	usual.revisions.Add(1)
	var names []string
	if old := usual.set.Load(); old != nil {
		names = slices.Clone(old.Text)
	}
	next := 0
	for _, name := range o.e.keyLog().first {
		if i := slices.Index(names, name); i >= 0 {
			next = i + 1
		} else if len(name) <= maxKeySize && len(names) < maxKnownKeys {
			names = slices.Insert(names, next, strings.Clone(name))
			next++
		}
	}
	fields := make([]keys.Field, len(names))
	for i, name := range names {
		fields[i].Key = name
	}
	usual.set.Store(keys.NewSet(fields))
}
