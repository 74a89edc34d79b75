package envcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/storage"
)

var codec = codable.New(backend{})

// Backend returns the backend for .env files, for [codable.New].
func Backend() codable.Backend { return backend{} }

type backend struct{}

func (backend) Name() string { return "env" }

func (backend) UntypedRules() codable.UntypedRules {
	return codable.UntypedRules{EmptyIsAbsent: true, LooseKeys: true}
}

func (backend) Defaults() []codable.Option { return []codable.Option{codable.MaxSize(64 << 20)} }

func (backend) Parse(data []byte, b *storage.Builder) error {
	variables, err := envvars.ParseDotEnv(data, b)
	if err != nil {
		return err
	}
	return build(variables, envvars.Rules{Prefix: prefixIn(b.Settings())}, b)
}

func build(variables []envvars.Variable, rules envvars.Rules, b *storage.Builder) error {
	tree, err := envvars.Arrange(variables, b, rules)
	if err != nil {
		return err
	}
	return tree.Write(b)
}

type prefix string

// Prefix puts p in front of every name, as it is: give "APP_" for APP_PORT. Under "APP",
// the fields of a struct are read from APP_PORT too. Variables without the prefix are not read.
func Prefix(p string) codable.Option { return codable.BackendOption(prefix(p)) }

func prefixIn(settings *storage.Settings) string {
	p, _ := storage.Setting[prefix](settings)
	return string(p)
}

// Decode returns the T that a .env file holds, or the zero T and an error.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes a .env file into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as a .env file.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }

// DecodeEnviron is [Decode] for entries of the form NAME=value, as [os.Environ] returns them.
func DecodeEnviron[T any](environ []string, opts ...codable.Option) (T, error) {
	var v, zero T
	if err := UnmarshalEnviron(environ, &v, opts...); err != nil {
		return zero, err
	}
	return v, nil
}

// UnmarshalEnviron is [Unmarshal] for entries of the form NAME=value.
func UnmarshalEnviron(environ []string, dst any, opts ...codable.Option) error {
	size := 0
	for _, entry := range environ {
		size += len(entry)
	}
	return codec.With(opts...).Load(size, func(b *storage.Builder) error {
		return build(envvars.FromEnviron(environ), envvars.Rules{Prefix: prefixIn(b.Settings()), Shared: true}, b)
	}, dst)
}

// MarshalEnviron returns v as entries of the form NAME=value, as for the Env of an [os/exec.Cmd].
func MarshalEnviron(v any, opts ...codable.Option) ([]string, error) {
	c := codec.With(opts...)
	settings, err := c.Settings()
	if err != nil {
		return nil, err
	}
	variables, err := flatten(&settings, toProcess, func(w storage.Writer) error { return c.Emit(w, v) })
	if err != nil {
		return nil, c.HideSecrets(v, err)
	}
	environ := make([]string, len(variables))
	for i, v := range variables {
		environ[i] = v.Name + "=" + v.Value
	}
	return environ, nil
}
