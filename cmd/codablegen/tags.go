package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/shape"
	"github.com/gocodable/gocodable/jsoncodec"
)

// checkTags reports the mistakes in a struct's tags that the engine would report at
// run time. The library judges them, so no rule about tags is written again here.
func (f *file) checkTags(s *subject) error {
	var failures []error
	for i, field := range s.typ.Fields() {
		declared := s.typ.field([]int{i})
		var err error
		for _, backend := range backendTags {
			_, mistake := shape.ParseTag(field.Tag, shape.Rules{Tag: backend})
			err = cmp.Or(err, mistake)
		}
		switch {
		// The generated lines depend on no type but that of an embedded field.
		case field.Embedded && isUnknown(indirect(declared.Type())):
			failures = append(failures, f.inField(s, declared, errors.New("its type does not compile")))
		case err != nil && (field.IsVisible() || field.Name == "_" || slices.Contains(s.Unexported, field.Name)):
			failures = append(failures, f.inField(s, declared, err))
		}
	}
	if failures != nil {
		return errors.Join(failures...)
	}
	layout, err := s.layOut(shape.AnyFormatRules)
	if err == nil {
		err = layout.Keys(nil).Err
	}
	if mistake, ok := errors.AsType[*shape.FieldError](err); ok {
		field, _, _ := types.LookupFieldOrMethod(s.typ.Type, true, f.Types, mistake.Field)
		if field == nil || field.Pkg() != f.Types {
			return f.at(s.named.Obj(), "%s.%s: %w", s.Name, mistake.Field, mistake.Err)
		}
		return f.inField(s, field, mistake.Err)
	}
	for _, p := range layout.Fields {
		// A field that is flattened in from another package is that package's concern.
		if field := s.typ.field(p.Index); field.Pkg() == f.Types {
			if err := f.checkValueOptions(s, &p); err != nil {
				failures = append(failures, f.inField(s, field, err))
			}
		}
	}
	return errors.Join(failures...)
}

func (f *file) inField(s *subject, field types.Object, err error) error {
	return f.at(field, "%s.%s: %w", s.Name, field.Name(), err)
}

// checkValueOptions has the engine judge a field's format, enum, constraints and
// default, on a model of the field's type.
func (f *file) checkValueOptions(s *subject, p *shape.Placement) error {
	m := modeler{goTypes: &f.goTypes, visiting: map[types.Type]bool{}}
	if s.typ.Methods().Has(shape.CodingOptions) {
		m.likeness = unlessOverridden
	}
	standIn, valueOptions := m.modelOf(typeOf(p)), p.Value
	if standIn == nil {
		return nil
	}
	if m.likeness == structureOnly { // the string option is ignored where there are methods
		valueOptions = valueOptions.WithoutLeniency()
	}
	scope := (*model.Codec)(codable.New(jsoncodec.Backend())).Config().Scope()
	target := scope.With(standIn, valueOptions, model.Decoding)
	for part := target; part != nil; part = part.Elem() {
		if part.OptionErr == nil {
			continue
		}
		// The message is to name the user's type, not the model.
		if message, ok := strings.CutSuffix(part.OptionErr.Error(), ", not "+part.String()); ok {
			return fmt.Errorf("%s, not %v", message, p.GoType)
		}
		return part.OptionErr
	}
	if err := decode.Check(scope.Call, target); err != nil && m.likeness == exact {
		return errors.New(strings.TrimPrefix(err.Error(), "codable: "))
	}
	if !p.HasDefault || m.likeness == structureOnly {
		return nil
	}
	doc, err := decode.DefaultDocument(&model.Field{Placement: *p, Type: target})
	if err == nil {
		err = decode.Document(scope.Call, doc, target, reflect.New(standIn).UnsafePointer())
	}
	if err == nil || m.likeness != exact && !errors.Is(err, codable.ErrConstraint) {
		return nil
	}
	if faults := codable.Errors(err); faults != nil {
		err = errors.New(faults[0].Message())
	}
	return fmt.Errorf("the default %q does not fit: %w", p.Default, err)
}
