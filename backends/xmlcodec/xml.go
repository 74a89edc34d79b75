package xmlcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
	"github.com/gocodable/gocodable/storage/plaintext"
	"github.com/gocodable/gocodable/storage/policy"
)

var codec = codable.New(backend{})

// Backend returns the XML backend, for [codable.New].
func Backend() codable.Backend { return backend{} }

// Decode returns the T that data holds, or the zero T and an error.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes data into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as XML.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }

// Root names the root element that is written, in place of the value's XMLName or
// the name of its type. It has no effect on reading.
func Root(name string) codable.Option { return codable.BackendOption(rootName(name)) }

type rootName string

type backend struct{}

func (backend) Name() string { return "xml" }

func (backend) UntypedRules() codable.UntypedRules {
	return codable.UntypedRules{SingleIsList: true, EmptyIsAbsent: true, AbsentIsEmptyList: true}
}

func (backend) Defaults() []codable.Option {
	return []codable.Option{
		methods.Option(), foreign.Policies(policy.Types{XMLTags: true}, policy.Values{}), codable.FloatFormat("NaN|INF|-INF"),
	}
}

func (backend) Parse(data []byte, b *storage.Builder) error {
	source, err := toUTF8(data, b)
	if err != nil {
		return err
	}
	return read(source, b)
}

func (backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	start := len(dst)
	err := plaintext.Format{
		Write: func(doc *storage.Document) (err error) {
			dst, err = write(dst, doc, settings)
			return err
		},
		Parse: func(b *storage.Builder) error { return backend{}.Parse(dst[start:], b) },
	}.Encode(settings, emit)
	if err != nil {
		return nil, err
	}
	return dst, nil
}
