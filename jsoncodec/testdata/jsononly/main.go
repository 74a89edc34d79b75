// Jsononly is the smallest program that reads and writes JSON with the library. CI
// builds it to see what such a program links.
package main

import (
	"fmt"

	"github.com/gocodable/gocodable/jsoncodec"
)

func main() {
	type server struct{ Port int }
	s, err := jsoncodec.Decode[server]([]byte(`{"port": 80}`))
	fmt.Println(s, err)
	data, err := jsoncodec.Marshal(s)
	fmt.Println(string(data), err)
}
