package decode

import (
	"slices"

	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A keyedView is the state of a keyed container.
type keyedView struct {
	// isChosen means that the way to search has been chosen. The quicker one goes on from the key
	// last found, as most types read their keys in the order in which they are written. It needs
	// keys that are distinct. The other asks the Document, which hashes the keys of a wide object.
	isChosen bool
	// nextKey is where the next search in order starts.
	nextKey int32
	// end is the node after the object if it is searched in order, and otherwise 0.
	end int32
}

// OpenKeyed checks that the value is an object, whose keys must now all be read.
func (f *Frame) OpenKeyed() error {
	if f.s != nil && f.s.isEmpty(int(f.node)) { // which has no keys
		return nil
	}
	if err := f.expect(storage.KindObject); err != nil {
		return err
	}
	if f.s.openObject(int(f.node)); !f.keyed.isChosen {
		f.chooseSearch()
	}
	return nil
}

// Keys returns the object's keys in document order, each once.
func (f *Frame) Keys() []string {
	if f.s == nil || !f.s.doc.Is(int(f.node), storage.KindObject) {
		return nil
	}
	doc, n := f.s.doc, int(f.node)
	names, distinct := make([]string, 0, doc.Len(n)), f.keyed.end != 0 || doc.Distinct(n)
	for key := range doc.Members(n) {
		if name := f.s.arena.String(doc.Text(key)); distinct || doc.Find(n, name).First == key {
			names = append(names, name)
		}
	}
	return slices.Clip(names)
}

// Contains reports whether the key is there.
func (f *Frame) Contains(key string) bool {
	_, found := f.peek(key)
	return found
}

// peek returns the value of a key without logging it as read.
func (f *Frame) peek(name string) (value int, found bool) {
	if f.s == nil {
		return 0, false
	}
	if value, found = f.peekField(name); !found && f.s.doc.Is(int(f.node), storage.KindObject) {
		key := f.s.doc.Find(int(f.node), f.s.asSpelled(int(f.node), name)).Last
		return key + 1, key != 0
	}
	return value, found
}

func (f *Frame) chooseSearch() {
	const maxSearchedInOrder = 64
	s, n := f.s, int(f.node)
	f.keyed.isChosen = true
	if s.doc.Is(n, storage.KindObject) && s.doc.Len(n) <= maxSearchedInOrder && !s.NoFastPaths && !s.LooseKeys && s.doc.Distinct(n) {
		f.keyed.nextKey, f.keyed.end = f.node+1, int32(s.doc.Next(n))
	}
}

// takeKey logs a key that the search in order has found, and moves on to the next.
func (f *Frame) takeKey(key, next int) {
	f.keyed.nextKey = int32(next)
	f.s.log(key, keyByName)
	f.s.keysFound++
}

// readKey does what State.member does, and for small objects more quickly.
func (f *Frame) readKey(name string) (value int, ok bool) {
	s, doc, n, view := f.s, f.s.doc, int(f.node), &f.keyed
	if !doc.Is(n, storage.KindObject) { // a tuple has no keys but those of its fields
		return 0, true
	}
	if !view.isChosen {
		f.chooseSearch()
	}
	if view.end == 0 {
		return s.member(n, name)
	}
	key, end := int(view.nextKey), doc.Next(n)
	for range doc.Len(n) {
		if key == end {
			key = n + 1
		}
		next := doc.Next(key + 1)
		if string(doc.Text(key)) == name {
			f.takeKey(key, next)
			return key + 1, true
		}
		key = next
	}
	s.noteAbsent(n, name)
	return 0, true
}

// decodeAnyMember is DecodeMember without its shortcuts.
func (f *Frame) decodeAnyMember(key string, dst any, optional bool) error {
	s := f.s
	if s == nil {
		return model.ErrExpired
	}
	start := s.mark()
	if f.fields.structPlan != nil && f.decodeOwnField(key, dst, optional) {
		return s.errorSince(start)
	}
	pl, p, ok := s.target(dst, byOwnCoding)
	if !ok {
		return s.fatal
	}
	optional = optional || s.AllowMissing || pl.Kind == model.Optional
	switch value, ok := f.readKey(key); {
	case value == 0:
		if ok && !optional && !s.patch.amends && !s.isOpen(int(f.node)) && !s.fillsAbsent(pl, int(f.node), key, p) {
			s.missingKey(int(f.node), key)
		}
	case s.isEmpty(value):
		s.decodeEmptyMember(pl, value, p, optional)
	case optional && s.isUntaggedNull(value) && s.NullMeansAbsent(pl.Type):
		if s.patch.amends {
			s.clear(pl, p)
		}
	default:
		s.readWhole(value)
		s.decode(pl, value, p)
	}
	return s.errorSince(start)
}

// Member returns a Frame for the value of a key.
func (f *Frame) Member(key string) (*Frame, error) {
	s := f.s
	if s == nil {
		return nil, model.ErrExpired
	}
	start := s.mark()
	value, found := f.peekField(key)
	if !found {
		var ok bool
		if value, ok = f.readKey(key); ok && value == 0 {
			s.missingKey(int(f.node), key)
		}
	}
	if err := s.errorSince(start); err != nil {
		return nil, err
	}
	return s.pushFrame(value, len(s.reads)), nil
}

// CorruptMember returns a fault with the given cause at a member, present or not.
func (f *Frame) CorruptMember(key string, cause error) error {
	flt := corruptFault(int(f.node), cause, "")
	if value, found := f.peek(key); found {
		flt.node = value
	} else {
		flt.missing = f.pathOfAbsent(key)
	}
	return f.errorFor(flt)
}
