package cborcodec_test

import (
	"fmt"

	"github.com/gocodable/gocodable/backends/cborcodec"
)

func Example() {
	type Reading struct {
		Sensor  string  `cbor:"1,keyasint"`
		Celsius float64 `cbor:"2,keyasint"`
	}
	data, err := cborcodec.Marshal(Reading{Sensor: "attic", Celsius: 21.5})
	fmt.Printf("% x %v\n", data, err)
	fmt.Println(cborcodec.Decode[Reading](data))

	_, err = cborcodec.Decode[map[int]string](data)
	fmt.Println(err)
	// Output:
	// a2 01 65 61 74 74 69 63 02 f9 4d 60 <nil>
	// {attic 21.5} <nil>
	// 2: expected string, found number (offset 9)
}
