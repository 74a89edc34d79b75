package docs_test

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func Example_tags() {
	type Server struct {
		Host    string        `codable:"host,alias=addr,default=localhost"`
		Ports   []uint16      `codable:"ports,oneormany"`
		Timeout time.Duration `codable:"timeout,format=s,default=30"`
		Region  string        `codable:",path=cloud.region,optional"`
	}
	server, _ := jsoncodec.Decode[Server]([]byte(`{"addr": "example.com", "ports": 443, "cloud": {"region": "eu"}}`))
	_ = jsoncodec.Write(os.Stdout, server)
	// Output: {"host":"example.com","ports":[443],"timeout":30,"cloud":{"region":"eu"}}
}

// coerced returns one cell of the coercion table.
func coerced[T any](input string) string {
	v, err := jsoncodec.Decode[T]([]byte(input), codable.Coerce())
	switch {
	case errors.Is(err, codable.ErrTypeMismatch):
		return "-"
	case errors.Is(err, codable.ErrRange):
		return "ErrRange"
	case err != nil:
		return err.Error()
	}
	return fmt.Sprintf("%#v", v)
}

func Example_coercionTable() {
	for _, input := range []string{
		`12`, `1`, `0`, `1.10`, `true`, `false`, `"12"`, `"1e3"`, `"1"`, `"0"`, `"12.7"`, `"true"`, `"FALSE"`,
		`""`, `"yes"`, `" 12"`, `"+12"`, `"012"`, `"0x10"`, `"NaN"`,
	} {
		fmt.Println(input+":", coerced[int](input), coerced[float64](input), coerced[bool](input), coerced[string](input))
	}
	// Output:
	// 12: 12 12 - "12"
	// 1: 1 1 true "1"
	// 0: 0 0 false "0"
	// 1.10: ErrRange 1.1 - "1.10"
	// true: 1 1 true "true"
	// false: 0 0 false "false"
	// "12": 12 12 - "12"
	// "1e3": 1000 1000 - "1e3"
	// "1": 1 1 true "1"
	// "0": 0 0 false "0"
	// "12.7": ErrRange 12.7 - "12.7"
	// "true": - - true "true"
	// "FALSE": - - false "FALSE"
	// "": - - - ""
	// "yes": - - - "yes"
	// " 12": - - - " 12"
	// "+12": - - - "+12"
	// "012": - - - "012"
	// "0x10": - - - "0x10"
	// "NaN": - - - "NaN"
}

func Example_shorthandAndRest() {
	type Build struct {
		Context string            `codable:"context,shorthand"`
		File    string            `codable:"file,default=Dockerfile"`
		Extras  map[string]string `codable:",rest=x-"`
	}
	fmt.Println(jsoncodec.Decode[Build]([]byte(`"./web"`)))
	fmt.Println(jsoncodec.Decode[Build]([]byte(`{"context": "./api", "x-team": "core"}`)))
	// Output:
	// {./web Dockerfile map[]} <nil>
	// {./api Dockerfile map[x-team:core]} <nil>
}

func Example_nestedDefaults() {
	type Retry struct {
		Times int `codable:"times,default=3"`
	}
	type Job struct {
		Fetch Retry  `codable:"fetch,optional"`
		Store *Retry `codable:"store"`
	}
	fmt.Println(jsoncodec.Decode[Job]([]byte(`{}`)))
	// Output: {{3} <nil>} <nil>
}

func Example_optional() {
	type Change struct {
		Name  codable.Optional[string] `codable:"name"`
		Phone codable.Optional[string] `codable:"phone"`
		Email codable.Optional[string] `codable:"email"`
	}
	fmt.Println(jsoncodec.Decode[Change]([]byte(`{"name": "Ada", "phone": null}`)))
	// Output: {Ada null absent} <nil>
}
