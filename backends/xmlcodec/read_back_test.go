package xmlcodec_test

import (
	"encoding/xml"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestAnEmptyElementIsNotANilPointer(t *testing.T) {
	type failure struct {
		Message string `xml:"message,attr"`
		Trace   string `xml:",chardata"`
	}
	reads(t, `<r><v/></r>`, holder[*failure]{&failure{}}, codable.RejectUnknownKeys())
	reads(t, `<r><v/></r>`, holder[[]*failure]{[]*failure{{}}})
	reads(t, `<r><v/></r>`, holder[codable.Optional[failure]]{codable.Some(failure{})})
	reads(t, `<r/>`, holder[*failure]{})
	type strict struct {
		Message string `xml:"message,attr" codable:",required"`
	}
	fails[holder[*strict]](t, `<r><v/></r>`, "key not found")
}

func TestPreservedSpace(t *testing.T) {
	reads(t, `<t xml:space="preserve"> </t>`, map[string]string{"space": "preserve", "#text": " "})
	reads(t, `<r xml:space="preserve"> <t n="1"> </t><u xml:space="default"> </u></r>`,
		object{"space": "preserve", "t": object{"n": "1", "#text": " "}, "u": object{"space": "default"}})
}

func TestAttributesOfTextAreUnknownKeys(t *testing.T) {
	fails[holder[int]](t, `<r><v unit="kg">3</v></r>`, "unknown attribute", codable.RejectUnknownKeys())
	reads(t, `<r><v xml:lang="en">a</v></r>`, holder[string]{"a"}, codable.RejectUnknownKeys())
}

func TestEmptyValuesThatWouldComeBackAsOthers(t *testing.T) {
	type withDefault struct {
		V url.URL `xml:"v,attr" codable:",default=https://example.com"`
	}
	for _, v := range []any{holder[codable.Optional[[]string]]{codable.Some([]string{})}, holder[*[]int]{&[]int{}}, holder[*[]byte]{&[]byte{}}, withDefault{}} {
		_, err := xmlcodec.Marshal(v)
		assert.ErrorIs(t, err, codable.ErrUnsupported, "%#v", v)
		assert.ErrorContains(t, err, "v")
	}
}

func TestUntaggedCasesThatLookAlike(t *testing.T) {
	type choice any
	scalars := codable.Union[choice](codable.Untagged(), codable.Case[int](""), codable.Case[string](""))
	both(t, `<r><v>1</v><v>a</v></r>`, holder[[]choice]{[]choice{1, "a"}}, asR, scalars)
	_, err := xmlcodec.Marshal(holder[[]choice]{[]choice{1, "2"}}, scalars)
	assert.ErrorContains(t, err, "v[1]: unsupported")
}

func TestAStructInAnInterfaceHasItsOwnName(t *testing.T) {
	type price struct {
		XMLName xml.Name `xml:"GetPrice"`
		Item    string
	}
	type body struct {
		Content any
		More    []any
	}
	type envelope struct{ Body any }
	for _, v := range []any{
		body{price{Item: "a"}, []any{&price{Item: "b"}, 1}},
		envelope{body{Content: price{Item: "a"}}},
	} {
		want, err := xml.Marshal(v)
		require.NoError(t, err)
		writes(t, v, string(want))
	}
	writes(t, object{"key": price{Item: "a"}}, `<root><key><Item>a</Item></key></root>`)
}

func TestAValueIsWrittenAsItWasRead(t *testing.T) {
	for _, text := range []string{
		`<book id="1"><title lang="en">Go</title><cover src="a"/><id>2</id></book>`,
		`<note>a</note>`,
		`<t xml:space="preserve"> </t>`,
		`<feed xmlns="urn:a" xmlns:p="urn:p"` + xsi + ` xsi:schemaLocation="x" p:id="1"><entry/><link xmlns="urn:b" href="c"/><plain xmlns=""/></feed>`,
	} {
		v, err := xmlcodec.Decode[codable.Value]([]byte(text))
		require.NoError(t, err)
		writes(t, v, text)
	}
	v, err := xmlcodec.Decode[codable.Value]([]byte(`<book id="1"><title>Go</title></book>`))
	require.NoError(t, err)
	writes(t, v, `<r id="1"><title>Go</title></r>`, asR)
	writes(t, holder[codable.Value]{v}, `<holder><v id="1"><title>Go</title></v></holder>`)
	writes(t, v.Set("C", "title"), `<book id="1"><title>C</title></book>`)
	writes(t, v.Set(2, "id"), `<book id="2"><title>Go</title></book>`)
	data, err := jsoncodec.Marshal(v)
	require.NoError(t, err)
	assert.JSONEq(t, `{"id":"1","title":"Go"}`, string(data))
}

func TestByteArrays(t *testing.T) {
	both(t, `<r><v>1</v><v>2</v></r>`, holder[[2]byte]{[2]byte{1, 2}}, asR)
	both(t, `<r><v>1</v></r>`, holder[[1]byte]{[1]byte{1}}, asR)
	both(t, `<r><v><item>1</item><item>2</item></v></r>`, holder[[][2]byte]{[][2]byte{{1, 2}}}, asR)
	reads(t, `<r><v> AQI= </v></r>`, holder[[2]byte]{[2]byte{1, 2}})
}

// A track has as many elements as its data.
type track struct{ points []int }

func (t *track) DecodeFrom(d codable.Decoder) error { return d.SingleValue().Decode(&t.points) }
func (t track) EncodeTo(e codable.Encoder) error    { return e.SingleValue().Encode(t.points) }

func TestListsOfHandWrittenLists(t *testing.T) {
	const one = `<v><item>1</item><item>2</item></v>`
	span := typegen.Span{Low: 1, High: 2}
	both(t, `<r>`+one+`</r>`, holder[[]typegen.Span]{[]typegen.Span{span}}, asR)
	both(t, `<r>`+one+one+`</r>`, holder[[]typegen.Span]{[]typegen.Span{span, span}}, asR)
	both(t, `<r><item>1</item><item>2</item></r>`, span, asR)
	both(t, `<r><v><item>1</item></v>`+one+`</r>`, holder[[]track]{[]track{{[]int{1}}, {[]int{1, 2}}}}, asR)
}
