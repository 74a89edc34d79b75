package decode

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/lib/enum"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A method or function that decodes a struct does not go through the plans of its fields,
// which hold the constraints and enums of their tags. So those are checked afterwards, on
// the value that it has made.

// withTagChecks is for a method of another library, such as UnmarshalJSON.
func (pl *plan) withTagChecks(decode decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		start := s.mark()
		if decode(s, n, p); !s.failedSince(start) {
			s.checkTags(pl, n, p, false)
		}
	}
}

// endCallAndCheckTags is endCall for a DecodeFrom or DecodeFunc that was to fill the value at p.
func (s *State) endCallAndCheckTags(call *userCall, err error, pl *plan, p mem.Ptr) {
	n, isChecked := int(call.frame.node), call.frame.checkedType == pl.GoType
	start, keyedBy := s.mark(), call.frame.keyedBy
	if s.endCall(call, err); keyedBy != nil && keyedBy.GoType != pl.GoType {
		s.hideSecretsSince(start, keyedBy.Set.Of(keyedBy.GoType, model.Decoding), n)
	}
	if err == nil && !isChecked {
		s.checkTags(pl, n, p, true)
	}
}

func (s *State) checkTags(pl *plan, n int, p mem.Ptr, byContainers bool) {
	if s.halted || !pl.HasTagChecks() || s.isNull(n) || s.isOpen(n) {
		return
	}
	c := tagCheck{s: s, byContainers: byContainers, seen: map[visit]bool{}}
	faults := len(s.faults)
	// An UnmarshalJSON takes any key for optional, as encoding/json does.
	c.parts(pl, p, place{node: n, isExact: true}, !s.patch.amends && (byContainers || !s.doc.Is(n, storage.KindObject)))
	s.noteRefusal(n, faults)
}

// A tagCheck walks a decoded value and its input side by side.
type tagCheck struct {
	s *State
	// byContainers means that the engine has decoded the parts, and so has already checked
	// those with a method or function. To go into them again would take quadratic time.
	byContainers bool
	seen         map[visit]bool // so that a cycle ends
}

type visit struct {
	plan    *plan
	address mem.Ptr
}

// A place is where a part of the value lies in the input. If the method has taken it from
// elsewhere, node is the last value that is known on the way, and missing leads on from there.
type place struct {
	node    int
	isExact bool
	missing errors.Path
}

func (at place) beyond(steps errors.Path) place {
	return place{node: at.node, missing: slices.Concat(at.missing, steps)}
}

// placeOfField returns the place of field i of a struct that lies at outer.
func (s *State) placeOfField(fields *model.Struct, i int, outer place) place {
	if outer.isExact && fields.Fields[i].Role != model.RestRole {
		if n, found := s.followStep(outer.node, check.Step{Struct: fields, Index: i}); found {
			return place{node: n, isExact: true}
		}
	}
	return outer.beyond(fields.Fields[i].Steps)
}

func (c *tagCheck) report(at place, breach *errors.DecodingError) {
	if breach != nil {
		c.s.report(fault{DecodingError: breach, node: at.node, missing: at.missing})
	}
}

func (c *tagCheck) value(pl *plan, p mem.Ptr, at place) {
	switch pl = pl.entered(); {
	case c.s.halted, pl.ExcusesZeroStruct() && pl.memory.Value(p).IsZero():
	case pl.inner != nil:
		start := c.s.mark()
		if c.value(pl.inner, p, at); c.s.failedSince(start) {
			return
		}
		if !c.meetsEnum(pl, p, at) {
			c.report(at, corruptFault(at.node, errors.ErrInvalidValue, enum.Expected(pl.Enum, pl.ScalarKind())).DecodingError)
		} else {
			c.report(at, c.s.breach(pl.Type, pl.constraints, p, at))
		}
	case pl.HasTagChecks() && (!c.byContainers || pl.Coder == model.ByStructure):
		start := c.s.mark()
		if c.parts(pl, p, at, false); pl.hasRelations {
			c.s.checkRelations(pl, p, at, start)
		}
	}
}

// meetsEnum judges a type with methods by its input, as only they know how a value is spelled.
func (c *tagCheck) meetsEnum(pl *plan, p mem.Ptr, at place) bool {
	switch v := pl.memory.Value(p); {
	case pl.Enum == nil:
		return true
	case pl.ScalarKind() == storage.KindInvalid:
		return !at.isExact || enum.HasNode(pl.Enum, c.s.doc, at.node) || pl.EnumHasDuration(p)
	default:
		return enum.HasValue(pl.Enum, v)
	}
}

// parts checks what the value holds. A zero field whose key is not in the input counts as
// absent, unless needsFields is set and the field is required.
func (c *tagCheck) parts(pl *plan, p mem.Ptr, at place, needsFields bool) {
	v, doc := pl.memory.Value(p), c.s.doc
	if pl.canBeNil {
		here := visit{pl, v.UnsafePointer()}
		if v.IsNil() || c.seen[here] {
			return
		}
		c.seen[here] = true
		defer delete(c.seen, here)
	}
	switch pl.Kind {
	case model.Pointer:
		c.value(pl.elem, v.UnsafePointer(), at)
	case model.Wrapper, model.Optional:
		if pl.Kind == model.Wrapper || pl.Presence(p) == model.Present {
			c.value(pl.elem, p, at)
		}
	case model.Slice, model.Array:
		isAligned, n := at.isExact && doc.Is(at.node, storage.KindArray) && doc.Len(at.node) == v.Len(), at.node+1
		for i := range v.Len() {
			element := place{node: n, isExact: true}
			if isAligned {
				n = doc.Next(n)
			} else {
				element = at.beyond(errors.Path{}.Index(i))
			}
			c.element(pl, v.Index(i).Addr().UnsafePointer(), element)
		}
	case model.Map:
		for key, element := range mem.Entries(v) {
			entry := at.beyond(nil)
			if at.isExact && doc.Is(at.node, storage.KindObject) && key.Kind() == reflect.String {
				if found := doc.Find(at.node, key.String()).Last; found != 0 {
					entry = place{node: found + 1, isExact: true}
				}
			}
			c.element(pl, mem.AddressableCopy(element).Addr().UnsafePointer(), entry)
		}
	case model.Object, model.Tuple:
		c.fields(pl.fields, p, at, needsFields)
	}
}

func (c *tagCheck) element(collection *plan, p mem.Ptr, at place) {
	if !collection.HasNonNullElements() || !at.isExact || !c.s.reportIfNull(collection.elem, at.node) {
		c.value(collection.elem, p, at)
	}
}

func (c *tagCheck) fields(sp *structPlan, base mem.Ptr, outer place, needsFields bool) {
	s := c.s
	if sp.TaggedUnexported != nil {
		fields, err := sp.Set.Of(sp.GoType, model.Decoding).CheckedFields()
		if !s.abortIf(err) {
			return
		}
		sp = structPlanOf(fields)
	}
	for i := range sp.fields {
		f := &sp.fields[i]
		p := f.Find(base)
		if p == nil || !f.NonNull && !f.plan.HasTagChecks() {
			continue
		}
		at := s.placeOfField(sp.Struct, i, outer)
		isNull := at.isExact && s.doc.Is(at.node, storage.KindNull)
		isGiven := at.isExact && !isNull && !s.isEmpty(at.node) && f.Role == model.MemberRole
		isNeeded := (needsFields && !isNull || isNull && f.Type.NeedsElements()) && !f.IsOptional
		switch {
		case isNull && f.NonNull && !f.FallsBack:
			c.report(at, check.NullBreach())
		case f.ChecksAbsent && !isGiven && !s.patch.amends && f.lacksValue(p):
			c.report(at, &errors.DecodingError{Kind: errors.ErrKeyNotFound})
		case (isGiven || isNeeded) && !f.FallsBack, f.ChecksAbsent && !s.patch.amends, !f.plan.memory.Value(p).IsZero():
			c.value(f.plan, p, at)
		}
	}
}
