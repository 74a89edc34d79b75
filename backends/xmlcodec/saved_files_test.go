package xmlcodec_test

import (
	"encoding/xml"
	"fmt"
	"math"
	"net/netip"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestPrologs(t *testing.T) {
	for _, prolog := range []string{
		"\r\n  <?xml version='1.0'?>", "\ufeff\n<?xml version='1.1'?>", "<!-- licence -->\n<?xml version=\"1.1\" encoding=\"UTF-8\" ?>",
	} {
		reads(t, prolog+"<a>Zoë</a>", "Zoë")
	}
	reads(t, "\n<?xml version='1.1' encoding='latin1'?><a>Zo\xeb</a>", "Zoë")
	fails[holder[int]](t, "\n<?xml version='1.1'?>\n<a><v>x</v></a>", "line 3, column 7")
}

func TestPrefixesThatAreNotDeclared(t *testing.T) {
	reads(t, `<r><xi:v>1</xi:v></r>`, holder[int]{1})
	reads(t, `<r><v xsi:nil="true"/></r>`, holder[*string]{})
	reads(t, `<r><b xmlns:p="u"/><p:v/></r>`, holder[xml.Name]{xml.Name{Space: "p", Local: "v"}})
}

// A verbatim is read by a method, which gets a decoder of its own.
type verbatim struct{ Text string }

func (v *verbatim) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	return d.DecodeElement(&v.Text, &start)
}

func TestEntities(t *testing.T) {
	const doctype = `<!DOCTYPE r [
		<!-- <!ENTITY co "comment"> --> <!ENTITY % p "<!ENTITY co 'parameter'>">
		<!ENTITY all '"&co;" &#169;&none; &#38;#60;'> <!ENTITY co "A &amp; B"> <!ENTITY co "second"> <!ENTITY none "">
		<!ENTITY unused SYSTEM "unused.txt">]>`
	const all = `"A & B" © <`
	reads[any](t, doctype+`<r a="&all;"><b>&co;<![CDATA[&co;]]></b></r>`, object{"a": all, "b": "A & B&co;"})
	reads(t, doctype+`<r><v>&all;</v></r>`, holder[verbatim]{verbatim{all}})

	nested := `<!DOCTYPE r [<!ENTITY e0 "xxxxxxxxxx">`
	for i := range 30 {
		nested += fmt.Sprintf(`<!ENTITY e%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), 10))
	}
	reads(t, nested+`]><r>&e2;</r>`, strings.Repeat("x", 1000))
	for _, text := range []string{"&e30;", strings.Repeat("&e4;", 1000)} {
		_, err := xmlcodec.Decode[string]([]byte(nested + "]><r>" + text + "</r>"))
		assert.ErrorIs(t, err, codable.ErrLimit)
	}
}

func TestValuesOfXMLSchema(t *testing.T) {
	reads(t, "<r> 2024-06-03T08:15:42.25 </r>", time.Date(2024, 6, 3, 8, 15, 42, 25e7, time.UTC))
	reads(t, "<r>2024-06-03Z</r>", time.Date(2024, 6, 3, 0, 0, 0, 0, time.UTC))
	both(t, "<r><v>INF</v><v>-INF</v></r>", holder[[]float32]{[]float32{float32(math.Inf(1)), float32(math.Inf(-1))}}, asR)
	reads(t, "<r> +Inf </r>", math.Inf(1))
	writes(t, math.NaN(), "<r>NaN</r>", asR)
	reads(t, "<r>INF</r>", "INF")
	_, err := xmlcodec.Decode[int]([]byte("<r>INF</r>"))
	assert.Error(t, err)

	const id = "6ba7b810-9dad-11d1-80b4-00c04fd430c8"
	type padded struct {
		ID      string `codable:"id,format=uuid"`
		Mode    string `codable:"mode,enum=a|b"`
		Addr    netip.Addr
		Pattern *regexp.Regexp
	}
	reads(t, "<r mode=' a'><id>\n "+id+"\n</id><Addr> ::1 </Addr><Pattern> a</Pattern></r>", padded{id, "a", netip.IPv6Loopback(), regexp.MustCompile(" a")})
}

type (
	outline interface{ isOutline() }
	disc    struct {
		R int `xml:"r,attr"`
	}
	crate struct {
		W int `xml:"w,attr"`
	}
)

func (disc) isOutline()  {}
func (crate) isOutline() {}

func TestElementsNameTheirCases(t *testing.T) {
	const children = `<circle r="1"/><box w="2"/><circle r="3"/>`
	union := codable.Union[outline](codable.ExternalTag(), codable.Case[disc]("circle"), codable.Case[crate]("box"))
	want := []outline{disc{1}, crate{2}, disc{3}}
	type anyField struct {
		Title   string    `xml:"title"`
		Figures []outline `xml:",any"`
	}
	type untagged struct{ Figures []outline }
	reads(t, "<r>"+children+"</r>", want, union)
	both(t, "<r><title>t</title>"+children+"</r>", anyField{"t", want}, union, asR)
	reads(t, "<r>"+children+"<other/></r>", untagged{want}, union)
	reads(t, "<r><v>"+children+"</v><v/></r>", holder[[]outline]{want}, union)
	fails[[]outline](t, "<r><oval/></r>", "circle", union)
	fails[holder[[]outline]](t, `<r><v><box w="1"/><oval/></v></r>`, "circle", union)

	both(t, `<r><outline><box w="2"/></outline></r>`, want[1:2], union, asR)
	reads(t, `<r><title/><outline><box w="2"/></outline></r>`, anyField{"", want[1:2]}, union)
	both(t, `<r><v><circle r="1"/></v><v><box w="2"/></v></r>`, holder[[]outline]{want[:2]}, union, asR)
}

func TestInstanceTypes(t *testing.T) {
	for _, key := range []string{"type", "@type", "xsi:type", "@xsi:type"} {
		union := codable.Union[outline](codable.InternalTag(key), codable.Case[disc]("g:Circle"), codable.Case[crate]("Box"))
		reads(t, `<r xmlns:g="urn:g"`+xsi+`><v xsi:type="g:Box" w="2"/><v xsi:type="g:Circle" r="1"/></r>`,
			holder[[]outline]{[]outline{crate{2}, disc{1}}}, union, codable.RejectUnknownKeys())
	}
}

func TestFieldsOfPackageXML(t *testing.T) {
	type parts struct {
		Lang   xml.Attr   `xml:"lang,attr"`
		Others []xml.Name `xml:",any"`
	}
	want := parts{xml.Attr{Name: xml.Name{Local: "lang"}, Value: "en"}, []xml.Name{{Space: "u", Local: "a"}, {Local: "b"}}}
	reads(t, `<r lang="en"><a xmlns="u"/><b><c/></b></r>`, want)
	data, err := xmlcodec.Marshal(want)
	require.NoError(t, err)
	reads(t, string(data), want)
	_, err = xmlcodec.Marshal(parts{})
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}
