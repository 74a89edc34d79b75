package shape

import (
	"reflect"
	"slices"
)

// A Stage is one of the rounds in which the fields of a struct are read.
type Stage uint8

// The stages, in order.
const (
	FirstStage      Stage = iota
	SharedRestStage       // a Shared struct that has a Rest field of its own
	PrefixRestStage       // a Rest field for the keys with a prefix
	RestStage             // a Rest field for all keys
)

// StageUnder says when the field is read. Fields that take the remaining keys wait for
// those that might take some of them.
func (p *Placement) StageUnder(rules Rules) Stage {
	switch inner := indirect(p.GoType); {
	case p.Role == Rest && p.RestPrefix != "":
		return PrefixRestStage
	case p.Role == Rest:
		return RestStage
	case p.Role == Shared && inner.Kind() == reflect.Struct:
		layout, _ := LayOut(inner, rules, Variant{}) // a mistake is reported when that struct is read
		if slices.ContainsFunc(layout.Fields, func(p Placement) bool { return p.Role == Rest }) {
			return SharedRestStage
		}
	}
	return FirstStage
}
