package decode

import (
	stderrors "errors"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/storage"
)

// decodeField reads a value that is there into a field. This is where the
// options of a field, as opposed to those of its value, take effect.
func (s *State) decodeField(f *field, n int, p mem.Ptr) {
	switch {
	case s.isEmpty(n):
		s.decodeEmptyField(f, n, p)
	case !f.NonNull && s.passesOverNull(f.plan, n) && (s.IsOptional(f.Field) || s.patching && s.NullIsAbsent):
		switch {
		case s.patching && !s.NullIsAbsent:
			s.resetField(f, p)
		case s.NullClearsField && !f.HasDefault && !f.HoldsDefaults:
			s.clear(f.plan, p)
		default:
			s.applyDefault(f, p)
		}
	case !f.NonNull && s.isQuotedNull(f.plan, n):
		if f.plan.takesNull {
			s.clear(f.plan, p)
		}
	case !f.NonNull && f.needsElements && s.doc.Is(n, storage.KindNull) && s.IsOptional(f.Field):
		s.clear(f.plan, p) // an optional field that is nil counts as absent, and not as too short
	default:
		s.decodeLeniently(f, p, func() {
			refusesNull := f.NonNull || s.policyRefusesNull(f.plan)
			if refusesNull && (s.doc.Is(n, storage.KindNull) || s.isQuotedNull(f.plan, n) || s.isNullAsJSONText(f.plan, n)) {
				s.report(fault{DecodingError: check.NullBreach(), node: n})
			} else {
				s.decode(f.plan, n, p)
			}
		})
	}
}

func (s *State) isQuotedNull(pl *plan, n int) bool {
	return s.QuotedNull && pl.Bare().Quoted && s.doc.Is(n, storage.KindString) && string(s.doc.Text(n)) == "null"
}

func (s *State) isNullAsJSONText(pl *plan, n int) bool {
	if !pl.Bare().JSONText {
		return false
	}
	text, _ := s.scalarText(n)
	return strings.TrimSpace(text) == "null"
}

// passesOverNull reports whether n is a null that, for an optional field, is the
// same as an absent key.
func (s *State) passesOverNull(pl *plan, n int) bool {
	return s.doc.Is(n, storage.KindNull) && !s.wouldLoseTag(n) && (s.NullIsAbsent || !pl.takesNull && !s.methodTakesNull(pl))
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

// applyDefault gives an absent field its default, or the defaults inside it.
func (s *State) applyDefault(f *field, p mem.Ptr) {
	switch {
	case s.patching:
	case f.HasDefault:
		s.storeDefault(f, p)
	case f.HoldsDefaults:
		s.applyInnerDefaults(f.plan, p)
	}
}

// storeDefault decodes the default of a plain scalar only once, and then copies it, which
// spares it a State of its own. Any other value might share memory with its copies.
func (s *State) storeDefault(f *field, p mem.Ptr) {
	s.save(f.plan, p)
	mayCopy := f.scalarDefault != nil && f.plan.Shape == f.Shape && s.List == nil && !s.NoFastPaths
	if mayCopy {
		if known := f.scalarDefault.Load(); known != nil {
			f.plan.memory.Value(p).Set(*known)
			return
		}
	}
	if err := s.decodeDefault(s.Config, f, p); err != nil {
		s.abort(shape.InField(f.owner, f.GoName, err))
	} else if mayCopy {
		known := reflect.ValueOf(f.plan.memory.Value(p).Interface())
		f.scalarDefault.Store(&known)
	}
}

// isPlainScalar reports whether sh is a bool, number or string that no method sees.
func isPlainScalar(sh *shape.Shape) bool {
	kind := sh.Type.Kind()
	return (kind <= reflect.Float64 || kind == reflect.String) && sh.Methods == 0 && (sh.Inner == nil || isPlainScalar(sh.Inner))
}

func (s *State) applyInnerDefaults(pl *plan, p mem.Ptr) {
	switch {
	case pl.inner != nil:
		s.applyInnerDefaults(pl.inner, p)
	case pl.Methods.Has(shape.CodingOptions):
		s.withOwnOptions(pl, func(pl *plan) { s.applyFieldDefaults(pl, p) })
	default:
		s.applyFieldDefaults(pl, p)
	}
}

func (s *State) applyFieldDefaults(pl *plan, p mem.Ptr) {
	if pl.Kind == shape.Wrapper {
		s.applyInnerDefaults(pl.elem, p)
	}
	for i := 0; pl.fields != nil && i < len(pl.fields.fields); i++ {
		if f := &pl.fields.fields[i]; f.Section == nil {
			s.applyDefault(f, mem.Add(p, f.Offset))
		}
	}
}

// decodeDefault decodes a default anew each time, from a small document. So it is
// read by the same rules as data, and no two values share its memory.
func (s *State) decodeDefault(c *options.Config, f *field, p mem.Ptr) error {
	err := f.defaultErr
	if err == nil {
		f.plan.memory.Clear(p)
		err = s.decodeFromTag(c, f.plan, f.defaultDoc, p)
	}
	if err != nil {
		return s.defaultMistake(f, err)
	}
	return nil
}

// decodeFromTag decodes a value that a tag spells. Of the options in c it heeds only
// those that say how a type is read at all, so that a tag means one thing.
func (s *State) decodeFromTag(c *options.Config, pl *plan, doc *storage.Document, p mem.Ptr) error {
	if s.defaultDepth > maxRecursion {
		return stderrors.New("it holds itself without end")
	}
	config := &plansFor(c.Shapes).neutral
	if c.List != nil || s.Context != config.Context {
		own := *config
		own.Overrides, own.Context = c.Overrides, s.Context
		config = &own
	}
	inner := newState(config)
	inner.doc, inner.docIsImmutable, inner.defaultDepth, inner.faultLimit = doc, true, s.defaultDepth+1, 1
	inner.run(pl, 0, nil, p)
	err := inner.finish()
	if faults, _ := errors.Split(err); faults != nil {
		return stderrors.New(faults[0].Message()) // not a DecodingError: the sender is not at fault
	}
	return err
}
