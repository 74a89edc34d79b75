package decode

import (
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/enum"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// This file has the rules for formats without types. See codable.UntypedRules.

const foundEmpty = "an empty value"

// isEmpty reports whether n is an empty value that may stand for none.
func (r *reader) isEmpty(n int) bool { return r.EmptyIsAbsent && r.doc.IsEmptyUnquoted(n) }

// isCoercedEmpty reports whether n is "" under Coerce, which stands for a list or a map with nothing in it.
func (s *State) isCoercedEmpty(n int) bool {
	return s.leniency == coercing && s.doc.Is(n, storage.KindString) && s.doc.Box(n) == nil && len(s.doc.Text(n)) == 0
}

// decodeEmptyField reads an empty value into a field.
func (s *State) decodeEmptyField(f *field, n int, p mem.Ptr) {
	if s.patch.mayOmit(f) && s.passesOverEmpty(f.plan) {
		s.applyDefault(f, p)
		s.checkAbsent(f, p, place{node: n})
	} else if !f.Required && s.isFalseIfAbsent(f.plan) {
		s.decodeUnticked(f.plan, n, p)
	} else {
		s.decodeLeniently(f, p, func() { s.decodeRequiredEmpty(f.plan, n, p) })
	}
}

// passesOverEmpty reports whether an empty value is absent where the key is optional.
// It is so even for a string, if an enum or a constraint would refuse "": a browser
// sends an optional email address that was not filled in.
func (s *State) passesOverEmpty(pl *plan) bool {
	if pl.emptyText != model.EmptyIsValue {
		return true
	}
	content := pl.Content()
	if content.Kind != model.String || !content.IsWrapped() {
		return false
	}
	if content.Enum != nil && !slices.Contains(content.Enum, "") {
		return true
	}
	return planOf(content).constraints.Breach(s.Call, mem.Of(new(string))) != nil
}

func (s *State) decodeRequiredEmpty(pl *plan, n int, p mem.Ptr) {
	if pl.emptyText == model.EmptyIsNoValue {
		s.reportEmpty(n, errors.ErrKeyNotFound)
	} else {
		s.decode(pl, n, p)
	}
}

func (r *reader) reportEmpty(n int, kind errors.ErrorKind) {
	r.report(fault{DecodingError: &errors.DecodingError{Kind: kind, Expected: "a value", Found: "an empty one"}, node: n})
}

// decodeEmptyMember is decodeEmptyField for a key that hand-written code asks for.
func (s *State) decodeEmptyMember(pl *plan, n int, p mem.Ptr, optional bool) {
	switch {
	case (optional || s.patch.amends) && s.passesOverEmpty(pl):
	case s.isFalseIfAbsent(pl):
		s.decodeUnticked(pl, n, p)
	default:
		s.decodeRequiredEmpty(pl, n, p)
	}
}

// decodeWithoutKey decodes a value that cannot be absent, such as an element of a
// list. If it is empty, it is null.
func (s *State) decodeWithoutKey(pl *plan, n int, p mem.Ptr) {
	if !s.isEmpty(n) {
		s.decode(pl, n, p)
		return
	}
	switch meaning := pl.emptyText; {
	case meaning == model.EmptyIsValue || meaning == model.EmptyIsFallback && (pl.IsBytes || !pl.takesNull):
		s.decode(pl, n, p)
	case pl.Kind == model.Optional:
		s.clear(pl, p)
		pl.SetPresence(p, model.Null)
	case pl.takesNull:
		s.clear(pl, p)
	default:
		s.reportEmpty(n, errors.ErrValueNotFound)
	}
}

// isEmptyEntry reports whether the value of a map's entry makes the entry absent.
func (r *reader) isEmptyEntry(element *plan, n int) bool {
	return r.isEmpty(n) && element.emptyText == model.EmptyIsNoValue
}

// decodeAsEmptyObject decodes an empty value as an object without members.
func (s *State) decodeAsEmptyObject(decode decodeFunc, n int, p mem.Ptr) {
	s.decodeNested(n, p, decode, func(b *storage.Builder) error {
		_ = b.BeginObject() // a Builder's first error sticks
		return b.EndObject()
	})
}

// isListOfOne reports whether n, which is not an array, is the only element of a
// list. It is so only once, or a list of lists of itself would never end.
func (s *State) isListOfOne(n int) bool {
	return s.SingleIsList && !s.isNull(n) && s.onlyElement != n+1
}

// wrapsItems reports whether n is an object that stands for the list under its only key.
func (r *reader) wrapsItems(n int) bool {
	if !r.SingleIsList || !r.doc.Is(n, storage.KindObject) || r.doc.Len(n) != 1 {
		return false
	}
	key, _ := r.doc.Box(n + 1).(storage.Unquoted)
	return key.Resolver == storage.ItemsKey{}
}

// wrappedItems returns the first item of such an object, and how many there are.
func (r *reader) wrappedItems(n int) (first, count int) {
	if value := n + 2; r.doc.Is(value, storage.KindArray) {
		return value + 1, r.doc.Len(value)
	}
	return n + 2, 1
}

// asOnlyElement runs decode while n is taken for the element of a list.
func (s *State) asOnlyElement(n int, decode func()) {
	outer := s.onlyElement
	s.onlyElement = n + 1
	decode()
	s.onlyElement = outer
}

// isFalseIfAbsent is false for a checkbox that its enum requires to be ticked.
func (r *reader) isFalseIfAbsent(pl *plan) bool {
	return r.AbsentIsFalse && pl.Kind == model.Bool && (pl.Enum == nil || enum.Has(pl.Enum, storage.BoolScalar(false)))
}

// decodeUnticked reads an empty value as false.
func (s *State) decodeUnticked(pl *plan, n int, p mem.Ptr) {
	s.clear(pl, p)
	s.runHooks(pl, n, p)
}

// decodeAsIfEmpty gives decode an empty object in the place of a key that is not there.
// Its faults lie under the key, and have the position of the object.
func (s *State) decodeAsIfEmpty(object int, key string, p mem.Ptr, decode decodeFunc) {
	const member = 2 // after the object and the key
	s.decodeNested(object, p, func(s *State, _ int, p mem.Ptr) { decode(s, member, p) }, func(b *storage.Builder) error {
		_ = b.BeginObject() // a Builder's first error sticks
		_ = b.Key(key)
		_ = b.BeginObject()
		_ = b.EndObject()
		return b.EndObject()
	})
}

// fillsAbsent reports whether a value that has no key is read from nothing, and if so does that.
func (s *State) fillsAbsent(pl *plan, object int, key string, p mem.Ptr) bool {
	if s.AbsentIsFalse && pl.Kind == model.Object && !pl.JSONText && !pl.DecodesItself() {
		s.decodeAsIfEmpty(object, key, p, s.decoderOf(pl)) // it may be a group of checkboxes
		return true
	}
	isList := pl.Kind == model.Slice && !pl.IsBytes && !pl.JSONText && !pl.DecodesItself()
	if !s.isFalseIfAbsent(pl) && (!s.AbsentIsEmptyList || !isList) {
		return false
	}
	s.clear(pl, p)
	if breach := check.CountBreach(pl.Type, 0); breach != nil {
		s.report(fault{DecodingError: breach, node: object, missing: errors.Path{{Name: key}}})
	} else if pl.hasHooks {
		s.decodeAsIfEmpty(object, key, p, func(s *State, n int, p mem.Ptr) { s.runHooks(pl, n, p) })
	}
	return true
}

// jsonTextFor is jsonText for the UnmarshalJSON of pl. Text without a type is not put
// in quotes for a type that is a number or a bool by its structure, if it reads as one.
func (r *reader) jsonTextFor(pl *plan, n int) (text []byte, ok bool) {
	want := storage.KindInvalid
	switch pl.Kind {
	case model.Bool:
		want = storage.KindBool
	case model.Int, model.Uint, model.Float:
		want = storage.KindNumber
	}
	if r.HasOnlyText && want != storage.KindInvalid && r.doc.Is(n, storage.KindString) {
		var w jsonevents.Writer
		if v, err := r.doc.Scalar(n, want); err == nil && v.Kind() == want && v.Emit(&w) == nil {
			return w.Text(), true
		}
	}
	return r.jsonText(n)
}

// asSpelled returns the key of an object that stands for name, or name if none does.
func (r *reader) asSpelled(object int, name string) string {
	if !r.LooseKeys || r.Tolerance == keys.Exact || r.doc.Find(object, name).First != 0 {
		return name
	}
	for key := range r.doc.Members(object) {
		if keys.Same(r.doc.Text(key), mem.Bytes(name), r.Tolerance) {
			return string(r.doc.Text(key))
		}
	}
	return name
}

// isMistake reports whether a backend has found fault with the target's declaration.
func isMistake(parseErr error) bool {
	_, ok := parseErr.(*model.FieldError) //nolint:errorlint // one that is wrapped is about something else
	return ok
}
