package formcodec_test

import (
	"fmt"
	"net/url"

	"github.com/gocodable/gocodable/backends/formcodec"
)

type Search struct {
	Query   string   `form:"q"`
	Tags    []string `form:"tag,omitempty"`
	InStock bool     `form:"in_stock"`
	Page    struct {
		Size int `codable:"size,default=20,max=100"`
	} `form:"page"`
}

func Example() {
	search, err := formcodec.Decode[Search]([]byte("q=007&tag=film&page[size]=50"))
	fmt.Println(search, err)

	query, _ := formcodec.Marshal(search)
	fmt.Println(string(query))
	// Output:
	// {007 [film] false {50}} <nil>
	// q=007&tag=film&in_stock=false&page.size=50
}

func ExampleDecodeValues() {
	_, err := formcodec.DecodeValues[Search](url.Values{"in_stock": {"maybe"}, "page.size": {"500"}})
	fmt.Println(err)
	// Output:
	// q: key not found
	// in_stock: expected bool, found string
	// page.size: must be at most 100
}

func ExampleMarshalValues() {
	values, err := formcodec.MarshalValues(Search{Query: "a b", Tags: []string{"x", "y"}})
	fmt.Println(values, err)
	// Output: map[in_stock:[false] page.size:[0] q:[a b] tag:[x y]] <nil>
}
