package xmlcodec_test

import (
	"encoding/xml"
	"errors"
	"strings"
	"testing"

	"github.com/gocodable/gocodable/codable"
)

type (
	figure any
	circle struct {
		Radius int `xml:"r,attr"`
	}
	label struct {
		Text string `xml:",chardata"`
	}
	named struct {
		Type string `xml:"type,attr"`
		Tags []string
	}
)

func TestUnions(t *testing.T) {
	union := func(style codable.Tagging) codable.Option {
		return codable.Union[figure](style, codable.Case[circle]("circle"), codable.Case[label]("label"))
	}
	figures := holder[[]figure]{[]figure{circle{1}, label{"a"}}}
	both(t, `<r><v type="circle" r="1"/><v type="label">a</v></r>`, figures, asR, union(codable.InternalTag("@type")))
	both(t, `<r><v><circle r="1"/></v><v><label>a</label></v></r>`, figures, asR, union(codable.ExternalTag()))
	both(t, `<r><v><t>circle</t><c r="1"/></v><v><t>label</t><c>a</c></v></r>`, figures, asR, union(codable.AdjacentTag("t", "c")))
	both(t, `<r><v r="1"/><v>a</v></r>`, figures, asR, union(codable.Untagged()))
	both(t, `<r><v r="1"><type>circle</type></v><v><type>label</type>a</v></r>`, figures, asR, union(codable.InternalTag("type")))
	reads(t, `<r`+xsi+`><v xsi:type="circle" r="1"/><v type="label">a</v></r>`, figures, union(codable.InternalTag("type")), codable.RejectUnknownKeys())
	both(t, `<r><v type="named"><Tags>a</Tags></v></r>`, holder[figure]{named{"named", []string{"a"}}},
		asR, codable.Union[figure](codable.InternalTag("type"), codable.Case[named]("named")))
}

// A parcel has keys that are not those of its fields.
type parcel struct {
	id    int
	tags  []string
	lines []Line
	note  label
}

func (p *parcel) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("id", &p.id), c.Decode("tag", &p.tags), c.Decode("line", &p.lines), c.Decode("note", &p.note))
}

func (p parcel) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Encode("@id", p.id), c.Encode("tag", p.tags), c.Encode("line", p.lines), c.Encode("note", p.note))
}

// A byFields passes its coding on to its fields.
type byFields struct {
	ID   int      `xml:"id,attr"`
	Tags []string `xml:"tags>tag"`
	Text label    `xml:"urn:a text"`
}

func (b *byFields) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, b) }
func (b byFields) EncodeTo(e codable.Encoder) error    { return codable.EncodeFields(e, &b) }

func TestHandWritten(t *testing.T) {
	both(t, `<parcel id="1"><tag>a</tag><line count="1">b</line><line count="2"/><note>c</note></parcel>`,
		parcel{1, []string{"a"}, []Line{{1, "b"}, {2, ""}}, label{"c"}})
	both(t, `<parcel id="1"><note/></parcel>`, parcel{id: 1})
	both(t, `<byFields id="1"><tags><tag/></tags><text xmlns="urn:a"/></byFields>`, byFields{1, []string{""}, label{}})
}

// pairs has the methods that programs write to get a map from encoding/xml.
type pairs map[xml.Name]string

func (p *pairs) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var all struct {
		Entries []struct {
			XMLName xml.Name
			Value   string `xml:",innerxml"`
		} `xml:",any"`
	}
	err := d.DecodeElement(&all, &start)
	if *p == nil {
		*p = pairs{}
	}
	for _, e := range all.Entries {
		(*p)[e.XMLName] = e.Value
	}
	return err
}

// A shout is upper case in XML.
type shout string

func (s *shout) UnmarshalXMLAttr(a xml.Attr) error {
	if *s = shout(strings.ToLower(a.Value)); a.Value == "bad" {
		return errors.New("too quiet")
	}
	return nil
}

func (s *shout) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var text string
	return errors.Join(d.DecodeElement(&text, &start), s.UnmarshalXMLAttr(xml.Attr{Value: text}))
}

func (s shout) MarshalXMLAttr(name xml.Name) (xml.Attr, error) {
	return xml.Attr{Name: name, Value: strings.ToUpper(string(s))}, nil
}

func (s shout) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement(strings.ToUpper(string(s)), start)
}

func TestMethodsOfEncodingXML(t *testing.T) {
	reads(t, `<r xmlns="urn:a" xmlns:p="urn:p"><v><a>1</a></v><v><p:b>2</p:b></v></r>`,
		holder[pairs]{pairs{{Space: "urn:a", Local: "a"}: "1", {Space: "urn:p", Local: "b"}: "2"}})
	type loud struct {
		A shout   `xml:"a,attr" codable:",default=HI"`
		B []shout `xml:"b"`
	}
	both(t, "<loud a=\"X\">\n <b>Y</b>\n <b>Z</b>\n</loud>", loud{"x", []shout{"y", "z"}}, codable.Indent(" "))
	both(t, `<r><v><a>X</a><b>Y</b></v></r>`, holder[map[string]shout]{map[string]shout{"a": "x", "b": "y"}}, asR)
	both(t, `<shout>X</shout>`, shout("x"))
	reads(t, `<r/>`, loud{A: "hi"})
	fails[loud](t, "<r\n a='bad'/>", "too quiet (line 2, column 5)")
	fails[holder[pairs]](t, `<r><v><a/></v></r>`, "can be called only", codable.DecodeFunc(func(d codable.Decoder, h *holder[pairs]) error {
		return d.SingleValue().Decode(&h.V)
	}))
}
