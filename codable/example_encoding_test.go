package codable_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExampleCodec() {
	type User struct{ UserID int }
	codec := codable.New(jsoncodec.Backend(), codable.SnakeCaseKeys(), codable.RejectUnknownKeys())

	data, _ := codec.Marshal(User{7})
	fmt.Println(string(data))
	fmt.Println(codable.Decode[User](codec, data))
	// Output:
	// {"user_id":7}
	// {7} <nil>
}

func ExampleCodec_Append() {
	line, _ := codable.New(jsoncodec.Backend()).Append([]byte("data: "), []int{1, 2})
	fmt.Println(string(line))
	// Output: data: [1,2]
}

func ExampleEncodeFunc() {
	byName := codable.EncodeFunc(func(e codable.Encoder, day time.Weekday) error {
		return e.SingleValue().Encode(day.String())
	})
	_ = jsoncodec.Write(os.Stdout, []time.Weekday{time.Monday, time.Friday}, byName)
	// Output: ["Monday","Friday"]
}

func ExampleEncodingError() {
	_, err := jsoncodec.Marshal(map[string][]float64{"ratios": {0.5, math.NaN()}})
	if e, ok := errors.AsType[*codable.EncodingError](err); ok {
		fmt.Println(e.Path, errors.Is(e, codable.ErrUnsupported))
	}
	// Output: ratios[1] true
}

func ExampleIndent() {
	_ = jsoncodec.Write(os.Stdout, map[string][]int{"ports": {80}}, codable.Indent("  "))
	// Output:
	// {
	//   "ports": [
	//     80
	//   ]
	// }
}

func ExampleSortKeys() {
	type Size struct{ Width, Height int }
	_ = jsoncodec.Write(os.Stdout, Size{4, 3}, codable.SortKeys())
	// Output: {"Height":3,"Width":4}
}

func ExampleEscapeHTML() {
	_ = jsoncodec.Write(os.Stdout, "</script>", codable.EscapeHTML())
	// Output: "\u003c/script\u003e"
}

func ExampleSnakeCaseKeys() {
	type Post struct{ UserID, HTMLBody string }
	_ = jsoncodec.Write(os.Stdout, Post{"7", "hi"}, codable.SnakeCaseKeys())
	// Output: {"user_id":"7","html_body":"hi"}
}

func ExampleCamelCaseKeys() {
	type Post struct{ UserID, HTMLBody string }
	_ = jsoncodec.Write(os.Stdout, Post{"7", "hi"}, codable.CamelCaseKeys())
	// Output: {"userId":"7","htmlBody":"hi"}
}

func ExampleKebabCaseKeys() {
	type Post struct{ UserID, HTMLBody string }
	_ = jsoncodec.Write(os.Stdout, Post{"7", "hi"}, codable.KebabCaseKeys())
	// Output: {"user-id":"7","html-body":"hi"}
}

func ExampleKeysFunc() {
	type Node struct{ ID, Type string }
	linked := codable.KeysFunc(func(goName string) string { return "@" + strings.ToLower(goName) })
	_ = jsoncodec.Write(os.Stdout, Node{"ada", "Person"}, linked)
	// Output: {"@id":"ada","@type":"Person"}
}
