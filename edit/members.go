package edit

import (
	"cmp"
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
	"github.com/gocodable/gocodable/storage/target"
)

// members finds the members of an object in the text by the keys that encoding gives them.
type members struct {
	*editor
	text  splice.Value
	shape target.Shape
	// byField has all members by the key of the field that reads them, once it is needed.
	byField map[string][]splice.Value
}

// all returns the members that are read as the key, in any spelling or under an alias.
func (m *members) all(key string) []splice.Value {
	if m.byField == nil && m.text.Kind() == storage.KindObject {
		m.byField = map[string][]splice.Value{}
		for _, member := range m.text.Children() {
			key := m.writtenKey(member)
			m.byField[key] = append(m.byField[key], member)
		}
	}
	return m.byField[key]
}

// find returns the member that gives a key its value, or the zero Value.
func (m *members) find(key string) splice.Value {
	if exact := child(m.text, codable.CodingKey{Name: key}); exact.Doc != nil {
		return exact
	}
	if all := m.all(key); len(all) > 0 {
		return all[len(all)-1]
	}
	return splice.Value{}
}

func (m *members) remove(c *splice.Change, key string) {
	for _, member := range m.all(key) {
		note(c, &splice.Change{Old: member, Removed: true})
	}
}

// writtenKey returns the key that the encoding has for a member of the text.
func (m *members) writtenKey(member splice.Value) string {
	field, _ := m.shape.Member(member.Key())
	if m.shape.HasExternalTag() { // a case that has several tags is written with the first
		for _, each := range m.shape.Cases() {
			if each.Shape.Type() == field.Shape.Type() {
				return cmp.Or(each.Tag, member.Key())
			}
		}
	}
	if t := m.shape.Type(); m.shape.Kind() == target.Map && t.Key() != reflect.TypeFor[string]() {
		return m.recoded(member, t.Key())
	}
	return cmp.Or(field.Key, member.Key())
}

// recoded reads and writes the key of a map's entry, which may be spelled like 0x10 or WARN.
func (m *members) recoded(member splice.Value, keyType reflect.Type) string {
	key := member.Key()
	if zero := reflect.Zero(keyType); zero.CanInt() || zero.CanUint() {
		key, _ = member.Doc.IntKeyText(member.Node - 1)
	}
	codec := m.codec.With(codable.StartAt(""), ignoringWarnings)
	entry := reflect.New(reflect.MapOf(keyType, reflect.TypeFor[bool]())).Interface()
	err := codec.Load(-1, func(b *storage.Builder) error {
		return cmp.Or(b.BeginObject(), b.Key(key), b.Bool(true), b.EndObject())
	}, entry)
	doc, encodeErr := storage.Build(&m.settings, func(w storage.Writer) error { return codec.Emit(w, entry) })
	if written := (splice.Value{Doc: doc}); err == nil && encodeErr == nil && written.Len() == 1 {
		return written.Last().Key()
	}
	return key
}
