package codable_test

import (
	"fmt"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Interval struct{ From, To int }

func (i *Interval) DecodeFrom(d codable.Decoder) error {
	if err := codable.DecodeFields(d, i); err != nil {
		return err
	}
	if i.From > i.To {
		return d.Errorf("it ends before it starts")
	}
	return nil
}

func ExampleDecodeFields() {
	_, err := jsoncodec.Decode[[]Interval]([]byte(`[{"from": 9, "to": 5}]`))
	fmt.Println(err)
	// Output: [0]: it ends before it starts (line 1, column 2)
}
