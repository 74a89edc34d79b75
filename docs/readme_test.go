package docs_test

import (
	"fmt"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Team struct {
	Name    string   `codable:"name"`
	Members []Member `codable:"members"`
}

type Member struct {
	Name string `codable:"name"`
	Age  uint8  `codable:"age"`
	Role string `codable:"role,enum=admin|editor|viewer,default=viewer"`
}

func Example_readme() {
	data := []byte(`{"name": "core", "members": [
  {"name": "Ada", "age": "36"},
  {"age": 300, "role": "edtor"}
]}`)
	team, err := jsoncodec.Decode[Team](data) // or yamlcodec.Decode[Team](data)
	fmt.Println(err)
	_ = team
	// Output:
	// members[0].age: expected uint8, found string (line 2, column 26)
	// members[1].name: key not found (line 3, column 3)
	// members[1].age: out of range: uint8 holds 0 to 255 (line 3, column 11)
	// members[1].role: invalid value: expected one of "admin", "editor", "viewer"; did you mean "editor"? (line 3, column 24)
}

func Example_readmeInYAML() {
	team, err := yamlcodec.Decode[Team]([]byte("name: core\nmembers:\n  - {name: Ada, age: 36}\n"))
	fmt.Println(team, err)
	// Output: {core [{Ada 36 viewer}]} <nil>
}
