package fields

import "reflect"

// LineKey returns the name that a struct's own field goes by in a KeyedBy
// container, whatever the backend: its key in the codable or json tag, or else
// its Go name.
func LineKey(goName string, tag reflect.StructTag) string {
	if t, err := ParseTag(tag, "json"); err == nil && t.Name != "" && !t.Skip {
		return t.Name
	}
	return goName
}

// LineKeys returns the [LineKey] of each of t's own fields, made [Distinct].
func LineKeys(t reflect.Type) []string {
	var goNames, keys []string
	for sf := range t.Fields() {
		goNames, keys = append(goNames, sf.Name), append(keys, LineKey(sf.Name, sf.Tag))
	}
	return Distinct(goNames, keys)
}

// Distinct settles a clash between one field's Go name and another's key, by
// putting a dot before the Go name.
func Distinct(goNames, keys []string) []string {
	tagged := map[string]bool{}
	for i, key := range keys {
		tagged[key] = tagged[key] || key != goNames[i]
	}
	for i, key := range keys {
		if key == goNames[i] && tagged[key] {
			keys[i] = "." + key
		}
	}
	return keys
}
