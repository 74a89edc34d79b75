// Package access lets the library's tools and backends reach what package codable
// does not export: the options.Config behind options and codecs.
package access

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/options"
)

// Option returns a public option that makes the change.
func Option(change options.Change) codable.Option { return codable.BackendOption(change) }

// Config returns a copy of a Codec's configuration. Its Err method tells whether
// the options are good.
func Config(c *codable.Codec) (config *options.Config) {
	c.With(Option(func(copied *options.Config) { config = copied }))
	return config
}
