package codable

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/internal/fields"
	"github.com/gocodable/gocodable/internal/formats"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/mem"
	"github.com/gocodable/gocodable/storage"
)

// A default is kept as a small document and decoded anew each time. So it is
// read by the same rules as data, and no two values share it.

var sampleSettings = storage.DefaultSettings()

// sample returns the document of one value in a tag. It is nil if the text is
// not UTF-8.
func sample(text string) *storage.Document {
	doc, _ := storage.Build(&sampleSettings, func(w storage.Writer) error { return untyped(w, text) })
	return doc
}

func untyped(w storage.Writer, text string) error { return storage.EmitBox(storage.Untyped(text), w) }

// defaultOf returns the document for a field's default: JSON for a struct, map
// or list if it looks so, a|b for a list, and otherwise the text.
func defaultOf(f *fields.Field) (*storage.Document, error) {
	t := bare(f.Type)
	methods := methodsOf(t)
	isList := (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && t.Elem().Kind() != reflect.Uint8 && !methods.unmarshalText
	looksNested := strings.HasPrefix(f.Default, "{") || strings.HasPrefix(f.Default, "[")
	return storage.Build(&sampleSettings, func(w storage.Writer) error {
		switch {
		case looksNested && t.Kind() != reflect.String && !methods.unmarshalText:
			return jsonevents.Replay([]byte(f.Default), w)
		case isList:
			_ = w.BeginArray() // a Builder's first error sticks
			for element := range strings.SplitSeq(f.Default, "|") {
				if f.Default != "" {
					_ = untyped(w, element)
				}
			}
			return w.EndArray()
		case f.Quoted && t.Kind() == reflect.String && t != numberType:
			return quotingWriter{w, true}.String(f.Default)
		case t.Kind() == reflect.Interface || t == valueType || methods.decodeFrom || methods.unmarshalJSON:
			return storage.EmitBox(formats.Word(f.Default), w)
		}
		return untyped(w, f.Default)
	})
}

// bare returns t without the pointers and Optionals around it.
func bare(t reflect.Type) reflect.Type {
	for range mostStandstill {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		} else if fields.IsOptional(t) {
			t = t.Field(0).Type
		} else {
			break
		}
	}
	return t
}

func (s *decoding) decodeDefault(o overrides, f *field, p mem.Ptr) error {
	err := f.defaultErr
	if err == nil {
		f.plan.Clear(p)
		err = s.decodeSample(o, f.plan, f.defaultDoc, p)
	}
	if err != nil {
		return fmt.Errorf("the default %q does not fit: %w", f.Default, err)
	}
	return nil
}

// decodeSample decodes a tag's value. Of the call's options it heeds only those
// that say how a type is read at all, so that a tag means one thing.
func (s *decoding) decodeSample(o overrides, pl *plan, doc *storage.Document, p mem.Ptr) error {
	if s.sampleDepth > mostStandstill {
		return fmt.Errorf("it holds itself without end")
	}
	c := s.plans.neutral
	if o.list != nil || s.Context != c.Context {
		own := *c
		own.overrides, own.Context = o, s.Context
		c = &own
	}
	sub := newDecoding(c)
	sub.doc, sub.frozen, sub.sampleDepth, sub.quota = doc, true, s.sampleDepth+1, 1
	sub.run(pl, 0, nil, p)
	err := sub.finish()
	if faults := Errors(err); faults != nil {
		return fmt.Errorf("%s", faults[0].Message()) // not a DecodingError: the sender is not at fault
	}
	return err
}

// hasDefaults reports whether t is a struct that an absent key still changes.
func (ps *planSet) hasDefaults(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || isBuiltin(t) {
		return false
	}
	if embedded, ok := fields.Sole(t, ps.tag); ok {
		return ps.hasDefaults(embedded.Type)
	}
	table, err := fields.Of(fields.Query{Type: t, Backend: ps.tag})
	for i := 0; err == nil && i < len(table.Fields); i++ {
		if f := table.Fields[i]; f.Section == nil && (f.HasDefault || ps.hasDefaults(f.Type)) {
			return true
		}
	}
	return false
}

// applyDefault gives an absent field its default, or the defaults inside it.
func (s *decoding) applyDefault(f *field, p mem.Ptr) {
	if f.HasDefault {
		if err := s.decodeDefault(s.overrides, f, p); err != nil {
			s.abort(fields.Blame(f.owner, f.GoName, err))
		}
		return
	}
	if !f.holdsDefaults {
		return
	}
	pl := f.plan
	for pl.fields == nil && len(pl.parts) > 0 { // its sole embedded field
		pl = pl.parts[0]
	}
	for i := 0; pl.fields != nil && i < len(pl.fields.fields); i++ {
		if inner := &pl.fields.fields[i]; inner.Section == nil {
			s.applyDefault(inner, mem.Add(p, inner.Offset))
		}
	}
}
