package codable_test

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func Example_constraints() {
	type Signup struct {
		Email string   `codable:"email,format=email"`
		Age   int      `codable:"age,min=18"`
		Tags  []string `codable:"tags,optional,maxitems=5,maxlen=8"`
	}
	_, err := jsoncodec.Decode[Signup]([]byte(`{"email": "ada", "age": 17, "tags": ["go", "mathematics"]}`))
	fmt.Println(err)
	fmt.Println(errors.Is(err, codable.ErrConstraint))
	// Output:
	// email: must be an email address (line 1, column 11)
	// age: must be at least 18 (line 1, column 25)
	// tags[1]: must have at most 8 characters (line 1, column 44)
	// true
}

func Example_tagNonNull() {
	type Update struct {
		Name *string `codable:"name,nonnull"`
	}
	fmt.Println(jsoncodec.Decode[Update]([]byte(`{}`)))
	fmt.Println(jsoncodec.Decode[Update]([]byte(`{"name": null}`)))
	// Output:
	// {<nil>} <nil>
	// {<nil>} name: must not be null (line 1, column 10)
}

type Booking struct {
	CheckIn  time.Time `codable:",format=date"`
	CheckOut time.Time `codable:",format=date"`
	Guests   int       `codable:",min=1,default=1"`
}

func (b *Booking) ValidateDecoded(v codable.Validator) error {
	if !b.CheckOut.After(b.CheckIn) {
		return v.Errorf(&b.CheckOut, "must be after the check-in")
	}
	return nil
}

func ExampleValidatable() {
	_, err := jsoncodec.Decode[Booking]([]byte(`{"check_in": "2030-05-02", "check_out": "2030-05-01"}`))
	fmt.Println(err)
	// Output: check_out: must be after the check-in (line 1, column 41)
}

func ExampleValidateFunc() {
	private := codable.ValidateFunc(func(v codable.Validator, addr *netip.Addr) error {
		if !addr.IsPrivate() {
			return v.Errorf(nil, "must be a private address")
		}
		return nil
	})
	_, err := jsoncodec.Decode[[]netip.Addr]([]byte(`["10.0.0.1", "192.0.2.1"]`), private)
	fmt.Println(err)
	// Output: [1]: must be a private address (line 1, column 14)
}

func ExampleValidate() {
	fmt.Println(codable.Validate([]Booking{{Guests: -1}, {Guests: 2}}, codable.SnakeCaseKeys()))
	// Output:
	// [0].guests: must be at least 1
	// [1].check_out: must be after the check-in
}

type (
	Sink     any
	FileSink struct{ MaxSize int }
)

type Logging struct {
	Sinks []Sink
}

func (Logging) CodingOptions() []codable.Option {
	return []codable.Option{
		codable.SnakeCaseKeys(),
		codable.Union[Sink](codable.InternalTag("type"), codable.Case[FileSink]("file")),
	}
}

func ExampleCustomized() {
	_ = jsoncodec.Write(os.Stdout, Logging{Sinks: []Sink{FileSink{MaxSize: 10}}})
	// Output: {"sinks":[{"type":"file","max_size":10}]}
}

func ExamplePatch() {
	type User struct {
		Name  string  `codable:"name,minlen=1"`
		Role  string  `codable:"role,default=viewer"`
		Phone *string `codable:"phone"`
	}
	user := User{Name: "Ada", Role: "admin", Phone: new("555")}
	err := jsoncodec.Unmarshal([]byte(`{"name": "Ada L.", "phone": null}`), &user, codable.Patch())
	fmt.Println(user, err)
	// Output: {Ada L. admin <nil>} <nil>
}

func Example_tagShorthand() {
	type Build struct {
		Context string `codable:"context,shorthand"`
		File    string `codable:"file,default=Dockerfile"`
	}
	fmt.Println(jsoncodec.Decode[[]Build]([]byte(`["./web", {"context": "./api", "file": "api.docker"}]`)))
	// Output: [{./web Dockerfile} {./api api.docker}] <nil>
}

func Example_tagFormatJSON() {
	type ToolCall struct {
		Arguments struct{ Days int } `codable:"arguments,format=json"`
	}
	fmt.Println(jsoncodec.Decode[ToolCall]([]byte(`{"arguments": "{\"days\": 3}"}`)))
	fmt.Println(jsoncodec.Decode[ToolCall]([]byte(`{"arguments": "{\"days\": true}"}`)))
	// Output:
	// {{3}} <nil>
	// {{0}} arguments.days: expected int, found bool (line 1, column 15)
}

func Example_tagRestPrefix() {
	type Service struct {
		Image      string         `codable:"image,optional"`
		Extensions map[string]any `codable:",rest=x-"`
	}
	var service Service
	err := jsoncodec.Unmarshal([]byte(`{"x-team": "web", "imgae": "nginx"}`), &service, codable.RejectUnknownKeys())
	fmt.Println(service.Extensions)
	fmt.Println(err)
	// Output:
	// map[x-team:web]
	// imgae: unknown key; did you mean "image"? (line 1, column 19)
}

func ExampleIntCase() {
	type Manifest any
	type V1 struct{ Name string }
	type V2 struct{ Names []string }
	versions := codable.Union[Manifest](codable.InternalTag("version"), codable.MissingTagCase[V1](), codable.IntCase[V2](2))
	manifests, _ := jsoncodec.Decode[[]Manifest]([]byte(`[{"name": "a"}, {"version": 2, "names": ["b"]}]`), versions)
	fmt.Printf("%+v\n", manifests)
	// Output: [{Name:a} {Names:[b]}]
}

func ExampleBoolCase() {
	type Result any
	type Success struct{ ID int }
	type Failure struct{ Error string }
	results := codable.Union[Result](codable.InternalTag("ok"), codable.BoolCase[Success](true), codable.BoolCase[Failure](false))
	result, _ := jsoncodec.Decode[Result]([]byte(`{"ok": false, "error": "not_found"}`), results)
	fmt.Printf("%+v\n", result)
	// Output: {Error:not_found}
}
