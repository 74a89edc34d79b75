package codable_test

import (
	"errors"
	"fmt"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Endpoint struct {
	Host string `codable:"host,alias=addr"`
	Port int    `codable:"port,default=443"`
}

func (e *Endpoint) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(e)
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("host", &e.Host), c.Decode("port", &e.Port))
}

// KeyedBy gives hand-written code the aliases, defaults and formats of the tags.
func ExampleKeyedContainer_keyedBy() {
	fmt.Println(jsoncodec.Decode[Endpoint]([]byte(`{"addr": "example.com"}`)))
	// Output: {example.com 443} <nil>
}
