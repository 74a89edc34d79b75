package yamlcodec

import (
	"cmp"
	"errors"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

var codec = codable.New(backend{})

// Decode returns the T that data holds, or the zero T and an error.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes data into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as one YAML document, with a final newline.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }

// Backend returns the YAML backend, for [codable.New].
func Backend() codable.Backend { return backend{} }

type backend struct{}

func (backend) Name() string { return "yaml" }

// maxDocumentSize is below the usual limit, since parsing takes several times the input in memory.
const maxDocumentSize = 64 << 20

func (backend) Defaults() []codable.Option {
	return []codable.Option{codable.MaxSize(maxDocumentSize), methods.Option()}
}

// Parse reads the one document of data that is not empty.
func (backend) Parse(data []byte, b *storage.Builder) error {
	text, err := b.Text(data)
	if err != nil {
		return err
	}
	start, end, err := chosenDocument(mem.View(text), b.Settings())
	if err != nil {
		return b.Fault(len(text), codable.ErrRange, err.Error())
	}
	if hasContent, err := parse(text[:end], start, end == len(text), b); hasContent || err != nil {
		return err
	}
	return b.At(start).Blank()
}

func (backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	if strings.Contains(settings.Indent, "\t") {
		return nil, errors.New("yamlcodec: Indent takes only spaces, since YAML cannot be indented with tabs")
	}
	w := newWriter(dst, cmp.Or(len(settings.Indent), 2), settings)
	if err := emit(w); err != nil {
		return nil, err
	}
	return append(w.out, '\n'), nil
}
