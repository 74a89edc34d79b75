package docs_test

import (
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func Example_faults() {
	type User struct {
		Name string `codable:"name"`
		Age  uint8  `codable:"age"`
	}
	_, err := jsoncodec.Decode[[]User]([]byte(`[{"name": 7, "age": 30}, {"age": 300}]`))
	fmt.Println(err)

	if errors.Is(err, codable.ErrRange) {
		fmt.Println("some number does not fit")
	}
	for _, fault := range codable.Errors(err) {
		fmt.Println(fault.Path.Pointer(), fault.Kind, fault.Position.Column)
	}
	// Output:
	// [0].name: expected string, found number (line 1, column 11)
	// [1].name: key not found (line 1, column 26)
	// [1].age: out of range: uint8 holds 0 to 255 (line 1, column 34)
	// some number does not fit
	// /0/name type mismatch 11
	// /1/name key not found 26
	// /1/age data corrupted 34
}

func Example_loggedFaults() {
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}}))
	_, err := jsoncodec.Decode[[]int]([]byte(`[null]`))
	logger.Warn("refused", "err", err)
	// Output:
	// level=WARN msg=refused err.0.path=[0] err.0.detail="expected int, found null" err.0.kind=value_not_found err.0.line=1 err.0.column=2
}
