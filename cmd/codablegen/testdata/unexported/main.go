// Command unexported prints what only generated code can give: unexported fields, and an enum.
package main

import (
	"fmt"

	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

type Size int8

const (
	Small Size = 1
	Large Size = 2
)

type Pen struct {
	Size   Size `codable:"size"`
	locked bool `codable:"locked,optional"`
}

// Zoo gets no methods, but has those of Pen promoted to it.
type Zoo struct {
	Pen
	Name string
}

func main() {
	zoo, err := jsoncodec.Decode[Zoo]([]byte(`{"size":1,"locked":true,"Name":"a"}`))
	if err != nil {
		panic(err)
	}
	data, err := jsoncodec.Marshal(zoo)
	fmt.Println(string(data), err)
	s, _ := schema.For[Zoo]()
	fmt.Println(s.Get("properties"))
	fmt.Println(s.Get("$defs"))
}
