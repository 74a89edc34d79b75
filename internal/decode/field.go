package decode

import (
	"strings"

	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// decodeField reads a value that is there into a field. This is where the
// options of a field, as opposed to those of its value, take effect.
func (s *State) decodeField(f *field, n int, p mem.Ptr) {
	switch {
	case s.isEmpty(n):
		s.decodeEmptyField(f, n, p)
	case s.isUntaggedNull(n):
		if s.decodeNullField(f, n, p); f.IsOptional {
			s.checkAbsent(f, p, place{node: n})
		}
	case !f.NonNull && s.isQuotedNull(f.plan, n):
		if f.plan.takesNull {
			s.clear(f.plan, p)
		}
	case f.IfNull == model.Refused && (s.isQuotedNull(f.plan, n) || s.isNullAsJSONText(f.plan, n)):
		s.refuseNullField(f, n, p)
	default:
		s.decodeLeniently(f, p, func() { s.decode(f.plan, n, p) })
	}
}

// isUntaggedNull reports whether n is a null that can be passed over without losing a tag.
func (r *reader) isUntaggedNull(n int) bool {
	return r.doc.Is(n, storage.KindNull) && !r.wouldLoseTag(n)
}

func (s *State) decodeNullField(f *field, n int, p mem.Ptr) {
	switch s.patch.ifNull(f) {
	case model.Decoded:
		s.decodeLeniently(f, p, func() { s.decode(f.plan, n, p) })
	case model.Refused:
		s.refuseNullField(f, n, p)
	case model.Defaulted:
		s.applyDefault(f, p)
	case model.Cleared:
		s.clear(f.plan, p)
	case model.Reset:
		s.resetField(f, p)
	}
}

func (s *State) refuseNullField(f *field, n int, p mem.Ptr) {
	s.decodeLeniently(f, p, func() { s.report(fault{DecodingError: check.NullBreach(), node: n}) })
}

// reportIfNull reports a fault, and true, if element n is null or is an empty value that stands for null.
func (r *reader) reportIfNull(element *plan, n int) bool {
	isNull := r.doc.Is(n, storage.KindNull) || r.isEmpty(n) && element.emptyText == model.EmptyIsNoValue
	if isNull {
		r.report(fault{DecodingError: check.NullBreach(), node: n})
	}
	return isNull
}

func (r *reader) isQuotedNull(pl *plan, n int) bool {
	return r.QuotedNull && pl.Bare().Quoted && r.doc.Is(n, storage.KindString) && string(r.doc.Text(n)) == "null"
}

func (r *reader) isNullAsJSONText(pl *plan, n int) bool {
	if !pl.Bare().JSONText {
		return false
	}
	text, _ := tree.Text(r.doc, n)
	return strings.TrimSpace(text) == "null"
}

// decodeLeniently runs decode with the field's coerce and lossy options. It
// reports whether lossy has dropped the value.
func (s *State) decodeLeniently(f *field, p mem.Ptr, decode func()) (dropped bool) {
	outer := s.leniency
	s.leniency = max(outer, coercingIf(f.Coerce))
	if !f.FallsBack {
		decode()
	} else if dropped = !s.tryInPlace(f.plan, p, decode); dropped && !s.halted {
		s.applyDefault(f, p)
	}
	if s.leniency = outer; s.halted {
		s.nameUnboundField(f)
	}
	return dropped
}
