package main

import (
	"time"

	"github.com/gocodable/gocodable/codable"
)

// An Event is the body of a webhook. Its "type" member says which it is.
type Event interface{ isEvent() }

var events = codable.Union[Event](codable.InternalTag("type"),
	codable.Case[OrderPlaced]("order.placed"),
	codable.Case[OrderRefunded]("order.refunded"),
	codable.Fallback[Unknown](),
)

// Envelope is what all events share.
type Envelope struct {
	ID      string    `codable:"id"`
	Created time.Time `codable:"created,format=unix"`
}

// OrderPlaced tells of a new order.
type OrderPlaced struct {
	Envelope
	Email    string `codable:",path=customer.email"`
	Currency string `codable:"currency,enum=EUR|USD,default=EUR"`
	Items    []Item `codable:"items,oneormany"`
}

// An Item is one line of an order.
type Item struct {
	SKU      string `codable:"sku"`
	Quantity uint16 `codable:"quantity,alias=qty,default=1"`
}

// OrderRefunded tells of money that went back.
type OrderRefunded struct {
	Envelope
	Cents  int64                    `codable:"cents,coerce"` // some senders quote it
	Reason codable.Optional[string] `codable:"reason"`
}

// Unknown is an event that is newer than this program. Refusing it would only
// make the sender try again.
type Unknown struct {
	Envelope
	Type string `codable:"type"`
}

func (OrderPlaced) isEvent()   {}
func (OrderRefunded) isEvent() {}
func (Unknown) isEvent()       {}
