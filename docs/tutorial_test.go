package docs_test

import (
	"errors"
	"fmt"
	"time"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type Ride struct {
	Name     string        `codable:"name,minlen=1"`
	Riders   int           `codable:"riders,min=1,max=20"`
	Pace     string        `codable:"pace,enum=easy|steady|fast,default=steady"`
	Duration time.Duration `codable:"duration"`
	Leader   *string       `codable:"leader,format=email"`
}

func Example_tutorialStruct() {
	data := []byte(`{"name": "Fjord loop", "riders": 8, "duration": "2h30m"}`)
	ride, err := jsoncodec.Decode[Ride](data)
	fmt.Println(ride, err)
	// Output: {Fjord loop 8 steady 2h30m0s <nil>} <nil>
}

func Example_tutorialFaults() {
	data := []byte(`{
  "riders": 40,
  "pace": "stedy",
  "duration": 150
}`)
	_, err := jsoncodec.Decode[Ride](data)
	fmt.Println(err)

	for _, fault := range codable.Errors(err) {
		fmt.Println(fault.Path.Pointer(), errors.Is(fault, codable.ErrConstraint))
	}
	// Output:
	// name: key not found (line 1, column 1)
	// riders: must be at most 20 (line 2, column 13)
	// pace: invalid value: expected one of "easy", "steady", "fast"; did you mean "steady"? (line 3, column 11)
	// duration: expected duration, found number: it needs a unit, as in "30s" (line 4, column 15)
	// /name false
	// /riders true
	// /pace false
	// /duration false
}

type Spot struct {
	Lat, Lon float64
}

func (s *Spot) DecodeFrom(d codable.Decoder) error {
	c, err := d.Unkeyed()
	if err != nil {
		return err
	}
	if c.Len() != 2 {
		return d.Errorf("a spot is a latitude and a longitude")
	}
	return errors.Join(c.Decode(&s.Lat), c.Decode(&s.Lon))
}

type Stage struct {
	Title  string
	Meters float64
	Spots  []Spot
}

func (s *Stage) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	key, metersPerUnit := "km", 1000.0
	if c.Contains("miles") {
		key, metersPerUnit = "miles", 1609.344
	}
	var distance float64
	err = errors.Join(
		c.Decode("title", &s.Title),
		c.Decode(key, &distance),
		c.DecodeIfPresent("spots", &s.Spots),
	)
	s.Meters = distance * metersPerUnit
	return err
}

func Example_tutorialContainers() {
	data := []byte(`[{"title": "Climb", "km": 12, "spots": [[59.9, 10.7]]}, {"title": "Coast", "miles": 10}]`)
	fmt.Println(jsoncodec.Decode[[]Stage](data))
	// Output: [{Climb 12000 [{59.9 10.7}]} {Coast 16093.44 []}] <nil>
}

func Example_tutorialYAML() {
	source := []byte(`- title: Climb
  km: far
  spots:
    - [59.9]
`)
	_, err := yamlcodec.Decode[[]Stage](source)
	fmt.Print(codable.Report(err, "stages.yaml", source))
	// Output:
	// stages.yaml:2:7: [0].km: expected float64, found string
	//  2 |   km: far
	//    |       ^
	// stages.yaml:4:7: [0].spots[0]: a spot is a latitude and a longitude
	//  4 |     - [59.9]
	//    |       ^
}

func Example_tutorialWriting() {
	data, err := yamlcodec.Marshal(Ride{Name: "Fjord loop", Riders: 8, Pace: "easy", Duration: 90 * time.Minute})
	fmt.Println(string(data), err)
	// Output:
	// name: Fjord loop
	// riders: 8
	// pace: easy
	// duration: 1h30m0s
	// leader: null
	//  <nil>
}
