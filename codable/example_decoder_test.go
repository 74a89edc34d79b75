package codable_test

import (
	"fmt"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A Contributor is an object, or for short just the name.
type Contributor struct{ Name, Email string }

func (c *Contributor) DecodeFrom(d codable.Decoder) error {
	switch d.Kind() {
	case codable.KindString:
		return d.SingleValue().Decode(&c.Name)
	case codable.KindObject:
		return codable.DecodeFields(d, c)
	}
	return d.Mismatch(codable.KindString, codable.KindObject)
}

func ExampleDecoder() {
	fmt.Println(jsoncodec.Decode[[]Contributor]([]byte(`["Ada", {"name": "Bo", "email": "bo@example.com"}]`)))
	_, err := jsoncodec.Decode[Contributor]([]byte(`7`))
	fmt.Println(err)
	// Output:
	// [{Ada } {Bo bo@example.com}] <nil>
	// expected string or object, found number (line 1, column 1)
}
