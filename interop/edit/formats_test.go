package edit_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/joho/godotenv"
	"github.com/titanous/json5"
	"go.yaml.in/yaml/v3"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type format struct {
	backend codable.Backend
	// peer reads one document of a file with the format's usual library.
	peer            func(data []byte, document int) (any, error)
	hasNull, isFlat bool
}

var (
	jsonFormat  = &format{backend: jsoncodec.Backend(), peer: readWith(json.Unmarshal), hasNull: true}
	json5Format = &format{backend: json5codec.Backend(), peer: readWith(json5.Unmarshal), hasNull: true}
	yamlFormat  = &format{backend: yamlcodec.Backend(), peer: readYAML, hasNull: true}
	tomlFormat  = &format{backend: tomlcodec.Backend(), peer: readWith(toml.Unmarshal)}
	envFormat   = &format{backend: envcodec.Backend(), peer: readEnv, isFlat: true}

	formatsByExtension = map[string]*format{
		".json": jsonFormat, ".jsonc": json5Format, ".json5": json5Format,
		".yaml": yamlFormat, ".yml": yamlFormat, ".toml": tomlFormat, ".env": envFormat,
	}
)

func readWith(unmarshal func([]byte, any) error) func([]byte, int) (any, error) {
	return func(data []byte, _ int) (v any, err error) {
		err = unmarshal(data, &v)
		return v, err
	}
}

func readYAML(data []byte, document int) (v any, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for i := 0; i <= document && err == nil; i++ {
		v = nil
		err = decoder.Decode(&v)
	}
	return v, err
}

func readEnv(data []byte, _ int) (any, error) {
	// This library expands variables, and envcodec does not.
	const dollar = "\uE000"
	variables, err := godotenv.Unmarshal(strings.ReplaceAll(string(data), "$", dollar))
	object := map[string]any{}
	for name, value := range variables {
		object[name] = strings.ReplaceAll(value, dollar, "$")
	}
	return object, err
}

// agrees reports whether what a peer has read is v. Times are left out, as each library
// has its own types for them.
func agrees(peer any, v codable.Value) bool {
	switch peer := peer.(type) {
	case map[any]any:
		object := map[string]any{}
		for key, member := range peer {
			object[fmt.Sprint(key)] = member
		}
		return agrees(object, v)
	case map[string]any:
		for key, member := range v.Members() {
			if other, ok := peer[key]; !ok || !agrees(other, member) {
				return false
			}
		}
		return v.Kind() == codable.KindObject && v.Len() == len(peer)
	case []map[string]any:
		var list []any
		for _, table := range peer {
			list = append(list, table)
		}
		return agrees(list, v)
	case []any:
		for i, element := range peer {
			if !agrees(element, v.Get(i)) {
				return false
			}
		}
		return v.Kind() == codable.KindArray && v.Len() == len(peer)
	}
	ours, err := codable.As[any](v, codable.IgnoreTags())
	theirs := codable.ValueOf(peer)
	return theirs.Kind() == codable.KindTime || err == nil && theirs.Equal(codable.ValueOf(ours))
}
