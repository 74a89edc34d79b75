package main

import (
	"encoding/json"
	"fmt"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v4"
	"howett.net/plist"

	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/codable"
)

func init() {
	register(suite{
		name:  "other-encode",
		order: 75,
		about: "Encoding 1 and 500 records in the other formats, against go-yaml, go-toml, howett.net/plist (XML) and, for JSON5, goccy.",
		run:   runOtherEncode,
	})
}

// An inventory holds nothing that one of the formats lacks, such as null.
type inventory struct {
	Hosts []inventoryHost `json:"hosts" plist:"hosts" toml:"hosts" yaml:"hosts"`
}

type inventoryHost struct {
	Name    string   `json:"name"    plist:"name"    toml:"name"    yaml:"name"`
	Comment string   `json:"comment" plist:"comment" toml:"comment" yaml:"comment"`
	Port    int      `json:"port"    plist:"port"    toml:"port"    yaml:"port"`
	Weight  float64  `json:"weight"  plist:"weight"  toml:"weight"  yaml:"weight"`
	Enabled bool     `json:"enabled" plist:"enabled" toml:"enabled" yaml:"enabled"`
	Roles   []string `json:"roles"   plist:"roles"   toml:"roles"   yaml:"roles"`
}

func inventoryInput(format string, hosts int) corpus.Input {
	var v inventory
	for i := range hosts {
		v.Hosts = append(v.Hosts, inventoryHost{
			Name:    fmt.Sprintf("web-%d.example.com", i),
			Comment: fmt.Sprintf("Rack %d, added for the spring sale", i/20),
			Port:    8000 + i,
			Weight:  float64(i%40) / 10,
			Enabled: i%7 > 0,
			Roles:   []string{"frontend", "cache"},
		})
	}
	data, _ := json.Marshal(v) // it has nothing that JSON lacks
	return corpus.NewInput[inventory](fmt.Sprintf("%s_%d", format, hosts), data)
}

func runOtherEncode(h *harness) (*table, error) {
	howett := library{
		name: "howett.net/plist",
		unmarshal: func(data []byte, dst any) error {
			_, err := plist.Unmarshal(data, dst)
			return err
		},
		marshal: func(v any) ([]byte, error) { return plist.MarshalIndent(v, plist.XMLFormat, "\t") },
	}
	goYAML := library{"go-yaml", yaml.Unmarshal, yaml.Marshal}
	goTOML := library{"go-toml", toml.Unmarshal, toml.Marshal}
	t := newMatchupTable()
	for _, format := range []struct {
		backend         codable.Backend
		peer, reference library
	}{
		{yamlcodec.Backend(), goYAML, goYAML},
		{tomlcodec.Backend(), goTOML, goTOML},
		{plistcodec.Backend(), howett, howett},
		{json5codec.Backend(), goccy, oursFor(json5codec.Backend())}, // JSON is JSON5 too
	} {
		name := format.backend.Name()
		err := h.each([]corpus.Input{inventoryInput(name, 1), inventoryInput(name, 500)}, func(in corpus.Input) error {
			ops, err := encodingLike(format.reference).ops(in, oursFor(format.backend), format.peer)
			if err != nil {
				return err
			}
			return h.addMatchupRow(t, in.Name, ops)
		})
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}
