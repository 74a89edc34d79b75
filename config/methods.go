package config

import (
	"reflect"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A file's value goes to the method for that file's format, such as UnmarshalTOML. Without one it
// goes to UnmarshalYAML, as a value from any other layer does, since many types for
// settings have no other method.

// methodsOf returns the methods of a backend's format, or nil.
func methodsOf(backend codable.Backend) model.FormatMethods {
	return configOf(codable.New(backend)).Rules.FormatMethods
}

var yamlMethods = methodsOf(yamlcodec.Backend())

// layeredMethods has the methods of several formats. It implements model.FormatMethods.
type layeredMethods struct {
	first model.FormatMethods
	// others is a layeredMethods too, or the methods of the last format.
	others model.FormatMethods
}

// withYAML returns the methods of the formats, and then those of YAML.
func withYAML(formats ...model.FormatMethods) model.FormatMethods {
	all, seen := yamlMethods, map[model.FormatMethods]bool{nil: true, yamlMethods: true}
	for _, format := range formats {
		if !seen[format] {
			all, seen[format] = layeredMethods{format, all}, true
		}
	}
	return all
}

// codingsOf adds the coding that each of the formats gives to t.
func codingsOf(formats model.FormatMethods, t reflect.Type, promoted bool, codings map[model.FormatMethods]model.ForeignCoding) {
	if layered, ok := formats.(layeredMethods); ok {
		codingsOf(layered.others, t, promoted, codings)
		formats = layered.first
	}
	codings[formats] = formats.Coding(t, promoted)
}

// Coding returns a decoder that chooses among the type's methods by where the value came from.
func (m layeredMethods) Coding(t reflect.Type, promoted bool) model.ForeignCoding {
	byAny := m.first.Coding(t, promoted).Or(m.others.Coding(t, promoted))
	if byAny.Decode == nil {
		return byAny
	}
	codings := map[model.FormatMethods]model.ForeignCoding{}
	codingsOf(m, t, promoted, codings)
	chosen := byAny
	chosen.ServesInline = byAny.ServesInline || codings[yamlMethods].ServesInline
	chosen.Decode = decode.Func(func(f *decode.Frame, p mem.Ptr) error {
		merged, isMerged := storage.Setting[*loaderRef](&f.Scope().Settings)
		if !isMerged || merged.loader == nil { // the value is a default in a tag, or lies in a Value that is decoded later
			return byAny.Decode.(decode.Func)(f, p)
		}
		for _, format := range append(merged.formatsOf(merged.follow(f.Path()).node), yamlMethods) {
			if coding := codings[format]; coding.DecodeErr != nil {
				return coding.DecodeErr
			} else if coding.Decode != nil {
				return coding.Decode.(decode.Func)(f, p)
			}
		}
		return f.DecodeByStandardMethods(reflect.NewAt(t, p).Interface())
	})
	return chosen
}

// formatsOf returns the methods of the files that gave the value, and then of those that gave its members.
func (t *tree) formatsOf(n *node) (formats []model.FormatMethods) {
	if n.Origin.layer != nil {
		formats = append(formats, n.Origin.layer.methods)
	}
	for m := range t.Children(n) {
		if m.KeyOrigin.layer != nil {
			formats = append(formats, m.KeyOrigin.layer.methods)
		}
	}
	return formats
}
