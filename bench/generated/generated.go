// Package generated holds twins of corpus types with methods that codablegen once wrote. They
// have been taken over, as the library does not call those of a generated file.
package generated

import (
	"github.com/gocodable/gocodable/bench/corpus"
)

// A type's methods must be in its own package, so the types are copied here.
//go:generate sh -c "{ printf '// Code generated from package corpus. DO NOT EDIT.\\n\\npackage generated\\n'; sed /^package/d ../corpus/source.go ../corpus/twitter.go; } > types.go"

// Inputs returns the corpus files that have a twin here, set to use it.
func Inputs() ([]corpus.Input, error) {
	files, err := corpus.Files()
	var inputs []corpus.Input
	for _, file := range files {
		switch file.New().(type) {
		case *corpus.Source:
			inputs = append(inputs, corpus.WithTwin[Source](file))
		case *corpus.Twitter:
			inputs = append(inputs, corpus.WithTwin[Twitter](file))
		}
	}
	return inputs, err
}
