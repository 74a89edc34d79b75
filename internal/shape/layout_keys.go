package shape

import (
	"cmp"
	"fmt"

	"github.com/gocodable/gocodable/internal/lib/keys"
)

// Keys returns the keys of the fields. The key strategy keyOf, which may be nil, renames
// those that no tag names. Two fields with one key are the Err of the result.
func (l *Layout) Keys(keyOf func(goName string) string) *keys.Set {
	fields := make([]keys.Field, len(l.Fields))
	for i := range l.Fields {
		p := &l.Fields[i]
		fields[i] = keys.Field{Key: p.Key(), Aliases: p.Aliases, Tolerance: p.Tolerance, Matched: p.HasOwnKey()}
		if keyOf != nil && p.Untagged() {
			fields[i].Key = p.xml.key(keyOf(p.GoName))
		}
	}
	if l.XML != nil {
		l.XML.addAliases(l, fields)
	}
	set := keys.NewSet(fields)
	set.Err = cmp.Or(l.tagErr, l.findClash(fields))
	return set
}

func (l *Layout) findClash(fields []keys.Field) error {
	owners := map[string]string{} // the Go name of the field that has each key
	for i, p := range l.Fields {
		if !p.HasOwnKey() || l.Tuple {
			continue
		}
		for _, key := range append([]string{fields[i].Key}, fields[i].Aliases...) {
			if owner, taken := owners[key]; taken {
				return InField(l.owner, p.GoName, fmt.Errorf("field %s has the key %q too", owner, key))
			}
			owners[key] = p.GoName
		}
	}
	return nil
}

// ContainerKeys returns the name that each of a struct's own fields goes by in a
// KeyedBy container, whatever the backend: its key in the codable or json tag,
// or else its Go name. A Go name that is another field's key gets a dot before it.
func ContainerKeys(fields []GoField) []string {
	names, isTagKey := make([]string, len(fields)), map[string]bool{}
	for i, field := range fields {
		names[i] = field.Name
		if tag, _ := ParseTag(field.Tag, AnyFormatRules); tag.Name != "" && !tag.Skip && tag.Name != field.Name {
			names[i], isTagKey[tag.Name] = tag.Name, true
		}
	}
	for i, field := range fields {
		if names[i] == field.Name && isTagKey[field.Name] {
			names[i] = "." + field.Name
		}
	}
	return names
}
