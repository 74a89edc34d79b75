package config

import "reflect"

// These take a reflect.Type, so that tests can call them with random types.
var (
	SampleOf      = sample
	DefineFlagsOf = defineFlags
)

func ExplainOf(t reflect.Type, sources ...Source) (Effective, error) {
	return newLoader(t, sources).explain(reflect.New(t).Interface())
}
