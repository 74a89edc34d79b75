package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// backquoted lets the sources in these tests have ' for `.
func backquoted(source string) string { return strings.ReplaceAll(source, "'", "`") }

func TestOutput(t *testing.T) {
	t.Parallel()
	dir := newPackage(t, backquoted(`
		type Level uint8
		const (
			_ Level = iota
			Low
			high
			Default = Low
			Untyped = 7
		)
		type Half struct{ X int }
		func (*Half) DecodeFrom(any) error { return nil }
		type Texty struct{ X int }
		func (*Texty) UnmarshalText([]byte) error { return nil }
		type HTTPPair struct {
			Name string 'json:"name\"\n"'
			name string
			extra map[string]int 'codable:",rest"'
			Last int
			gone int 'codable:"-"'
		}`))
	writeFiles(t, dir, files{"z.go": "package p\nconst Another Level = 9"})
	notes := succeeds(t, dir, "-type Level,Half,Texty,HTTPPair -unexported")
	require.Equal(t, "codablegen: p.go:9: Untyped has no type, and so is not a value of Level\n"+
		"codablegen: p.go:14: Texty keeps its UnmarshalText, and gets no DecodeFrom\n", notes)

	output := strings.Join(strings.Fields(read(t, dir, "level_codable.go")), " ")
	for _, want := range []string{
		"[]Level{ Low, high, Another, }",
		`return []string{"EncodeTo"}, nil, nil`,
		"*Half) EncodeTo", "*Texty) EncodeTo",
		`httpPairKeyName = "name\"\n" httpPairKeyName_ = "name" `,
		`httpPairUnexported = []string{"name", "extra"}`,
		"&v.Last), c.Decode(httpPairKeyExtra, &v.extra), )",
		"&v.extra), c.Encode(httpPairKeyLast, &v.Last), )",
	} {
		require.Contains(t, output, want)
	}
	require.NotContains(t, output, "*Half) DecodeFrom")
	require.NotContains(t, output, "*Texty) DecodeFrom")
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	const enum = "type A uint8; const One A = 1\n"
	for name, c := range map[string]struct{ source, want string }{
		"no such type":      {"type B int", "package p has no type A"},
		"not a type":        {"var A int", "package p has no type A"},
		"alias":             {"type A = B; type B struct{}", "p.go:2: A is an alias"},
		"other kind":        {"type A []int", "p.go:2: A is not a struct, string or integer type"},
		"no constants":      {"type A int; const One = 1", "p.go:2: A has no constants"},
		"field in the way":  {"type A struct{ EncodeTo int }", "p.go:2: A cannot have both a field and a method EncodeTo"},
		"marker in the way": {"type A struct{}\nfunc (A) CodingGenerated() {}", "p.go:3: A is to get a method CodingGenerated"},
		"unknown embedded":  {"type A struct{ missing; X int }", "A.missing: its type does not compile"},

		"unknown option":    {"type A struct{\nX int 'codable:\",optinal\"' }", `p.go:3: A.X: unknown tag option "optinal"; did you mean "optional"?`},
		"tagged unexported": {`type A struct{ x int 'codable:"x"'; Y int }`, "A.x: it is unexported"},
		"misplaced option":  {`type A struct{ X int 'yaml:"x,min=1"' }`, "A.X: min does not count in the yaml tag"},
		"embedded clash":    {"type A struct{ B; C }\ntype B struct{ X int 'codable:\"k\"' }\ntype C struct{ Y int 'codable:\"k\"' }", `has the key "k" too`},
		"bad default":       {`type A struct{ X int8 'codable:",default=300"' }`, `p.go:2: A.X: the default "300" does not fit`},
		"bad format":        {`type A struct{ X []byte 'codable:",format=hexx"' }`, `p.go:2: A.X: `},
		"bad enum":          {`type A struct{ X []int 'codable:",enum=1|two"' }`, `p.go:2: A.X: an enum value does not fit`},
		"rest, no map":      {`type A struct{ X int 'codable:",rest"' }`, "p.go:2: A.X: rest needs a map"},
		"key twice":         {`type A struct{ X, Y int 'json:"k"' }`, `p.go:2: A.Y: field X has the key "k" too`},
		"alias taken":       {`type A struct{ X B; Y B 'codable:",alias=X"' }; type B struct{}`, `p.go:2: A.Y: field X has the key "X" too`},

		"constraint on a struct":  {`type A struct{ X B 'codable:",min=1"' }; type B struct{ Y int }`, "p.go:2: A.X: min is for numbers, durations and times, not p.B"},
		"constraint on named":     {`type A struct{ X []B 'codable:",maxlen=1"' }; type B int`, "A.X: maxlen is for strings and bytes, not []p.B"},
		"constraint with methods": {`type A struct{ X B 'codable:",unique"' }; type B int; func (*B) UnmarshalText([]byte) error`, "A.X: unique is for slices"},
		"bad limit of a time":     {`import "time"; type A struct{ X B 'codable:",min=soon"' }; type B time.Time`, "A.X: min=soon: the limit must be"},
		"default breaks":          {`type A struct{ X int 'codable:",min=2,default=1"' }`, `A.X: the default "1" does not fit: must be at least 2`},
		"named default breaks":    {`type A struct{ X *B 'codable:",minlen=2,default=a"' }; type B string`, `A.X: the default "a" does not fit: must have at least 2`},
		"duration default breaks": {`import "time"; type A struct{ X time.Duration 'codable:",max=1m,default=1h"' }`, "must be at most 1m"},
		"time default breaks":     {`import "time"; type A struct{ X time.Time 'codable:",format=date,min=2020-01-01,default=2019-01-01"' }`, `the default "2019-01-01" does not fit`},
		"embedded default breaks": {"type A struct{ B; Y int }\ntype B struct{ X []int 'codable:\",unique,default=1|1\"' }", `p.go:3: A.X: the default "1|1" does not fit`},
		"two shorthands":          {`type A struct{ X, Y int 'codable:",shorthand"' }`, "A.Y: another field is already the shorthand"},
		"one prefix twice":        {`type A struct{ X, Y map[string]int 'codable:",rest=x-"' }`, "A.Y: another field already takes the rest"},

		"quoted enum":   {enum + `type B struct{ X *A 'json:",string"' }`, "the string option would not apply"},
		"sole enum":     {enum + "type B struct{ A }", "it would stand for the whole struct"},
		"enum as bytes": {enum + "type B struct{ X map[string][]A }", "no longer as bytes"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			fails(t, newPackage(t, backquoted(c.source)), "-type A", c.want)
		})
	}
}

// Methods or a call's options may give these tags their meaning.
func TestTagsThatOnlyRunTimeCanJudge(t *testing.T) {
	t.Parallel()
	succeeds(t, newPackage(t, backquoted(`
		type Level int
		type Extra map[string]int
		type A[T any] struct {
			Level Level 'codable:",default=high"'
			When  T     'codable:",format=date"'
			Extra Extra 'codable:",rest"'
			Other Undefined
			Pipe  chan int
			other int 'json:",min=1"'
		}`)), "-type A")
}

func TestConstraintsThatApply(t *testing.T) {
	t.Parallel()
	succeeds(t, newPackage(t, backquoted(`
		import ("encoding/json"; "math/big"; "time")
		type Day time.Time
		type Moment struct{ time.Time }
		type Word uint8
		func (*Word) UnmarshalText([]byte) error { return nil }
		type Tree []Tree
		type A[M ~map[string]int] struct {
			Day    Day           'codable:",min=2020-01-01"'
			Moment Moment        'codable:",min=2020-01-01"'
			Wait   time.Duration 'codable:",max=1m,default=1s"'
			Number json.Number   'codable:",min=1"'
			Big    *big.Int      'codable:",min=1,default=2"'
			Words  []Word        'codable:",min=1,unique"'
			Word   Word          'codable:",min=5,default=1"'
			Tree   Tree          'codable:",maxitems=2"'
			Rest   M             'codable:",rest"'
		}`)), "-type A")
}

func TestMethodsOfJSONVersion2AreKept(t *testing.T) {
	t.Parallel()
	dir := newPackage(t, "type A struct{ X int }\nfunc (A) MarshalJSONTo(any) error { return nil }")
	require.Contains(t, succeeds(t, dir, "-type A"), "A keeps its MarshalJSONTo, and gets no EncodeTo")
}
