package csvcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/plaintext"
	"github.com/gocodable/gocodable/storage/target"
)

var codec = codable.New(backend{})

// Backend returns the CSV backend, for [codable.New].
func Backend() codable.Backend { return backend{} }

// Decode returns the T that data holds, or the zero T and an error. T is usually a
// slice, with an element for each row.
func Decode[T any](data []byte, opts ...codable.Option) (T, error) {
	return codable.Decode[T](codec.With(opts...), data)
}

// Unmarshal decodes data into what dst points to. See [codable.Codec.Unmarshal].
func Unmarshal(data []byte, dst any, opts ...codable.Option) error {
	return codec.With(opts...).Unmarshal(data, dst)
}

// Marshal returns v as CSV: a header, and a row for each element of a slice or array.
// Any other value is one row.
func Marshal(v any, opts ...codable.Option) ([]byte, error) { return codec.With(opts...).Marshal(v) }

type backend struct{}

func (backend) Name() string { return "csv" }

func (backend) UntypedRules() codable.UntypedRules {
	return codable.UntypedRules{EmptyIsAbsent: true, LooseKeys: true, IgnoresEmptyUnknown: true}
}

func (backend) Defaults() []codable.Option {
	return []codable.Option{methods.Option(), codable.Messages(wordForTable)}
}

func (backend) Parse(data []byte, b *storage.Builder) error {
	row, isList := rowShape(target.Of(b.Target()))
	return parse(data, b, dialectOf(b.Settings()), row, isList)
}

func (backend) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	d, start := dialectOf(settings), len(dst)
	format := plaintext.Format{
		KeepsNil: true,
		Write: func(doc *storage.Document) (err error) {
			dst, err = appendTable(dst, doc, d)
			return err
		},
		Parse: func(b *storage.Builder) error {
			row, isList := rowShape(target.Of(b.Target()))
			return parse(dst[start:], b, d.ofOutput(), row, isList)
		},
	}
	if err := d.encode(format, settings, emit); err != nil {
		return nil, err
	}
	return dst, nil
}

// encode does not read a value back if the caller has asked for only a part of it.
func (d *dialect) encode(format plaintext.Format, settings *storage.Settings, emit func(storage.Writer) error) error {
	if d.dropsOtherColumns {
		format.Parse = nil
	}
	return format.Encode(settings, emit)
}

// rowShape returns the shape of one row of a file that is decoded into top.
func rowShape(top target.Shape) (row target.Shape, isList bool) {
	switch kind := top.UnderlyingKind(); {
	case top.Kind() == target.Union:
		return top, false
	case kind == target.Tuple && top.Type() == nil: // codable.StartAt names one of the rows
		return top.Fields()[0].Shape, true
	case kind == target.List || kind == target.Any || kind == target.Unknown:
		return top.Elem(), true
	}
	return top, false
}
