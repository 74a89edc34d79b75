package mirror

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

// A Tag is the name of a format's own struct tag, such as "yaml". Its methods
// are the package's functions, with the keys of that format.
type Tag string

const jsonTag Tag = "json"

// config returns the options of a call that reads the tag.
func (tag Tag) config(opts ...codable.Option) *model.Config {
	return (*model.Codec)(codable.New(tagBackend(tag), opts...)).Config()
}

// A tagBackend tells a Codec which struct tag to read.
type tagBackend Tag

func (tag tagBackend) Name() string { return string(tag) }

func (tagBackend) Parse(data []byte, b *storage.Builder) error {
	return jsoncodec.Backend().Parse(data, b)
}
