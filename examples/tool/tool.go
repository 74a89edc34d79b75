package main

import "time"

//go:generate go tool codablegen -type Seating
//go:generate go tool codablegen -type BookTable,Seating -docs

// Books a table at a restaurant.
type BookTable struct {
	// The name of the restaurant, as the user gave it.
	Restaurant string `codable:"restaurant,minlen=1"`
	// When the guests arrive.
	Time   time.Time `codable:"time"`
	Guests int       `codable:"guests,min=1,max=12"`
	// Where the guests would like to sit, best first.
	Seating []Seating `codable:"seating,unique,default=inside"`
	// Anything that the staff should know.
	Note string `codable:"note,optional,maxlen=200"`
}

type Seating string

const (
	Inside  Seating = "inside"
	Terrace Seating = "terrace" // Outdoors, and open only in summer.
	Bar     Seating = "bar"
)
