package formcodec_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestConformance(t *testing.T) {
	backendtest.Run(t, formcodec.Backend(), backendtest.Traits{
		ObjectOnTop: true, NoNull: true, Untyped: true, RepeatsAreLists: true, OpenEnded: true, NoLines: true,
	})
}

// reads checks a query, its url.Values, and that the value survives writing in both forms.
func reads[T any](t *testing.T, query string, want T, opts ...codable.Option) {
	t.Helper()
	check := func(from any, got T, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %#v, %v; want %#v", from, got, err, want)
		}
	}
	parsed, parseErr := url.ParseQuery(query)
	written, writeErr := formcodec.Marshal(want, opts...)
	values, valuesErr := formcodec.MarshalValues(want, opts...)
	if err := errors.Join(parseErr, writeErr, valuesErr); err != nil {
		t.Fatalf("%q: %v", query, err)
	}
	for _, data := range [][]byte{[]byte(query), written} {
		got, err := formcodec.Decode[T](data, opts...)
		check(data, got, err)
	}
	for _, values := range []url.Values{parsed, values} {
		got, err := formcodec.DecodeValues[T](values, opts...)
		check(values, got, err)
	}
}

func refuses[T any](t *testing.T, query, want string) {
	t.Helper()
	if _, err := formcodec.Decode[T]([]byte(query)); err == nil || err.Error() != want {
		t.Errorf("%q:\ngot  %v\nwant %s", query, err, want)
	}
}

type (
	one[T any] struct{ V T }
	row        struct {
		N    int
		Done bool
	}
	point struct {
		_    struct{} `codable:",tuple"`
		X, Y int
	}
)

func TestKeys(t *testing.T) {
	rows := one[[]row]{[]row{{1, true}, {2, false}}}
	reads(t, "v[0].n=1&v[1].n=2&v[0].done=on", rows)
	reads(t, "v[1][n]=2&v[0][n]=1&v[0][done]=1", rows)
	reads(t, "v.0.n=1&v.0.done=yes&v.1.n=2", rows)
	reads(t, "v.n=1", one[[]row]{[]row{{N: 1}}})
	reads(t, "ids%5B%5D=4&ids%5B%5D=9", struct{ IDs []int }{[]int{4, 9}})
	reads(t, "v=4&w=0&v=09", one[[]int]{[]int{4, 9}})
	reads(t, "v=a,b", one[[]string]{[]string{"a,b"}})
	reads(t, "v[0]=1&v[0]=2&v[1]=3&v[2]=", one[[][]int]{[][]int{{1, 2}, {3}, {}}})
	reads(t, "v=1&v=2", one[point]{point{X: 1, Y: 2}})
	reads(t, "v[7]=a&v[0]=b", one[map[int]string]{map[int]string{7: "a", 0: "b"}})
	reads(t, `v[a.b]=1&v["[]"]=2&v.c=3`, one[map[string]int]{map[string]int{"a.b": 1, "[]": 2, "c": 3}})
	reads(t, "v[0]=a&v[1].b=1&v[1].0=2", one[any]{[]any{"a", map[string]any{"b": "1", "0": "2"}}})
	reads(t, "a.b=1&a.b=2&c[]=3&d=&=4", url.Values{"a.b": {"1", "2"}, "c[]": {"3"}, "d": {""}, "": {"4"}})
	reads(t, "v=1&utm[5]=a&x[=b&y..z=c&w[].a=d&u=1&u.x=2", one[int]{1})
	type webhook struct {
		Mode string   `form:"hub.mode"`
		IDs  []string `form:"ids[]"`
		Size int      `codable:",path=page.size"`
	}
	reads(t, "hub.mode=subscribe&ids[]=1&page[size]=2", webhook{"subscribe", []string{"1"}, 2})

	var wide []string
	var want []row
	for i := range 40 {
		wide, want = append(wide, "v["+strconv.Itoa(i)+"].n=1"), append(want, row{1, true})
	}
	query := strings.Join(wide, "&")
	reads(t, query+"&"+strings.ReplaceAll(query, ".n=", ".done="), one[[]row]{want})
}

func TestWhatBrowsersSend(t *testing.T) {
	type boxes struct{ News, Ads bool }
	reads(t, "news=on", boxes{News: true})
	reads(t, "", one[boxes]{})
	type signup struct {
		Name  string
		Zip   string
		Age   *int
		Email string `codable:",omitempty,format=email"`
		Size  int    `codable:",default=20"`
		Born  time.Time
	}
	reads(t, "name=Zo%C3%AB+B&zip=00501&age=&email=&size=&born=2001-02-03",
		signup{Name: "Zoë B", Zip: "00501", Size: 20, Born: time.Date(2001, 2, 3, 0, 0, 0, 0, time.UTC)})
	reads(t, "v=0&v=1", one[bool]{true}, codable.LastKeyWins())
	reads(t, "v=1&v=&v=3", one[[]*int]{[]*int{new(1), nil, new(3)}})
	reads(t, "v=", one[[]string]{[]string{}})
	reads(t, "v[]=", one[[]string]{[]string{""}})
	if got, err := formcodec.Decode[one[string]]([]byte("?v=a;b&&\r\n")); err != nil || got.V != "a;b" {
		t.Errorf("got %q, %v", got.V, err)
	}
	patched := signup{Name: "a", Zip: "b", Size: 5}
	if err := formcodec.Unmarshal([]byte("name=&size="), &patched, codable.Patch()); err != nil || patched != (signup{Zip: "b", Size: 5}) {
		t.Errorf("under Patch: got %+v, %v", patched, err)
	}
}

type (
	payment interface{ isPayment() }
	card    struct{ Number string }
	points  struct{ IDs []int }
)

func (card) isPayment()   {}
func (points) isPayment() {}

func TestUnions(t *testing.T) {
	payments := codable.Union[payment](codable.InternalTag("by"), codable.Case[card]("card"), codable.Case[points]("points"))
	reads(t, "v.by=card&v.number=0042&v.ids=", one[payment]{card{"0042"}}, payments)
	reads(t, "v[0].by=points&v[0].ids.0=01", one[[]payment]{[]payment{points{[]int{1}}}}, payments)
}

func TestFaults(t *testing.T) {
	refuses[one[int]](t, "v=1&v=2", "v: duplicate key (offset 4)")
	refuses[one[int]](t, "v=", "v: expected a value, found an empty one (offset 2)")
	refuses[one[row]](t, "w=1", "V.N: key not found")
	refuses[one[string]](t, "w=1&v=100%", "syntax error: a percent escape is malformed; write % itself as %25 (offset 4)")
	refuses[one[any]](t, "w=1&v[1]=a", "v: invalid value: the indexes must count from 0, and 0 is missing (offset 4)")
	refuses[one[[]row]](t, "w=1&v[].n=1", "v: invalid value: [] can only end a key; give each element an index, as in rows[0].name (offset 4)")
	type both struct {
		N int8
		V []int
	}
	for _, index := range []string{"2", "-1", "00", "2000000000", "99999999999999999999999"} {
		refuses[both](t, "n=300&v[0]=1&v["+index+"]=2", "n: out of range: int8 holds -128 to 127 (offset 2)\n"+
			"v: invalid value: the indexes must count from 0, and 1 is missing (offset 6)")
	}
	for _, query := range []string{"v=1&v[0]=2", "v[]=1&v[0]=2", "v[0]=1&v[0].a=2"} {
		if got, err := formcodec.Decode[one[[]any]]([]byte(query)); !errors.Is(err, codable.ErrDuplicateKey) {
			t.Errorf("%s: got %v, %v", query, got, err)
		}
	}
}

func TestRefusesWhatItCannotWrite(t *testing.T) {
	for _, v := range []any{
		one[[]*string]{[]*string{nil}}, one[map[string]*int]{map[string]*int{"a": nil}}, one[any]{[]int{}}, one[*one[*int]]{&one[*int]{}},
		struct {
			V *int `codable:",default=3"`
		}{},
		struct {
			V *int `codable:",required"`
		}{},
		struct {
			V []byte `codable:",default=YQ=="`
		}{},
		one[codable.Optional[int]]{codable.Null[int]()}, one[json.RawMessage]{}, one[*[]byte]{&[]byte{}}, one[*url.URL]{&url.URL{}},
		one[[]*url.URL]{[]*url.URL{{}}}, map[string]*url.URL{"a": {}},
	} {
		if data, err := formcodec.Marshal(v); !errors.Is(err, codable.ErrUnsupported) {
			t.Errorf("%#v: got %q, %v", v, data, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, query := range []string{strings.Repeat("a.", 1_000_000) + "a=1", strings.Repeat("a&", 1<<20)} {
		if _, err := formcodec.Decode[struct{}]([]byte(query), codable.MaxMemory(16<<20)); !errors.Is(err, codable.ErrLimit) {
			t.Errorf("got %v, want ErrLimit", err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a.b=1&a[c]=2&d[]=3&d[]=4", `r[0].n=1&r[1][n]=2&m["a]"]=%20&p=1&p=2`, "r[9]=&l[0][0]=1&r[].n=1&=&x[0].0=a"} {
		f.Add([]byte(seed))
	}
	type everything struct {
		R []row
		M map[string][]*int
		L [][]string
		P *point
		X any
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		survivesWriting[everything](t, data)
		survivesWriting[map[string]any](t, data)
		survivesWriting[url.Values](t, data)
	})
}

// survivesWriting checks that what was read is written, and then read to the same effect.
func survivesWriting[T any](t *testing.T, data []byte) {
	v, err := formcodec.Decode[T](data, codable.AllowMissing())
	if err != nil {
		if codable.Errors(err) == nil {
			t.Fatalf("an error that is not about the data: %v", err)
		}
		return
	}
	written, err := formcodec.Marshal(v)
	if err != nil {
		t.Fatalf("writing %#v: %v", v, err)
	}
	again, err := formcodec.Decode[T](written)
	// The documents are compared, since a nil slice comes back as an empty one.
	if rewritten, _ := formcodec.Marshal(again); err != nil || string(rewritten) != string(written) {
		t.Fatalf("%q became %q: %v", written, rewritten, err)
	}
}

// A span is read as generated code reads a struct.
type span struct {
	From int `codable:"from,default=1"`
	To   *int
	Open bool
	Days []int `codable:",lossy,omitempty"`
}

func (s *span) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(s)
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("from", &s.From), c.Decode("To", &s.To), c.Decode("Open", &s.Open), c.Decode("Days", &s.Days))
}

func TestHandWrittenTypes(t *testing.T) {
	reads(t, "v.from=&v.to=&v.days=07", one[span]{span{From: 1, Days: []int{7}}})
	reads(t, "v[0][open]=on&v[0][days][]=1&v[0][days][]=x", one[[]span]{[]span{{From: 1, Open: true, Days: []int{1}}}})
	reads(t, "v=", one[span]{span{From: 1}})
}

func TestUntaggedUnion(t *testing.T) {
	type limit any
	limits := codable.Union[limit](codable.Untagged(), codable.Case[int](""), codable.Case[string](""), codable.Case[[]limit](""))
	reads(t, "v=010", one[limit]{10}, limits)
	reads(t, "v=none", one[limit]{"none"}, limits)
	reads(t, "v=1&v=none", one[limit]{[]limit{1, "none"}}, limits)
	if _, err := formcodec.Decode[one[limit]]([]byte("v.a=1"), limits); !errors.Is(err, codable.ErrTypeMismatch) {
		t.Errorf("got %v, want a mismatch", err)
	}
}

func TestTimesWithoutAnOffset(t *testing.T) {
	const expected = "v: invalid value: expected an RFC 3339 time such as 2006-01-02T15:04:05Z; "
	for text, layout := range map[string]string{"10%3A30": "15:04", "2026-12": "2006-01"} {
		refuses[one[time.Time]](t, "v="+text,
			expected+`this one has no offset, and is read as UTC if the field has the tag codable:",format=`+layout+`" (offset 2)`)
	}
	refuses[one[time.Time]](t, "v=2026-12-26T10:30:00+01:00", expected+"a space stands for the offset's +, which is %2B in a URL (offset 2)")
	type visit struct {
		At   time.Time `codable:",format=2006-01-02T15:04"`
		Stay time.Duration
	}
	reads(t, "at=2026-12-26T10%3A30+&stay=+30m", visit{time.Date(2026, 12, 26, 10, 30, 0, 0, time.UTC), 30 * time.Minute})
}

func TestCutInsideAnEscape(t *testing.T) {
	for query, isCut := range map[string]bool{"v=%": true, "v=%4": true, "v%": true, "v=%x": false, "v=%4&w=1": false, "v=%zz%4": false} {
		_, err := formcodec.Decode[one[string]]([]byte(query))
		if !errors.Is(err, codable.ErrSyntax) || errors.Is(err, io.ErrUnexpectedEOF) != isCut {
			t.Errorf("%s: got %v", query, err)
		}
	}
}

func TestWhatWouldComeBackAsAnotherValueIsRefused(t *testing.T) {
	type choice any
	type pair struct {
		_ struct{} `codable:",tuple"`
		A int
		B *int `codable:",required"`
	}
	scalars := codable.Union[choice](codable.Untagged(), codable.Case[int](""), codable.Case[string](""))
	for path, v := range map[string]any{
		"V: ":    struct{ V choice }{"1"},
		"V[1]: ": struct{ V pair }{},
		"a: ":    map[string][]string{"a": {}},
	} {
		_, err := formcodec.Marshal(v, scalars)
		assert.ErrorIs(t, err, codable.ErrUnsupported)
		assert.ErrorContains(t, err, path)
		_, err = formcodec.MarshalValues(v, scalars)
		assert.ErrorIs(t, err, codable.ErrUnsupported)
	}
}
