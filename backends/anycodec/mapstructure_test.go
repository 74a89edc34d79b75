package anycodec_test

import (
	"fmt"

	"github.com/gocodable/gocodable/backends/anycodec"
)

func ExampleLikeMapstructure() {
	type Log struct{ Level string }
	type Settings struct {
		Log
		Port int
	}
	settings, err := anycodec.Decode[Settings](map[string]any{"log": map[string]any{"level": "debug"}}, anycodec.LikeMapstructure())
	fmt.Printf("%+v %v\n", settings, err)
	// Output: {Log:{Level:debug} Port:0} <nil>
}
