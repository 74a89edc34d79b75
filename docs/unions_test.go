package docs_test

import (
	"fmt"
	"os"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Shape interface{ isShape() }

type Circle struct {
	Radius float64 `codable:"radius"`
}

type Square struct {
	Side float64 `codable:"side"`
}

type UnknownShape struct{ codable.Value }

func (Circle) isShape()       {}
func (Square) isShape()       {}
func (UnknownShape) isShape() {}

var shapes = codable.Union[Shape](codable.InternalTag("type"),
	codable.Case[Circle]("circle"),
	codable.Case[Square]("square"),
)

func Example_union() {
	list, err := jsoncodec.Decode[[]Shape]([]byte(`[{"type": "circle", "radius": 2}, {"side": 3, "type": "square"}]`), shapes)
	fmt.Printf("%T %T %v\n", list[0], list[1], err)

	_, err = jsoncodec.Decode[Shape]([]byte(`{"type": "cirle", "radius": 2}`), shapes)
	fmt.Println(err)
	// Output:
	// docs_test.Circle docs_test.Square <nil>
	// type: invalid value: expected one of "circle", "square"; did you mean "circle"? (line 1, column 10)
}

func Example_unionFallback() {
	shapes := codable.Union[Shape](codable.InternalTag("type"),
		codable.Case[Circle]("circle"),
		codable.Fallback[UnknownShape](),
	)
	shape, _ := jsoncodec.Decode[Shape]([]byte(`{"type": "star", "points": 5}`), shapes)
	_ = jsoncodec.Write(os.Stdout, shape, shapes)
	// Output: {"type":"star","points":5}
}

func Example_unionFields() {
	type Drawing struct {
		Main Shape  `codable:"main"`
		Dot  Circle `codable:"dot"`
	}
	data, _ := jsoncodec.Marshal(Drawing{Main: Circle{2}, Dot: Circle{1}}, shapes)
	fmt.Println(string(data))
	// Output: {"main":{"type":"circle","radius":2},"dot":{"radius":1}}
}

func Example_unionArguments() {
	circle := Circle{Radius: 2}
	var shape Shape = circle
	for _, v := range []any{shape, circle, &shape, &circle} {
		data, _ := jsoncodec.Marshal(v, shapes)
		fmt.Println(string(data))
	}
	// Output:
	// {"type":"circle","radius":2}
	// {"type":"circle","radius":2}
	// {"type":"circle","radius":2}
	// {"radius":2}
}
