package edit

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
)

// allowUnset lets a value be encoded although the text has not set all of it, as in an empty file
// or one layer of a configuration. A zero that its type's own code cannot write counts as null.
func (e *editor) allowUnset(root reflect.Type, userTypes []reflect.Type) {
	var unwritable []reflect.Type
	for _, t := range userTypes {
		if t != root && !e.canEncodeZero(t) {
			unwritable = append(unwritable, t)
		}
	}
	e.codec = e.codec.With(codable.Option(model.NewOption(func(config *model.Config) {
		config.OmitsUnset = true
		for _, t := range unwritable {
			config.AddFunc(&model.Func{GoType: t, Purpose: model.ForEncoding, Func: encode.Func(func(out *encode.Output, p mem.Ptr) error {
				if v := reflect.NewAt(t, p); !v.Elem().IsZero() {
					return out.Encode(v.Interface())
				}
				return out.Encode(nil)
			})})
		}
	})))
}

func (e *editor) canEncodeZero(t reflect.Type) (ok bool) {
	// A method may well count on a pointer that decoding would have set.
	defer func() { _ = recover() }()
	_, err := e.emit(reflect.New(t).Interface())
	return err == nil
}

// typesByUserCode returns the types in root that the user's code encodes.
func (e *editor) typesByUserCode(root reflect.Type) []reflect.Type {
	finder := userCodeFinder{seen: map[*model.Type]bool{}}
	finder.search((*model.Codec)(e.codec).Config().Scope().Of(root, model.Encoding).Place())
	return finder.found
}

// A userCodeFinder looks for the types that the user's code encodes.
type userCodeFinder struct {
	seen  map[*model.Type]bool
	found []reflect.Type
}

func (f *userCodeFinder) search(p model.Place) {
	if t := p.Content(); t != nil {
		if f.seen[t] {
			return
		}
		if f.seen[t] = true; t.IsByUserCode() {
			f.found = append(f.found, t.GoType)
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
