package typegen

import (
	"time"

	"github.com/gocodable/gocodable/codable"
)

// An Interval checks its fields against each other.
type Interval struct {
	From int `codable:"from,required"`
	To   int `codable:"to,required"`
}

// ValidateDecoded implements codable.Validatable.
func (i *Interval) ValidateDecoded(v codable.Validator) error {
	if i.From > i.To {
		return v.Errorf(&i.To, "it lies before the start")
	}
	return nil
}

// EmbedsHook has a struct with a hook flattened into it.
type EmbedsHook struct {
	Interval
	Step int `codable:"step"`
}

// A Build is also read from a string.
type Build struct {
	Context string `codable:"context,shorthand,minlen=1"`
	Jobs    int    `codable:"jobs,optional"`
}

// Extended takes only some unknown keys.
type Extended struct {
	Size       int            `codable:"size"`
	Extensions map[string]int `codable:",rest=x-"`
}

// A PublishedUnion is known only to the options of [Published].
type PublishedUnion any

// Published carries its own options.
type Published struct {
	MainShape PublishedUnion
	MaxWait   time.Duration
}

// CodingOptions implements codable.Customized.
func (Published) CodingOptions() []codable.Option {
	return []codable.Option{
		codable.KebabCaseKeys(), codable.DurationFormat("s"),
		codable.Union[PublishedUnion](codable.InternalTag("kind"), codable.Case[Circle]("circle"), codable.Case[Stop]("stop")),
	}
}
