package main

import (
	"errors"
	"slices"

	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/bench/kubernetes"
	"github.com/gocodable/gocodable/bench/shapes"
)

// everyInput returns all the documents that stand for real work.
func everyInput() ([]corpus.Input, error) { return join(corpus.All, clientInputs, kubernetes.Inputs) }

// workload returns the inputs of the headline figures for JSON.
func workload() ([]corpus.Input, error) { return join(portableWorkload, kubernetes.Inputs) }

// portableWorkload is the part of the workload whose types suit every format.
func portableWorkload() ([]corpus.Input, error) {
	inputs, err := join(corpus.All, clientInputs)
	// This file measures little but the check of UTF-8, and its ratio would dominate a mean.
	return slices.DeleteFunc(inputs, func(in corpus.Input) bool { return in.Name == "string_unicode" }), err
}

func clientInputs() ([]corpus.Input, error) { return shapes.Clients(), nil }

func join(loaders ...func() ([]corpus.Input, error)) (all []corpus.Input, err error) {
	for _, load := range loaders {
		inputs, loadErr := load()
		all, err = append(all, inputs...), errors.Join(err, loadErr)
	}
	return all, err
}
