package anycodec_test

import (
	"fmt"
	"time"

	"github.com/gocodable/gocodable/backends/anycodec"
)

type Server struct {
	Host    string        `mapstructure:"host"`
	Ports   []uint16      `mapstructure:"ports"`
	Timeout time.Duration `mapstructure:"timeout,omitempty"`
}

func ExampleDecode() {
	fmt.Println(anycodec.Decode[Server](map[string]any{"host": "db", "ports": []any{80, 443.0}, "timeout": "5s"}))

	_, err := anycodec.Decode[Server](map[string]any{"host": 1, "ports": []int{80, 70000}})
	fmt.Println(err)
	// Output:
	// {db [80 443] 5s} <nil>
	// host: expected string, found number
	// ports[1]: out of range: uint16 holds 0 to 65535
}

func ExampleMarshal() {
	fmt.Println(anycodec.Marshal(Server{Host: "db", Ports: []uint16{80}}))
	// Output: map[host:db ports:[80]] <nil>
}
