package config

import (
	"fmt"
	"reflect"

	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Defaults is a value of the settings' type, or a pointer to one, as a function such as
// DefaultConfig returns. It is the lowest layer wherever it stands, and a null in another layer
// returns to it. Load does not change it.
//
// A zero in it is a value too, except in a field that is tagged required or has a default in its
// tag. Fields that no source can set, such as unexported ones, are copied from it, unless they lie
// in a list, a map or a union.
func Defaults(v any) Source {
	return Source{configure: func(l *loader) { l.defaults = append(l.defaults, v) }}
}

func (l *loader) readDefaults(v any) {
	value := reflect.ValueOf(v)
	if v != nil && value.Type() == reflect.PointerTo(l.goType) {
		value = value.Elem()
	} else if v != nil && reflect.PointerTo(value.Type()) == l.goType {
		value = mem.AddressableCopy(value).Addr()
	}
	if !value.IsValid() || value.Type() != l.goType {
		l.mistake = fmt.Errorf("config: Defaults needs a %v or a pointer to one that is not nil, and was given a %T", l.goType, v)
		return
	}
	codec := l.codec.With(option(func(c *model.Config) {
		c.GivesGoValues, c.LosesNulls, c.Rules.RedactsSecrets = true, true, false
		c.Rules.WritesOpaqueStructs = true // reset copies what they hold
	}))
	doc, err := storage.Build(&l.config.Settings, func(w storage.Writer) error {
		w.(*storage.Builder).KeepTags()
		return codec.Emit(w, mem.AddressableCopy(value).Addr().Interface())
	})
	if err != nil {
		l.mistake = fmt.Errorf("config: the value of Defaults cannot be merged: %w", err)
	}
	l.add(&layer{kind: defaultsLayer, name: "config.Defaults", view: l.view, doc: doc})
	l.initial = value
}

// reset gives dst the value that decoding starts from.
func (l *loader) reset(dst any) {
	v := reflect.ValueOf(dst).Elem()
	if v.SetZero(); l.initial.IsValid() {
		v.Set(l.initial)
		clearSettings(v, l.config.Scope().Of(l.goType, model.Decoding))
	}
}

// clearSettings zeroes all in v that decoding can set. It first copies the structs that v
// points to, as those are the caller's.
func clearSettings(v reflect.Value, t *model.Type) {
	if t.Kind == model.Pointer && !v.IsNil() && t.Elem().Struct() != nil {
		v.Set(mem.AddressableCopy(v.Elem()).Addr())
		v, t = v.Elem(), t.Elem()
	}
	s := t.Struct()
	if s == nil || t.Place().Kind().IsScalar() {
		v.SetZero()
		return
	}
	for _, f := range s.Flattened {
		if embedded, ok := fieldIn(v, &f); ok && embedded.Kind() == reflect.Pointer && !embedded.IsNil() {
			embedded.Set(mem.AddressableCopy(embedded.Elem()).Addr())
		}
	}
	for _, f := range s.Fields {
		if field, ok := fieldIn(v, &f); ok {
			clearSettings(field, f.Type)
		}
	}
}

// fieldIn returns a field of v that can be set even if it is unexported. There is none behind a nil pointer.
func fieldIn(v reflect.Value, f *model.Field) (field reflect.Value, ok bool) {
	field, err := v.FieldByIndexErr(f.Index)
	if err != nil {
		return field, false
	}
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), true
}
