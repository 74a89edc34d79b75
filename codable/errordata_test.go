package codable_test

import (
	"encoding/json"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestErrorsAsData(t *testing.T) {
	_, err := jsoncodec.Decode[map[string][]figure]([]byte(`{"a/~":[{"type":"disk"},`+"\n"+`{"type":"disc","r":"secret"}]}`), figures(byType))
	const want = `[
		{"pointer":"/a~1~0/0/type","kind":"data_corrupted","cause":"invalid_value","suggestion":"disc","line":1,"column":17,"offset":16,
		 "detail":"invalid value: expected one of \"disc\", \"box\", \"group\"; did you mean \"disc\"?"},
		{"pointer":"/a~1~0/1/r","kind":"type_mismatch","expected":"int","found":"string","line":2,"column":20,"offset":44,
		 "detail":"expected int, found string"}]`

	data, marshalErr := json.Marshal(err)
	require.NoError(t, marshalErr)
	assert.JSONEq(t, want, string(data))
	assert.JSONEq(t, want, encoded(t, codable.Errors(err)))

	logged := slog.AnyValue(err).Resolve().Group()
	require.Len(t, logged, 2)
	assert.Equal(t, `1=[path=["a/~"][1].r detail=expected int, found string kind=type_mismatch line=2 column=20]`, logged[1].String())
}
