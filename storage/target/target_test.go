package target_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

type probe struct{ shape *target.Shape }

func (probe) Name() string { return "probe" }

func (p probe) Parse(_ []byte, b *storage.Builder) error {
	*p.shape = target.Of(b.Target())
	return b.Blank()
}

func (p probe) Encode(dst []byte, settings *storage.Settings, emit func(storage.Writer) error) ([]byte, error) {
	doc, err := storage.Build(settings, emit)
	if err == nil {
		*p.shape = target.Of(doc.Target())
	}
	return dst, err
}

func shapeOf[T any](opts ...codable.Option) (s target.Shape) {
	_ = codable.New(probe{&s}, opts...).Unmarshal(nil, new(T)) // keys may be missing
	return s
}

var kindNames = strings.Fields("unknown any bool number text bytes time duration list tuple map struct union")

func describe(s target.Shape) string {
	text := kindNames[s.Kind()]
	if s.Kind() == target.List || s.Kind() == target.Map {
		return text + " of " + describe(s.Elem())
	}
	var fields []string
	for _, f := range s.Fields() {
		if f.Optional {
			f.Key += "?"
		}
		fields = append(fields, f.Key+" "+describe(f.Shape))
	}
	if fields == nil || s.Kind().IsScalar() {
		return text
	}
	return text + "{" + strings.Join(fields, ", ") + "}"
}

type (
	base   struct{ ID int }
	custom struct{ Inner string }
	animal any
	cat    struct{ Name, Size string }
	dog    struct {
		Name string
		Size int
	}
	record struct {
		base
		MaxIdle *time.Duration
		Host    netip.Addr `probe:"host,attr" codable:",alias=addr,secret"`
		Tags    map[string][]bool
		Lat     float64 `codable:",path=geo.lat"`
		Lon     float64 `codable:",path=geo.lon"`
		Custom  custom
		Extra   map[string]int `codable:",rest=x-"`
	}
)

func (*custom) DecodeFrom(codable.Decoder) error { return nil }

func TestShapes(t *testing.T) {
	pets := codable.Union[animal](codable.InternalTag("type"), codable.Case[cat]("cat"), codable.Case[dog]("dog"))
	var written target.Shape
	if _, err := codable.New(probe{&written}).Marshal([]*base{}); err != nil {
		t.Fatal(err)
	}
	for want, s := range map[string]target.Shape{
		"struct{ID number, MaxIdle? duration, host text, Tags map of list of bool, geo struct{lat number, lon number}, " +
			"Custom unknown{Inner text}}": shapeOf[record](),
		"union{type text, Name? text, Size? unknown}": shapeOf[animal](pets),
		"struct{data tuple{1 struct{ID number}}}":     shapeOf[base](codable.StartAt("data[1]")),
		"struct{id number}":                           shapeOf[base](codable.SnakeCaseKeys()),
		"list of struct{ID number}":                   written,
		"unknown":                                     target.Of(storage.Target{}),
	} {
		if got := describe(s); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestMember(t *testing.T) {
	s := shapeOf[record]()
	for key, want := range map[string]string{"max_idle": "MaxIdle", "addr": "host", "geo": "geo", "x-a": "x-a", "lat": "", "y-a": ""} {
		if f, ok := s.Member(key); f.Key != want || ok != (want != "") {
			t.Errorf("Member(%q) = %q, %v", key, f.Key, ok)
		}
	}
	if f, _ := s.Member("host"); !f.Secret || f.GoName() != "Host" || f.StructTag().Get("probe") != "host,attr" {
		t.Errorf("got %+v", f)
	}
	if _, ok := shapeOf[record](codable.ExactKeys()).Member("max_idle"); ok {
		t.Error("a key matched loosely under ExactKeys")
	}
}

// A words backend reads values between spaces as the fields of a struct, in order.
type words struct{}

func (words) Name() string { return "words" }

func (words) Parse(data []byte, b *storage.Builder) error {
	values := strings.Fields(string(data))
	_ = b.BeginObject() // a Builder's first error sticks
	for i, f := range target.Of(b.Target()).Fields() {
		if i < len(values) {
			_ = b.Key(f.Key)
			_ = b.PlainText(values[i])
		}
	}
	return b.EndObject()
}

func Example() {
	type Item struct {
		Code    string
		Count   int
		InStock bool
	}
	fmt.Println(codable.Decode[Item](codable.New(words{}), []byte("007 010 yes")))
	// Output: {007 10 true} <nil>
}
