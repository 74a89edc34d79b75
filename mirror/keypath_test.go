package mirror_test

import (
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/mirror"
)

// Shared decodes itself, so it is not flattened into a struct that embeds it.
type Shared struct{ Count int }

func (s *Shared) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, s) }

type section struct {
	Zone  string
	Slots int `codable:",default=4"`
}

type shape interface{ area() int }

type square struct{ Side int }

func (s square) area() int { return s.Side * s.Side }

var shapes = codable.Union[shape](codable.InternalTag("type"), codable.Case[square]("square"))

type settings struct {
	Config
	*section
	Shared
	MaxConns int
	Debug    bool
	Name     *string
	Limit    *int
	Address  netip.AddrPort
	Born     time.Time       `codable:"born,format='Jan 2, 2006'"`
	Waits    []time.Duration `codable:"waits,format=ms,lossy"`
	Hosts    []string        `codable:"hosts,oneormany"`
	ID       [2]byte         `codable:"id,format=hex"`
	City     string          `codable:",path=place.city"`
	Pools    map[string]Database
	Codes    map[uint16]string
	Replica  codable.Optional[Database]
	Extra    any
	Raw      codable.Value
	Shape    shape
	Nothing  shape
	Point    struct {
		_    struct{} `codable:",tuple"`
		X, Y int
	}
}

func sample() *settings {
	return &settings{
		Config: Config{Server: Server{Ports: []uint16{80, 443}}},
		Limit:  new(1),
		Pools:  map[string]Database{"main": {User: "root"}},
		Raw:    codable.ValueOf(map[string]any{"top": map[string]any{"a": 1}}).Get("top"),
		Shape:  square{2},
	}
}

func TestSet(t *testing.T) {
	for name, tt := range map[string]struct {
		path, text string
		change     func(s *settings)
	}{
		"element":             {"server.ports[1]", "8080", func(s *settings) { s.Server.Ports[1] = 8080 }},
		"appended element":    {"server.ports[2]", "1", func(s *settings) { s.Server.Ports = []uint16{80, 443, 1} }},
		"list":                {"server.ports", "[1]", func(s *settings) { s.Server.Ports = []uint16{1} }},
		"struct":              {"server", `{"ports":[]}`, func(s *settings) { s.Server = Server{[]uint16{}, 30 * time.Second} }},
		"other spelling":      {"max-conns", "5", func(s *settings) { s.MaxConns = 5 }},
		"bool":                {"debug", "true", func(s *settings) { s.Debug = true }},
		"alias and defaults":  {"db.password", "0042", func(s *settings) { s.Database = &Database{"app", "0042"} }},
		"text like a number":  {"name", "1.10", func(s *settings) { s.Name = new("1.10") }},
		"text like JSON":      {"name", "[a", func(s *settings) { s.Name = new("[a") }},
		"text like null":      {"name", "null", func(s *settings) { s.Name = new("null") }},
		"null":                {"limit", "null", func(s *settings) { s.Limit = nil }},
		"text method":         {"address", "[::1]:80", func(s *settings) { s.Address = netip.MustParseAddrPort("[::1]:80") }},
		"format":              {"born", "May 1, 2024", func(s *settings) { s.Born = time.Date(2024, 5, 1, 0, 0, 0, 0, time.UTC) }},
		"format of elements":  {"waits[0]", "250", func(s *settings) { s.Waits = []time.Duration{time.Second / 4} }},
		"one or many":         {"hosts", "a", func(s *settings) { s.Hosts = []string{"a"} }},
		"one of many":         {"hosts[0]", "a", func(s *settings) { s.Hosts = []string{"a"} }},
		"bytes":               {"id", "0102", func(s *settings) { s.ID = [2]byte{1, 2} }},
		"one byte":            {"id[1]", "2", func(s *settings) { s.ID[1] = 2 }},
		"path option":         {"place.city", "Oslo", func(s *settings) { s.City = "Oslo" }},
		"embedded pointer":    {"zone", "b", func(s *settings) { s.section = &section{"b", 4} }},
		"embedded Decodable":  {"count", "3", func(s *settings) { s.Count = 3 }},
		"inside an entry":     {"pools.main.password", "p", func(s *settings) { s.Pools["main"] = Database{"root", "p"} }},
		"new entry":           {`pools["a.b"].password`, "p", func(s *settings) { s.Pools["a.b"] = Database{"app", "p"} }},
		"integer key":         {"codes[404]", "gone", func(s *settings) { s.Codes = map[uint16]string{404: "gone"} }},
		"inside an Optional":  {"replica.user", "u", func(s *settings) { s.Replica = codable.Some(Database{User: "u"}) }},
		"null Optional":       {"replica", "null", func(s *settings) { s.Replica = codable.Null[Database]() }},
		"inside any":          {"extra.a[0]", "12", func(s *settings) { s.Extra = map[string]any{"a": []any{int64(12)}} }},
		"quoted text for any": {"extra", `"12"`, func(s *settings) { s.Extra = "12" }},
		"inside a union":      {"shape.side", "3", func(s *settings) { s.Shape = square{3} }},
		"union":               {"nothing", `{"type":"square","side":1}`, func(s *settings) { s.Nothing = square{1} }},
		"tuple":               {"point[1]", "7", func(s *settings) { s.Point.Y = 7 }},
	} {
		t.Run(name, func(t *testing.T) {
			got, want := sample(), sample()
			tt.change(want)
			require.NoError(t, mirror.Set(got, tt.path, tt.text, shapes, codable.StartAt("ignored")))
			assert.Equal(t, want, got)
			_, err := mirror.Get(got, tt.path)
			assert.NoError(t, err)
		})
	}
}

func TestFailedSetChangesNothing(t *testing.T) {
	for name, tt := range map[string]struct {
		path, text string
		is         error
		want       string
	}{
		"wrong type":          {"maxConns", "many", codable.ErrTypeMismatch, "maxConns: expected int, found string"},
		"enum":                {"level", "eror", codable.ErrInvalidValue, `level: invalid value: expected one of "debug", "info", "error"; did you mean "error"?`},
		"lossy":               {"waits", `[1,true]`, codable.ErrTypeMismatch, "waits[1]: expected duration, found bool (line 1, column 4)"},
		"half a struct":       {"server", `{"ports":[1],"timeout":"x"}`, codable.ErrInvalidValue, "server.timeout: "},
		"unknown key in JSON": {"server", `{"ports":[],"timeot":"1s"}`, codable.ErrUnknownKey, `server.timeot: unknown key; did you mean "timeout"?`},
		"malformed JSON":      {"server.ports", "[1,", codable.ErrSyntax, "server.ports"},
		"invalid UTF-8":       {"name", "\xff", codable.ErrSyntax, "name: "},
		"behind nil":          {"db.pasword", "p", codable.ErrUnknownKey, `db.pasword: unknown key; did you mean "password"?`},
		"behind embedded nil": {"slots", "x", codable.ErrTypeMismatch, "slots: "},
		"in a Decodable":      {"cuont", "1", codable.ErrUnknownKey, `cuont: unknown key; did you mean "Count"?`},
		"in a new entry":      {"pools.new.port", "1", codable.ErrUnknownKey, "pools.new.port: "},
		"in an Optional":      {"replica.x", "1", codable.ErrUnknownKey, "replica.x: "},
		"in a new element":    {"server.ports[2]", "-1", codable.ErrRange, "server.ports[2]: "},
		"in any":              {"extra.a[1]", "1", codable.ErrValueNotFound, "extra.a[1]: "},
		"in a Value":          {"raw.a.b", "1", codable.ErrTypeMismatch, "raw.a: expected object, found number"},
		"in a nil union":      {"nothing.side", "1", codable.ErrValueNotFound, "nothing: expected object, found null"},
		"bad key":             {"codes.70000", "a", codable.ErrRange, "codes.70000: "},
		"past the end":        {"server.ports[3]", "1", codable.ErrValueNotFound, "server.ports[3]: value not found: the array has 2 elements"},
		"past an array's end": {"id[2]", "1", codable.ErrValueNotFound, "id[2]: "},
		"past a tuple's end":  {"point[2]", "1", codable.ErrValueNotFound, "point[2]: "},
		"key of a list":       {"server.ports.a", "1", codable.ErrTypeMismatch, "server.ports: expected object, found array"},
		"index of a map":      {"pools[0]", "{}", codable.ErrTypeMismatch, "pools: expected array, found object"},
		"inside a scalar":     {"born.wall", "1", codable.ErrTypeMismatch, "born: expected object, found time.Time"},
		"endless path":        {"extra" + strings.Repeat(".a", 1_000_000), "1", codable.ErrLimit, "limit exceeded"},
	} {
		t.Run(name, func(t *testing.T) {
			got := sample()
			err := mirror.Set(got, tt.path, tt.text)
			require.ErrorIs(t, err, tt.is)
			assert.IsType(t, codable.ErrorList{}, err)
			assert.True(t, strings.HasPrefix(err.Error(), tt.want), "got %v", err)
			want := sample()
			assert.True(t, want.Raw.Equal(got.Raw))
			want.Raw = got.Raw
			assert.Equal(t, want, got)
		})
	}
}

func TestSetInsideValue(t *testing.T) {
	s := sample()
	require.NoError(t, mirror.Set(s, "raw.b.c", "true"))
	assert.JSONEq(t, `{"a":1,"b":{"c":true}}`, s.Raw.String())
	got, err := mirror.Get(s, "raw.b")
	require.NoError(t, err)
	assert.JSONEq(t, `{"c":true}`, got.(codable.Value).String())
}

func TestSetTakesTheRest(t *testing.T) {
	var v struct {
		Port int
		Rest map[string]int `codable:",rest"`
	}
	require.NoError(t, mirror.Set(&v, "other", "1"))
	assert.Equal(t, map[string]int{"other": 1}, v.Rest)
}

func TestSetLeavesSpareCapacity(t *testing.T) {
	whole := []int{1, 2}
	part := whole[:1]
	require.NoError(t, mirror.Set(&part, "[1]", "9"))
	assert.Equal(t, [][]int{{1, 2}, {1, 9}}, [][]int{whole, part})
}

func TestGet(t *testing.T) {
	for name, tt := range map[string]struct {
		path string
		want any
		err  string
	}{
		"entry":        {path: "pools.main.user", want: "root"},
		"nil":          {path: "database", want: (*Database)(nil)},
		"union":        {path: "shape", want: square{2}},
		"absent entry": {path: "pools.mian", err: `pools.mian: key not found; did you mean "main"?`},
		"behind nil":   {path: "database.user", err: "database: expected object, found null"},
		"embedded nil": {path: "zone", err: "zone: key not found"},
		"past the end": {path: "hosts[0]", err: "hosts[0]: value not found: the array has 0 elements"},
		"in a Value":   {path: "raw.b", err: "raw.b: key not found"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := mirror.Get(*sample(), tt.path)
			assert.Equal(t, tt.want, got)
			if tt.err == "" {
				assert.NoError(t, err)
			} else {
				assert.EqualError(t, err, tt.err)
			}
		})
	}
}

func TestMistakesArePlainErrors(t *testing.T) {
	var loop any
	loop = &loop
	type pointers *pointers
	for name, err := range map[string]error{
		"no pointer":        mirror.Set(settings{}, "debug", "true"),
		"nil":               mirror.Set(nil, "debug", "true"),
		"bad path":          mirror.Set(sample(), "a..b", "1"),
		"bad option":        mirror.Set(sample(), "debug", "true", codable.TimeFormat("nonsense")),
		"bad tag":           mirror.Set(&badTag{}, "password", "p"),
		"channel":           mirror.Set(&struct{ C chan int }{}, "c", "1"),
		"pointer to itself": mirror.Set(&loop, "a", "1"),
		"only pointers":     mirror.Set(new(pointers), "a", "1"),
	} {
		t.Run(name, func(t *testing.T) {
			assert.Error(t, err)
			assert.Empty(t, codable.Errors(err))
		})
	}
}

func FuzzSet(f *testing.F) {
	for _, path := range []string{"", "server.ports[2]", "extra.a[0]", "raw.x", "replica.user", "codes[1]", "waits", "point[0]"} {
		f.Add(path, "1")
		f.Add(path, `[1,{"a":null}]`)
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		s := sample()
		before := mirror.Dump(s)
		if err := mirror.Set(s, path, text, shapes); err != nil {
			assert.Equal(t, before, mirror.Dump(s))
			return
		}
		_, err := mirror.Get(s, path)
		assert.NoError(t, err)
		assert.NotEmpty(t, mirror.Dump(s))
	})
}
