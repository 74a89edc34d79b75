package codable_test

import (
	"errors"
	"os"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Landmark struct {
	Name     string
	Lon, Lat float64
}

func (l Landmark) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Encode("name", l.Name),
		c.NestedUnkeyed("at", func(at codable.UnkeyedEncodingContainer) error {
			return errors.Join(at.Encode(l.Lon), at.Encode(l.Lat))
		}),
	)
}

func ExampleEncoder() {
	_ = jsoncodec.Write(os.Stdout, Landmark{"Oslo", 10.75, 59.91})
	// Output: {"name":"Oslo","at":[10.75,59.91]}
}
