package codable_test

import (
	"fmt"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExampleReport() {
	type Server struct {
		Host string `codable:"host"`
		Port int    `codable:"port"`
		Mode string `codable:"mode,enum=live|test"`
	}
	source := []byte(`{
  "host": "example.com",
  "port": "8080",
  "mode": "tset"
}`)
	_, err := jsoncodec.Decode[Server](source)
	fmt.Print(codable.Report(err, "server.json", source))
	// Output:
	// server.json:3:11: port: expected int, found string
	//  3 |   "port": "8080",
	//    |           ^
	// server.json:4:11: mode: invalid value: expected one of "live", "test"; did you mean "test"?
	//  4 |   "mode": "tset"
	//    |           ^
}
