package decode

import (
	"context"
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A Frame is a place in the document that the user's code holds. The Decoder and
// the three containers of package codable are views of it, so most of them cost
// nothing to open. When the method that got it returns, the Frame is zeroed.
type Frame struct{ *frame } // a handle of a mem.Stack

type frame struct {
	s    *State
	node int32
	// firstRead is where the log of keys stood when the node was reached.
	firstRead int32

	// decodedFields means that a plan has asked for all the keys that it knows, and
	// decodedWhole that another type has decoded the value.
	decodedFields, decodedWhole bool
	// readsByTags means that the method has called DecodeFields or KeyedBy.
	readsByTags bool
	// checkedType is a type that the engine has decoded here, with the checks of its tags.
	checkedType reflect.Type
	// keyedBy is the struct that the method has given to KeyedBy.
	keyedBy *model.Struct

	keyed   keyedView
	unkeyed unkeyedView
	fields  fieldsView
}

func (s *State) pushFrame(n, firstRead int) *Frame {
	f := mem.At[Frame](mem.Of(s.frames.Push()))
	f.s, f.node, f.firstRead = s, int32(n), int32(firstRead)
	return f
}

// Kind returns what the value is.
func (f *Frame) Kind() storage.Kind {
	if f.s == nil {
		return storage.KindInvalid
	}
	return f.s.doc.Kind(int(f.node))
}

// Tag returns the tag that the input gives the value.
func (f *Frame) Tag() string {
	if f.s == nil {
		return ""
	}
	f.s.keepTag(int(f.node))
	return f.s.doc.Tag(int(f.node))
}

// IsNull reports whether the value is null.
func (f *Frame) IsNull() bool { return f.s != nil && f.s.isNull(int(f.node)) }

// Path returns the path to the value.
func (f *Frame) Path() errors.Path {
	if f.s == nil {
		return nil
	}
	return f.s.doc.Path(int(f.node))
}

// Position returns where the value starts.
func (f *Frame) Position() errors.Position {
	if f.s == nil {
		return errors.Position{}
	}
	return f.s.doc.Position(int(f.node))
}

// Context returns the context of the call.
func (f *Frame) Context() context.Context {
	if f.s == nil {
		return context.Background()
	}
	return f.s.Context
}

// Mismatch returns the fault of a value that is none of the wanted kinds.
func (f *Frame) Mismatch(want ...storage.Kind) error {
	if f.s == nil {
		return model.ErrExpired
	}
	names := make([]string, len(want))
	for i, kind := range want {
		names[i] = kind.String()
	}
	return f.errorFor(f.s.mismatchFault(int(f.node), wording.Alternatives(names)))
}

// Corrupt returns a fault with the given cause at the value.
func (f *Frame) Corrupt(cause error) error { return f.errorFor(corruptFault(int(f.node), cause, "")) }

// errorFor returns a fault for the user's code to return.
func (f *Frame) errorFor(flt fault) error {
	if f.s == nil {
		return model.ErrExpired
	}
	return f.s.issue(f.s.locate(flt))
}

// expect fails unless the frame stands at the given kind.
func (f *Frame) expect(kind storage.Kind) error {
	switch n := int(f.node); {
	case f.s == nil || !f.s.doc.Is(n, kind):
		return f.Mismatch(kind)
	case f.s.wouldLoseTag(n):
		return f.errorFor(f.s.lostTagFault(n))
	}
	return nil
}

// again runs decode as a further decoder of the frame's own value.
func (f *Frame) again(dst any, way way, decode func(s *State, pl *plan, n int, p mem.Ptr)) error {
	s, n := f.s, int(f.node)
	if s == nil {
		return model.ErrExpired
	}
	start := s.mark()
	if pl, p, ok := s.target(dst, way); ok {
		f.checkedType = pl.GoType
		outer := s.own(n, int(f.firstRead))
		s.share(n, func() { decode(s, pl, n, p) })
		if s.owner = outer; pl.core().fields == nil {
			s.uncountedReads++
		}
		s.hideSecretsSince(start, pl.Type, n)
	}
	return s.errorSince(start)
}

// Decode reads the whole value into what dst points to.
func (f *Frame) Decode(dst any) error {
	return f.again(dst, byOwnCoding, func(s *State, pl *plan, n int, p mem.Ptr) {
		f.decodedWhole = true
		s.decodeWithoutKey(pl, n, p)
	})
}

// DecodeFields is Decode as if the type of dst had no methods.
func (f *Frame) DecodeFields(dst any) error {
	return f.again(dst, ignoringMethods, func(s *State, pl *plan, n int, p mem.Ptr) {
		f.decodedFields, f.readsByTags = true, true
		pl.byStructure(s, n, p)
	})
}

// DecodeEnum is DecodeFields for a string or an integer with few allowed values.
// Once dst is written, rejected returns the list of those if it is not among them.
func (f *Frame) DecodeEnum(dst any, rejected func() (allowed []string, kind storage.Kind)) error {
	return f.again(dst, ignoringMethods, func(s *State, pl *plan, n int, p mem.Ptr) {
		start := s.mark()
		if pl.byStructure(s, n, p); s.failedSince(start) || s.isNull(n) {
			return
		}
		if allowed, kind := rejected(); kind != storage.KindInvalid && !s.storeInAnotherCase(n, allowed, kind, p) {
			s.notAmong(n, allowed, kind)
		}
	})
}

// Get returns a member as a T. It decodes into a pooled value, which keeps the
// result from escaping to the heap.
func Get[T any](f *Frame, key string) (v T, err error) {
	s := f.s
	if s == nil {
		return v, model.ErrExpired
	}
	pl := s.plans.forValue((*T)(nil)).elem
	p, reuse := pl.scratch.Get(&pl.memory), s.reusesScratch(pl)
	// The result is a new value. If a patch could leave it out, the caller would store a zero.
	outer := s.patch.suspend()
	if f.IsKeyedBy() {
		err = f.DecodeField(key, (*T)(p), false)
	} else {
		err = f.DecodeMember(key, (*T)(p), false)
	}
	if err == nil {
		v = *(*T)(p)
	}
	s.patch = outer
	pl.scratch.Put(&pl.memory, p, reuse)
	return v, err
}
