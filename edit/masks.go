package edit

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage/splice"
)

// A type such as a password may write a mask in place of its text. Its encodings before and after a
// change are then equal, and the change would be lost. So such types are also compared by their text.

// checkMasked refuses a result in which a type with its own encoding has another text than it has in want.
func checkMasked[T any](e *editor, want *T, result []byte) error {
	config := (*model.Codec)(e.codec).Config()
	finder := textFinder{seen: map[*model.Type]bool{}}
	if finder.search(config.Scope().Of(reflect.TypeFor[T](), model.Encoding).Place()); finder.options == nil {
		return nil
	}
	got := new(T)
	if _, err := e.decode(result, got, ignoringWarnings); err != nil {
		return nil // only a text that was empty and has stayed so gets here
	}
	wanted, err := e.encode(want, finder.options...)
	if err != nil {
		return err
	}
	written, err := e.encode(got, finder.options...)
	if err != nil {
		return err
	}
	if path, differs := e.mismatch(&splice.Change{New: wanted}, written); differs {
		return refusal(slices.Concat(e.path, path), "the value's type writes it as another, such as a mask; use Set with a plain string")
	}
	return nil
}

// A textFinder looks for the types that hold just text and are encoded by the user's code.
type textFinder struct {
	seen map[*model.Type]bool
	// options encode each such type as the text that it holds.
	options []codable.Option
}

func (f *textFinder) search(p model.Place) {
	if t := p.Content(); t != nil {
		if f.seen[t] {
			return
		}
		if f.seen[t] = true; t.IsByUserCode() && holdsText(t.GoType) {
			f.options = append(f.options, asText(t.GoType))
			return
		}
		f.search(p.Elem())
		if t.Union != nil {
			for _, each := range t.Cases() {
				f.search(each.Place())
			}
		}
	}
	for _, m := range p.Members() {
		f.search(m.Place)
	}
	if values, ok := p.Rest(); ok {
		f.search(values)
	}
}

// holdsText reports whether t is a string, or a struct whose only field is or points to a string or bytes.
func holdsText(t reflect.Type) bool {
	// Bytes with methods of their own often have several forms for one value, as net.IP and json.RawMessage have.
	if t.Kind() == reflect.Slice {
		return false
	}
	for t.Kind() == reflect.Struct && t.NumField() == 1 {
		t = t.Field(0).Type
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() == reflect.String || t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

func asText(t reflect.Type) codable.Option {
	write := encode.Func(func(out *encode.Output, p mem.Ptr) error {
		v := reflect.NewAt(t, p).Elem()
		for v.Kind() == reflect.Struct {
			v = v.Field(0)
		}
		text := []byte{}
		if v = reflect.Indirect(v); v.Kind() == reflect.String {
			text = append(text, v.String()...)
		} else if v.IsValid() {
			text = append(text, v.Bytes()...)
		}
		return out.Encode(text)
	})
	return codable.Option(model.NewOption(func(c *model.Config) {
		c.AddFunc(&model.Func{GoType: t, Purpose: model.ForEncoding, Func: write})
	}))
}
