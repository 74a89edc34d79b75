package schema_test

import (
	"encoding/json"
	"fmt"
	"log"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

// show prints each keyword of a schema on a line, and each property and definition.
func show(s codable.Value, err error) {
	if err != nil {
		log.Fatal(err)
	}
	for keyword, value := range s.Members() {
		if keyword != "properties" && keyword != "$defs" {
			fmt.Printf("%s: %v\n", keyword, value)
			continue
		}
		fmt.Printf("%s:\n", keyword)
		for name, inner := range value.Members() {
			fmt.Printf("  %s: %v\n", name, inner)
		}
	}
}

type Signup struct {
	Email string   `codable:"email,format=email" doc:"Where we send the receipt"`
	Age   uint8    `codable:"age,min=18"`
	Tags  []string `codable:"tags,omitempty,maxitems=5,maxlen=20"`
}

func ExampleFor() {
	show(schema.For[Signup]())
	// Output:
	// $schema: "https://json-schema.org/draft/2020-12/schema"
	// type: "object"
	// properties:
	//   email: {"description":"Where we send the receipt","type":"string","format":"email"}
	//   age: {"type":"integer","minimum":18,"maximum":255}
	//   tags: {"type":["array","null"],"items":{"type":"string","maxLength":20},"maxItems":5}
	// required: ["email","age"]
}

func ExampleOutput() {
	show(schema.For[Signup](schema.Output()))
	// Output:
	// $schema: "https://json-schema.org/draft/2020-12/schema"
	// type: "object"
	// properties:
	//   email: {"description":"Where we send the receipt","type":"string"}
	//   age: {"type":"integer","minimum":0,"maximum":255}
	//   tags: {"type":"array","items":{"type":"string"}}
	// required: ["email","age"]
}

type Search struct {
	Query   string        `codable:"query,minlen=1" doc:"What to look for"`
	Sources []string      `codable:"sources,enum=web|news,default=web"`
	Timeout time.Duration `codable:"timeout,default=5s,max=1m"`
}

func ExamplePortable() {
	show(schema.For[Search](schema.Portable()))

	answer := []byte(`{"query": "gophers", "sources": null, "timeout": null}`)
	fmt.Println(jsoncodec.Decode[Search](answer, schema.Portable()))
	// Output:
	// type: "object"
	// properties:
	//   query: {"description":"What to look for. Must have at least 1 character.","type":"string"}
	//   sources: {"anyOf":[{"description":"The default is [\"web\"].","type":"array","items":{"type":"string","enum":["web","news"]}},{"type":"null"}]}
	//   timeout: {"anyOf":[{"description":"A duration such as 1m30s, in the units ms, s, m and h. Must be at most 1m. The default is \"5s\".","type":"string"},{"type":"null"}]}
	// required: ["query","sources","timeout"]
	// additionalProperties: false
	// {gophers [web] 5s} <nil>
}

func ExampleDefinitions() {
	components := schema.NewDefinitions("#/components/schemas/")
	fmt.Println(schema.Add[Signup](components))
	fmt.Println(schema.Add[[]Signup](components, schema.Output()))
	for name := range components.Value().Members() {
		fmt.Println(name)
	}
	// Output:
	// {"$ref":"#/components/schemas/Signup"} <nil>
	// {"type":["array","null"],"items":{"$ref":"#/components/schemas/SignupOutput"}} <nil>
	// Signup
	// SignupOutput
}

// Money is written as "12.50".
type Money struct{ cents int64 }

func (m *Money) UnmarshalText(text []byte) (err error) {
	m.cents, err = strconv.ParseInt(strings.Replace(string(text), ".", "", 1), 10, 64)
	return err
}

func (Money) CodingSchema() string {
	return `{"type": "string", "pattern": "^[0-9]+\\.[0-9]{2}$"}`
}

func Example_codingSchema() {
	show(schema.For[struct{ Price Money }]())
	// Output:
	// $schema: "https://json-schema.org/draft/2020-12/schema"
	// type: "object"
	// properties:
	//   Price: {"$ref":"#/$defs/Money"}
	// required: ["Price"]
	// $defs:
	//   Money: {"type":"string","pattern":"^[0-9]+\\.[0-9]{2}$"}
}

func ExampleLike() {
	type Event struct {
		Payload json.RawMessage
	}
	show(schema.For[Event](schema.Like[json.RawMessage, map[string]string]()))
	// Output:
	// $schema: "https://json-schema.org/draft/2020-12/schema"
	// type: "object"
	// properties:
	//   Payload: {"anyOf":[{"$ref":"#/$defs/RawMessage"},{"type":"null"}]}
	// required: ["Payload"]
	// $defs:
	//   RawMessage: {"type":"object","additionalProperties":{"type":"string"}}
}
