package codable_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A stringsMessage has a short string in each place where decoding makes one.
type stringsMessage struct {
	Field    string
	Pointer  *string
	List     []string
	Map      map[string]string
	Any      any
	Optional codable.Optional[string]
	Number   json.Number
	Coerced  string `codable:",coerce"`
	Quoted   string `codable:",string"`
	Filler   []string
}

func onlyKeyOf[V any](m map[string]V) (key string) {
	for key = range m {
	}
	return key
}

func TestCopyStringsKeepsAStringFromPinningItsNeighbors(t *testing.T) {
	const messages = 500 // which would pin 2 MB
	input := []byte(`{"Field":"123","Pointer":"123","List":["123"],"Map":{"123":"123"},"Any":{"123":["123"]},"Optional":"123",
		"Number":123,"Coerced":123,"Quoted":"\"123\"","Filler":` + arrayOf(128, `"`+strings.Repeat("x", 32)+`"`) + `}`)
	for name, pick := range map[string]func(stringsMessage) string{
		"field":           func(m stringsMessage) string { return m.Field },
		"pointer":         func(m stringsMessage) string { return *m.Pointer },
		"element":         func(m stringsMessage) string { return m.List[0] },
		"map key":         func(m stringsMessage) string { return onlyKeyOf(m.Map) },
		"map value":       func(m stringsMessage) string { return m.Map["123"] },
		"key in an any":   func(m stringsMessage) string { return onlyKeyOf(m.Any.(map[string]any)) },
		"value in an any": func(m stringsMessage) string { return m.Any.(map[string]any)["123"].([]any)[0].(string) },
		"Optional":        func(m stringsMessage) string { return m.Optional.Or("") },
		"json.Number":     func(m stringsMessage) string { return string(m.Number) },
		"coerced":         func(m stringsMessage) string { return m.Coerced },
		"quoted":          func(m stringsMessage) string { return m.Quoted },
	} {
		t.Run(name, func(t *testing.T) {
			kept := make([]string, messages)
			megabytes := megabytesKept(func() any {
				for i := range kept {
					message, err := jsoncodec.Decode[stringsMessage](input, codable.CopyStrings())
					require.NoError(t, err)
					kept[i] = pick(message)
				}
				return kept
			})
			assert.Less(t, megabytes, 0.5)
			assert.Equal(t, "123", kept[0])
		})
	}
}
