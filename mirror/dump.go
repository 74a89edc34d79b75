package mirror

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/secret"
)

// Dump returns v as an indented tree, with a line for each value. The layout is for
// people, and may change.
//
// A field tagged secret is shown as <secret> wherever it lies, and the credentials of a
// URL are masked. A value or a map's key whose type masks itself, in a method such as
// MarshalJSON, is shown as that method has it. Unexported fields and those tagged - are
// left out, and a struct with a bad tag has the error in place of its fields.
//
// What a pointer, slice or map holds is shown once, and later only named by its path, so
// cycles end. The tree stops at 1,000 levels.
func Dump(v any) string { return jsonTag.Dump(v) }

// Dump is [Dump] with the keys of the tag.
func (tag Tag) Dump(v any) string {
	d := dumper{shown: map[identity]codable.Path{}}
	d.dump(v, reflector{Scope: tag.config().Scope(), masksKeys: true}, nil)
	return d.String()
}

// maxDepth cuts off a value that has no end, as a Reflectable can make one.
const maxDepth = 1000

type dumper struct {
	strings.Builder
	shown map[identity]codable.Path
}

// An identity is the same for two references to the same data.
type identity struct {
	typ     reflect.Type
	address any
	length  int
}

func identityOf(v reflect.Value) (id identity, ok bool) {
	switch v.Kind() {
	case reflect.Pointer:
		return identity{v.Type(), v.UnsafePointer(), 0}, true
	case reflect.Slice, reflect.Map:
		return identity{v.Type(), v.UnsafePointer(), v.Len()}, true
	}
	return id, false
}

// dump ends the line that holds v's label, and adds the lines of its children.
func (d *dumper) dump(v any, r reflector, at codable.Path) {
	m, inner, heading := d.open(v, r, at)
	if len(m.Children) > 0 && len(at) == maxDepth {
		m.Children, heading = nil, "..."
	}
	d.WriteString(printable(secret.WithoutCredentials(heading)) + "\n")
	for i, child := range m.Children {
		step, label := codable.CodingKey{Name: child.Label}, printable(secret.WithoutCredentials(child.Label))
		if m.Style == Collection {
			step, label = codable.CodingKey{Index: i, IsIndex: true}, fmt.Sprintf("[%d]", i)
		}
		d.WriteString(strings.Repeat("  ", len(at)+1) + label + ": ")
		if child.Secret {
			d.WriteString(secret.Mask + "\n")
		} else {
			d.dump(child.Value, inner, append(at, step))
		}
	}
}

// open looks through Optionals, and returns the children that are yet to be
// shown, their reflector, and the text that goes before them.
func (d *dumper) open(v any, r reflector, at codable.Path) (m Mirror, inner reflector, heading string) {
	var references []identity
	for range maxDepth {
		if id, ok := identityOf(reflect.ValueOf(v)); ok {
			if first, seen := d.shown[id]; seen {
				return Mirror{}, r, sameAs(first)
			}
			references = append(references, id)
		}
		if form, ok := r.maskedForm(v); ok {
			v = form
		}
		m, inner, err := r.reflect(reflect.ValueOf(v), nil)
		switch {
		case err != nil:
			return Mirror{}, r, "<" + err.Error() + ">"
		case len(m.Children) == 0:
			return m, inner, headingOf(v, m)
		case m.Style != Optional:
			for _, id := range references {
				d.shown[id] = slices.Clone(at)
			}
			return m, inner, headingOf(v, m)
		case m.Children[0].Secret:
			return Mirror{}, r, secret.Mask
		}
		v = m.Children[0].Value
	}
	return Mirror{}, r, "..."
}

func sameAs(p codable.Path) string { return "<same as " + cmp.Or(p.String(), "the top") + ">" }

func headingOf(v any, m Mirror) string {
	switch {
	case m.Text != "" || m.Style == Scalar || m.Style == Optional:
		return m.Text
	case m.Style == Collection:
		return count(len(m.Children), "element", "elements")
	case m.Style == Dictionary:
		return count(len(m.Children), "entry", "entries")
	case reflect.TypeOf(v).Name() == "":
		return "struct"
	}
	// Type arguments are long, and can spell out tags with their defaults.
	name, _, _ := strings.Cut(reflect.TypeOf(v).String(), "[")
	return name
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
