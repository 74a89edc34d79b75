package xmlcodec_test

import (
	"encoding/xml"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
)

// Dollars are written with a sign by their methods.
type Dollars struct{ Amount string }

func (m Dollars) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement("$"+m.Amount, start)
}

func (m *Dollars) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	err := d.DecodeElement(&m.Amount, &start)
	m.Amount = strings.TrimPrefix(m.Amount, "$")
	return err
}

type notedDollars struct {
	Dollars
	Note string
}

// forwardedDollars is notedDollars after the changelog's step.
type forwardedDollars notedDollars

func (f *forwardedDollars) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	return f.Dollars.UnmarshalXML(d, start)
}

func TestAnEmbeddedMethodLosesNoOtherField(t *testing.T) {
	_, err := xmlcodec.Marshal(notedDollars{Dollars{"1"}, "paid"})
	assert.ErrorIs(t, err, codable.ErrUnsupported)
	assert.ErrorContains(t, err, "MarshalXML writes, in a field with a name")

	stored := []byte("<price>$1</price>")
	_, err = xmlcodec.Decode[notedDollars](stored)
	assert.Error(t, err)
	_, err = xmlcodec.Decode[notedDollars]([]byte("<price><Amount>1</Amount><Note>paid</Note></price>"))
	assert.ErrorContains(t, err, "put the value in a field with a name")
	got, err := xmlcodec.Decode[forwardedDollars](stored)
	require.NoError(t, err)
	assert.Equal(t, "1", got.Amount)

	type keyed struct {
		Price Dollars `xml:"price"`
		Note  string
	}
	data, err := xmlcodec.Marshal(keyed{Dollars{"1"}, "paid"})
	require.NoError(t, err)
	assert.Equal(t, "<keyed><price>$1</price><Note>paid</Note></keyed>", string(data))
}

func TestAnEmbeddedMethodCodesAStructThatOnlyRenamesIt(t *testing.T) {
	type renamed struct {
		XMLName xml.Name `xml:"price"`
		Dollars
	}
	type order struct{ Price renamed }
	data, err := xmlcodec.Marshal(order{renamed{Dollars: Dollars{"1"}}})
	require.NoError(t, err)
	assert.Equal(t, "<order><price>$1</price></order>", string(data))
	got, err := xmlcodec.Decode[order](data)
	require.NoError(t, err)
	assert.Equal(t, "1", got.Price.Amount)
}
