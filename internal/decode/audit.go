package decode

import (
	"slices"

	"github.com/gocodable/gocodable/internal/options"
	"github.com/gocodable/gocodable/internal/shape"
)

// Audit returns all that is wrong with a type under the given options. [Check] serves
// a call, and stops at the first mistake. Audit serves a test: it goes on, and it also
// reports what a call finds only with the right data, or never.
func Audit(c *options.Config, target *shape.Shape) []error {
	s := newState(c)
	a := auditor{s: s, findings: new([]error), visited: map[auditedShape]bool{}, config: c, name: shape.Mistake}
	a.value(target)
	_ = s.finish() // defaults are tried in States of their own
	return *a.findings
}

// An auditor is copied on the way down, so its last three fields hold for one part of the type.
type auditor struct {
	s        *State
	findings *[]error
	visited  map[auditedShape]bool

	config *options.Config
	// name adds the field that a mistake lies in.
	name func(error) error
	// isBehindMethod means that the user's code decodes this part. It may not use the
	// structure at all, so only a tag that cannot be right counts as a mistake.
	isBehindMethod bool
}

type auditedShape struct {
	shape          *shape.Shape
	config         *options.Config
	isBehindMethod bool
}

// add reports each finding once, though a type may be reached in many ways.
func (a auditor) add(finding error) {
	if !slices.ContainsFunc(*a.findings, func(known error) bool { return known.Error() == finding.Error() }) {
		*a.findings = append(*a.findings, finding)
	}
}

func (a auditor) report(err error) {
	if err != nil {
		a.add(a.name(err))
	}
}

func (a auditor) check() *declarationCheck { return &declarationCheck{s: a.s, config: a.config} }

func (a auditor) plans() *planSet { return plansFor(a.config.Shapes) }

// value audits a type along with the options of its tag.
func (a auditor) value(sh *shape.Shape) {
	if sh.OptionErr != nil {
		a.report(sh.OptionErr)
		return
	}
	if sh.Inner != nil {
		if a.value(sh.Inner); a.canTryValues(sh) {
			a.report(a.check().enumValues(a.plans().forShape(sh)))
		}
		return
	}
	if sh.Methods.Has(shape.CodingOptions) {
		if a.config = a.s.typeOptions.Within(a.config, sh.Type); a.config.Err() != nil {
			a.add(a.config.Err())
			return
		}
		sh = a.config.Shapes.With(sh.Type, sh.Options)
	}

	// Only a type with a name can hold itself. It stays visited if it has fields, as
	// their mistakes are the same wherever it is used.
	if key := (auditedShape{sh, a.config, a.isBehindMethod}); sh.Type.Name() != "" {
		if a.visited[key] {
			return
		}
		if a.visited[key] = true; sh.Kind != shape.Object && sh.Kind != shape.Tuple {
			defer delete(a.visited, key)
		}
	}
	a.coding(sh)
}

// canTryValues reports whether a default or an enum value can be decoded into the type.
// If the type has a mistake of its own, that would be reported again in other words.
func (a auditor) canTryValues(sh *shape.Shape) bool {
	for sh.Inner != nil {
		sh = sh.Inner
	}
	check := a.check()
	check.seen = map[*plan]bool{}
	return !a.isBehindMethod && check.plan(a.plans().forShape(sh), byOwnCoding) == nil
}

func (a auditor) coding(sh *shape.Shape) {
	decoding, encoding := a.config.For(sh.Type, options.Decoding), a.config.For(sh.Type, options.Encoding)
	if decoding != nil && decoding.Union != nil {
		for _, c := range decoding.Union.Cases {
			a.value(a.config.Shapes.Of(c.Type))
		}
		return
	}
	a.uncallableMethods(sh, decoding != nil, encoding != nil)
	a.isBehindMethod = a.isBehindMethod || decoding != nil || sh.DecodesItself()
	a.structure(sh)
}

// uncallableMethods leaves out the directions in which a function or another method comes first.
func (a auditor) uncallableMethods(sh *shape.Shape, hasDecodeFunc, hasEncodeFunc bool) {
	if !hasDecodeFunc && !sh.Methods.Has(shape.DecodeFrom) {
		a.report(sh.Foreign.DecodeErr)
	}
	if !hasEncodeFunc && !sh.Methods.Has(shape.EncodeTo) {
		a.report(sh.Foreign.EncodeErr)
	}
}

func (a auditor) structure(sh *shape.Shape) {
	switch {
	case sh.Kind == shape.Object || sh.Kind == shape.Tuple:
		a.fields(sh)
	case a.isBehindMethod:
	case sh.StructureErr != nil:
		a.report(sh.StructureErr)
		return
	case sh.Key != nil && sh.Key.Decoding == shape.NoKeyCoding:
		a.report(sh.KeyError())
	case sh.Kind == shape.Interface && sh.Type.NumMethod() > 0:
		a.report(unboundInterface{sh.Type})
	}
	if sh.Key != nil {
		a.uncallableMethods(sh.Key.Shape, false, false)
	}
	if sh.Elem != nil {
		a.value(sh.Elem)
	}
}

func (a auditor) fields(sh *shape.Shape) {
	variant := shape.Variant{SkipsMistakes: true}
	if sh.Struct != nil {
		variant.Shared = a.config.SharedWithFuncs(sh.Struct, options.Decoding)
	}
	description, err := a.config.Shapes.Variant(sh.Type, variant)
	if err != nil {
		a.report(err)
		return
	}
	for _, mistake := range description.Mistakes {
		a.report(mistake)
	}
	if !a.isBehindMethod {
		a.report(description.Keys(a.config.Naming).Err)
	}
	sp := a.plans().forStruct(description)
	for i := range sp.fields {
		f := &sp.fields[i]
		a.name = func(err error) error { return shape.InField(sp.Type, f.GoName, err) }
		if a.value(f.Shape); f.HasDefault && f.Shape.OptionErr == nil && a.canTryValues(f.Shape) {
			a.report(a.s.decodeDefault(a.config, f, f.plan.memory.New()))
		}
	}
}
