package main

import (
	"encoding/json"
	"slices"
	"strings"
)

// damaged returns variants of a JSON value, which are YAML too. Each has one
// change, somewhere in it.
func damaged(value string) []string {
	variants := []string{`null`, `"text"`, `1.5`, `[]`, `{}`}
	keys, values := split(value)
	if values == nil {
		return variants
	}
	members := make([]string, len(values))
	for i := range values {
		members[i] = keys[i] + values[i]
	}
	add := func(members []string) {
		variants = append(variants, value[:1]+strings.Join(members, ",\n ")+value[len(value)-1:])
	}
	for i, member := range members {
		replace := func(with ...string) { add(slices.Replace(slices.Clone(members), i, i+1, with...)) }
		replace()
		replace(member, member)
		replace(keys[i]+"true", member)
		for _, inner := range damaged(values[i]) {
			replace(keys[i] + inner)
		}
		if keys[i] != "" {
			replace(strings.ToUpper(keys[i]) + values[i])
			replace(`"x` + keys[i][1:] + values[i])
		}
	}
	slices.Reverse(members)
	add(members)
	for i := range members {
		members[i] = keys[len(keys)-1-i] + "[[]]"
	}
	add(members)
	return variants
}

// split returns the parts of an object or array. A key has its quotes and colon,
// and is empty in an array.
func split(value string) (keys, values []string) {
	d := json.NewDecoder(strings.NewReader(value))
	open, _ := d.Token()
	for d.More() {
		key := ""
		if open == json.Delim('{') {
			name, _ := d.Token()
			key = `"` + name.(string) + `": `
		}
		var raw json.RawMessage
		if err := d.Decode(&raw); err != nil {
			panic(err)
		}
		keys, values = append(keys, key), append(values, string(raw))
	}
	return keys, values
}
