package codable_test

import (
	"fmt"
	"os"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExampleUnion() {
	type Shape any // or an interface with methods
	type Circle struct{ Radius float64 }
	type Rect struct{ Width, Height float64 }

	shapes := codable.Union[Shape](codable.InternalTag("type"),
		codable.Case[Circle]("circle"),
		codable.Case[Rect]("rect"),
	)
	list, _ := jsoncodec.Decode[[]Shape]([]byte(`[
		{"type": "circle", "radius": 2},
		{"width": 4, "height": 3, "type": "rect"}
	]`), shapes)
	fmt.Printf("%+v\n", list)

	_, err := jsoncodec.Decode[Shape]([]byte(`{"type": "cirlce"}`), shapes)
	fmt.Println(err)
	// Output:
	// [{Radius:2} {Width:4 Height:3}]
	// type: invalid value: expected one of "circle", "rect"; did you mean "circle"? (line 1, column 10)
}

func ExampleInternalTag() {
	type Shape any
	type Circle struct{ Radius float64 }
	shapes := codable.Union[Shape](codable.InternalTag("type"), codable.Case[Circle]("circle"))
	_ = jsoncodec.Write(os.Stdout, []Shape{Circle{2}}, shapes)
	// Output: [{"type":"circle","Radius":2}]
}

func ExampleAdjacentTag() {
	type Message any
	messages := codable.Union[Message](codable.AdjacentTag("op", "data"), codable.Case[string]("say"), codable.Case[int]("ping"))
	_ = jsoncodec.Write(os.Stdout, []Message{"hi", 7}, messages)
	// Output: [{"op":"say","data":"hi"},{"op":"ping","data":7}]
}

func ExampleExternalTag() {
	type Command any
	type Move struct{ X int }
	type Stop struct{}
	commands := codable.Union[Command](codable.ExternalTag(), codable.Case[Move]("move"), codable.Case[Stop]("stop"))
	list, _ := jsoncodec.Decode[[]Command]([]byte(`[{"move": {"x": 3}}, "stop"]`), commands)
	fmt.Printf("%T %T\n", list[0], list[1])
	// Output: codable_test.Move codable_test.Stop
}

func ExampleUntagged() {
	type Dependency any
	type Git struct{ URL, Branch string }
	dependencies := codable.Union[Dependency](codable.Untagged(), codable.Case[string](""), codable.Case[Git](""))
	fmt.Println(jsoncodec.Decode[[]Dependency]([]byte(`["1.2", {"url": "u", "branch": "main"}]`), dependencies))

	_, err := jsoncodec.Decode[Dependency]([]byte(`{"url": "u", "branch": 1}`), dependencies)
	fmt.Println(err)
	// Output:
	// [1.2 {u main}] <nil>
	// branch: expected string, found number (line 1, column 24)
}

func ExampleFallback() {
	type Event any
	type Push struct{ Ref string }
	events := codable.Union[Event](codable.InternalTag("type"), codable.Case[Push]("push"), codable.Fallback[codable.Value]())
	fmt.Println(jsoncodec.Decode[[]Event]([]byte(`[{"type": "push", "ref": "main"}, {"type": "star", "by": 7}]`), events))
	// Output: [{main} {"type":"star","by":7}] <nil>
}

// The same cases serve every style.
func ExampleTagging() {
	type Shape any
	type Circle struct{ Radius float64 }
	for _, style := range []codable.Tagging{
		codable.InternalTag("type"), codable.AdjacentTag("type", "data"), codable.ExternalTag(), codable.Untagged(),
	} {
		var shape Shape = Circle{2}
		data, _ := jsoncodec.Marshal(shape, codable.Union[Shape](style, codable.Case[Circle]("circle")))
		fmt.Println(string(data))
	}
	// Output:
	// {"type":"circle","Radius":2}
	// {"type":"circle","data":{"Radius":2}}
	// {"circle":{"Radius":2}}
	// {"Radius":2}
}

// A case is the type that the interface holds, which may be a pointer.
func ExampleCase() {
	type Shape any
	type Circle struct{ Radius float64 }
	shapes := codable.Union[Shape](codable.ExternalTag(), codable.Case[*Circle]("circle"))
	fmt.Println(jsoncodec.Decode[Shape]([]byte(`{"circle": {"radius": 2}}`), shapes))
	// Output: &{2} <nil>
}
