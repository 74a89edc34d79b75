package xmlcodec_test

import (
	"encoding/xml"
	"fmt"

	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
)

type Order struct {
	XMLName xml.Name `xml:"order"`
	ID      string   `xml:"id,attr"`
	Lines   []Line   `xml:"lines>line" codable:",minitems=1"`
}

type Line struct {
	Count   uint8  `xml:"count,attr" codable:",min=1"`
	Product string `xml:",chardata"`
}

func Example() {
	order, err := xmlcodec.Decode[Order]([]byte(`<order id="007"><lines><line count="2">Salt &amp; pepper</line></lines></order>`))
	fmt.Println(order.ID, order.Lines, err)

	_, err = xmlcodec.Decode[Order]([]byte(`<order id="008">
  <lines>
    <line count="300">Salt</line>
    <line count="0">Pepper</line>
  </lines>
</order>`))
	fmt.Println(err)
	// Output:
	// 007 [{2 Salt & pepper}] <nil>
	// lines.line[0].count: out of range: uint8 holds 0 to 255 (line 3, column 18)
	// lines.line[1].count: must be at least 1 (line 4, column 18)
}

func ExampleMarshal() {
	data, err := xmlcodec.Marshal(Order{ID: "007", Lines: []Line{{2, "Salt"}, {1, "Pepper"}}}, codable.Indent("  "))
	fmt.Println(string(data), err)
	// Output:
	// <order id="007">
	//   <lines>
	//     <line count="2">Salt</line>
	//     <line count="1">Pepper</line>
	//   </lines>
	// </order> <nil>
}

func ExampleRoot() {
	data, err := xmlcodec.Marshal(map[string][]int{"port": {80, 443}}, xmlcodec.Root("server"))
	fmt.Println(string(data), err)
	// Output: <server><port>80</port><port>443</port></server> <nil>
}
