package xmlcodec_test

import (
	"encoding/xml"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
)

const xsi = ` xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"`

type object = map[string]any

type holder[T any] struct {
	V T `xml:"v"`
}

func reads[T any](t *testing.T, text string, want T, opts ...codable.Option) {
	t.Helper()
	got, err := xmlcodec.Decode[T]([]byte(text), opts...)
	if assert.NoError(t, err, text) {
		assert.Equal(t, want, got, text)
	}
}

func fails[T any](t *testing.T, text, message string, opts ...codable.Option) {
	t.Helper()
	_, err := xmlcodec.Decode[T]([]byte(text), opts...)
	assert.ErrorContains(t, err, message, text)
}

func writes(t *testing.T, v any, want string, opts ...codable.Option) {
	t.Helper()
	data, err := xmlcodec.Marshal(v, opts...)
	if assert.NoError(t, err) {
		assert.Equal(t, want, string(data))
	}
}

// both checks that v is written as text and read back, without an unknown key.
func both[T any](t *testing.T, text string, v T, opts ...codable.Option) {
	t.Helper()
	opts = append(opts, codable.RejectUnknownKeys())
	reads(t, text, v, opts...)
	writes(t, v, text, opts...)
}

var asR = xmlcodec.Root("r")

func TestConformance(t *testing.T) {
	backendtest.Run(t, xmlcodec.Backend(), backendtest.Traits{Untyped: true, RepeatsAreLists: true, NamedElements: true})
}

func TestTargetGivesTypes(t *testing.T) {
	type record struct {
		N, M    int
		Zip     string
		A, B, C bool
		At      time.Time
		Data    []byte
	}
	reads(t, "<r n='010' a='yes'><m>\n 7\n</m><zip>010</zip><b>on</b><c> 1 </c><at> 2024-02-29 </at><data>\n  AAEC\n  Aw==\n</data></r>",
		record{10, 7, "010", true, true, true, time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC), []byte{0, 1, 2, 3}})
	reads(t, `<r><v unit="kg">3</v></r>`, holder[int]{3})
	reads(t, `<r><v> a </v></r>`, holder[string]{" a "})
	fails[record](t, `<r n="1"><n>2</n></r>`, "duplicate key")
}

func TestEmptyAndNil(t *testing.T) {
	reads(t, `<r><v/></r>`, holder[string]{})
	reads(t, `<r><v> </v></r>`, holder[*int]{})
	fails[holder[int]](t, `<r><v/></r>`, "empty")
	reads(t, `<r><v>1</v><v/></r>`, holder[[]*int]{[]*int{new(1), nil}})
	fails[holder[*struct{ N int }]](t, `<r><v/></r>`, "v.N: key not found")
	both(t, `<r><v/></r>`, holder[*struct{}]{&struct{}{}}, asR)
	both(t, `<r><v/></r>`, holder[[]string]{[]string{""}}, asR)
	both(t, `<r/>`, holder[*string]{}, asR)
	both(t, `<r/>`, holder[[]int]{}, asR)
	both(t, `<r><v`+xsi+` xsi:nil="true"/></r>`, holder[[]*int]{[]*int{nil}}, asR)
	reads(t, `<r xmlns:i="http://www.w3.org/2001/XMLSchema-instance"><v i:nil="1"/></r>`, holder[*string]{})
	reads(t, `<r`+xsi+`><v xsi:nil="false">a</v></r>`, holder[*string]{new("a")})
	reads(t, `<r><v nil="true"/></r>`, holder[*string]{new("")})
	fails[holder[*string]](t, `<r`+xsi+`><v xsi:nil="true">a</v></r>`, "must be empty")

	type defaults struct {
		N *int  `codable:"n,default=1"`
		L []int `codable:"l,default=[1]"`
	}
	both(t, `<r><n`+xsi+` xsi:nil="true"/><l`+xsi+` xsi:nil="true"/></r>`, defaults{}, asR)
}

func TestLists(t *testing.T) {
	type tagged struct{ Tag []string }
	reads(t, `<r><tag>a</tag></r>`, tagged{[]string{"a"}})
	reads(t, `<r><tag>a</tag><x/><tag>b</tag></r>`, tagged{[]string{"a", "b"}})
	both(t, `<root><item>1</item><item>2</item></root>`, []int{1, 2})
	both(t, `<root><Line count="1">a</Line></root>`, []Line{{1, "a"}})
	both(t, `<r><v><item>1</item></v><v/></r>`, holder[[][]int]{[][]int{{1}, {}}}, asR)
	type pair struct {
		_    struct{} `codable:",tuple"`
		Line Line
		N    int
	}
	both(t, `<r><v count="1">a</v><v>2</v></r>`, holder[pair]{pair{Line: Line{1, "a"}, N: 2}}, asR)

	type paths struct {
		B []int  `xml:"a>b"`
		C string `xml:"a>c" codable:"c"`
		D int    `xml:">d"`
		A string `xml:"a,attr"`
	}
	both(t, `<paths a="y"><a><b>1</b><b>2</b><c>x</c></a><D><d>3</d></D></paths>`, paths{[]int{1, 2}, "x", 3, "y"})
	reads(t, `<r a="y"><a><b>1</b></a><D><d>3</d></D><a><c>x</c><b>2</b></a></r>`, paths{[]int{1, 2}, "x", 3, "y"})
	reads(t, `<r><a><v>1</v></a></r>`, holder[[]int]{[]int{1}}, codable.StartAt("a"))
	reads(t, `<r><a><v>1</v></a></r>`, []int{1}, codable.StartAt("a.v"))
}

func TestNamespaces(t *testing.T) {
	type atomLink struct {
		Href string `xml:"href,attr"`
	}
	type channel struct {
		Link string   `xml:"link"`
		Self atomLink `xml:"http://www.w3.org/2005/Atom link"`
	}
	want := channel{"a", atomLink{"b"}}
	both(t, `<channel><link>a</link><link xmlns="http://www.w3.org/2005/Atom" href="b"/></channel>`, want)
	const feed = `<channel xmlns:x="http://www.w3.org/2005/Atom"><x:link href="b"/><link>a</link></channel>`
	reads(t, feed, want)
	reads(t, feed, struct{ Link string }{"a"})
	reads(t, feed, object{"link": "a", "{http://www.w3.org/2005/Atom}link": object{"href": "b"}})
	fails[channel](t, `<channel xmlns:atom="urn:other"><atom:link href="b"/><link>a</link></channel>`, "key not found")

	type only struct {
		V *int `xml:"urn:a v"`
	}
	reads(t, `<r><v>1</v></r>`, only{})
	reads(t, `<r><x xmlns="urn:a"/><v xmlns="urn:A">1</v></r>`, only{})
	reads(t, `<r xmlns="urn:a"><v>1</v></r>`, only{new(1)})

	type attributes struct {
		Plain string `xml:"lang,attr"`
		Lang  string `xml:"http://www.w3.org/XML/1998/namespace lang,attr"`
		ID    int    `xml:"urn:a id,attr"`
		Child int    `xml:"id"`
	}
	both(t, `<r lang="a" xml:lang="b" xmlns:ns1="urn:a" ns1:id="1"><id>2</id></r>`, attributes{"a", "b", 1, 2}, asR)

	type spelled struct {
		XMLName struct{} `xml:"s:Envelope"`
		Soap    string   `xml:"xmlns:s,attr"`
		Body    string   `xml:"s:Body"`
	}
	both(t, `<s:Envelope xmlns:s="urn:s"><s:Body>a</s:Body></s:Envelope>`, spelled{Soap: "urn:s", Body: "a"})
	_, err := xmlcodec.Marshal(spelled{})
	require.ErrorContains(t, err, "not declared")
}

func TestXMLName(t *testing.T) {
	type entry struct {
		XMLName xml.Name `xml:"urn:a entry" json:"-"`
		N       int      `xml:"n,attr" json:"number"`
	}
	type feed struct{ Entries []entry }
	one := entry{xml.Name{Space: "urn:a", Local: "entry"}, 1}
	both(t, `<feed><entry xmlns="urn:a" n="1"/></feed>`, feed{[]entry{one}})
	both(t, `<entry xmlns="urn:a" n="1"/>`, one, codable.SnakeCaseKeys(), codable.SortKeys())
	fails[entry](t, `<other xmlns="urn:a" n="1"/>`, "must be <entry>")
	fails[entry](t, `<entry n="1"/>`, "must be in the namespace urn:a")

	type outer struct {
		XMLName xml.Name        `xml:"outer"`
		entry   `xml:"ignored"` //nolint:staticcheck // the tag is what is tested
	}
	both(t, `<outer n="1"/>`, outer{xml.Name{Local: "outer"}, entry{N: 1}})
	writes(t, holder[any]{one}, `<holder><entry xmlns="urn:a" n="1"/></holder>`)
}

func TestText(t *testing.T) {
	type note struct {
		Lang string `xml:"lang,attr"`
		Text string `xml:",chardata"`
	}
	reads(t, `<note lang="en">a &amp; <![CDATA[<b>]]></note>`, note{"en", "a & <b>"})
	both(t, "<note lang=\"&quot;&#10;\">a\n&#13;</note>", note{"\"\n", "a\n\r"}, codable.Indent(" "))
	type script struct {
		Code []byte `xml:",cdata"`
	}
	both(t, `<script><![CDATA[a]]]]><![CDATA[>]]>&#13;<![CDATA[<]]></script>`, script{[]byte("a]]>\r<")})
	type encoded struct {
		Data []byte `xml:"data,attr" codable:",format=hex"`
	}
	both(t, `<encoded data="ff"/>`, encoded{[]byte{255}})
	type short struct {
		Name string `codable:"name,shorthand"`
		N    int    `codable:"n,optional"`
	}
	reads(t, `<r><v>a</v><v n="1">b</v></r>`, holder[[]short]{[]short{{"a", 0}, {"b", 1}}})
}

func TestMixedContent(t *testing.T) {
	const text = `<r><v>a <b>b</b> c</v></r>`
	type plain struct {
		Text string `xml:",chardata"`
		B    string `xml:"b"`
	}
	fails[holder[string]](t, text, "mixes text")
	fails[holder[plain]](t, text, "mixes text")
	fails[holder[map[string]string]](t, text, "mixes text")
	reads[any](t, text, object{"v": object{"#text": []any{"a ", " c"}, "b": "b"}})
	reads(t, text, holder[struct{ B string }]{struct{ B string }{"b"}})
	fails[holder[struct{ B string }]](t, text, "#text", codable.RejectUnknownKeys())
	mixed, err := xmlcodec.Decode[codable.Value]([]byte(text))
	require.NoError(t, err)
	_, err = xmlcodec.Marshal(mixed)
	require.ErrorContains(t, err, "lost their places")
	reads(t, text, struct{}{})
	both(t, `<plain>a<b>b</b></plain>`, plain{"a", "b"}, codable.Indent(" "))
	type rich struct {
		Inner string `xml:",innerxml"`
	}
	both(t, text, holder[rich]{rich{"a <b>b</b> c"}}, asR)
}

func TestAnyAndComments(t *testing.T) {
	type property struct {
		XMLName xml.Name
		Value   string `xml:",chardata"`
	}
	type properties struct {
		Comment string     `xml:",comment"`
		ID      int        `xml:"id,attr"`
		Known   int        `xml:"known"`
		Attrs   []xml.Attr `xml:",any,attr"`
		Others  []property `xml:",any"`
	}
	both(t, `<properties id="1" xmlns:p="urn:p" p:x="y"><!-- hi --><known>2</known><a.b>c</a.b><d/></properties>`, properties{
		" hi ", 1, 2,
		[]xml.Attr{{Name: xml.Name{Space: "xmlns", Local: "p"}, Value: "urn:p"}, {Name: xml.Name{Space: "urn:p", Local: "x"}, Value: "y"}},
		[]property{{xml.Name{Local: "a.b"}, "c"}, {xml.Name{Local: "d"}, ""}},
	})
}

func TestWithoutStructs(t *testing.T) {
	reads[any](t, `<r xmlns="urn:a"`+xsi+` xsi:schemaLocation="x" id="1" a="2"><id>3</id><b>4</b><c/><b k="5">6</b></r>`,
		object{"@id": "1", "a": "2", "id": "3", "b": []any{"4", object{"k": "5", "#text": "6"}}, "c": ""})
	both(t, `<root k="5">6</root>`, object{"k": "5", "#text": "6"})
	both(t, `<root id="1"><id>3</id></root>`, map[string]int{"@id": 1, "id": 3})
	type rest struct {
		ID   int            `xml:"id,attr"`
		More map[string]int `codable:",rest"`
	}
	both(t, `<rest id="1"><a>2</a></rest>`, rest{1, map[string]int{"a": 2}})
}

func TestRefusedOnWriting(t *testing.T) {
	type attr[T any] struct {
		V T `xml:"v,attr"`
	}
	type comment struct {
		V string `xml:",comment"`
	}
	type inner struct {
		V string `xml:",innerxml"`
	}
	for _, v := range []any{
		map[int]int{1: 1}, object{"a b": 1}, object{"": 1}, object{"a><b": 1}, object{"@a": 1}, object{"xml:a": 1},
		object{"#innerxml": "<a/>"}, object{"#text": "a"}, object{"a": []any{}}, map[string][]*int{"a": {}},
		holder[string]{"\x00"}, holder[[]byte]{[]byte{255}}, attr[string]{"\x1b"},
		attr[[]int]{[]int{1, 2}}, attr[Line]{}, attr[codable.Optional[int]]{codable.Null[int]()},
		comment{"a--b"}, inner{"<a>"}, inner{"</inner><inner>"}, inner{"<p:a/>"},
	} {
		_, err := xmlcodec.Marshal(v)
		assert.ErrorIs(t, err, codable.ErrUnsupported, "%#v", v)
	}
}

func TestMistakesInTags(t *testing.T) {
	fails[struct {
		V int `xml:"a>b,attr"` //nolint:staticcheck // the tag is what is tested
	}](t, `<r/>`, "must lead to an element")
	fails[struct {
		V int `xml:"a,chardata"` //nolint:staticcheck // the tag is what is tested
	}](t, `<r/>`, "take no name")
	fails[struct {
		V []string `xml:",any,attr"`
	}](t, `<r/>`, "needs a []xml.Attr")
	fails[struct {
		A string `xml:",chardata"`
		B string `xml:",cdata"`
	}](t, `<r/>`, "field A has the key")
}

func TestOptionsOfFields(t *testing.T) {
	type server struct {
		MaxConns int    `xml:",attr"`
		Mode     string `xml:"mode,attr" codable:",enum=a|b,default=a,alias=kind"`
		Hidden   int    `xml:"-"`
		Skipped  int    `xml:"skipped,attr,omitempty" json:"-"`
	}
	both(t, `<server max_conns="1" mode="b" skipped="2"/>`, server{1, "b", 0, 2}, codable.SnakeCaseKeys())
	reads(t, `<r max-conns="1" Hidden="1"/>`, server{MaxConns: 1, Mode: "a"})
	reads(t, `<r MaxConns="1" kind="b"><mode>a</mode></r>`, server{MaxConns: 1, Mode: "b"})
	fails[server](t, `<r><MaxConns>1</MaxConns></r>`, "key not found")
	fails[holder[int]](t, `<r v="1"/>`, "key not found")
	reads(t, `<r><v>1</v><v>2</v></r>`, holder[int]{2}, codable.LastKeyWins())
}

func TestPositionsOfAttributes(t *testing.T) {
	_, err := xmlcodec.Decode[struct{ A, B, C int }]([]byte("<r é = 'a=\"&amp;'\r\n\ta=\"x\" b\n=\n'y'>\n<c>\n  z</c></r>"), codable.RejectUnknownKeys())
	var got [][2]int
	for _, fault := range codable.Errors(err) {
		got = append(got, [2]int{fault.Position.Line, fault.Position.Column})
	}
	assert.Equal(t, [][2]int{{1, 4}, {2, 5}, {4, 2}, {6, 3}}, got)
}

func TestMalformed(t *testing.T) {
	for text, message := range map[string]string{
		``:                                   "no root element",
		`<!-- a -->`:                         "no root element",
		`<a/><a/>`:                           "only one root element (line 1, column 5)",
		`<a/> x`:                             "outside the root element (line 1, column 6)",
		`<![CDATA[ ]]><a/>`:                  "outside the root",
		`<a></b>`:                            "expected </a>",
		`<a/></a>`:                           "closes no element",
		`<a b="1" b="2"/>`:                   "given twice (line 1, column 10)",
		`<a b="1"c="2"/>`:                    "a space must stand",
		`<a b=1/>`:                           "quotes",
		`<a b="&#xD800;"/>`:                  "surrogate",
		`<a xmlns:xml="u"/>`:                 "reserved",
		`<:a/>`:                              "colon",
		`<a/><?xml version="1.0"?>`:          "come first",
		`<?xml version="2.0"?><a/>`:          "must be 1.0 or 1.1",
		`<a><!DOCTYPE a></a>`:                "DOCTYPE",
		`<a><!-- - -- --></a>`:               "cannot hold -- (line 1, column 11)",
		"<a><!--\x00--></a>":                 "control character",
		"<a>\x01\n\n</a>":                    "(line 1, column 5)",
		`<a>&nbsp;</a>`:                      "known entity",
		"<a>\xe9</a>":                        "UTF-8",
		`<?xml version="1.0" encoding="x"?>`: "encoding is not known",

		`<a xmlns:p="u" xmlns:q="u" p:b="1" q:b="2"/>`:              "given twice",
		`<!DOCTYPE a [<!ENTITY e "<b/>">]><a>&e;</a>`:               "hold only text",
		`<!DOCTYPE a [<!ENTITY e "&#60;b/>">]><a>&e;</a>`:           "hold only text",
		`<!DOCTYPE a [<!ENTITY e "x&e;">]><a>&e;</a>`:               "known entity",
		`<!DOCTYPE a [<!ENTITY e SYSTEM "e.txt">]><a>&e;</a>`:       "known entity",
		"<?xml version='1.0' encoding='Shift_JIS'?><a>\x81\x20</a>": "not in its declared encoding",
	} {
		_, err := xmlcodec.Decode[struct{}]([]byte(text))
		assert.ErrorIs(t, err, codable.ErrSyntax, text)
		assert.ErrorContains(t, err, message, text)
	}
	many := ""
	for c := 'a'; c <= 'z'; c++ {
		many += " " + string(c) + `=""`
	}
	fails[any](t, "<r"+many+` z=""/>`, "given twice")
	fails[any](t, "<a>b]]>c</a>", "]]&gt;")
	fails[any](t, "<a>\uffff</a>", "U+FFFF")
	reads[any](t, "<a><b>/></b><c/><d>\r\n</d></a>", object{"b": "/>", "c": "", "d": "\n"})
	_, err := xmlcodec.Decode[any]([]byte(`<a><b>`))
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	reads(t, "<?xml version='1.0'?>\n<!DOCTYPE a SYSTEM 'a.dtd'><?style x?><a>b<!-- c -->d</a>\n<!-- e -->", "bd")
}

func TestLimits(t *testing.T) {
	for _, text := range []string{strings.Repeat("<a>", 100_000), `<a xmlns="` + strings.Repeat("u", 1001) + `"/>`} {
		_, err := xmlcodec.Decode[struct{}]([]byte(text))
		assert.ErrorIs(t, err, codable.ErrLimit)
	}
}

func TestEncodings(t *testing.T) {
	declared := func(label, text string) string {
		return `<?xml version="1.0" encoding="` + label + `"?><a>` + text + `</a>`
	}
	reads(t, declared("ISO-8859-1", "Zo\xeb"), "Zoë")
	reads(t, declared("windows-1251", "\xc4\xe0"), "Да")
	reads(t, declared("Shift_JIS", "\x93\xfa"), "日")
	reads(t, declared("utf-16", "Zoë"), "Zoë")
	reads(t, "\ufeff"+declared("ISO-8859-1", "Zoë"), "Zoë")
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			text, err := unicode.UTF16(order, mark).NewEncoder().String(declared("UTF-16", "Zoë"))
			require.NoError(t, err)
			reads(t, text, "Zoë")
		}
	}
}
