// Package generated2 holds methods that the second release's codablegen wrote.
// They stand for the generated code in users' programs, which must compile and
// work with every later release. So they are never generated again, and the
// types must not change.
package generated2

import (
	"time"

	"github.com/gocodable/gocodable/codable"
)

// A Ticket has tag options, constraints and the tags of several formats.
type Ticket struct {
	Origin
	// ID is given by the server.
	ID      string                   `codable:"id,alias=number,minlen=1"`
	State   State                    `codable:"state,default=open"`
	Votes   int                      `codable:"votes,min=0"`
	Opened  time.Time                `codable:"opened,format=unix"`
	Labels  []string                 `codable:"labels,default=[\"new\"]"`
	Owner   *Person                  `codable:"owner"`
	Note    codable.Optional[string] `codable:"note"`
	Channel string                   `json:"channel" csv:"Sent by" xml:"channel,attr" form:"via" env:"VIA"`
}

// An Origin is embedded.
type Origin struct {
	Host string `json:"host"`
}

// A Person has an unexported field, which its methods code.
type Person struct {
	Name string
	age  int
}

// NewPerson returns a Person of the given age.
func NewPerson(name string, age int) *Person { return &Person{Name: name, age: age} }

// A State is an enum of strings.
type State string

// The states.
const (
	Open   State = "open"
	Closed State = "closed"
)
