package jsoncodec_test

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExampleStream() {
	type Reading struct {
		Sensor  string
		Celsius float64
	}
	r := strings.NewReader(`{"sensor": "attic", "celsius": 24.5}
{"sensor": "cellar", "celsius": "cold"}
{"sensor": "porch", "celsius": 9}
`)
	for reading, err := range jsoncodec.Stream[Reading](r) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(reading.Sensor, reading.Celsius)
	}
	// Output:
	// attic 24.5
	// record 2: celsius: expected float64, found string (line 2, column 33)
	// porch 9
}

func ExampleResumeAtNextLine() {
	type Entry struct{ Msg string }
	r := strings.NewReader(`{"msg": "started"}
{"msg": "out of mem
{"msg": "restarted"}
`)
	for entry, err := range jsoncodec.Stream[Entry](r, jsoncodec.ResumeAtNextLine()) {
		fmt.Println(entry, err)
	}
	// Output:
	// {started} <nil>
	// {} record 2: msg: syntax error: the input is cut off before the value ends (line 2, column 20)
	// {restarted} <nil>
}

func ExampleElements() {
	type Item struct{ ID int }
	r := strings.NewReader(`{"data": {"items": [{"id": 1}, {"id": null}, {"id": 3}]}, "next": null}`)
	for item, err := range jsoncodec.Elements[Item](r, codable.StartAt("data.items")) {
		fmt.Println(item, err)
	}
	// Output:
	// {1} <nil>
	// {0} record 2: data.items[1].id: expected int, found null (line 1, column 39)
	// {3} <nil>
}

func ExampleWriteLines() {
	type Point struct{ X, Y int }
	points := slices.Values([]Point{{1, 2}, {3, 4}})
	if err := jsoncodec.WriteLines(os.Stdout, points, codable.SnakeCaseKeys()); err != nil {
		fmt.Println(err)
	}
	// Output:
	// {"x":1,"y":2}
	// {"x":3,"y":4}
}
