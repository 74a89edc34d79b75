// Command transparent uses types where one with methods of its own is treated unlike one without.
// It is built with generated methods and without, and must print the same.
package main

import (
	"fmt"
	"time"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

type (
	Row struct {
		Name string `codable:"name,optional"`
		Age  int    `codable:"age,optional"`
	}
	List struct {
		Tags []string `codable:"tags,default=a"`
	}
	NullTime struct {
		time.Time
		valid bool
	}
	Stamp time.Time
	Part  struct {
		ID   int `json:"id"`
		Size int `codable:"size,default=2"`
	}
	Open struct {
		Extra map[string]int `codable:",rest"`
	}

	behindPointer struct {
		*Part
		X int
	}
	hidesField struct {
		Part
		Own string `json:"id"`
	}
	restInside struct {
		Open
		X int
	}
	tuple struct {
		_ struct{} `codable:",tuple"`
		Part
	}
)

// show prints what the input decodes as, how that and the zero value are written and read
// back, and the schemas.
func show[T any](backend codable.Backend, input string, opts ...codable.Option) {
	codec := codable.New(backend, opts...)
	var decoded, zero T
	fmt.Printf("%T: %v\n", decoded, codec.Unmarshal([]byte(input), &decoded))
	for _, v := range []T{decoded, zero} {
		var back T
		data, err := codec.Marshal(v)
		fmt.Printf("%q %v %v %v\n", data, err, codec.Unmarshal(data, &back), codable.ValueOf(back))
	}
	fmt.Println(schema.For[T]())
	fmt.Println(schema.For[T](schema.Output()))
}

func main() {
	show[List](xmlcodec.Backend(), "<List><tags>b</tags></List>")
	show[[]Row](csvcodec.Backend(), "name,age\na,1\n")
	show[[]Row](csvcodec.Backend(), "other,columns\na,1\n")
	show[[]Row](csvcodec.Backend(), "a,1\n", csvcodec.NoHeader())
	show[NullTime](jsoncodec.Backend(), `"2024-01-02T03:04:05Z"`)
	show[NullTime](jsoncodec.Backend(), `{"Time":"2024-01-02T03:04:05Z"}`)
	show[Stamp](jsoncodec.Backend(), `"2024-01-02T03:04:05Z"`)
	show[behindPointer](jsoncodec.Backend(), `{"X":1}`)
	show[hidesField](jsoncodec.Backend(), `{"id":"a"}`)
	show[restInside](jsoncodec.Backend(), `{"X":1,"y":2}`)
	show[tuple](jsoncodec.Backend(), `[1,3]`)
}
