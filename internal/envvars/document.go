package envvars

import (
	stderrors "errors"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/jsonevents"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// Write writes the object that the variables make up. Each value stands at its offset in
// the file, and each fault in the Document will have its variable as its Source.
func (t *Tree) Write(b *storage.Builder) error {
	b.SetOrigin(storage.Origin{Source: t.Source})
	return t.root.write(b)
}

func (n *node) write(b *storage.Builder) error {
	switch {
	case n.err != nil:
		fault := b.Fault(n.variable.ValueAt, n.err, "")
		fault.Source = n.variable.Name
		return fault
	case n.content != nil && n.shape.Kind() == target.Bytes:
		return b.At(n.variable.ValueAt).Bytes(n.content)
	case !n.isObject:
		return textvalue.WriteVariable(b.At(n.variable.ValueAt), n.shape, n.variable.Value, separatorsIn(n.tag))
	}
	if err := b.BeginObject(); err != nil {
		return err
	}
	if n.variable != nil {
		if err := writeJSONMembers(b, n.variable); err != nil {
			return err
		}
	}
	for _, m := range n.members {
		_ = b.At(m.nameAt()).Key(m.key) // a Builder's first error sticks
		if err := m.write(b); err != nil {
			return err
		}
	}
	return b.EndObject()
}

// nameAt returns the offset of a variable in the node, or 0 if it has none.
func (n *node) nameAt() int {
	for n.variable == nil && len(n.members) > 0 {
		n = n.members[0]
	}
	if n.variable == nil {
		return 0
	}
	return n.variable.NameAt
}

// jsonMembers returns the keys of the JSON object in text, or nil if it is not one.
func jsonMembers(text string) map[string]bool {
	if text = strings.TrimSpace(text); !strings.HasPrefix(text, "{") || !textvalue.IsJSONContainer(text) {
		return nil
	}
	names, settings := map[string]bool{}, storage.DefaultSettings()
	if doc, err := parseJSON(text, &settings); err == nil { // a limit is reported when it is written
		for key := range doc.Members(0) {
			names[string(doc.Text(key))] = true
		}
	}
	return names
}

func parseJSON(text string, settings *storage.Settings) (*storage.Document, error) {
	var b storage.Builder
	b.Reset(settings, len(text))
	if err := jsonevents.Parse([]byte(strings.TrimSpace(text)), &b); err != nil {
		return nil, err
	}
	return b.Finish()
}

// writeJSONMembers adds the members of a JSON object to the object that b has open.
func writeJSONMembers(b *storage.Builder, v *Variable) error {
	doc, err := parseJSON(v.Value, b.Settings())
	if fault, ok := stderrors.AsType[*errors.DecodingError](err); ok {
		placed := b.Fault(v.ValueAt, fault.Err, fault.Detail)
		placed.Source = v.Name
		return placed
	} else if err != nil {
		return err
	}
	for key, value := range doc.Members(0) {
		_ = b.At(v.ValueAt).Key(string(doc.Text(key))) // a Builder's first error sticks
		if _, err := doc.Emit(value, b); err != nil {
			return err
		}
	}
	return nil
}

// Source returns the name of the variable that the value at a path comes from, or would
// come from if it were set. An object of several variables has a name such as APP_DB_*.
// The top object has none.
func (t *Tree) Source(path errors.Path) string {
	n := t.root
	for _, step := range path {
		switch next := n.byKey[step.Name]; {
		case !n.isObject || n.jsonKeys[step.Name]:
			return n.variable.Name
		case next != nil:
			n = next
		default:
			f, ok := n.shape.Member(step.Name)
			if !ok {
				f.Key = step.Name
			}
			return n.prefix + NameOf(f)
		}
	}
	switch {
	case !n.isObject:
		return n.variable.Name
	case n == t.root:
		return ""
	}
	return n.prefix + "*"
}

// IsInJSON reports whether the last key of a path stands in the text of a variable, and not in its name.
func (t *Tree) IsInJSON(path errors.Path) bool {
	n := t.root
	for _, step := range path {
		if n = n.byKey[step.Name]; n == nil {
			return true
		}
	}
	return false
}
