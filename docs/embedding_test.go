package docs_test

import (
	"fmt"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func Example_flattening() {
	type Audit struct {
		Author string `codable:"author"`
	}
	type Post struct {
		Audit
		Title string `codable:"title"`
	}
	fmt.Println(jsoncodec.Decode[Post]([]byte(`{"author": "Ada", "title": "Notes"}`)))
	// Output: {{Ada} Notes} <nil>
}

func Example_embeddedMethod() {
	type Employee struct {
		Person        // has DecodeFrom and EncodeTo
		Team   string `codable:"team"`
	}
	employee, _ := jsoncodec.Decode[Employee]([]byte(`{"name": "Ada", "age": 36, "team": "core"}`))
	data, _ := jsoncodec.Marshal(employee)
	fmt.Println(string(data))
	// Output: {"name":"Ada","age":36,"team":"core"}
}

func Example_embeddedPointer() {
	type Seat struct {
		*Person
		Row int `codable:"row"`
	}
	fmt.Println(jsoncodec.Decode[Seat]([]byte(`{"row": 4}`)))
	_, err := jsoncodec.Decode[Seat]([]byte(`{"row": 4, "name": "Ada"}`))
	fmt.Println(err)
	// Output:
	// {<nil> 4} <nil>
	// age: key not found (line 1, column 1)
}

func Example_wrapper() {
	type Deadline struct{ time.Time }
	type Event struct {
		time.Time
		Name string
	}
	day := time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
	fmt.Println(codable.ValueOf(Deadline{day}))
	fmt.Println(codable.ValueOf(Event{day, "launch"}))
	// Output:
	// "2030-01-02T00:00:00Z"
	// {"Time":"2030-01-02T00:00:00Z","Name":"launch"}
}
