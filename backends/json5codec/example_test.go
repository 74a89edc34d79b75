package json5codec_test

import (
	"fmt"
	"log"
	"math"

	"github.com/gocodable/gocodable/backends/json5codec"
)

func ExampleDecode() {
	type Container struct {
		Image string `json:"image"`
		Ports []int  `json:"forwardPorts"`
	}
	container, err := json5codec.Decode[Container]([]byte(`{
		// Keep this in step with go.mod.
		"image": "golang:1.26",
		forwardPorts: [8080, 9090,],
	}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", container)
	// Output: {Image:golang:1.26 Ports:[8080 9090]}
}

func ExampleMarshal() {
	data, err := json5codec.Marshal(map[string]float64{"from": 0.5, "to": math.Inf(1)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(data))
	// Output: {"from":0.5,"to":Infinity}
}
