package typegen

import (
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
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

// An Extent is the data of an [Interval] under the option [IntervalFuncs].
type Extent struct {
	Start  int `codable:"start,required"`
	Length int `codable:"length,required"`
}

func decodeExtent(d codable.Decoder, i *Interval) error {
	e := Extent{i.From, i.To - i.From}
	err := d.SingleValue().Decode(&e)
	*i = Interval{e.Start, e.Start + e.Length}
	return err
}

func encodeExtent(e codable.Encoder, i Interval) error {
	return e.SingleValue().Encode(Extent{i.From, i.To - i.From})
}

// A Ticket has JSON methods that only call back, and says so.
type Ticket struct {
	SeatNumber int    `codable:",min=1"`
	Class      string `codable:"class,default=second,enum=first|second"`
}

// UnmarshalJSON implements json.Unmarshaler.
func (t *Ticket) UnmarshalJSON(data []byte) error { return jsoncodec.UnmarshalFields(data, t) }

// MarshalJSON implements json.Marshaler.
func (t Ticket) MarshalJSON() ([]byte, error) { return jsoncodec.MarshalFields(t) }

// CodingOptions implements codable.Customized.
func (Ticket) CodingOptions() []codable.Option {
	return []codable.Option{codable.ByStructure[Ticket]()}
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
