package xmlcodec_test

import (
	"encoding/xml"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/interop/internal/dialecttest"
)

// The generator of package dialecttest makes maps, arrays and anys, which encoding/xml cannot read,
// and edits documents as JSON has them. So XML has its own.

// Money has methods for an element and for an attribute.
type Money struct{ Amount string }

func (m Money) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement("$"+m.Amount, start)
}

func (m *Money) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	err := d.DecodeElement(&m.Amount, &start)
	m.Amount = strings.TrimPrefix(m.Amount, "$")
	return err
}

func (m Money) MarshalXMLAttr(name xml.Name) (xml.Attr, error) {
	return xml.Attr{Name: name, Value: "€" + m.Amount}, nil
}

func (m *Money) UnmarshalXMLAttr(a xml.Attr) error {
	m.Amount = strings.TrimPrefix(a.Value, "€")
	return nil
}

// Priced is coded by the methods of Money alone.
type Priced struct {
	Money
	Lost int
}

var (
	scalars = []any{
		1, -7, int8(math.MinInt8), uint16(math.MaxUint16), int64(math.MinInt64), true, 1.5, 1e21, float32(0.25), math.Inf(-1),
		"a", " 12 ", "é <\"x\">\n&", []byte("b<"), 90 * time.Second, dialecttest.Shouted("quiet"),
	}
	attributeLeaves = append([]any{Money{"5"}, time.Date(2024, 6, 3, 8, 15, 0, 5, time.UTC)}, scalars...)
	elementLeaves   = append([]any{dialecttest.JSONOnly{N: 1}, dialecttest.Packed{High: 1}, Priced{Money{"6"}, 1}, big.NewRat(1, 3)}, attributeLeaves...)

	// A # in a tag becomes a number that no other field has.
	elementTags = []string{
		``, `json:"j#"`, `json:"-"`, `xml:"e#"`, `xml:"e#,omitempty"`, `xml:",omitempty"`, `xml:"e#,omitzero,inline"`, `xml:"-"`,
		`xml:"urn:a e#"`, `xml:"p#>e"`, `xml:"p#>q>e,omitempty"`,
	}
	attributeTags = []string{`xml:",attr"`, `xml:"a#,attr"`, `xml:"a#,attr,omitempty"`, `xml:"urn:b a#,attr"`}
)

type generator struct {
	*rand.Rand
	names int
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) field(t reflect.Type, tag string) reflect.StructField {
	g.names++
	number := fmt.Sprint(g.names)
	return reflect.StructField{Name: "F" + number, Type: t, Tag: reflect.StructTag(strings.ReplaceAll(tag, "#", number))}
}

func (g *generator) maybePointer(t reflect.Type) reflect.Type {
	if g.oneIn(4) && t.Kind() != reflect.Pointer {
		return reflect.PointerTo(t)
	}
	return t
}

// fields returns those of a struct in which others nest at most depth levels.
func (g *generator) fields(depth int) (fields []reflect.StructField) {
	for range 1 + g.IntN(4) {
		switch choice := g.IntN(10); {
		case choice < 3:
			fields = append(fields, g.field(g.maybePointer(reflect.TypeOf(oneOf(g, attributeLeaves...))), oneOf(g, attributeTags...)))
		case choice < 4 && depth > 0:
			embedded := g.field(reflect.StructOf(g.fields(depth-1)), "")
			embedded.Anonymous = true
			fields = append(fields, embedded)
		default:
			t := reflect.TypeOf(oneOf(g, elementLeaves...))
			if depth > 0 && g.oneIn(2) {
				t = g.structType(depth-1, oneOf(g, "", "", "", "-"))
			}
			tag := oneOf(g, elementTags...)
			// Under omitempty, encoding/xml drops the zeros from a slice, and the dialect does not.
			if t = g.maybePointer(t); g.oneIn(2) && !strings.Contains(tag, "omitempty") {
				t = reflect.SliceOf(t)
			}
			fields = append(fields, g.field(t, tag))
		}
	}
	return fields
}

// structType returns a struct that has a field XMLName unless name is empty. For "-" that has no tag.
func (g *generator) structType(depth int, name string) reflect.Type {
	fields := g.fields(depth)
	if name != "" {
		fields = append(fields, reflect.StructField{Name: "XMLName", Type: reflect.TypeFor[xml.Name](), Tag: reflect.StructTag(`xml:"` + strings.Trim(name, "-") + `"`)})
	}
	switch g.IntN(8) {
	case 0, 1:
		fields = append(fields, g.field(reflect.TypeOf(oneOf(g, scalars...)), oneOf(g, `xml:",chardata"`, `xml:",cdata"`)))
	case 2:
		fields = append(fields, g.field(reflect.TypeFor[string](), `xml:",comment"`))
	case 3:
		fields = append(fields, g.field(reflect.TypeFor[[]string](), `xml:",any"`))
	}
	return reflect.StructOf(fields)
}

func (g *generator) fill(v reflect.Value) {
	leaves := slices.DeleteFunc(slices.Clone(elementLeaves), func(leaf any) bool { return reflect.TypeOf(leaf) != v.Type() })
	switch {
	case g.oneIn(5) || v.Type() == reflect.TypeFor[xml.Name]():
	case len(leaves) > 0:
		v.Set(reflect.ValueOf(oneOf(g, leaves...)))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		g.fill(v.Elem())
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), g.IntN(3), 2))
		for _, element := range v.Seq2() {
			g.fill(element)
		}
	default:
		for _, field := range v.Fields() {
			g.fill(field)
		}
	}
}

// An element holds all that the edits need of one.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []element  `xml:",any"`
	// After is written behind the children.
	After string `xml:",innerxml"`
}

// edit returns e with parts that are gone, empty, repeated, renamed or new.
func (g *generator) edit(e element) element {
	edited := element{XMLName: e.XMLName, Text: e.Text}
	for _, a := range e.Attrs {
		switch choice := g.IntN(10); {
		case a.Name.Space == "xmlns" || a.Name.Local == "xmlns" || choice == 0: // the writer declares namespaces anew
		case choice == 1:
			edited.Attrs = append(edited.Attrs, xml.Attr{Name: a.Name})
		case choice == 2:
			edited.Children = append(edited.Children, element{XMLName: a.Name, Text: a.Value})
		default:
			edited.Attrs = append(edited.Attrs, a)
		}
	}
	for _, child := range e.Children {
		switch g.IntN(14) {
		case 0:
			continue
		case 1:
			child = element{XMLName: child.XMLName}
		case 2:
			edited.Children = append(edited.Children, g.edit(child))
		case 3:
			child.XMLName.Local = strings.ToUpper(child.XMLName.Local)
		case 4:
			edited.Children = append(edited.Children, element{XMLName: xml.Name{Space: "urn:c", Local: child.XMLName.Local}, Text: "1"})
		case 5:
			edited.Attrs = append(edited.Attrs, xml.Attr{Name: xml.Name{Local: child.XMLName.Local}, Value: "1"})
		}
		edited.Children = append(edited.Children, g.edit(child))
	}
	if g.oneIn(6) {
		edited.After = oneOf(g, "<new>x</new>0", " ", "1")
	}
	return edited
}

// marshalByLibrary returns an error where encoding/xml panics, as it does for a nil attribute with a method.
func marshalByLibrary(v any) (data []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return xml.Marshal(v)
}

// readAlike returns what encoding/xml reads, or nil. The dialect must read the same.
func readAlike(t *testing.T, goType reflect.Type, data []byte, seed uint64) any {
	want, got := reflect.New(goType).Interface(), reflect.New(goType).Interface()
	if xml.Unmarshal(data, want) != nil {
		return nil
	}
	require.NoError(t, xmlcodec.Unmarshal(data, got, xmlcodec.LikeEncodingXML()), "seed %d: %v\n%s", seed, goType, data)
	require.Equal(t, want, got, "seed %d: %v\n%s", seed, goType, data)
	return want
}

// For each seed, both sides read alike what either has written, and that again after edits.
func TestLikeEncodingXML(t *testing.T) {
	const seeds = 1000
	compared, comparedEdits := 0, 0
	for seed := range uint64(seeds) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
		goType := g.structType(2, oneOf(g, "r", "urn:r r"))
		value := reflect.New(goType)
		g.fill(value.Elem())
		theirs, err := marshalByLibrary(value.Interface())
		if err != nil {
			continue
		}
		want := readAlike(t, goType, theirs, seed)
		if want == nil {
			continue
		}
		compared++
		ours, err := xmlcodec.Marshal(value.Interface(), xmlcodec.LikeEncodingXML())
		require.NoError(t, err, "seed %d: %v\n%s", seed, goType, theirs)
		require.Equal(t, want, readAlike(t, goType, ours, seed), "seed %d: %v\n%s\n%s", seed, goType, theirs, ours)

		var root element
		require.NoError(t, xml.Unmarshal(theirs, &root))
		edited, err := xml.Marshal(g.edit(root))
		require.NoError(t, err)
		if readAlike(t, goType, edited, seed) != nil {
			comparedEdits++
		}
	}
	t.Logf("compared %d values and %d edited documents", compared, comparedEdits)
	require.Greater(t, comparedEdits, seeds/2, "encoding/xml refuses too many for the test to mean much")
}

func TestLikeEncodingXMLInConfig(t *testing.T) {
	type settings struct {
		XMLName xml.Name      `xml:"server"`
		Name    string        `xml:"name,attr"`
		Port    int           `xml:"port"`
		Retries *int          `xml:"retries"`
		Hosts   []string      `xml:"hosts>host"`
		Timeout time.Duration `xml:"timeout"`
		Key     []byte
		Price   Money `xml:"price"`
		Absent  string
	}
	data := []byte(`<server name="a"><port>1</port><port>2</port><retries/><hosts><host>h</host></hosts>` +
		`<timeout>5</timeout><Key>k</Key><price>$3</price></server>`)
	var want settings
	require.NoError(t, xml.Unmarshal(data, &want))
	file, dialect := config.Bytes("server.xml", data, xmlcodec.Backend()), config.Options(xmlcodec.LikeEncodingXML())
	got, err := config.Load[settings](file, dialect)
	require.NoError(t, err)
	require.Equal(t, want, got)

	got, err = config.Load[settings](file, config.Env("APP_"), config.WithEnviron("APP_PORT=3"), dialect)
	require.NoError(t, err)
	want.Port = 3
	require.Equal(t, want, got)
}
