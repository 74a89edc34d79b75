package msgpackcodec_test

import (
	"fmt"

	"github.com/gocodable/gocodable/backends/msgpackcodec"
)

func ExampleLikeVmihailenco() {
	data, err := msgpackcodec.Decode[[]byte]([]byte("\xa4abcd"), msgpackcodec.LikeVmihailenco())
	fmt.Printf("%s %v\n", data, err)
	// Output: abcd <nil>
}
