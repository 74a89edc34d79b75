package shape

import (
	"slices"
	"strings"
)

// MethodsMissed returns the methods of a type that the usual library for the backend's
// format would call, and that these rules do not.
//
// A binary method is among them only if the type is coded by its structure instead.
// One with other methods, such as netip.Addr, has a form of its own choosing either way.
func (r Rules) MethodsMissed(s *Shape) []ForeignMethod {
	missed := slices.DeleteFunc(r.UncalledMethods(s.Type), func(m ForeignMethod) bool { return m.Tag != r.Tag })
	for _, row := range methodTable {
		direction := Encoding
		if row.method.Has(Decoding) {
			direction = Decoding
		}
		if option := row.enabledBy[r.Tag]; option != "" && s.Declared.Has(row.method) && !s.Methods.Has(direction) {
			missed = append(missed, ForeignMethod{Name: row.name, Tag: r.Tag, Option: option})
		}
	}
	return missed
}

// Decodes reports whether the method reads a value, rather than writes one.
func (m ForeignMethod) Decodes() bool {
	return strings.HasPrefix(m.Name, "Unmarshal") || strings.HasPrefix(m.Name, "Decode")
}
