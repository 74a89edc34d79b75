// Package generated holds twins of corpus types with methods that codablegen once wrote. They
// have been taken over, as the library does not call those of a generated file.
package generated

import (
	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/bench/handwritten"
)

// A type's methods must be in its own package, so the types are copied here.
//go:generate sh -c "{ printf '// Code generated from package corpus. DO NOT EDIT.\\n\\npackage generated\\n'; sed /^package/d ../corpus/source.go ../corpus/twitter.go; } > types.go"

// Inputs returns the files of package handwritten, set to use the twins here.
func Inputs() ([]corpus.Input, error) {
	inputs, err := handwritten.Inputs()
	for i, in := range inputs {
		if _, isSource := in.New().(*corpus.Source); isSource {
			inputs[i] = corpus.WithTwin[Source](in)
		} else {
			inputs[i] = corpus.WithTwin[Twitter](in)
		}
	}
	return inputs, err
}
