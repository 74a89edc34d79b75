package codable

// Plans, containers and unions all log the keys that they read. The outermost
// decoder of an object owns that part of the log, and what is not in it when
// the owner is done is unknown.

// A read is one entry of the log.
type read struct {
	node int32
	what int32 // the index of a struct's field, or one of these:
}

const (
	byName    = -1 - iota // a key that was asked for
	asTag                 // the key of a union's internal tag
	byRest                // a key that a rest field took
	onlyTried             // a key or object whose decoding failed
	opened                // an object whose keys must all be read
	whole                 // an object or array that was read in one piece
)

// An absence is a key that was asked for in vain, and so may be what an unknown
// key was meant to be.
type absence struct {
	object int
	name   string
}

// An owner is the outermost decoder of a value, and where its logs begin.
type owner struct {
	node, reads, absent int
}

func (s *decoding) log(node int, what int32) { s.reads = append(s.reads, read{int32(node), what}) }

func (s *decoding) open(object int) {
	if s.unknownKeys != ignoreUnknown {
		s.log(object, opened)
	}
}

// readWhole excuses the objects in a value that may have been opened, as they
// now get owners of their own.
func (s *decoding) readWhole(value int) {
	if s.unknownKeys != ignoreUnknown && value != 0 && s.doc.Kind(value) >= KindArray {
		s.log(value, whole)
	}
}

func (s *decoding) noteAbsent(object int, name string) {
	if s.unknownKeys != ignoreUnknown {
		s.absent = append(s.absent, absence{object, name})
	}
}

// own makes the caller the owner of n, unless n has one. It returns the owner
// to give to release.
func (s *decoding) own(n int) (outer owner) { return s.ownSince(n, len(s.reads)) }

func (s *decoding) ownSince(n, reads int) (outer owner) {
	if outer = s.owner; outer.node != n {
		s.owner = owner{n, reads, len(s.absent)}
	}
	return outer
}

// release ends what own began. Unknown keys can be told only if the decoding
// was complete, and went through all the keys that it knows.
func (s *decoding) release(outer owner, failed, complete bool) {
	if outer.node == s.owner.node {
		if !complete {
			s.log(outer.node, onlyTried)
		}
		return
	}
	if s.unknownKeys != ignoreUnknown {
		if complete && !s.halted {
			s.findUnknown(failed)
		}
		s.absent = s.absent[:s.owner.absent]
	}
	s.reads, s.owner = s.reads[:s.owner.reads], outer
}

// share hands a value that has an owner on to one more decoder.
func (s *decoding) share(n int, decode func()) {
	before := len(s.reads)
	if decode(); len(s.reads) == before && s.unknownKeys != ignoreUnknown {
		s.log(n, whole) // as a map or an any does
	}
}

// member returns the value of a key, or 0 if it is absent. It fails for a
// duplicate.
func (s *decoding) member(object int, name string) (value int, ok bool) {
	m := s.doc.Find(object, name)
	if m.First == 0 {
		s.noteAbsent(object, name)
		return 0, true
	}
	s.log(m.Last, byName)
	s.progress++
	if m.Second != 0 && !s.lastKeyWins {
		s.duplicate(m.Second, m.First)
		return 0, false
	}
	return m.Last + 1, true
}
