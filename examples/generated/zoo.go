package main

import "time"

//go:generate go tool codablegen -type Animal,Mood,Size
//go:generate go tool codablegen -type Pen -unexported

// An Animal is coded as its tags say.
type Animal struct {
	Name string    `json:"name"`
	Legs int       `codable:"legs,default=4"`
	Mood Mood      `json:"mood"`
	Size Size      `json:"size,omitzero"`
	Born time.Time `codable:"born,format=date,omitzero"`
}

// A Mood is one of three words.
type Mood string

// The moods. A second name for a value is listed once.
const (
	Calm    Mood = "calm"
	Playful Mood = "playful"
	Hungry  Mood = "hungry"

	UsualMood = Calm
)

// A Size is one of three numbers.
type Size int

// The sizes.
const (
	Small Size = iota + 1
	Medium
	Large
)

// A Pen keeps its fields to itself, but is saved with them.
type Pen[T any] struct {
	residents []T
	feedings  map[Mood]int `codable:"feedings,omitempty"`
	isOpen    bool         `codable:"-"`
}
