package codable_test

import (
	"errors"
	"os"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Floor struct{ Width, Depth int }

func (f Floor) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(codable.EncodeFields(e, f), c.Encode("Area", f.Width*f.Depth))
}

func ExampleEncodeFields() {
	_ = jsoncodec.Write(os.Stdout, Floor{4, 3})
	// Output: {"Width":4,"Depth":3,"Area":12}
}
