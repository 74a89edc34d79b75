package compat_test

import (
	"database/sql"
	"encoding/json"
	"encoding/xml"
	"math"
	"math/big"
	"time"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/compat/generated2"
)

var ada = customer{
	ID: 7, Name: "Ada \"A\" Lovelace, 世", Active: true, Balance: -1250.5, Since: moment, Wait: 90 * time.Second,
	Tags: []string{"a", "b c"}, Home: point{1, 2}, Visits: []point{{3, 4}, {5, 6}}, Limits: map[string]int{"day": 8}, Photo: []byte{0, 0xfb, 0xff},
}

var ticket = generated2.Ticket{
	Origin: generated2.Origin{Host: "h"}, ID: "T-1", State: generated2.Closed, Votes: 3, Opened: moment, Labels: []string{"bug"},
	Owner: generated2.NewPerson("ada", 36), Note: codable.Some("n"), Channel: "mail",
}

// byStructure is the changelog's step for data that was stored before the methods of T counted.
func byStructure[T any]() []codable.Option { return []codable.Option{codable.ByStructure[T]()} }

// secondSpecimens are the values that only the second release wrote.
var secondSpecimens = []specimen{
	{name: "customer", value: ada},
	{name: "customers", value: []customer{ada, ada}},
	{name: "customers-for-excel", only: []string{"csv"}, value: []customer{ada}, options: []codable.Option{csvcodec.ForExcel()}},
	{name: "customer-with-prefix", only: []string{"env"}, value: ada, options: []codable.Option{envcodec.Prefix("APP_")}},
	{name: "generated-ticket", value: ticket},
	{name: "awkward-text", value: awkwardText{
		Backslash: `C:\dir\`, Quotes: `it's "q"`, Lines: "it's\nx", Dollar: "pa$SWORD ${HOME} `id`", Spaces: " a ", Hash: "a #b",
		Formula: "=1+2", LeadingLine: "\nx", Digits: "00731", Exponent: "e1", Tag: "!secret db", Excel: `="00731"`, Missing: "NA", Commas: "4,9",
	}},

	// Methods and tags that the second release passed over.
	{name: "format-methods", readings: []reading{{in: "bplist cbor csv msgpack plist toml yaml", step: byStructure[cents]()}}, value: field[cents]{1200}},
	{name: "format-methods-promoted", value: field[price]{price{Amount: 12, Currency: "EUR"}}},
	{name: "masking-method", value: field[login]{login{"ada", "hunter2"}}},
	{name: "dashed", value: dashed{"ada", true}, readings: []reading{{gives: undashed{"ada", true}}}},
	{name: "unmarshal-text-number", readings: []reading{{step: byStructure[role]()}}, value: field[role]{2}},
	{name: "unmarshal-text-struct", readings: []reading{{step: byStructure[mailbox]()}}, value: field[mailbox]{mailbox{"ada", "example.com"}}},
	{name: "opaque", value: withOpaque{"ada", opaque{1}}, readings: []reading{{gives: withOpaque{Name: "ada"}}}},
	{name: "unexported-tag", value: withUnexportedTag{"ada", "n"}, readings: []reading{{gives: withoutUnexportedTag{Name: "ada"}}}},
	{name: "foreign-words", value: foreignWords{[]byte{0xde, 0xad, 0xbe}, 7, 2, []string{"a", "b"}, point{1, 2}},
		readings: []reading{{gives: withoutOurWords{[]byte{0xde, 0xad, 0xbe}, 7, 2, []string{"a", "b"}, point{1, 2}}}}},
	{name: "env-words", only: []string{"env", "form"}, value: envWords{2, "k", []string{"a", "b"}, point{1, 2}},
		readings: []reading{{in: "env", gives: withoutEnvWords{2, "k", []string{"a", "b"}, point{1, 2}}}}},
	{name: "protobuf", value: protoMessage{"u"}},
	{name: "fields-methods", readings: []reading{{in: "csv env form xml yaml", gives: plainSignup{"ada@example.com", 36}}}, value: signup{"ada@example.com", 36}},
	{name: "fields-methods-nested", readings: []reading{{in: "csv env form xml yaml", gives: field[plainSignup]{plainSignup{"ada@example.com", 36}}}}, value: field[signup]{signup{"ada@example.com", 36}}},
	{name: "append-text", readings: []reading{{in: "csv", step: []codable.Option{codable.WarnUnknownKeys()}}}, value: field[release]{release{1, 26}}},
	{name: "sql-null", value: nullables{
		String: sql.NullString{String: "a", Valid: true}, Empty: sql.NullString{Valid: true}, Int: sql.NullInt64{Int64: 1, Valid: true},
		Bool: sql.NullBool{Valid: true}, Float: sql.NullFloat64{Float64: 2.5, Valid: true}, Time: sql.NullTime{Time: moment, Valid: true},
		Small: sql.Null[int16]{V: 3, Valid: true},
	}},

	// Numbers, bytes and times.
	{name: "rational", readings: []reading{{in: "bplist cbor msgpack", gives: field[json.Number]{"19.99"}}}, value: field[*big.Rat]{big.NewRat(1999, 100)}},
	{name: "decimals", value: amounts{1.25, decimal{"19.99"}, decimal{"1.250"}}},
	{name: "decimal-comma", only: []string{"csv"}, readings: []reading{{step: []codable.Option{decimalAsWritten}}}, value: amounts{1.25, decimal{"19.99"}, decimal{"1.250"}}, options: []codable.Option{csvcodec.DecimalComma()}},
	{name: "infinity", value: field[float64]{math.Inf(1)}},
	{name: "bytes", value: byteFields{[]byte("wxyz"), []byte("wxyz"), []byte("wxyz")}},
	{name: "bytes-as-base64", value: field[[]byte]{[]byte("wxyz")}, options: []codable.Option{codable.BytesFormat("base64")}},
	{name: "byte-array", value: field[[2]byte]{[2]byte{1, 2}}},
	{name: "file-mode", value: permissions{0o644}},
	{name: "time-fraction", readings: []reading{{in: "plist", gives: field[time.Time]{moment}}}, value: field[time.Time]{moment.Add(time.Second / 4)}},
	{name: "time-offset", value: field[time.Time]{moment.In(time.FixedZone("", 5*3600+1800))}},
	{name: "time-offset-seconds", readings: []reading{
		{in: "csv env form xml", gives: field[time.Time]{moment.Add(-30 * time.Second)}},
	}, value: field[time.Time]{moment.In(time.FixedZone("", -(44*60 + 30)))}},

	// Absence, lists and unions.
	{name: "optional-email", readings: []reading{{gives: lossyEmail{Name: "ada"}}}, value: optionalEmail{Name: "ada"}},
	{name: "nil-with-default", readings: []reading{
		{in: "toml plist bplist", gives: defaults{Name: "ada", Retries: new(5), Entries: map[string]*int{"one": new(1)}}},
	}, value: defaults{Name: "ada", Null: codable.Null[int](), Entries: map[string]*int{"none": nil, "one": new(1)}}},
	{name: "some-empty-list", readings: []reading{{in: "xml", gives: field[codable.Optional[[]string]]{codable.Null[[]string]()}}}, value: field[codable.Optional[[]string]]{codable.Some([]string{})}},
	{name: "unkeyed-list", value: field[[]span]{[]span{{1, 2}, {3, 4}}}},
	{name: "bracketed-key", only: []string{"form"}, value: bracketed{[]int{4, 9}}},
	{name: "untagged-overlap", value: field[[]figure]{[]figure{disc{1}, ring{2, 1}}}, options: []codable.Option{figureUnion}},
	{name: "external-tag", value: field[externalCase]{circle{1}}, options: unionOptions},
	{name: "external-tag-empty", value: field[externalCase]{stop{}}, options: unionOptions},
	{name: "external-tag-list", value: field[[]externalCase]{[]externalCase{circle{1}, "two", circle{3}}}, options: unionOptions},
	{name: "internal-tag-list", value: field[[]internalCase]{[]internalCase{circle{1}, stop{}}}, options: unionOptions},

	// XML's own.
	{name: "any-with-name", only: []string{"xml"}, value: envelope{ping{Host: "h"}}, readings: []reading{{gives: envelope{map[string]any{"Host": "h"}}}}},
	{name: "value", value: field[codable.Value]{codable.ValueOf(map[string]any{"id": "1", "item": []string{"a", "b"}})}},
	{name: "value-with-attribute", only: []string{"xml"}, value: codable.ValueOf(map[string]any{"@id": "1", "name": "ada"}),
		readings: []reading{{gives: map[string]any{"id": "1", "name": "ada"}}}},
	{name: "xml-parts", only: []string{"xml"}, value: xmlParts{
		XMLName: xml.Name{Space: "urn:example", Local: "entry"}, Lang: "en", Others: []xml.Attr{{Name: xml.Name{Local: "rel"}, Value: "self"}},
		Comment: "c", Raw: []byte("raw"),
	}, readings: []reading{{gives: xmlParts{
		XMLName: xml.Name{Space: "urn:example", Local: "entry"}, Lang: "en", Comment: "c", Raw: []byte("raw"),
		// As in encoding/xml, the declaration of the namespace is an attribute.
		Others: []xml.Attr{{Name: xml.Name{Local: "xmlns"}, Value: "urn:example"}, {Name: xml.Name{Local: "rel"}, Value: "self"}},
	}}}},
	{name: "xml-names", only: []string{"xml", "json"}, value: xmlNames{xml.Name{Space: "s", Local: "l"}, xml.Attr{Name: xml.Name{Local: "k"}, Value: "v"}}},
}
