package codable_test

import (
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExampleErrors() {
	type User struct {
		Name string `codable:"name"`
		Age  uint8  `codable:"age"`
	}
	_, err := jsoncodec.Decode[[]User]([]byte(`[{"age": 300}]`))
	for _, e := range codable.Errors(err) {
		fmt.Println(e.Path, e.Path.Pointer(), e.Position.Column, e.Kind)
	}
	fmt.Println(errors.Is(err, codable.ErrRange))
	// Output:
	// [0].name /0/name 2 key not found
	// [0].age /0/age 10 data corrupted
	// true
}

// The faults encode as the errors of an RFC 9457 problem.
func ExampleErrorList() {
	type Problem struct {
		Title  string            `codable:"title"`
		Errors codable.ErrorList `codable:"errors"`
	}
	_, err := jsoncodec.Decode[map[string]int]([]byte(`{"age": "old"}`))
	_ = jsoncodec.Write(os.Stdout, Problem{"Bad request", codable.Errors(err)}, codable.Indent("  "))
	// Output:
	// {
	//   "title": "Bad request",
	//   "errors": [
	//     {
	//       "pointer": "/age",
	//       "detail": "expected int, found string",
	//       "kind": "type_mismatch",
	//       "expected": "int",
	//       "found": "string",
	//       "line": 1,
	//       "column": 9,
	//       "offset": 8
	//     }
	//   ]
	// }
}

// A fault is a slog.LogValuer.
func ExampleDecodingError() {
	_, err := jsoncodec.Decode[map[string]int]([]byte(`{"age": "old"}`))
	if e, ok := errors.AsType[*codable.DecodingError](err); ok {
		for _, attr := range slog.AnyValue(e).Resolve().Group() {
			fmt.Println(attr)
		}
	}
	// Output:
	// path=age
	// detail=expected int, found string
	// kind=type_mismatch
	// line=1
	// column=9
}

func ExampleErrorKind() {
	type User struct{ ID, Age, Rank, Score uint8 }
	_, err := jsoncodec.Decode[User]([]byte(`{"age": null, "rank": "1", "score": 300}`))
	for _, fault := range codable.Errors(err) {
		fmt.Println(fault.Path, fault.Kind)
	}
	// Output:
	// ID key not found
	// age value not found
	// rank type mismatch
	// score data corrupted
}

func ExamplePath() {
	path := codable.Path{}.Key("users").Index(2).Key("age")
	fmt.Println(path, path.Pointer())
	// Output: users[2].age /users/2/age
}

func ExampleCodingKey() {
	_, err := jsoncodec.Decode[map[string][]int]([]byte(`{"ports": [80, "443"]}`))
	for _, step := range codable.Errors(err)[0].Path {
		fmt.Printf("%q %d %v\n", step.Name, step.Index, step.IsIndex)
	}
	// Output:
	// "ports" 0 false
	// "" 1 true
}

// An offset counts bytes, and a column characters.
func ExamplePosition() {
	_, err := jsoncodec.Decode[[]string]([]byte(`["é", 7]`))
	at := codable.Errors(err)[0].Position
	fmt.Println(at.Offset, at.Line, at.Column)
	// Output: 7 1 7
}
