package compat_test

import (
	"database/sql"
	"encoding/xml"
	"fmt"
	"math/big"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// The second release's files were written from these types, so they must not change.

// A field wraps a value, since several formats have only objects at the top.
type field[T any] struct{ V T }

// A customer is an ordinary record.
type customer struct {
	ID      int       `json:"id" xml:"id,attr"`
	Name    string    `json:"name" csv:"Full name" form:"full_name" env:"FULL_NAME"`
	Active  bool      `json:"active"`
	Balance float64   `json:"balance"`
	Since   time.Time `json:"since"`
	Wait    time.Duration
	Tags    []string       `json:"tags" xml:"tags>tag"`
	Home    point          `json:"home"`
	Work    *point         `json:"work"`
	Visits  []point        `json:"visits"`
	Limits  map[string]int `json:"limits"`
	Photo   []byte         `json:"photo"`
}

// Cents has the methods of each format's usual library, which write an amount with a
// decimal point. The second release called none of them.
type cents int64

func (c cents) text() string { return fmt.Sprintf("%d.%02d", c/100, c%100) }

func (c *cents) parse(text string) error {
	amount, err := strconv.ParseFloat(text, 64)
	*c = cents(amount*100 + 0.5)
	return err
}

func (c *cents) parseWith(unmarshal func(any) error) error {
	var text string
	if err := unmarshal(&text); err != nil {
		return err
	}
	return c.parse(text)
}

func (c cents) MarshalYAML() (any, error)                       { return c.text(), nil }
func (c *cents) UnmarshalYAML(unmarshal func(any) error) error  { return c.parseWith(unmarshal) }
func (c cents) MarshalPlist() (any, error)                      { return c.text(), nil }
func (c *cents) UnmarshalPlist(unmarshal func(any) error) error { return c.parseWith(unmarshal) }
func (c cents) MarshalTOML() ([]byte, error)                    { return []byte(strconv.Quote(c.text())), nil }
func (c *cents) UnmarshalTOML(value any) error                  { return c.parse(fmt.Sprint(value)) }
func (c cents) MarshalCSV() (string, error)                     { return c.text(), nil }
func (c *cents) UnmarshalCSV(text string) error                 { return c.parse(text) }
func (c cents) MarshalCBOR() ([]byte, error)                    { return cborcodec.Marshal(c.text()) }
func (c cents) MarshalMsgpack() ([]byte, error)                 { return msgpackcodec.Marshal(c.text()) }

func (c *cents) UnmarshalCBOR(data []byte) error {
	return c.parseWith(func(dst any) error { return cborcodec.Unmarshal(data, dst) })
}

func (c *cents) UnmarshalMsgpack(data []byte) error {
	return c.parseWith(func(dst any) error { return msgpackcodec.Unmarshal(data, dst) })
}

// A price is a struct whose methods, promoted from cents, code only a part of it.
type price struct {
	cents
	Amount   int
	Currency string
}

// A login masks its password when it is written as YAML, and has no method to read it.
type login struct{ User, Password string }

func (l login) MarshalYAML() (any, error) { return l.User + ":***", nil }

// A role has only UnmarshalText, so it was written as a number.
type role int

func (r *role) UnmarshalText(text []byte) error {
	number, known := map[string]role{"user": 1, "admin": 2}[string(text)]
	if !known {
		return fmt.Errorf("unknown role %q", text)
	}
	*r = number
	return nil
}

// A mailbox has only UnmarshalText, so it was written as an object.
type mailbox struct{ Local, Domain string }

func (m *mailbox) UnmarshalText(text []byte) error {
	m.Local, m.Domain, _ = strings.Cut(string(text), "@")
	return nil
}

// In dashed, the key of the codable tag came before each format's "-".
type dashed struct {
	Name  string `codable:"name"`
	Admin bool   `codable:"admin" json:"-" yaml:"-" toml:"-" cbor:"-" msgpack:"-" plist:"-" csv:"-" xml:"-" form:"-" env:"-"`
}

// undashed is dashed after the changelog's step.
type undashed struct {
	Name  string `codable:"name"`
	Admin bool   `codable:"admin"`
}

// An opaque has no exported field, and was written as an empty object.
type opaque struct{ count int }

type withOpaque struct {
	Name  string
	State opaque
}

type withUnexportedTag struct {
	Name string
	note string `codable:"note"`
}

// withoutUnexportedTag is withUnexportedTag after the changelog's step.
type withoutUnexportedTag struct {
	Name string
}

// The tags of foreignWords have words that the second release passed over.
type foreignWords struct {
	Digest []byte   `json:"digest,format:hex"`
	Age    int      `json:"age,min=18"` //nolint:staticcheck // the frozen files were written with this mistake
	Page   int      `form:"page,default=1"`
	Hosts  []string `env:"HOSTS" envSeparator:":"`
	DB     point    `envPrefix:"PG_"`
}

// withoutOurWords is foreignWords after the changelog's step.
type withoutOurWords struct {
	Digest []byte   `json:"digest"`
	Age    int      `json:"age"`
	Page   int      `form:"page,default=1"`
	Hosts  []string `env:"HOSTS"`
	DB     point
}

type envWords struct {
	Page  int      `form:"page,default=1"`
	Key   string   `env:"KEY,required"`
	Hosts []string `env:"HOSTS" envSeparator:":"`
	DB    point    `envPrefix:"PG_"`
}

// withoutEnvWords is envWords after the changelog's step.
type withoutEnvWords struct {
	Page  int
	Key   string   `env:"KEY"`
	Hosts []string `env:"HOSTS"`
	DB    point
}

// A decimal stands for a number, and has text methods.
type decimal struct{ digits string }

func (d decimal) MarshalText() ([]byte, error) { return []byte(d.digits), nil }

func (d *decimal) UnmarshalText(text []byte) error {
	if _, ok := new(big.Rat).SetString(string(text)); !ok {
		return fmt.Errorf("%q is not a decimal", text)
	}
	d.digits = string(text)
	return nil
}

// decimalAsWritten hands a decimal its cell as it is, whatever the file's decimal mark.
var decimalAsWritten = codable.DecodeFunc(func(d codable.Decoder, v *decimal) error {
	var text string
	if err := d.SingleValue().Decode(&text); err != nil {
		return err
	}
	return v.UnmarshalText([]byte(text))
})

type amounts struct {
	Float     float64
	Decimal   decimal
	Thousands decimal
}

type byteFields struct {
	Plain  []byte
	Base64 []byte `codable:",format=base64"`
	Hex    []byte `codable:",format=hex"`
}

type nullables struct {
	String sql.NullString
	Empty  sql.NullString
	Int    sql.NullInt64
	None   sql.NullInt64
	Bool   sql.NullBool
	Float  sql.NullFloat64
	Time   sql.NullTime
	Small  sql.Null[int16]
}

// A signup has JSON methods that only call back into the library.
type signup struct {
	Email string `json:"email" yaml:"mail" csv:"E-mail" form:"mail" xml:"mail,attr" env:"MAIL"`
	Age   int    `json:"age"`
}

func (s *signup) UnmarshalJSON(data []byte) error { return jsoncodec.UnmarshalFields(data, s) }
func (s signup) MarshalJSON() ([]byte, error)     { return jsoncodec.MarshalFields(s) }

// CodingOptions is the changelog's step for such a type.
func (signup) CodingOptions() []codable.Option {
	return []codable.Option{codable.ByStructure[signup]()}
}

// plainSignup is signup after the changelog's step for the formats that could not read it.
type plainSignup struct {
	Email string `json:"email"`
	Age   int    `json:"age"`
}

// A release has AppendText in place of MarshalText.
type release struct{ Major, Minor int }

func (r release) AppendText(dst []byte) ([]byte, error) {
	return fmt.Appendf(dst, "%d.%d", r.Major, r.Minor), nil
}

func (r *release) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%d.%d", &r.Major, &r.Minor)
	return err
}

type bracketed struct {
	IDs []int `form:"ids[]"`
}

type optionalEmail struct {
	Name  string
	Email string `codable:",optional,format=email"`
}

// lossyEmail is optionalEmail with the changelog's step for an empty address.
type lossyEmail struct {
	Name  string
	Email string `codable:",optional,format=email,lossy"`
}

type defaults struct {
	Name    string
	Retries *int `codable:",default=5"`
	Null    codable.Optional[int]
	Entries map[string]*int
}

type (
	figure any
	disc   struct{ R int }
	ring   struct{ R, Hole int }
)

var figureUnion = codable.Union[figure](codable.Untagged(), codable.Case[disc](""), codable.Case[ring](""))

type envelope struct{ Content any }

type ping struct {
	XMLName xml.Name `xml:"Ping" json:"-"`
	Host    string
}

type xmlParts struct {
	XMLName xml.Name   `xml:"urn:example entry"`
	Lang    string     `xml:"lang,attr"`
	Others  []xml.Attr `xml:",any,attr"`
	Comment string     `xml:",comment"`
	Code    struct {
		Text string `xml:",cdata"`
	} `xml:"code"`
	Raw []byte `xml:"raw"`
}

type xmlNames struct {
	Name xml.Name
	Attr xml.Attr
}

type awkwardText struct {
	Backslash, Quotes, Lines, Dollar, Spaces, Hash string
	Formula, LeadingLine, Digits, Exponent, Tag    string
	Excel, Missing, Commas                         string
}

type permissions struct{ Mode os.FileMode }

// A protoMessage has the tags that protoc-gen-go writes.
type protoMessage struct {
	TypeURL string `protobuf:"bytes,1,opt,name=type_url,json=typeUrl,proto3" json:"type_url,omitempty"`
}
