package codable_test

import (
	"fmt"
	"os"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExampleOptional() {
	type Patch struct {
		Name, Email, Phone codable.Optional[string]
	}
	patch, _ := jsoncodec.Decode[Patch]([]byte(`{"name": "Ada", "email": null}`))
	fmt.Println(patch.Name.Get())
	fmt.Println(patch.Email.IsPresent(), patch.Email.IsNull())
	fmt.Println(patch.Phone.IsPresent(), patch.Phone.Or("none"))

	_ = jsoncodec.Write(os.Stdout, Patch{Name: codable.Null[string](), Phone: codable.Some("555")})
	// Output:
	// Ada true
	// true true
	// false none
	// {"Name":null,"Phone":"555"}
}

func ExampleValue() {
	v, _ := jsoncodec.Decode[codable.Value]([]byte(`{"users": [{"name": "Ada"}]}`))
	fmt.Println(v.Get("users", 0, "name").AsString())
	fmt.Println(v.Get("users", 0, "age").IntOr(-1))
	fmt.Println(v.Get("users", 0, "home").Get("city").Err())
	// Output:
	// Ada <nil>
	// -1
	// users[0].home: key not found (line 1, column 12)
}

// A Value field is decoded later, and its errors still point into the input.
func ExampleValue_Decode() {
	type Request struct {
		Method string
		Params codable.Value
	}
	request, _ := jsoncodec.Decode[Request]([]byte(`{"method": "sum", "params": [1, "2"]}`))

	var terms []int
	fmt.Println(request.Params.Decode(&terms))
	// Output: params[1]: expected int, found string (line 1, column 33)
}

func ExampleAs() {
	v, _ := jsoncodec.Decode[codable.Value]([]byte(`{"ports": [80, 443]}`))
	fmt.Println(codable.As[[]uint16](v.Get("ports")))
	// Output: [80 443] <nil>
}

func ExampleValueOf() {
	type User struct{ UserID int }
	fmt.Println(codable.ValueOf(User{7}, codable.SnakeCaseKeys()))
	// Output: {"user_id":7}
}

func ExampleValue_Members() {
	v, _ := jsoncodec.Decode[codable.Value]([]byte(`{"z": 1, "a": [true]}`))
	for key, member := range v.Members() {
		fmt.Println(key, member.Kind(), member)
	}
	// Output:
	// z number 1
	// a array [true]
}

func ExampleValue_Set() {
	v, _ := jsoncodec.Decode[codable.Value]([]byte(`{"debug": true}`))
	fmt.Println(v.Set(8080, "server", "port").Delete("debug"))
	fmt.Println(v)
	// Output:
	// {"server":{"port":8080}}
	// {"debug":true}
}

func ExampleValue_Merge() {
	base, _ := jsoncodec.Decode[codable.Value]([]byte(`{"db": {"host": "a", "port": 5432}, "debug": true}`))
	patch, _ := jsoncodec.Decode[codable.Value]([]byte(`{"db": {"host": "b"}, "debug": null}`))
	fmt.Println(base.Merge(patch))
	// Output: {"db":{"host":"b","port":5432}}
}

func ExampleValue_Equal() {
	v, _ := jsoncodec.Decode[codable.Value]([]byte(`{"b": 2.0, "a": 1e0}`))
	fmt.Println(v.Equal(codable.ValueOf(map[string]int{"a": 1, "b": 2})))
	// Output: true
}

func ExampleKind() {
	v, _ := jsoncodec.Decode[codable.Value]([]byte(`[null, true, 1, "a", [], {}]`))
	for _, element := range v.Elements() {
		fmt.Println(element.Kind())
	}
	// Output:
	// null
	// bool
	// number
	// string
	// array
	// object
}
