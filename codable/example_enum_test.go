package codable_test

import (
	"fmt"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Light string

var lights = []Light{"red", "green"}

func (l *Light) DecodeFrom(d codable.Decoder) error { return codable.DecodeEnum(d, l, lights...) }
func (l Light) EncodeTo(e codable.Encoder) error    { return codable.EncodeEnum(e, l, lights...) }

func ExampleDecodeEnum() {
	_, err := jsoncodec.Decode[Light]([]byte(`"blue"`))
	fmt.Println(err)
	_, err = jsoncodec.Marshal(Light("blue"))
	fmt.Println(err)
	// Output:
	// invalid value: expected one of "red", "green" (line 1, column 1)
	// invalid value: expected one of "red", "green"
}
