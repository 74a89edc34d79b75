package plaintext

import (
	stderrors "errors"
	"reflect"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// Without types, the string "1", the number 1 and a list of that number can all be the same
// text, and the blank cells of one case of a union can be the empty strings of another. Which
// case is read depends on all the rules of decoding. So the writers do not predict that, but try it.

const changesInUnion = "the format has no types, and the value would not be read back as the same case of its union, with the same content"

// checkReadBack returns an error if the written text is read as another value than doc.
func (f Format) checkReadBack(doc *storage.Document) error {
	inForce := model.ConfigOf(doc.Target())
	if inForce == nil {
		return nil
	}
	config := *inForce
	config.OnWarning, config.Patch = nil, false
	path, isChanged := f.firstChange(doc, &config, f.Parse)
	if !isChanged {
		return nil
	}
	// A value may not come back from any format, as one that breaks a constraint or whose type
	// can only be written. That is no reason to refuse it here.
	config.SingleIsList, config.EmptyIsAbsent, config.AbsentIsFalse = false, false, false
	model.Apply[model.Option](&config)
	withTypes := func(b *storage.Builder) error { return b.Copy(doc, 0) }
	if _, isChanged := f.firstChange(doc, &config, withTypes); isChanged {
		return nil
	}
	return &errors.EncodingError{Path: path, Err: errors.ErrUnsupported, Detail: changesInUnion}
}

// firstChange decodes what parse writes into the type of doc, and compares the encoding of the result with doc.
func (f Format) firstChange(doc *storage.Document, config *model.Config, parse func(*storage.Builder) error) (path errors.Path, isChanged bool) {
	result := reflect.New(doc.Target().Model.(*model.Type).GoType)
	if err := decode.Load(config, -1, parse, result.Interface()); err != nil {
		if faults, _ := errors.Split(err); faults != nil {
			path = faults[0].Path
		}
		return path, true
	}
	again, err := new(builder).build(&config.Settings, f.KeepsNil, func(w storage.Writer) error {
		return encode.Emit(config, w, result.Elem().Interface())
	})
	if err != nil {
		if refusal, ok := stderrors.AsType[*errors.EncodingError](err); ok {
			path = refusal.Path
		}
		return path, true
	}
	return comparison{doc, again}.firstChange(0, 0, target.Of(doc.Target()))
}

// A comparison is that of a value before it was written and after it was read.
type comparison struct{ before, after *storage.Document }

// firstChange compares value n before with value m after. It returns the path at which they differ.
func (c comparison) firstChange(n, m int, s target.Shape) (changed errors.Path, isChanged bool) {
	kind := c.before.Kind(n)
	switch {
	case s.Kind() == target.Any: // which gets text for every scalar
		return nil, false
	case isNullOrEmpty(c.before, n) && isNullOrEmpty(c.after, m) && !s.IsBehindPointer() && s.Kind() != target.Union:
		return nil, false
	case kind != c.after.Kind(m):
		return c.before.Path(n), true
	case kind == storage.KindArray:
		return c.firstChangeInArray(n, m, s)
	case kind == storage.KindObject:
		return c.firstChangeInObject(n, m, s)
	}
	before, _ := Of(c.before, n) // a null has no text, and a method's output is its own matter
	if after, _ := Of(c.after, m); before != after {
		return c.before.Path(n), true
	}
	return nil, false
}

func (c comparison) firstChangeInArray(n, m int, s target.Shape) (changed errors.Path, isChanged bool) {
	if c.before.Len(n) != c.after.Len(m) {
		return c.before.Path(n), true
	}
	other, elementShape := m+1, s.Elem()
	var tuple []target.Field
	if s.UnderlyingKind() == target.Tuple {
		tuple = s.Fields()
	}
	for i, element := range c.before.Elements(n) {
		if i < len(tuple) {
			elementShape = tuple[i].Shape
		}
		if changed, isChanged = c.firstChange(element, other, elementShape); isChanged {
			return changed, true
		}
		other = c.after.Next(other)
	}
	return nil, false
}

func (c comparison) firstChangeInObject(n, m int, s target.Shape) (changed errors.Path, isChanged bool) {
	// An option such as omitzero leaves out a nil list, and not an empty one.
	mayBeLeftOut := func(doc *storage.Document, value int, field target.Field) bool {
		return field.GoName() != "" && isNullOrEmpty(doc, value) && !field.Shape.IsBehindPointer()
	}
	for key, value := range c.before.Members(n) {
		name := string(c.before.Text(key))
		field, isKnown := s.Member(name)
		switch other := c.after.Find(m, name).First; {
		case other == 0 && (c.before.Is(value, storage.KindNull) || !mayBeLeftOut(c.before, value, field)):
			return c.before.Path(value), true
		case other == 0:
		case !isKnown && s.Kind() == target.Union: // a fallback keeps the member as an any would
		default:
			if changed, isChanged = c.firstChange(value, other+1, field.Shape); isChanged {
				return changed, true
			}
		}
	}
	for key, value := range c.after.Members(m) {
		if name := string(c.after.Text(key)); c.before.Find(n, name).First == 0 {
			if field, _ := s.Member(name); !mayBeLeftOut(c.after, value, field) {
				return c.after.Path(value), true
			}
		}
	}
	return nil, false
}

func isNullOrEmpty(doc *storage.Document, n int) bool {
	switch doc.Kind(n) {
	case storage.KindArray, storage.KindObject:
		return doc.Len(n) == 0
	case storage.KindBytes:
		return len(doc.Text(n)) == 0
	}
	return doc.Is(n, storage.KindNull)
}
