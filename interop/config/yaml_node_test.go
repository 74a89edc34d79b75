package config_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	goyaml "go.yaml.in/yaml/v4"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

func yaml(text string) config.Source { return config.Bytes("a.yaml", []byte(text), nil) }

func toml(text string) config.Source { return config.Bytes("b.toml", []byte(text), nil) }

func json(text string) config.Source { return config.Bytes("c.json", []byte(text), nil) }

var env = config.Env("APP_")

func loads[T any](t *testing.T, want T, sources ...config.Source) {
	t.Helper()
	got, err := config.Load[T](sources...)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

// A pool reads itself as most types for go-yaml v3 do. It may also be just its host.
type pool struct {
	Host     string `json:"address" yaml:"host"`
	MaxConns int
	Retry    struct {
		On bool `json:"enabled" yaml:"active"`
	}
}

func (p *pool) UnmarshalYAML(node *goyaml.Node) error {
	if node.Kind == goyaml.ScalarNode {
		return node.Decode(&p.Host)
	}
	type plain pool
	p.MaxConns = 10
	return node.Decode((*plain)(p))
}

func TestUnmarshalYAMLWithANode(t *testing.T) {
	type T struct{ Pool pool }
	want := T{pool{Host: "b", MaxConns: 2}}
	want.Pool.Retry.On = true
	loads(t, want, json(`{"pool": {"address": "b"}}`), env, config.WithEnviron("APP_POOL_MAX_CONNS=2", "APP_POOL_RETRY_ENABLED=true"))
	loads(t, want, yaml("pool: a"), yaml("pool: {host: b, maxconns: 1}"), config.Set("pool.max_conns=2", "pool.retry.active=true"))
	loads(t, T{pool{Host: "b", MaxConns: 10}}, yaml("pool: {host: a}"), toml("pool.address = 'b'"))
	_, err := config.Load[T](yaml("pool: {host: a}"), env, config.WithEnviron("APP_POOL_MAX_CONNS=x"))
	require.Len(t, codable.Errors(err), 1)
	assert.Equal(t, "APP_POOL_MAX_CONNS", codable.Errors(err)[0].Source)
}
