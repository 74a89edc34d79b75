package codable_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

// CommaList is a format of one list, with commas between its values.
type CommaList struct{}

// ListSeparator is the setting of CommaList that replaces the comma.
type ListSeparator string

func (CommaList) Name() string { return "list" }

func (CommaList) Parse(data []byte, b *storage.Builder) error {
	text, err := b.Text(data)
	if err != nil {
		return err
	}
	separator, ok := storage.Setting[ListSeparator](b.Settings())
	if !ok {
		separator = ","
	}
	_ = b.At(0).BeginArray() // a Builder's first error sticks
	offset := 0
	for value := range strings.SplitSeq(string(text), string(separator)) {
		if _, err := b.At(offset).Box(storage.Untyped(value)); err != nil {
			return err
		}
		offset += len(value) + len(separator)
	}
	return b.EndArray()
}

func ExampleBackend() {
	codec := codable.New(CommaList{})
	fmt.Println(codable.Decode[[]int](codec, []byte("80,443")))
	_, err := codable.Decode[[]uint8](codec, []byte("80,443"))
	fmt.Println(err)
	// Output:
	// [80 443] <nil>
	// [1]: out of range: uint8 holds 0 to 255 (line 1, column 4)
}

func ExampleBackendOption() {
	semicolons := codable.BackendOption(ListSeparator(";"))
	fmt.Println(codable.Decode[[]string](codable.New(CommaList{}, semicolons), []byte("a,b;c")))
	// Output: [a,b c] <nil>
}

// ShortList is CommaList with a size limit of its own.
type ShortList struct{ CommaList }

func (ShortList) Defaults() []codable.Option { return []codable.Option{codable.MaxSize(4)} }

func ExampleDefaultsBackend() {
	codec := codable.New(ShortList{})
	fmt.Println(codable.Decode[[]int](codec, []byte("1,2,3")))
	fmt.Println(codable.Decode[[]int](codec.With(codable.MaxSize(100)), []byte("1,2,3")))
	// Output:
	// [] limit exceeded: the document is larger than 4 bytes
	// [1 2 3] <nil>
}

// APITagged is a backend that takes its keys from the api tag.
type APITagged struct{ codable.Backend }

func (APITagged) Tag() string { return "api" }

func ExampleTagBackend() {
	type User struct {
		Name string `api:"login"`
	}
	codec := codable.New(APITagged{jsoncodec.Backend()})
	fmt.Println(codable.Decode[User](codec, []byte(`{"login": "ada"}`)))
	// Output: {ada} <nil>
}

// GuardedJSON is JSON behind a prefix that keeps a browser from running it.
type GuardedJSON struct{ codable.EncodingBackend }

const scriptGuard = ")]}',"

func (g GuardedJSON) Parse(data []byte, b *storage.Builder) error {
	return g.EncodingBackend.Parse(bytes.TrimPrefix(data, []byte(scriptGuard)), b)
}

func (g GuardedJSON) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	return g.EncodingBackend.Encode(append(dst, scriptGuard...), settings, emit)
}

func ExampleEncodingBackend() {
	codec := codable.New(GuardedJSON{jsoncodec.Backend().(codable.EncodingBackend)})
	data, _ := codec.Marshal([]int{1, 2})
	fmt.Println(string(data))
	fmt.Println(codable.Decode[[]int](codec, data))
	// Output:
	// )]}',[1,2]
	// [1 2] <nil>
}

// With a JSONBackend, UnmarshalJSON gets a value as it was written.
func ExampleJSONBackend() {
	backend := jsoncodec.Backend().(codable.JSONBackend)
	raw, _ := codable.Decode[[]json.RawMessage](codable.New(backend), []byte(`[{ "a": "\u0041" }]`))
	fmt.Println(string(raw[0]))
	// Output: { "a": "\u0041" }
}
