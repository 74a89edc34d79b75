package schema_test

import (
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
)

// A judge is an independent validator with one schema. Compiling also checks that
// schema against the draft's own.
type judge struct{ schema *jsonschema.Schema }

func newJudge(t *testing.T, s codable.Value) judge {
	t.Helper()
	doc, err := jsonschema.UnmarshalJSON(strings.NewReader(s.String()))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.AssertFormat()
	// Content is asserted for format=json. Bytes have a pattern, which allows base64 without padding.
	compiler.AssertContent()
	compiler.RegisterContentEncoding(&jsonschema.Decoder{Name: "base64", Decode: func(string) ([]byte, error) { return nil, nil }})
	require.NoError(t, compiler.AddResource("schema.json", doc))
	compiled, err := compiler.Compile("schema.json")
	require.NoError(t, err, s.String())
	return judge{compiled}
}

func (j judge) check(document string) error {
	instance, err := jsonschema.UnmarshalJSON(strings.NewReader(document))
	if err != nil {
		return err
	}
	return j.schema.Validate(instance)
}
