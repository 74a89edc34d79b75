package decode

import (
	stderrors "errors"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// This file reads the values that tags spell: defaults, and the values of an enum.

// A defaultValue is the default of one field.
type defaultValue struct {
	doc *storage.Document
	err error
	// copied is set if the default may be copied, and then has it once it was decoded.
	copied *atomic.Pointer[reflect.Value]
}

func compileDefault(f *model.Field) (d defaultValue) {
	if !f.HasDefault {
		return d
	}
	d.doc, d.err = DefaultDocument(f)
	// Any other value might share memory with its copies, or be seen by the user's code.
	kind := f.Type.GoType.Kind()
	if (kind <= reflect.Float64 || kind == reflect.String) && !f.Type.ExposesAddress() {
		d.copied = new(atomic.Pointer[reflect.Value])
	}
	return d
}

// DefaultDocument returns the data that a field's default stands for.
func DefaultDocument(f *model.Field) (*storage.Document, error) {
	text := f.Default
	if bare := f.Type.Bare(); bare.Quoted && bare.Kind == model.String && !bare.JSONText {
		quoted, _ := jsontext.AppendQuote(nil, text) // the option string wants it in quotes once more
		text = string(quoted)
	}
	return storage.Build(new(storage.DefaultSettings()), func(w storage.Writer) error {
		b, s := w.(*storage.Builder), target.Of(f.Type.InTags().Place().Target())
		if f.DefaultSeparator == "" {
			return textvalue.WriteDefault(b, s, text)
		}
		between := textvalue.SeparatorsOf(f.Env)
		between.Elements = f.DefaultSeparator
		return textvalue.WriteForeignDefault(b, s, text, between)
	})
}

// EnumDocument returns a value of an enum, which is a number or a bool if the target wants one.
func EnumDocument(text string) (*storage.Document, error) {
	return storage.Build(new(storage.DefaultSettings()), func(w storage.Writer) error { return storage.EmitBox(storage.Untyped(text), w) })
}

// applyDefault gives an absent field its default, or the defaults inside it.
func (s *State) applyDefault(f *field, p mem.Ptr) {
	switch {
	case s.patch.amends:
	case f.HasDefault:
		s.storeDefault(f, p)
	case f.HoldsDefaults:
		s.applyInnerDefaults(f.plan.core(), p)
	}
}

func (s *State) applyInnerDefaults(pl *plan, p mem.Ptr) {
	if pl.Kind == model.Wrapper {
		s.applyInnerDefaults(pl.elem.core(), p)
	}
	for i := 0; pl.fields != nil && i < len(pl.fields.fields); i++ {
		if f := &pl.fields.fields[i]; f.Section == nil {
			s.applyDefault(f, mem.Add(p, f.Offset))
		}
	}
}

// storeDefault decodes the default of a plain scalar only once, and then copies it, which
// spares it a State of its own.
func (s *State) storeDefault(f *field, p mem.Ptr) {
	s.save(f.plan, p)
	copied := f.defaultValue.copied
	mayCopy := copied != nil && !s.NoFastPaths
	if mayCopy && copied.Load() != nil {
		f.plan.memory.Value(p).Set(*copied.Load())
		return
	}
	f.plan.memory.Clear(p)
	if err := s.decodeDefault(f.Field, f.defaultValue, p); err != nil {
		s.abort(f.Mistake(err))
	} else if s.spend(0, int64(len(f.Default))) && mayCopy {
		copied.Store(new(reflect.ValueOf(f.plan.memory.Value(p).Interface())))
	}
}

// decodeDefault decodes a default anew each time, from a small document. So it is
// read by the same rules as data, and no two values share its memory.
func (s *State) decodeDefault(f *model.Field, d defaultValue, p mem.Ptr) error {
	err := d.err
	if err == nil {
		err = s.decodeFromTag(f.Type, d.doc, p)
	}
	switch {
	case err == nil:
		return nil
	case f.Secret || !secret.ShowsDefault(f.Type, f.Default):
		return errSecretDefault
	}
	return fmt.Errorf("the default %q does not fit: %w", f.Default, err)
}

var errSecretDefault = stderrors.New("the default does not fit, and is not shown, as it may hold a secret")

func (s *State) decodeFromTag(t *model.Type, doc *storage.Document, p mem.Ptr) error {
	if s.defaultDepth > maxRecursion {
		return stderrors.New("it holds itself without end")
	}
	t = t.InTags()
	inner := newState(model.Scope{Call: s.Call.ForTags(), Set: t.Set})
	inner.doc, inner.docIsImmutable, inner.defaultDepth, inner.faultLimit = doc, true, s.defaultDepth+1, 1
	expense := inner.beginExpense()
	inner.run(planOf(t), 0, nil, p)
	s.budget.Spend(expense.left - inner.budget.Left())
	err := inner.finish()
	if faults, _ := errors.Split(err); faults != nil {
		return stderrors.New(faults[0].Message()) // not a DecodingError: the sender is not at fault
	}
	return err
}

// A tagReader is the model.TagReader of one call.
type tagReader struct{ s *State }

func (r tagReader) TryDefault(f *model.Field) error {
	return r.s.decodeDefault(f, compileDefault(f), reflect.New(f.Type.GoType).UnsafePointer())
}

func (r tagReader) TryEnumValue(t *model.Type, text string) error {
	doc, err := EnumDocument(text)
	if err != nil {
		return err
	}
	return r.s.decodeFromTag(t.Unwrapped(), doc, reflect.New(t.GoType).UnsafePointer())
}
