// Package corpus supplies the documents that the benchmarks decode, each with
// struct types that cover all its fields: six real files and three API messages.
package corpus

import (
	_ "embed"
	"fmt"
)

// Input is a JSON document and the type it decodes into.
type Input struct {
	Name string
	Data []byte
	// New returns a pointer to a fresh value that any library can decode into.
	New func() any
	// NewOurs is New for gocodable. It differs where the type relies on
	// something that the other libraries lack, such as DecodeFrom.
	NewOurs func() any
}

// NewInput returns an Input that every library decodes into a T.
func NewInput[T any](name string, data []byte) Input {
	return Input{Name: name, Data: data, New: fresh[T], NewOurs: fresh[T]}
}

// WithTwin returns in, changed so that gocodable decodes it into a T. T must
// have the fields of the original type, in the same order, to compare equal.
func WithTwin[T any](in Input) Input {
	in.NewOurs = fresh[T]
	return in
}

func fresh[T any]() any { return new(T) }

var (
	//go:embed messages/reading.json
	reading []byte
	//go:embed messages/session.json
	session []byte
	//go:embed messages/order.json
	order []byte
)

// Files returns the six real documents. They are read from the corpus folder
// of $CODABLE_TESTDATA if that is set, and else from the Go installation.
func Files() ([]Input, error) {
	files := []Input{
		NewInput[Canada]("canada_geometry", nil),
		NewInput[Catalog]("citm_catalog", nil),
		NewInput[Source]("golang_source", nil),
		NewInput[Unicode]("string_unicode", nil),
		NewInput[Bundle]("synthea_fhir", nil),
		NewInput[Twitter]("twitter_status", nil),
	}
	for i, file := range files {
		data, err := read(file.Name)
		if err != nil {
			return nil, fmt.Errorf("loading %s: %w", file.Name, err)
		}
		files[i].Data = data
	}
	return files, nil
}

// All returns the Files, then API messages of about 120 bytes, 150 bytes and 2 KB.
func All() ([]Input, error) {
	files, err := Files()
	if err != nil {
		return nil, err
	}
	return append(files, NewInput[Reading]("api_120B", reading), NewInput[Session]("api_150B", session), NewInput[Order]("api_2KB", order)), nil
}
