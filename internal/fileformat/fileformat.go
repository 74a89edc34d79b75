// Package fileformat tells the format of a settings file by its name, for packages config and edit.
package fileformat

import (
	"path/filepath"
	"strings"

	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// Extensions lists, for a message, the extensions that [Backend] knows.
const Extensions = ".json, .jsonc, .json5, .yaml, .yml or .toml"

// Backend returns the backend for the extension of a path, in any letter case, or nil.
func Backend(path string) codable.Backend {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		return jsoncodec.Backend()
	case ".jsonc", ".json5":
		return json5codec.Backend()
	case ".yaml", ".yml":
		return yamlcodec.Backend()
	case ".toml":
		return tomlcodec.Backend()
	}
	return nil
}
