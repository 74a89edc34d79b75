package xmlcodec_test

import (
	"encoding/xml"
	"testing"

	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
)

// The comparison with encoding/xml over random types is in the module interop.

// AttributeCount reads all of an element, and so shows which one its method is given.
type AttributeCount struct{ Count int }

func (c *AttributeCount) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	c.Count = len(start.Attr)
	return d.Skip()
}

func TestDialectCallsTheMethodsOfEmbeddedAndInlineFields(t *testing.T) {
	const text = `<r a="1" b="2"><Name>n</Name></r>`
	type embeds struct {
		AttributeCount
		Name string
	}
	readsAsEncodingXML[embeds](t, []byte(text), xmlcodec.LikeEncodingXML())
	type inlines struct {
		Inline AttributeCount `codable:",inline"`
		Name   string
	}
	reads(t, text, inlines{AttributeCount{2}, "n"}, xmlcodec.LikeEncodingXML(), codable.RejectUnknownKeys())
}

func TestDialectReadsRepeatedAttributes(t *testing.T) {
	type push struct {
		States []string `xml:"state,attr"`
		Depth  int      `xml:"depth,attr"`
	}
	reads(t, `<r state="a" depth="1" state="b" depth="2"/>`, push{[]string{"a", "b"}, 2}, xmlcodec.LikeEncodingXML())
}
