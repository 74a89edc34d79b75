// Package generated holds methods that the first release's codablegen wrote.
// They stand for the generated code in users' programs, which must compile and
// work with every later release. So they are never generated again, and the
// types must not change.
package generated

import (
	"time"

	"github.com/gocodable/gocodable/codable"
)

// An Order has the tag options that a generated method leaves to KeyedBy.
type Order struct {
	Audit
	ID       string                   `codable:"id,alias=number"`
	Status   Status                   `codable:"status,default=open"`
	Priority Priority                 `json:"priority" yaml:"rank"`
	Placed   time.Time                `codable:"placed,format=unix"`
	City     string                   `codable:",path=ship.city"`
	Lines    Page[Line]               `codable:"lines"`
	Codes    []int                    `codable:"codes,lossy,oneormany"`
	Note     codable.Optional[string] `codable:"note"`
	Coupon   *string                  `codable:"coupon,omitempty"`
	Due      Stamp                    `codable:"due"`
	Wallet   Wallet                   `codable:"wallet"`
	Receipt  Empty                    `codable:"receipt"`
	ByStatus map[Status]int
	Extra    map[string]int `codable:",rest"`
}

// An Audit is embedded, and has methods of its own.
type Audit struct {
	Author string `json:"author"`
}

// A Line is a tuple.
type Line struct {
	_        struct{} `codable:",tuple"`
	Article  string
	Quantity int `codable:",omitzero"`
}

// A Page is generic.
type Page[T any] struct {
	Items []T      `json:"items"`
	Next  *Page[T] `json:"next,omitempty"`
}

// A Wallet has an unexported field, which its methods code.
type Wallet struct {
	Owner string
	cents int
}

// NewWallet returns a Wallet that holds cents.
func NewWallet(owner string, cents int) Wallet { return Wallet{Owner: owner, cents: cents} }

// A Stamp is defined as another package's struct.
type Stamp time.Time

// Empty has no fields.
type Empty struct{}

// A Status is an enum of strings.
type Status string

// The statuses.
const (
	Open Status = "open"
	Paid Status = "paid"
)

// A Priority is an enum of integers.
type Priority int

// The priorities.
const (
	Low Priority = iota + 1
	High
)
