package config

import (
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/codable"
)

// These take a reflect.Type, so that tests can call them with random types.
var (
	SampleOf      = sample
	DefineFlagsOf = defineFlags
)

func ExplainOf(t reflect.Type, sources ...Source) (Effective, error) {
	return newLoader(t, sources).explain(reflect.New(t).Interface())
}

// LoadInto is [Load] for the type that dst points to.
func LoadInto(dst any, sources ...Source) error {
	return newLoader(reflect.TypeOf(dst).Elem(), sources).load(dst)
}

// FlagFor returns the name of the flag that [DefineFlags] defines for a path, or "".
func FlagFor(t reflect.Type, path codable.Path, opts ...codable.Option) string {
	for _, e := range leaves(outline(flagView(t, opts).shape)) {
		if slices.Equal(e.path, path) {
			return e.flagName()
		}
	}
	return ""
}
