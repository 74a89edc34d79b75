package compat_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
)

// The frozen files were written from these types, so they must not change.

type scalars struct {
	Bool     bool
	Int8     int8
	Int64    int64
	Uint32   uint32
	Float32  float32
	Floats   []float64
	Strings  []string
	Bytes    []byte
	Array    [3]byte
	Time     time.Time
	Duration time.Duration
	Matrix   [][2]int
	ByName   map[string]int
	ByNumber map[int]string
	Any      any
}

type tagged struct {
	UserID     int
	JSON       string         `json:"from_json"`
	Own        string         `json:"plain" yaml:"in_yaml" toml:"in_toml" cbor:"in_cbor" msgpack:"in_msgpack" plist:"in_plist"`
	Dash       int            `codable:"-,"`
	Optional   int            `codable:"optional,optional"`
	Required   *int           `codable:"required,required"`
	Empty      []int          `codable:"empty,omitempty"`
	Zero       time.Time      `codable:"zero,omitzero"`
	Default    int            `codable:"default,default=8080,omitempty"`
	Alias      string         `codable:"alias,alias=other|another"`
	City       string         `codable:",path=home.city"`
	First      int            `codable:",path=home.rooms[0]"`
	Inline     point          `codable:",inline"`
	Tuple      pair           `codable:"tuple"`
	Enum       []string       `codable:"enum,enum=low|high"`
	Quoted     int64          `codable:"quoted,string"`
	QuotedText string         `json:"quoted_text,string"`
	Coerced    float64        `codable:"coerced,coerce"`
	Many       []string       `codable:"many,oneormany"`
	Lossy      []int          `codable:"lossy,lossy"`
	Secret     string         `codable:"secret,secret"`
	Rest       map[string]int `codable:",rest"`
}

type point struct {
	X int `codable:"x"`
	Y int `codable:"y"`
}

type pair struct {
	_     struct{} `codable:",tuple"`
	Name  string
	Score int
	Note  string `codable:",omitempty"`
}

// foreignTags has the options of other libraries' tags.
type foreignTags struct {
	Keyed  int            `cbor:"1,keyasint"`
	Row    foreignRow     `json:"row"`
	Inline point          `yaml:",inline" msgpack:",inline"`
	Remain map[string]int `yaml:",inline"`
}

type foreignRow struct {
	_    struct{} `cbor:",toarray"`
	A, B int
}

type formatted struct {
	RFC3339   time.Time       `codable:",format=rfc3339"`
	Date      time.Time       `codable:",format=date"`
	Unix      time.Time       `codable:",format=unix"`
	UnixMilli time.Time       `codable:",format=unixmilli"`
	UnixMicro time.Time       `codable:",format=unixmicro"`
	UnixNano  time.Time       `codable:",format=unixnano"`
	Apple     time.Time       `codable:",format=apple"`
	Layout    time.Time       `codable:",format='Mon, 02 Jan 2006'"`
	Nanos     time.Duration   `codable:",format=ns"`
	Micros    time.Duration   `codable:",format=us"`
	Millis    []time.Duration `codable:",format=ms"`
	Seconds   time.Duration   `codable:",format=s"` //nolint:staticcheck // the name is a key in the frozen files
	Minutes   time.Duration   `codable:",format=m"`
	Hours     time.Duration   `codable:",format=h"`
	Text      time.Duration   `codable:",format=text"`
	Base64    []byte          `codable:",format=base64"`
	Base64URL []byte          `codable:",format=base64url"`
	Hex       [2]byte         `codable:",format=hex"`
	NonFinite float64         `codable:",format=nonfinite"`
	Named     float64         `codable:",format=none|up|down"`
}

// untagged takes its keys and formats from the options.
type untagged struct {
	UserID    int
	CreatedAt time.Time
	MaxWait   time.Duration
	HTMLBody  []byte
}

type (
	internalCase any
	adjacentCase any
	externalCase any
	untaggedCase any

	circle  struct{ Radius int }
	stop    struct{}
	unknown struct{ Type, Note string }
)

type unions struct {
	Internal []internalCase
	Adjacent []adjacentCase
	External []externalCase
	Untagged []untaggedCase
}

var unionOptions = []codable.Option{
	codable.Union[internalCase](codable.InternalTag("Type"),
		codable.Case[circle]("circle"), codable.Case[*point]("point"), codable.Case[stop]("stop"), codable.Fallback[unknown]()),
	codable.Union[adjacentCase](codable.AdjacentTag("kind", "data"),
		codable.Case[circle]("circle"), codable.Case[[]int]("list"), codable.Case[stop]("stop")),
	codable.Union[externalCase](codable.ExternalTag(),
		codable.Case[circle]("circle"), codable.Case[string]("text"), codable.Case[stop]("stop")),
	codable.Union[untaggedCase](codable.Untagged(),
		codable.Case[circle](""), codable.Case[int](""), codable.Case[string](""), codable.Case[pair]("")),
}

type embedding struct {
	point
	*Section
	*Absent
	Account
	time.Time `json:"at"`
	Level
	Y string `codable:"y"` // hides that of point
}

type (
	Section struct{ From, To int }
	Absent  struct{ Reason string }
	Level   int
)

// An Account has hand-written methods on a keyed container.
type Account struct{ user, role string }

func (a *Account) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("user", &a.user), c.DecodeIfPresent("role", &a.role))
}

func (a Account) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Encode("user", a.user), c.Encode("role", a.role))
}

// A span has hand-written methods on an unkeyed container.
type span struct{ low, high int }

func (s *span) DecodeFrom(d codable.Decoder) error {
	c, err := d.Unkeyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Decode(&s.low), c.Decode(&s.high))
}

func (s span) EncodeTo(e codable.Encoder) error {
	c, err := e.Unkeyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Encode(s.low), c.Encode(s.high))
}

// A version has text methods.
type version struct{ major, minor int }

func (v version) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "v%d.%d", v.major, v.minor), nil
}

func (v *version) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "v%d.%d", &v.major, &v.minor)
	return err
}

// A csv has JSON methods.
type csv string

func (c csv) MarshalJSON() ([]byte, error) { return json.Marshal(strings.Split(string(c), ",")) }

func (c *csv) UnmarshalJSON(data []byte) error {
	var parts []string
	err := json.Unmarshal(data, &parts)
	*c = csv(strings.Join(parts, ","))
	return err
}

type methods struct {
	Account   Account
	Span      *span
	Version   version
	ByVersion map[version]bool
	CSV       csv
}

// methodsWithPlainList is methods after the changelog's step.
type methodsWithPlainList struct {
	Account   Account
	Span      *span
	Version   version
	ByVersion map[version]bool
	CSV       []string
}

type dynamic struct {
	Value   codable.Value
	Raw     json.RawMessage
	Some    codable.Optional[int]
	Missing codable.Optional[int]
}

type bigNumbers struct {
	Uint64   uint64
	Int      *big.Int
	Negative *big.Int
	Float    *big.Float
	Decimal  *big.Rat
	Third    *big.Rat
	Number   json.Number
}

type nulls struct {
	Pointer  *int
	Struct   *point
	Any      any
	Time     *time.Time
	Location *time.Location
	Network  *net.IPNet
}

type collections struct {
	Slice []int
	Map   map[string]int
}

type nullElements struct {
	Optional codable.Optional[int]
	Pointers []*int
	Entries  map[string]*point
}

type standard struct {
	URL      url.URL
	Link     link
	IP       net.IP
	Network  net.IPNet
	Hardware net.HardwareAddr
	Addr     netip.Addr
	Prefix   netip.Prefix
	ByAddr   map[netip.Addr]int
	Month    time.Month
}

type link url.URL

type zoned struct{ Location *time.Location }

type nullTime struct {
	time.Time
	valid bool
}

type timeBesideUnexported struct{ Seen nullTime }

// A packedColor has only binary methods, which the first release did not call.
type packedColor struct{ R, G, B uint8 }

func (c packedColor) MarshalBinary() ([]byte, error) { return []byte{c.R, c.G, c.B}, nil }

func (c *packedColor) UnmarshalBinary(data []byte) error {
	if len(data) != 3 {
		return errors.New("a color has three bytes")
	}
	*c = packedColor{data[0], data[1], data[2]}
	return nil
}

// An appendedTag has only AppendText, which the first release did not call.
type appendedTag struct{ Name string }

func (a appendedTag) AppendText(dst []byte) ([]byte, error) { return append(dst, a.Name...), nil }

// A loudName has only MarshalText.
type loudName string

func (n loudName) MarshalText() ([]byte, error) { return []byte(strings.ToUpper(string(n))), nil }

type partialMethods struct {
	Color packedColor
	Tag   appendedTag
	Name  loudName
}
