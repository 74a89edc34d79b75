package decode

import (
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A text or binary method reads only one kind of value. The decoders in this file
// say what becomes of the other kinds in which such a type is found.

// anyScalarAsText decodes a type that has UnmarshalText, but is written by its structure.
// The method may be what checks the value, so nothing gets around it.
func (pl *plan) anyScalarAsText(s *State, n int, p mem.Ptr) {
	kind := s.doc.Kind(n)
	switch {
	case kind >= storage.KindArray && s.ContainersSkipTextMethods && s.isStructureOf(pl, n):
		pl.byStructure(s, n, p)
	case s.TextMethodsNeedStrings || s.canBeText(n):
		pl.callUnmarshalText(s, n, p)
	case kind == storage.KindNumber || kind == storage.KindBool || !s.isStructureOf(pl, n):
		s.withLeniency(coercing, func() { pl.callUnmarshalText(s, n, p) })
	default:
		f := s.mismatchFault(n, "string")
		f.Detail = "the type is read by its UnmarshalText; data that was stored without that needs codable.ByStructure"
		s.report(f)
	}
}

// textOrStructure decodes a type that has UnmarshalText and AppendText. The first release
// wrote such a type by its structure, and that data must still be read.
func (pl *plan) textOrStructure(s *State, n int, p mem.Ptr) {
	switch {
	case s.TextMethodsNeedStrings || !s.isStructureOf(pl, n):
		pl.callUnmarshalText(s, n, p)
	case s.canBeText(n):
		s.decodeByEither(pl.callUnmarshalText, pl.byStructure, n, p)
	default:
		pl.byStructure(s, n, p)
	}
}

// jsonOrText returns the decoder of a type that has both a JSON and a text method.
// A string is for the text method. So is a scalar without quotes that
// the JSON method refuses, such as YAML's 0 for a duration.
func (pl *plan) jsonOrText(byJSON decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		switch {
		case !s.canBeText(n):
			byJSON(s, n, p)
		case s.doc.Kind(n) == storage.KindString:
			pl.callUnmarshalText(s, n, p)
		default:
			s.decodeByEither(byJSON, pl.callUnmarshalText, n, p)
		}
	}
}

// decodeByEither gives a value to second if first refuses it. If both do, the faults
// are those of first.
func (s *State) decodeByEither(first, second decodeFunc, n int, p mem.Ptr) {
	start := s.mark()
	if first(s, n, p); !s.failedSince(start) || s.fatal != nil {
		return
	}
	afterFirst := s.try(untilFirstFault, func() { second(s, n, p) })
	if s.failedSince(afterFirst) {
		s.rollBack(afterFirst)
	} else {
		s.rollBack(start)
	}
}

// canBeText reports whether n is a string, or a scalar that was typed without quotes.
func (r *reader) canBeText(n int) bool {
	v, err := r.doc.Scalar(n, storage.KindString)
	return err == nil && v.Kind() == storage.KindString
}

// isStructureOf reports whether n is of the kind that pl has without its methods, and
// is not a string. A struct without coded fields has only the empty object.
func (s *State) isStructureOf(pl *plan, n int) bool {
	var fits bool
	switch kind := s.doc.Kind(n); pl.Kind {
	case model.Bool:
		fits = kind == storage.KindBool
	case model.Int, model.Uint, model.Float, model.BigInt, model.BigFloat, model.BigRat:
		fits = kind == storage.KindNumber
	case model.Time:
		fits = kind == storage.KindTime || kind == storage.KindNumber
	case model.Slice, model.Array, model.Tuple:
		fits = kind == storage.KindArray || kind == storage.KindBytes && pl.IsBytes
	case model.Map:
		fits = kind == storage.KindObject
	case model.Object:
		fits = kind == storage.KindObject && pl.Struct() != nil && (len(pl.Struct().Fields) > 0 || s.doc.Len(n) == 0)
	}
	// A type with methods need not have a sound structure, so a mistake in it does not end the call.
	return fits && pl.CheckStructure(tagReader{s}) == nil
}

// binaryOrStructure decodes a struct that has only UnmarshalBinary to be read by. It
// also takes the empty object that other libraries write for such a struct.
func (pl *plan) binaryOrStructure(s *State, n int, p mem.Ptr) {
	if s.isStructureOf(pl, n) {
		pl.byStructure(s, n, p)
	} else {
		pl.callUnmarshalBinary(s, n, p)
	}
}

// takingNativeBytes gives the bytes of a binary format to UnmarshalBinary, though the
// type is otherwise read in another way.
func (pl *plan) takingNativeBytes(otherwise decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		if s.doc.Kind(n) == storage.KindBytes {
			pl.callUnmarshalBinary(s, n, p)
		} else {
			otherwise(s, n, p)
		}
	}
}
