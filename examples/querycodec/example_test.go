package querycodec_test

import (
	"fmt"

	"github.com/gocodable/gocodable/examples/querycodec"
)

type Search struct {
	Text string   `query:"q"`
	Tags []string `query:"tag" codable:",oneormany,omitempty"`
	Page struct {
		Size uint8 `query:"size"`
	} `query:"page"`
}

func ExampleDecode() {
	fmt.Println(querycodec.Decode[Search]([]byte("q=1.10&tag=a&tag=b&page.size=20")))

	_, err := querycodec.Decode[Search]([]byte("tag=a&page.size=2000"))
	fmt.Println(err)
	// Output:
	// {1.10 [a b] {20}} <nil>
	// q: key not found
	// page.size: out of range: uint8 holds 0 to 255 (offset 16)
}

func ExampleMarshal() {
	data, err := querycodec.Marshal(Search{Text: "a&b"})
	fmt.Println(string(data), err)
	// Output: q=a%26b&page.size=0 <nil>
}
