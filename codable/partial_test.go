package codable_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/jsoncodec"
)

func TestPartialWithUnmarshalFields(t *testing.T) {
	var got addressByFields
	require.NoError(t, jsoncodec.UnmarshalFields([]byte(`{"street":"Via P`), &got, jsoncodec.Partial()))
	assert.Equal(t, addressByFields{Street: "Via P"}, got)
}

func TestPartialDecodesThroughAnInterface(t *testing.T) {
	var link linkExtension
	target := struct{ Link extension }{&link}
	require.NoError(t, jsoncodec.Unmarshal([]byte(`{"Link":{"url":"htt`), &target, jsoncodec.Partial()))
	assert.Equal(t, "htt", link.URL)
}
