package codable_test

import (
	"fmt"

	"github.com/gocodable/gocodable/mirror"
)

// A secret is decoded and encoded as usual, and hidden in a dump.
func Example_tagSecret() {
	type Login struct {
		User     string `codable:"user"`
		Password string `codable:"password,secret"`
	}
	fmt.Println(mirror.Dump(Login{"ada", "hunter2"}))
	// Output:
	// codable_test.Login
	//   user: "ada"
	//   password: <secret>
}
