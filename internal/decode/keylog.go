package decode

import (
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A keyLog records which keys have been read. Several decoders can read one
// object: a struct, a value embedded in it, a union for its tag. The outermost
// of them owns that part of the log. A key that is not in it when the owner is
// done is unknown, and one that is not in it yet is free for a rest field.
type keyLog struct {
	reads []read
	// tracksUnknown means that unknown keys matter somewhere in this call. Without
	// it, only keys are logged, and not the objects and the absent keys.
	tracksUnknown bool
	// unknownKeys counts the unknown keys that were let pass, for choosing the case of an untagged union.
	unknownKeys int
	absent      []absentKey
	marks       marks
}

// A read is one entry of the log.
type read struct {
	node int32
	// what is the index of the struct field that a key matched, or one of the
	// constants below.
	what int32
}

const (
	keyByName     = -1 - iota // a key that a container or a path asked for
	keyAsTag                  // the key of a union's internal tag
	keyByRest                 // a key that a rest field took
	failedRead                // a key or an object whose decoding failed
	wholeValue                // an object or array that was read in one piece
	strictObject              // an object whose unknown keys are faults
	warnedObject              // an object whose unknown keys are warnings
	countedObject             // an object whose unknown keys are only counted
)

// opensObject reports whether the entry is an object whose keys must all be read.
func (r read) opensObject() bool { return r.what <= strictObject }

// An absentKey was asked for in vain, and so may be what an unknown key was meant to be.
type absentKey struct {
	object int
	name   string
}

// An owner is the outermost decoder of a value, and where its logs begin.
type owner struct {
	node, reads, absent int
}

func (s *State) log(node int, what int32) { s.reads = append(s.reads, read{int32(node), what}) }

// openObject notes that the keys of an object are being read one by one.
func (s *State) openObject(n int) {
	if s.isOpen(n) { // a later key, such as a union's tag, may yet give the earlier ones a meaning
		return
	}
	switch {
	case s.UnknownKeys == model.RejectUnknown:
		s.log(n, strictObject)
	case s.UnknownKeys == model.WarnUnknown:
		s.log(n, warnedObject)
	case s.untagged.active:
		s.log(n, countedObject)
	}
}

// readWhole notes that a value goes to a decoder that answers for all the keys in
// it. A method may have opened that value before, to look at one key.
func (s *State) readWhole(n int) {
	if s.tracksUnknown && s.doc.Kind(n) >= storage.KindArray {
		s.log(n, wholeValue)
	}
}

func (s *State) noteAbsent(object int, name string) {
	if s.tracksUnknown {
		s.absent = append(s.absent, absentKey{object, name})
	}
}

// own makes the caller the owner of n, unless n has one. The caller's entries
// start at index reads of the log. It returns the owner to give to release.
func (s *State) own(n, reads int) (outer owner) {
	if outer = s.owner; outer.node != n {
		s.owner = owner{n, reads, len(s.absent)}
	}
	return outer
}

// release ends what own began. Unknown keys can be told only if the decoder was
// complete, which means that it asked for all the keys that it knows.
func (s *State) release(outer owner, failed, complete bool) {
	if outer.node == s.owner.node { // the object is shared, and its owner goes on
		if !complete {
			s.log(outer.node, failedRead)
		}
		return
	}
	if s.tracksUnknown {
		if complete && !s.halted {
			s.reportUnknownKeys(failed)
		}
		s.absent = s.absent[:s.owner.absent]
	}
	s.reads, s.owner = s.reads[:s.owner.reads], outer
}

// share hands a value that has an owner to one more decoder. If that logs
// nothing, it has taken all the keys, as a map or an any does.
func (s *State) share(n int, decode func()) {
	before := len(s.reads)
	if decode(); len(s.reads) == before && s.tracksUnknown {
		s.log(n, wholeValue)
	}
}

// member reads a key by its exact name, and returns its value, or 0 if it is
// absent. It fails after reporting a duplicate.
func (s *State) member(object int, name string) (value int, ok bool) {
	m := s.doc.Find(object, s.asSpelled(object, name))
	if m.First == 0 {
		s.noteAbsent(object, name)
		return 0, true
	}
	s.log(m.Last, keyByName)
	s.keysFound++
	if m.Second != 0 && !s.LastKeyWins {
		s.duplicate(m.Second, m.First)
		return 0, false
	}
	return m.Last + 1, true
}
