package handwritten

import (
	"errors"

	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/codable"
)

// Reading is the twin of corpus.Reading, in which the fixed cost of calling a method shows.
type Reading corpus.Reading

// DecodeFrom implements codable.Decodable.
func (r *Reading) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("device", &r.Device),
		c.Decode("sequence", &r.Sequence),
		c.Decode("metric", &r.Metric),
		c.Decode("value", &r.Value),
		c.Decode("unit", &r.Unit),
		c.Decode("battery", &r.Battery),
		c.Decode("ok", &r.OK),
	)
}

// EncodeTo implements codable.Encodable.
func (r *Reading) EncodeTo(enc codable.Encoder) error {
	c, err := enc.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("device", r.Device),
		c.Encode("sequence", r.Sequence),
		c.Encode("metric", r.Metric),
		c.Encode("value", r.Value),
		c.Encode("unit", r.Unit),
		c.Encode("battery", r.Battery),
		c.Encode("ok", r.OK),
	)
}
