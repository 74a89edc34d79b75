package typegen_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
)

// Another value under a key that the type has written changes the result, or is reported.
func TestWhatIsGivenIsUsedOrReported(t *testing.T) {
	for _, backend := range []codable.Backend{
		jsoncodec.Backend(), json5codec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(), cborcodec.Backend(), msgpackcodec.Backend(),
		plistcodec.Backend(), csvcodec.Backend(), xmlcodec.Backend(), formcodec.Backend(), envcodec.Backend(),
	} {
		t.Run(backend.Name(), func(t *testing.T) {
			used := 0
			for seed := range uint64(120) {
				used += countUsedChanges(t, typegen.New(seed, typegen.All&^typegen.Layout), backend)
			}
			assert.Greater(t, used, 30, "hardly any change is used without a report")
		})
	}
}

func countUsedChanges(t *testing.T, s *typegen.Scenario, backend codable.Backend) (used int) {
	codec := s.Codec(backend)
	document, err := typegen.DocumentOf(codec, s.Value())
	require.NoError(t, err)
	decode := func(document *typegen.Node) (o typegen.Outcome, data []byte) {
		target := s.Target()
		if backend.Name() == "csv" {
			document = &typegen.Node{Kind: codable.KindArray, Children: []*typegen.Node{document}}
			target = reflect.New(reflect.SliceOf(s.Type)).Interface()
		}
		if data, o.Err = typegen.Write(backend, document); o.Err == nil {
			o = typegen.Decode(codec, data, target)
		}
		return o, data
	}
	before, original := decode(document)
	if before.Err != nil {
		return 0 // the format cannot hold the document, or needs the type to lay it out
	}
	for _, change := range typegen.Changes(document) {
		if after, data := decode(change.Document); after.Err == nil && len(after.Warnings) == 0 {
			assert.NotEqual(t, before.Value, after.Value, "%v has no effect\n%v\nbefore %q\nafter  %q", change.Path, s, original, data)
			used++
		}
	}
	return used
}
