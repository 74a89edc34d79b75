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
	// owner is the outermost decoder of the current value.
	owner owner
	// keysFound counts the keys and tuple elements that were found. It ranks the
	// cases of an untagged union, and tells whether an embedded value is present.
	keysFound int
	// uncountedReads counts the decoders that may have read keys without adding to
	// keysFound, because they took the value whole or returned early.
	uncountedReads int
	// tracksUnknown means that unknown keys matter somewhere in this call. Without
	// it, only keys are logged, and not the objects and the absent keys.
	tracksUnknown bool
	// countsUnknown is set while the case of an untagged union is chosen. For that, unknownKeys
	// counts the unknown keys that were let pass.
	countsUnknown bool
	unknownKeys   int
	absent        []absentKey
	marks         marks
}

// A keyReader is a reader that logs the keys that it reads.
type keyReader struct {
	reader
	keyLog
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

var noOwner = owner{node: -1}

func (l *keyLog) log(node int, what int32) { l.reads = append(l.reads, read{int32(node), what}) }

// openObject notes that the keys of an object are being read one by one.
func (k *keyReader) openObject(n int) {
	if k.isOpen(n) { // a later key, such as a union's tag, may yet give the earlier ones a meaning
		return
	}
	switch {
	case k.UnknownKeys == model.RejectUnknown:
		k.log(n, strictObject)
	case k.UnknownKeys == model.WarnUnknown:
		k.log(n, warnedObject)
	case k.countsUnknown:
		k.log(n, countedObject)
	}
}

// readWhole notes that a value goes to a decoder that answers for all the keys in
// it. A method may have opened that value before, to look at one key.
func (k *keyReader) readWhole(n int) {
	if k.tracksUnknown && k.doc.Kind(n) >= storage.KindArray {
		k.log(n, wholeValue)
	}
}

func (l *keyLog) noteAbsent(object int, name string) {
	if l.tracksUnknown {
		l.absent = append(l.absent, absentKey{object, name})
	}
}

// own makes the caller the owner of n, unless n has one. The caller's entries
// start at index reads of the log. It returns the owner to give to release.
func (l *keyLog) own(n, reads int) (outer owner) {
	if outer = l.owner; outer.node != n {
		l.owner = owner{n, reads, len(l.absent)}
	}
	return outer
}

// release ends what own began. Unknown keys can be told only if the decoder was
// complete, which means that it asked for all the keys that it knows.
func (k *keyReader) release(outer owner, failed, complete bool) {
	if outer.node == k.owner.node { // the object is shared, and its owner goes on
		if !complete {
			k.log(outer.node, failedRead)
		}
		return
	}
	if k.tracksUnknown {
		if complete && !k.halted {
			k.reportUnknownKeys(failed)
		}
		k.absent = k.absent[:k.owner.absent]
	}
	k.reads, k.owner = k.reads[:k.owner.reads], outer
}

// share hands a value that has an owner to one more decoder. If that logs
// nothing, it has taken all the keys, as a map or an any does.
func (l *keyLog) share(n int, decode func()) {
	before := len(l.reads)
	if decode(); len(l.reads) == before && l.tracksUnknown {
		l.log(n, wholeValue)
	}
}

// member reads a key by its exact name, and returns its value, or 0 if it is
// absent. It fails after reporting a duplicate.
func (k *keyReader) member(object int, name string) (value int, ok bool) {
	m := k.doc.Find(object, k.asSpelled(object, name))
	if m.First == 0 {
		k.noteAbsent(object, name)
		return 0, true
	}
	k.log(m.Last, keyByName)
	k.keysFound++
	if m.Second != 0 && !k.LastKeyWins {
		k.duplicate(m.Second, m.First)
		return 0, false
	}
	return m.Last + 1, true
}
