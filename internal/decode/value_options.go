package decode

import (
	stderrors "errors"
	"fmt"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/lib/enum"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// wrapInner returns the decoder for the options that go around a type's own
// decoding. See model.Type.IsWrapped.
func (pl *plan) wrapInner() decodeFunc {
	inner := pl.inner
	decode := func(s *State, n int, p mem.Ptr) { s.decode(inner, n, p) }
	if pl.Enum != nil {
		decode = pl.withEnum(decode)
	}
	if pl.Quoted {
		decode = pl.withQuotes(decode)
	}
	if pl.Constraints != nil {
		decode = pl.withConstraints(decode)
	}
	if pl.JSONText {
		decode = withJSONText(decode)
	}
	if pl.Enum == nil && !pl.Quoted && !pl.JSONText {
		return decode
	}
	// These three cannot tell anything from part of a value.
	return func(s *State, n int, p mem.Ptr) {
		if s.isOpen(n) {
			s.withhold(n)
		} else {
			decode(s, n, p)
		}
	}
}

// withEnum judges the value as it stands in the document, so it serves for any type.
func (pl *plan) withEnum(decode decodeFunc) decodeFunc {
	kind := pl.ScalarKind()
	return func(s *State, n int, p mem.Ptr) {
		// Decoding comes first, as "expected string" says more than a list of strings.
		start, point := s.mark(), s.savepoint(pl, p)
		if decode(s, n, p); s.failedSince(start) || s.isNull(n) {
			s.endSavepoint(point, true)
			return
		}
		var allowed bool
		if kind == storage.KindInvalid {
			allowed = enum.HasNode(pl.Enum, s.doc, n) || pl.EnumHasDuration(p)
		} else {
			v, _ := s.doc.Scalar(n, kind)
			allowed = enum.Has(pl.Enum, convert(v, kind, coercing))
		}
		if !allowed && !s.storeInAnotherCase(n, pl.Enum, kind, p) {
			s.notAmong(n, pl.Enum, kind)
		}
		s.endCheck(point, n, start.faults)
	}
}

// storeInAnotherCase applies EnumsInAnyCase to the value at p, which an enum has refused. It
// reports whether that value is a string, and now one of the allowed.
func (s *State) storeInAnotherCase(n int, allowed []string, kind storage.Kind, p mem.Ptr) bool {
	if !s.EnumsInAnyCase || kind != storage.KindString {
		return false
	}
	text, ok := enum.InAnotherCase(allowed, s.doc, n)
	if ok {
		*mem.At[string](p) = text
	}
	return ok
}

// withQuotes is the string option: a number or bool stands in a string, and a
// string stands in one as JSON.
func (pl *plan) withQuotes(decode decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		if pl.Kind != model.String || s.doc.Kind(n) != storage.KindString {
			s.withLeniency(quoting, func() { decode(s, n, p) })
			return
		}
		quoted, ok := s.text(n, "string")
		if !ok {
			return
		}
		if text, err := jsontext.AppendUnquote(nil, quoted); err == nil {
			s.save(pl, p)
			*mem.At[string](p) = string(text)
		} else {
			s.corrupt(n, errors.ErrInvalidValue, "expected a quoted string inside the string")
		}
	}
}

func (pl *plan) withConstraints(decode decodeFunc) decodeFunc {
	pl.constraints = check.Compile(pl.Type)
	needsElements := pl.NeedsElements()
	isList := pl.Kind == model.Slice && !pl.IsBytes && !pl.HasCodingMethods()
	return func(s *State, n int, p mem.Ptr) {
		start, point := s.mark(), s.savepoint(pl, p)
		decode(s, n, p)
		faults := len(s.faults)
		switch {
		case s.halted || s.isNull(n) && !needsElements && !s.isOmittedStruct(pl, n):
		case !s.failedSince(start):
			s.checkConstraints(pl.Type, pl.constraints, n, p)
		case s.isOpen(n):
		case isList && s.doc.Is(n, storage.KindArray), pl.Kind == model.Map && s.doc.Is(n, storage.KindObject) && !s.patch.amends:
			// Some elements are at fault, but their number is known all the same.
			if breach := check.CountBreach(pl.Type, s.doc.Len(n)); breach != nil {
				s.report(fault{DecodingError: breach, node: n})
			}
		}
		s.endCheck(point, n, faults)
	}
}

func (s *State) checkConstraints(t *model.Type, constraints check.Constraints, n int, p mem.Ptr) {
	if s.isOpen(n) {
		constraints = constraints.UpperLimits()
	}
	if breach := s.breach(t, constraints, p, place{node: n, isExact: true}); breach != nil {
		s.report(fault{DecodingError: breach, node: n})
	}
}

func (s *State) breach(t *model.Type, constraints check.Constraints, p mem.Ptr, at place) *errors.DecodingError {
	if t.ChecksText && at.isExact && s.doc.Kind(at.node) != storage.KindBytes {
		if text, ok := tree.Text(s.doc, at.node); ok {
			return constraints.BreachOfText(s.Call, p, strings.TrimSpace(text))
		}
	}
	return constraints.Breach(s.Call, p)
}

// maxTextDepth is how deep JSON text may lie in the strings of other JSON text. Each
// level parses all that is below it again, and once for each case of an untagged union.
const maxTextDepth = 8

// withJSONText is format=json: the value is JSON text inside a string.
func withJSONText(decode decodeFunc) decodeFunc {
	return func(s *State, n int, p mem.Ptr) {
		if s.refusesTags(n, n+1) {
			return
		}
		if s.isNull(n) {
			decode(s, n, p)
		} else if s.textDepth == maxTextDepth {
			s.corrupt(n, errors.ErrLimit, fmt.Sprintf("JSON in strings is nested deeper than %d levels", maxTextDepth))
		} else if text, ok := s.text(n, "JSON in a string"); ok {
			s.textDepth++
			s.decodeNested(n, p, decode, func(b *storage.Builder) error { return jsonevents.Parse(text, b) })
			s.textDepth--
		}
	}
}

// decodeNested decodes a document that scalar n holds, and that fill writes. The
// paths of its faults go on inside it, and their positions are that of n. Bad
// syntax in it is a fault of this one value, and does not end the call.
func (s *State) decodeNested(n int, p mem.Ptr, decode decodeFunc, fill func(*storage.Builder) error) {
	inner, err := s.nest(n, fill)
	if err == nil {
		func() {
			defer inner.closeFrames() // as in run
			decode(inner, 0, p)
		}()
	}
	s.unnest(inner, n, err)
}

// nest returns a State for the document inside scalar n. The caller must call unnest,
// also after an error.
func (s *State) nest(n int, fill func(*storage.Builder) error) (*State, error) {
	inner := newState(s.Scope)
	inner.leniency, inner.patch, inner.faultLimit = s.leniency, s.patch, max(s.faultLimit-len(s.faults), 1)
	inner.defaultDepth, inner.textDepth, inner.longNumbers = s.defaultDepth, s.textDepth, s.longNumbers
	inner.filledInterface = s.filledInterface
	inner.useUndoLog(s.undoLog)
	b := &inner.builder
	b.Reset(&s.Settings, -1)
	left := s.budget.Left()
	inner.budget = s.budget
	b.SpendFrom(s.budget)
	b.InheritPathAndPosition(s.doc, n)
	err := fill(b)
	if err == nil {
		inner.doc, err = b.Finish()
	}
	inner.documentCost = left - s.budget.Left()
	return inner, err
}

func (s *State) unnest(inner *State, n int, parseErr error) {
	inner.closeFrames()
	s.budget.Spend(-inner.documentCost)
	s.adoptFaults(inner, n, parseErr)
	s.longNumbers, inner.faultList = inner.longNumbers, faultList{}
	_ = inner.finish() // nothing is left in it
}

// adoptFaults takes over what went wrong in a nested document.
func (s *State) adoptFaults(inner *State, n int, parseErr error) {
	if e, ok := stderrors.AsType[*errors.DecodingError](parseErr); ok && stderrors.Is(e, errors.ErrLimit) {
		s.abort(errors.List{e})
	} else if ok {
		s.record(fault{DecodingError: e, node: n, located: true})
	} else if parseErr != nil {
		s.abort(parseErr)
	}
	for _, f := range inner.faults {
		adopted := fault{DecodingError: inner.locate(f), node: n, located: true}
		if f.refusedNode == 1 { // the root of the nested document, which n stands for
			adopted.refusedNode = n + 1
		}
		s.record(adopted)
	}
	kept := appendWarnings(nil, inner.warnings)
	for _, f := range kept {
		s.warn(fault{DecodingError: inner.locate(*f), node: n, located: true})
	}
	s.warned += max(inner.warned-len(kept), 0)
	if inner.fatal != nil {
		s.abort(inner.fatal)
	}
}
