package model

import (
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/gocodable/gocodable/internal/shape"
)

// A type's declarations are checked before any data is read, so that a bad tag does not wait
// for the one input that reaches it.

// A TagReader decodes the values that tags spell, which only the decoder can do. Its errors say
// why a value does not fit.
type TagReader interface {
	TryDefault(f *Field) error
	TryEnumValue(t *Type, text string) error
}

// Check returns the first mistake in a Type for decoding, or nil. It leaves out the cases of
// unions and what the user's code decodes, which are checked when data reaches them.
func (t *Type) Check(tags TagReader) error {
	if t.isCorrect[0].Load() { // as it is for nearly every call, and every read of a container
		return nil
	}
	return checkOnce(&t.isCorrect[0], tags, func(c *checker) { c.value(t) })
}

// CheckStructure is [Type.Check] as if the type itself had no methods.
func (t *Type) CheckStructure(tags TagReader) error {
	return checkOnce(&t.isCorrect[1], tags, func(c *checker) {
		if c.report(t.OptionErr); t.OptionErr == nil {
			c.structure(t)
		}
	})
}

// Check is [Type.Check] for the fields of a KeyedBy container.
func (s *Struct) Check(tags TagReader) error {
	return checkOnce(&s.isCorrect, tags, func(c *checker) { c.fields(s) })
}

// checkOnce remembers only success. A default that fails may do so because of one call's function.
func checkOnce(isCorrect *atomic.Bool, tags TagReader, run func(*checker)) error {
	if isCorrect.Load() {
		return nil
	}
	c := checker{tags: tags, seen: map[visit]bool{}}
	if run(&c); c.mistakes != nil {
		return c.mistakes[0]
	}
	isCorrect.Store(true)
	// The types inside are correct too, which spares each of them a walk through all the others.
	// That is sure only within one Set, as a visit does not tell Sets apart.
	if !slices.ContainsFunc(c.checked, func(t *Type) bool { return t.Set != c.checked[0].Set }) {
		for _, t := range c.checked {
			t.isCorrect[0].Store(true)
		}
	}
	return nil
}

// Audit returns all that is wrong with a Type for decoding. [Type.Check] serves a call, and Audit
// a test: it goes on, and it also reports what a call finds only with the right data, or never.
func (t *Type) Audit(tags TagReader) []error {
	c := checker{tags: tags, seen: map[visit]bool{}, isThorough: true}
	c.value(t)
	return c.mistakes
}

// An UnboundInterface is the one mistake that a call finds only when data reaches it,
// since the interface might have held a pointer to decode through.
type UnboundInterface struct {
	GoType reflect.Type
}

func (e UnboundInterface) Error() string {
	return fmt.Sprintf("%v is an interface: decode it with the Union or DecodeFunc option", e.GoType)
}

type checker struct {
	tags       TagReader
	isThorough bool
	mistakes   []error
	seen       map[visit]bool

	checked []*Type
	// field is the innermost field around the current type, or nil.
	field *Field
	// isBehindMethod means that the user's code decodes the current type. It may not use the
	// structure at all, so only a tag that cannot be right counts as a mistake.
	isBehindMethod bool
}

// A visit leaves out the Set. Types with CodingOptions that hold each other have a Set for each
// combination of them, and those are too many to visit.
type visit struct {
	goType         reflect.Type
	options        ValueOptions
	isBehindMethod bool
}

// report notes a mistake once, though a type may be reached in many ways.
func (c *checker) report(err error) {
	if err == nil {
		return
	}
	if c.field != nil {
		err = c.field.Mistake(err)
	}
	err = Mistake(err)
	if !slices.ContainsFunc(c.mistakes, func(known error) bool { return known.Error() == err.Error() }) {
		c.mistakes = append(c.mistakes, err)
	}
}

// value checks a type along with the options of its tag.
func (c *checker) value(t *Type) {
	if !c.isThorough && (c.mistakes != nil || t.isCorrect[0].Load()) {
		return
	}
	c.checked = append(c.checked, t)
	if t.OptionErr != nil {
		c.report(t.OptionErr)
		return
	}
	c.coding(t)
	for i := 0; i < len(t.Enum) && c.canTryValues(t); i++ {
		if err := c.tags.TryEnumValue(t, t.Enum[i]); err != nil {
			c.report(fmt.Errorf("an enum value does not fit: %w", err))
			break
		}
	}
}

// canTryValues reports whether a default or an enum value can be decoded into the type.
// If the type has a mistake of its own, that would be reported again in other words.
func (c *checker) canTryValues(t *Type) bool {
	if c.mistakes == nil || !c.isThorough {
		return c.mistakes == nil && !c.isBehindMethod
	}
	return !c.isBehindMethod && t.OptionErr == nil && t.Unwrapped().Check(c.tags) == nil
}

func (c *checker) coding(t *Type) {
	// Only a type with a name can hold itself. It stays visited if it has fields, as
	// their mistakes are the same wherever it is used.
	if here := (visit{t.GoType, t.UnwrappedOptions, c.isBehindMethod}); t.GoType.Name() != "" {
		if c.seen[here] {
			return
		}
		if c.seen[here] = true; c.isThorough && t.Kind != Object && t.Kind != Tuple {
			defer delete(c.seen, here)
		}
	}

	switch {
	case t.Coder == ByStructure && !c.isThorough:
		c.structure(t)
	case !c.isThorough:
		c.report(t.TagMistake())
	case t.Coder == ByUnion:
		for _, each := range t.Cases() {
			c.value(each)
		}
	default:
		c.uncallableMethods(t)
		outer := c.isBehindMethod
		c.isBehindMethod = outer || t.IsByUserCode()
		c.structure(t)
		c.isBehindMethod = outer
	}
}

func (c *checker) uncallableMethods(t *Type) {
	for _, each := range []*Type{t, t.In(Encoding)} {
		if each.Coder == ByFormatMethod {
			c.report(each.MethodErr())
		}
	}
}

func (c *checker) structure(t *Type) {
	switch {
	case t.Kind == Object || t.Kind == Tuple:
		c.fields(t.usualStruct())
	case c.isBehindMethod:
	case t.StructureErr != nil:
		c.report(t.StructureErr)
		return
	case t.Kind == Map && t.Key().Coding == NoKeyCoding:
		c.report(t.KeyError())
	case t.Kind == Interface && t.GoType.NumMethod() > 0 && c.isThorough:
		c.report(UnboundInterface{t.GoType})
	}
	if t.Kind == Map && c.isThorough {
		c.uncallableMethods(t.Key().Type)
	}
	if t.Elem() != nil {
		c.value(t.Elem())
	}
}

func (c *checker) fields(s *Struct) {
	for _, mistake := range s.mistakes {
		c.report(mistake)
	}
	if !c.isBehindMethod {
		c.report(s.Keys.Err)
	}
	outer := c.field
	for i := range s.Fields {
		c.field = &s.Fields[i]
		if c.isThorough && s.Set.Rules.Validator == nil && shape.HasValidatorTag(c.field.StructTag()) {
			c.report(errValidatorTagIgnored)
		}
		if c.value(c.field.Type); c.field.HasDefault && c.canTryValues(c.field.Type) {
			c.report(c.tags.TryDefault(c.field))
		}
	}
	c.field = outer
}

// TagMistake returns the first mistake in the tags of a struct that a method or function
// decodes, since its constraints still count. A struct without a DecodeFrom or a codable
// tag was not written for this library, and its tags are its method's concern.
func (t *Type) TagMistake() error {
	if t.Kind != Object && t.Kind != Tuple {
		return nil
	}
	if t.Struct() != nil && t.isForValidator(t.Layout) {
		if mistakes := t.Struct().mistakes; mistakes != nil {
			return mistakes[0]
		}
	} else if !t.Methods.Has(DecodeFrom) && !slices.ContainsFunc(shape.Reflected(t.GoType).Fields(), GoField.HasCodableTag) {
		return nil
	}
	if t.StructureErr != nil {
		return t.StructureErr
	}
	for _, f := range t.Struct().Fields {
		if err := f.Type.OptionErrWithin(); err != nil {
			return f.Mistake(err)
		}
	}
	return nil
}

// OptionErrWithin returns the OptionErr of t or of its elements, at any depth.
func (t *Type) OptionErrWithin() error {
	for i := 0; t != nil && i < MaxIndirections; i, t = i+1, t.Elem() {
		if t.OptionErr != nil {
			return t.OptionErr
		}
	}
	return nil
}

// A ProgramError is a programmer's mistake that ended a call. If the user's method made that
// call and returns the error, it stays a mistake, and does not become a fault of the data.
type ProgramError struct{ Err error }

func (e ProgramError) Error() string { return e.Err.Error() }
func (e ProgramError) Unwrap() error { return e.Err }
