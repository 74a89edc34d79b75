package mirror_test

import (
	"fmt"
	"reflect"
	"time"

	"github.com/gocodable/gocodable/mirror"
)

type Config struct {
	Level    string    `codable:"level,default=info,enum=debug|info|error"`
	Server   Server    `codable:"server"`
	Database *Database `codable:"database,alias=db"`
}

type Server struct {
	Ports   []uint16      `codable:"ports"`
	Timeout time.Duration `codable:"timeout,default=30s"`
}

type Database struct {
	User     string `codable:"user,default=app"`
	Password string `codable:"password,secret"`
}

func ExampleDescribe() {
	fields, err := mirror.Describe(reflect.TypeFor[Config]())
	if err != nil {
		panic(err)
	}
	for _, f := range fields {
		fmt.Printf("%s %v required=%t default=%q aliases=%v\n", f.Key, f.Type, f.Required, f.Default, f.Aliases)
	}
	// Output:
	// level string required=false default="info" aliases=[]
	// server mirror_test.Server required=true default="" aliases=[]
	// database *mirror_test.Database required=false default="" aliases=[db]
}

func ExampleReflect() {
	m, err := mirror.Reflect(Server{Ports: []uint16{80, 443}, Timeout: time.Minute})
	if err != nil {
		panic(err)
	}
	fmt.Println(m.Style)
	for _, child := range m.Children {
		fmt.Println(child.Label, child.Value)
	}
	// Output:
	// struct
	// ports [80 443]
	// timeout 1m0s
}

type Stack struct{ items []string }

func (s Stack) Mirror() mirror.Mirror {
	m := mirror.Mirror{Style: mirror.Collection}
	for _, item := range s.items {
		m.Children = append(m.Children, mirror.Child{Value: item})
	}
	return m
}

func ExampleReflectable() {
	fmt.Print(mirror.Dump(Stack{[]string{"a", "b"}}))
	// Output:
	// 2 elements
	//   [0]: "a"
	//   [1]: "b"
}

func ExampleGet() {
	config := Config{Server: Server{Ports: []uint16{80, 443}}}
	fmt.Println(mirror.Get(config, "server.ports[1]"))
	// Output: 443 <nil>
}

func ExampleSet() {
	var config Config
	fmt.Println(mirror.Set(&config, "server.ports[0]", "8080"))
	fmt.Println(mirror.Set(&config, "server.ports[0]", "80800"))
	fmt.Println(mirror.Set(&config, "server.timeuot", "5s"))
	fmt.Println(mirror.Set(&config, "level", "debgu"))
	fmt.Println(config.Server.Ports)
	// Output:
	// <nil>
	// server.ports[0]: out of range: uint16 holds 0 to 65535
	// server.timeuot: unknown key; did you mean "timeout"?
	// level: invalid value: expected one of "debug", "info", "error"; did you mean "debug"?
	// [8080]
}

func ExampleDump() {
	fmt.Print(mirror.Dump(Config{
		Level:    "info",
		Server:   Server{Ports: []uint16{80, 443}, Timeout: time.Minute},
		Database: &Database{User: "app", Password: "hunter2"},
	}))
	// Output:
	// mirror_test.Config
	//   level: "info"
	//   server: mirror_test.Server
	//     ports: 2 elements
	//       [0]: 80
	//       [1]: 443
	//     timeout: 1m0s
	//   database: mirror_test.Database
	//     user: "app"
	//     password: <secret>
}

func ExampleTag() {
	var server struct {
		Port int `yaml:"listen_port"`
	}
	fmt.Println(mirror.Tag("yaml").Set(&server, "listen_port", "8080"), server.Port)
	// Output: <nil> 8080
}
