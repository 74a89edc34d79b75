// Package handwritten holds twins of corpus types that decode and encode themselves
// through containers, written as a user would write them.
package handwritten

import "github.com/gocodable/gocodable/bench/corpus"

// Inputs returns the inputs of the corpus that have a twin, set to use it.
func Inputs() ([]corpus.Input, error) {
	files, err := corpus.All()
	if err != nil {
		return nil, err
	}
	var inputs []corpus.Input
	for _, file := range files {
		switch file.New().(type) {
		case *corpus.Source:
			inputs = append(inputs, corpus.WithTwin[Source](file))
		case *corpus.Reading:
			inputs = append(inputs, corpus.WithTwin[Reading](file))
		case *corpus.Twitter:
			inputs = append(inputs, corpus.WithTwin[Twitter](file))
		}
	}
	return inputs, nil
}
