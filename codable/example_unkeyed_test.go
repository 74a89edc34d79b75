package codable_test

import (
	"errors"
	"fmt"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A Call is a list of a name and any number of arguments.
type Call struct {
	Name string
	Args []int
}

func (call *Call) DecodeFrom(d codable.Decoder) error {
	c, err := d.Unkeyed()
	if err != nil {
		return err
	}
	errs := []error{c.Decode(&call.Name)}
	for call.Args = nil; c.More(); {
		var arg int
		errs = append(errs, c.Decode(&arg))
		call.Args = append(call.Args, arg)
	}
	return errors.Join(errs...)
}

func ExampleUnkeyedContainer() {
	fmt.Println(jsoncodec.Decode[Call]([]byte(`["sum", 1, 2, 3]`)))
	// Output: {sum [1 2 3]} <nil>
}
