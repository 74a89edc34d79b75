package xmlcodec

import (
	"encoding/xml"
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A plan keeps what has been asked about one target, so that each element does not ask
// again. Its parts are worked out when the data first reaches them.
type plan struct {
	shape target.Shape
	// kind is the guess for a type whose own code decides. It is Unknown if there is
	// nothing to go by.
	kind target.Kind
	// isGuess means that the type's own code may read something else than kind says.
	isGuess bool
	// hasXMLMethods means that the type is read by UnmarshalXML or UnmarshalXMLAttr.
	hasXMLMethods bool
	// isByteArray means that the value is a list of numbers, which is also read from base64.
	isByteArray bool
	// isValue means that the type is codable.Value.
	isValue bool

	set    *planSet
	elem   *plan
	layout *layout
}

// A planSet has the plans under one set of options.
type planSet struct {
	options model.Options
	// named has the plans of named types. Through it a recursive type needs only one.
	named map[*model.Type]*plan
	// unknown is the plan of data that has no target.
	unknown plan
}

// rootFor returns the plan of a document's top value. The set starts afresh if the
// options are others than last time.
func (ps *planSet) rootFor(t storage.Target) *plan {
	if ps.named == nil || len(ps.named) > 1000 {
		*ps = planSet{named: map[*model.Type]*plan{}}
		ps.unknown.set = ps
	}
	ps.options = model.Options{}
	if root, ok := t.Model.(*model.Type); ok {
		ps.options = root.Set.Options
	}
	return ps.unknown.part(target.Of(t))
}

// part returns the plan of a value inside p.
func (p *plan) part(s target.Shape) *plan {
	ps, t := p.set, s.Type()
	key := s.Declared()
	if known := ps.named[key]; known != nil {
		return known
	}
	part := &plan{shape: s, kind: s.Kind(), set: ps}
	if t == nil {
		return part
	}
	if part.isGuess = part.kind == target.Unknown; part.isGuess {
		part.kind = s.UnderlyingKind()
	}
	if part.isByteArray = s.IsByteArray(); part.isByteArray {
		part.kind = target.List
	}
	part.isValue = part.kind == target.Any && t == reflect.TypeFor[codable.Value]()
	part.hasXMLMethods = key.Content().In(model.Decoding).Method == model.ByFormatMethod && key.Content().Coder < model.ByUnion
	ps.named[key] = part
	return part
}

// element returns the plan of element i of a list or tuple, or of a map's values.
func (p *plan) element(i int) *plan {
	switch p.kind {
	case target.Tuple:
		return p.fields().atIndex(i)
	case target.List, target.Map:
		if p.elem == nil {
			p.elem = p.part(p.shape.Elem())
		}
		return p.elem
	case target.Any, target.Union:
		return p
	}
	return &p.set.unknown
}

func (p *plan) isList() bool { return p.kind == target.List || p.kind == target.Tuple }

// isPathStep reports whether p is an element that a path such as a>b leads through.
func (p *plan) isPathStep() bool { return p.kind == target.Struct && p.shape.Type() == nil }

// isOpen reports whether the data decides if the value is a list, and not the type.
func (p *plan) isOpen() bool {
	return p.isGuess || p.kind == target.Unknown || p.kind == target.Any || p.kind == target.Union
}

// isInterface reports whether p is an interface type that is not a union.
func (p *plan) isInterface() bool {
	return p.kind != target.Union && p.shape.Type() != nil && p.shape.Type().Kind() == reflect.Interface
}

func (p *plan) isXMLName() bool { return p.shape.Type() == reflect.TypeFor[xml.Name]() }
