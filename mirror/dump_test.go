package mirror_test

import (
	"errors"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/mirror"
)

func TestReflect(t *testing.T) {
	type children = []mirror.Child
	for name, tt := range map[string]struct {
		v    any
		want mirror.Mirror
	}{
		"nil":         {nil, mirror.Mirror{Style: mirror.Optional, Text: "nil"}},
		"nil pointer": {(*Stack)(nil), mirror.Mirror{Style: mirror.Optional, Text: "nil"}},
		"pointer":     {new(1), mirror.Mirror{Style: mirror.Optional, Children: children{{Value: 1}}}},
		"some":        {codable.Some("a"), mirror.Mirror{Style: mirror.Optional, Children: children{{Value: "a"}}}},
		"null":        {codable.Null[int](), mirror.Mirror{Style: mirror.Optional, Text: "null"}},
		"array":       {[2]int{1, 2}, mirror.Mirror{Style: mirror.Collection, Children: children{{Value: 1}, {Value: 2}}}},
		"map":         {map[time.Month]int{2: 28, 1: 31}, mirror.Mirror{Style: mirror.Dictionary, Children: children{{Label: "1", Value: 31}, {Label: "2", Value: 28}}}},
		"struct":      {Database{"u", "p"}, mirror.Mirror{Style: mirror.Struct, Children: children{{Label: "user", Value: "u"}, {Label: "password", Value: "p", Secret: true}}}},
		"promoted Mirror": {struct {
			Stack
			N int
		}{N: 1}, mirror.Mirror{Style: mirror.Struct, Children: children{{Label: "N", Value: 1}}}},
		"flattened": {struct {
			*Server
			Shared
			Rest map[string]int `codable:",rest"`
		}{nil, Shared{3}, map[string]int{"a": 1}}, mirror.Mirror{Style: mirror.Struct, Children: children{{Label: "Count", Value: 3}, {Label: "a", Value: 1}}}},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := mirror.Reflect(tt.v)
			require.NoError(t, err)
			assert.Equal(t, tt.want, got)
		})
	}
}

type masked string

func (masked) String() string { return "***" }

type twoLines struct{}

func (twoLines) String() string { return "a\n\x1b[0m" }

type node struct {
	Next *node
	Any  any
}

func TestDump(t *testing.T) {
	ring := &node{}
	ring.Next = &node{Next: ring}
	list, table := []any{nil}, map[string]any{}
	list[0], table["self"] = list, table
	var pointer any
	pointer = &pointer
	shared, number := []int{1}, new(1)
	noon := time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)
	for name, tt := range map[string]struct {
		v    any
		want string
	}{
		"string":             {"a\nb", `"a\nb"`},
		"bytes":              {[]byte{'a', 0xff}, `"a\xff"`},
		"time":               {noon, "2024-05-01T12:00:00Z"},
		"embedded time":      {struct{ time.Time }{noon}, "2024-05-01 12:00:00 +0000 UTC"},
		"address":            {netip.MustParseAddr("::1"), "::1"},
		"IP":                 {net.IPv4(10, 0, 0, 1), "10.0.0.1"},
		"big":                {big.NewInt(12), "12"},
		"error":              {errors.New("no"), "no"},
		"function":           {TestDump, "<func>"},
		"absent":             {codable.Optional[int]{}, "absent"},
		"control characters": {map[string]twoLines{"k\n": {}}, `1 entry|  "k\n": "a\n\x1b[0m"`},
		"Value":              {codable.ValueOf(map[string]any{"a": []any{nil, "b"}}), `1 entry|  a: 2 elements|    [0]: null|    [1]: "b"`},
		"cycle of pointers":  {ring, "mirror_test.node|  Next: mirror_test.node|    Next: <same as the top>|    Any: nil|  Any: nil"},
		"cycle of slices":    {list, "1 element|  [0]: <same as the top>"},
		"cycle of maps":      {table, "1 entry|  self: <same as the top>"},
		"pointer to itself":  {pointer, "..."},
		"shared slice":       {[][]int{shared, shared}, "2 elements|  [0]: 1 element|    [0]: 1|  [1]: <same as [0]>"},
		"shared scalar":      {[]*int{number, number}, "2 elements|  [0]: 1|  [1]: 1"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, strings.ReplaceAll(tt.want, "|", "\n")+"\n", mirror.Dump(tt.v))
		})
	}
}

type box[T any] struct{ Stack }

func (box[T]) Mirror() mirror.Mirror { return mirror.Mirror{Text: "box"} }

func TestGenericTypeSuppliesItsMirror(t *testing.T) {
	assert.Equal(t, "box\n", mirror.Dump(box[int]{}))
}

type endless struct{}

func (endless) Mirror() mirror.Mirror {
	return mirror.Mirror{Style: mirror.Struct, Children: []mirror.Child{{Label: "more", Value: endless{}}}}
}

func TestDumpIsBounded(t *testing.T) {
	assert.True(t, strings.HasSuffix(mirror.Dump(endless{}), "more: ...\n"))

	var doubled *node
	for range 64 {
		doubled = &node{doubled, doubled}
	}
	assert.Equal(t, 1+2*64, strings.Count(mirror.Dump(doubled), "\n"))
}

const password = "hunter2"

// A talker prints all that it holds.
type talker[T any] struct{ V T }

func (t talker[T]) String() string               { return fmt.Sprint(t.V) }
func (t talker[T]) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

type private struct {
	token string `codable:",secret"`
}

func (p private) String() string { return p.token }

type guarded struct{}

func (guarded) Mirror() mirror.Mirror {
	return mirror.Mirror{Style: mirror.Optional, Children: []mirror.Child{{Value: password, Secret: true}}}
}

func TestDumpHidesSecrets(t *testing.T) {
	db := Database{Password: password}
	link := url.URL{Scheme: "db", Host: "h", User: url.UserPassword("u", password)}
	type ownURL url.URL
	type Plain struct{ Word string }
	for name, v := range map[string]any{
		"pointer":      &db,
		"slice":        []Database{db},
		"map":          map[string]*Database{"a": &db},
		"map key":      map[Database]int{db: 1},
		"pointer key":  map[any]int{&db: 1, talker[Database]{db}: 2, codable.Some(db): 3},
		"any":          []any{[1]any{db}},
		"Optional":     codable.Some(db),
		"embedded":     struct{ *Database }{&db},
		"text methods": talker[Database]{db},
		"behind any":   talker[any]{db},
		"promoted":     struct{ talker[Database] }{talker[Database]{db}},
		"unexported":   private{password},
		"own Mirror":   guarded{},
		"own String":   masked(password),
		"bad tag":      badTag{password},
		"URL":          []any{link, &link, ownURL(link), link.User, struct{ url.URL }{link}, talker[*url.URL]{&link}, map[url.URL]int{link: 1}},
		"secret struct": struct {
			A Plain `codable:",secret"`
		}{Plain{password}},
		"secret embedded": struct {
			Plain `codable:",secret"`
		}{Plain{password}},
		"secret embedded Mirror": struct {
			Stack `codable:"stack,secret"`
		}{Stack{[]string{password}}},
		"secret rest": struct {
			Rest map[string]string `codable:",rest,secret"`
		}{map[string]string{password: password}},
		"secret union": struct {
			Any any `codable:",inline,secret"`
		}{Plain{password}},
		"inline union": struct {
			Any any `codable:",inline"`
		}{db},
		"default in the type's name": talker[struct {
			P string `codable:",secret,default=hunter2"`
		}]{},
	} {
		t.Run(name, func(t *testing.T) {
			assert.NotContains(t, mirror.Dump(v), password)
		})
	}
}
