package codable

import (
	"context"
	stderrors "errors"
	"fmt"
	"strings"

	"github.com/gocodable/gocodable/internal/mem"
)

// A frame is a place in the document that the user's code holds. The Decoder
// and the three containers are views of it, so most of them cost nothing to
// open. A frame that has been popped is zero.
type frame struct {
	s     *decoding
	node  int32
	reads int32 // where the log of keys stood when the node was reached

	// In an array these are the next element, its index and the one before. In
	// an object, cursor is the key at which the next search starts.
	cursor, index, last int32

	search   search
	complete bool // a plan has gone through all the keys that it knows
	handedOn bool // another type has decoded the value as a whole

	by   matching // set by KeyedBy
	line int32    // the line that KeyedBy expects next
}

var errExpired = stderrors.New("codable: a Decoder, Encoder or container was used after the call that got it had returned")

var errNil = stderrors.New("codable: the Decoder, Encoder or container is nil; check the error that came with it")

func (s *decoding) push(n, reads int) *frame {
	f := s.frames.Push()
	f.s, f.node, f.reads = s, int32(n), int32(reads)
	return f
}

func (f *frame) codingPath() Path {
	if f.s == nil {
		return nil
	}
	return f.s.doc.Path(int(f.node))
}

// located hands the user's code an error to return.
func (f *frame) located(flt fault) error {
	if f.s == nil {
		return errExpired
	}
	return f.s.issue(f.s.locate(flt))
}

// expect fails unless the frame stands at the given kind.
func (f *frame) expect(kind Kind) error {
	if f.s != nil && f.s.doc.Is(int(f.node), kind) {
		return nil
	}
	return (*decoder)(f).Mismatch(kind)
}

// within runs decode as a further decoder of the frame's own value.
func (f *frame) within(decode func(s *decoding, n int)) error {
	s, n := f.s, int(f.node)
	if s == nil {
		return errExpired
	}
	a, outer := s.attempt(), s.ownSince(n, int(f.reads))
	s.share(n, func() { decode(s, n) })
	s.owner = outer
	return s.outcome(a)
}

func (f *frame) decodeWhole(dst any, derived bool) error {
	return f.within(func(s *decoding, n int) {
		pl, p, ok := s.target(dst, derived)
		if ok && pl.fields == nil {
			s.blindReads++
		}
		if ok && derived {
			f.complete = true
			pl.derived.decode(s, n, p)
		} else if ok {
			f.handedOn = true
			s.decode(s.replacing.styled(pl, n), n, p)
		}
	})
}

// decodeOptional reads a value that is there for a field that need not be.
func (s *decoding) decodeOptional(pl *plan, n int, p mem.Ptr) {
	if !s.countsAsAbsent(pl, n) {
		s.decode(pl, n, p)
	}
}

// countsAsAbsent reports whether n is a null that an optional field passes over.
func (s *decoding) countsAsAbsent(pl *plan, n int) bool {
	return s.doc.Is(n, KindNull) && !pl.takesNull && (!s.likeEncodingJSON || !pl.readsJSON)
}

type decoder frame

func (d *decoder) frame() *frame    { return (*frame)(d) }
func (d *decoder) CodingPath() Path { return d.frame().codingPath() }

func (d *decoder) Kind() Kind {
	if d.s == nil {
		return KindInvalid
	}
	return d.s.doc.Kind(int(d.node))
}

func (d *decoder) Tag() string {
	if d.s == nil {
		return ""
	}
	return d.s.doc.Tag(int(d.node))
}

func (d *decoder) Position() Position {
	if d.s == nil {
		return Position{}
	}
	return d.s.doc.Position(int(d.node))
}

func (d *decoder) Context() context.Context {
	if d.s == nil {
		return context.Background()
	}
	return d.s.Context
}

func (d *decoder) Keyed() (KeyedContainer, error) {
	if err := d.frame().expect(KindObject); err != nil {
		return nil, err
	}
	d.s.open(int(d.node))
	return (*keyed)(d), nil
}

func (d *decoder) Unkeyed() (UnkeyedContainer, error) {
	if err := d.frame().expect(KindArray); err != nil {
		return nil, err
	}
	f := d.frame()
	if f.cursor != 0 { // each view has its own place
		f = d.s.push(int(d.node), int(d.reads))
	}
	f.cursor, f.last = f.node+1, f.node
	return (*unkeyed)(f), nil
}

func (d *decoder) SingleValue() SingleValueContainer { return (*single)(d) }

func (d *decoder) Mismatch(want ...Kind) error {
	if d.s == nil {
		return errExpired
	}
	names := make([]string, len(want))
	for i, kind := range want {
		names[i] = kind.String()
	}
	return d.frame().located(d.s.mismatchFault(int(d.node), alternatives(names)))
}

// alternatives returns "a, b or c".
func alternatives(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}

func (d *decoder) Errorf(format string, args ...any) error {
	return d.frame().located(corruptFault(int(d.node), fmt.Errorf(format, args...), ""))
}

type single frame

func (c *single) frame() *frame        { return (*frame)(c) }
func (c *single) CodingPath() Path     { return c.frame().codingPath() }
func (c *single) IsNull() bool         { return c.s != nil && c.s.isNull(int(c.node)) }
func (c *single) Decode(dst any) error { return c.frame().decodeWhole(dst, false) }
