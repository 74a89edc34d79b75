package codable_test

import (
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
)

func TestTagDefault(t *testing.T) {
	type limits struct {
		Burst int `codable:"burst,default=8"`
	}
	type all struct {
		Text   string                `codable:",default=007"`
		On     bool                  `codable:",default=true"`
		Ratio  *float64              `codable:",default=0.5"`
		Wait   time.Duration         `codable:",default=1m30s"`
		Pause  time.Duration         `codable:",default=250,format=ms"`
		Day    time.Time             `codable:",default=2024-02-29,format=date"`
		Addr   netip.Addr            `codable:",default=192.0.2.1"`
		Key    []byte                `codable:",default=ff00,format=hex"`
		Ports  []int                 `codable:",default=80|443"`
		None   []string              `codable:",default="`
		Env    map[string]int        `codable:",default={\"a\":1}"`
		Limits limits                `codable:",default={}"`
		Any    any                   `codable:",default=3"`
		Maybe  codable.Optional[int] `codable:",default=4"`
		Quoted int                   `codable:",default=5,string"`
	}
	type section struct {
		Limits  limits  `codable:"limits,optional"`
		Pointer *limits `codable:"pointer"`
	}
	type kept struct {
		N int  `codable:"n,default=1,omitempty"`
		P *int `codable:"p,default=1"`
	}
	ruleRun(t,
		reads("of every type", `{}`, all{
			"007", true, new(0.5), 90 * time.Second, 250 * time.Millisecond, time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC),
			netip.MustParseAddr("192.0.2.1"), []byte{255, 0}, []int{80, 443}, []string{}, map[string]int{"a": 1}, limits{8},
			int64(3), codable.Some(4), 5,
		}, codable.DurationFormat("h"), codable.SnakeCaseKeys()),
		reads("in list elements", `[{},{"burst":0},{"burst":null}]`, []limits{{8}, {0}, {8}}),
		reads("in map elements", `{"a":{}}`, map[string]limits{"a": {8}}),
		reads("in an absent section", `{}`, section{Limits: limits{8}}),
		reads("in a null section", `{"limits":null}`, section{Limits: limits{8}}),
		reads("in a section under AllowMissing", `{}`, struct{ A struct{ B limits } }{struct{ B limits }{limits{8}}}, codable.AllowMissing()),
		codes("a zero is written, since absence means the default", `{"n":0,"p":null}`, kept{}),
		refuses[limits]("not for a bad value", `{"burst":^"x"}`, faults(ruleMismatch("burst"))),
		misdeclared[[]struct {
			N int8 `codable:",default=300"`
		}]("out of range, though no data reaches it", `field N: the default "300" does not fit`),
		misdeclared[struct {
			S string `codable:",default=c,enum=a|b"`
		}]("outside the enum", `the default "c" does not fit`),
		misdeclared[struct {
			N []int `codable:",default=1|x,lossy"`
		}]("bad, on a lossy list", `the default "1|x" does not fit`),
	)
}

func TestTagDefaultIsNeverShared(t *testing.T) {
	type item struct {
		List    []int          `codable:",default=1|2"`
		Map     map[string]int `codable:",default={\"a\":1}"`
		Pointer *int           `codable:",default=1"`
	}
	items := decoded[[]item](t, `[{},{}]`)
	items[0].List[0], items[0].Map["a"], *items[0].Pointer = 9, 9, 9
	want := item{[]int{1, 2}, map[string]int{"a": 1}, new(1)}
	assert.Equal(t, want, items[1])
	assert.Equal(t, want, decoded[item](t, `{}`))
}

func TestTagEnum(t *testing.T) {
	type text struct {
		V string `codable:"v,enum=debug|info"`
	}
	type numbers struct {
		V map[string][]*int `codable:"v,enum=1|2"`
	}
	type optional struct {
		V string `codable:"v,enum=a|b,optional"`
	}
	type version struct {
		V string `codable:"v,enum=1|2,coerce"`
	}
	type bit struct {
		V int `codable:"v,enum=0|1,coerce"`
	}
	ruleRun(t,
		codes("a string", `{"v":"info"}`, text{"info"}),
		codes("inside collections", `{"v":{"a":[2,null]}}`, numbers{map[string][]*int{"a": {new(2), nil}}}),
		codes("an optional zero is left out", `{}`, optional{}),
		says[text]("the values are listed", `{"v":"inf"}`, `invalid value: expected one of "debug", "info"; did you mean "info"?`),
		refuses[text]("other case", `{"v":^"INFO"}`, faults(invalid("v"))),
		refuses[text]("the wrong kind", `{"v":^1}`, faults(ruleMismatch("v"))),
		refuses[numbers]("a number", `{"v":{"a":[1.0,^3]}}`, faults(invalid("v.a[1]"))),
		reads("coerced to a string", `{"v":1}`, version{"1"}),
		refuses[version]("coerced to a string outside it", `{"v":^1.0}`, faults(invalid("v"))),
		reads("coerced from a bool", `{"v":true}`, bit{1}),
		cannotWrite("a string outside it", text{"warn"}, "v", codable.ErrInvalidValue),
		cannotWrite("a number outside it", numbers{map[string][]*int{"a": {new(3)}}}, "v.a[0]", codable.ErrInvalidValue),
		misdeclared[struct {
			V int `codable:",enum=1|x"`
		}]("a value of another type", "an enum value does not fit"),
	)
}

func TestTagOneOrMany(t *testing.T) {
	type audience struct {
		V []string `codable:"v,oneormany"`
	}
	type loose struct {
		V []int `codable:"v,oneormany,lossy,coerce"`
	}
	type people struct {
		V []rulePlainPerson `codable:"v,oneormany"`
	}
	ruleRun(t,
		reads("one", `{"v":"a"}`, audience{[]string{"a"}}),
		reads("one object", `{"v":{"name":"a","age":1}}`, people{[]rulePlainPerson{{Name: "a", Age: 1}}}, strict),
		codes("one is written as a list", `{"v":["a"]}`, audience{[]string{"a"}}),
		codes("null is none", `{"v":null}`, audience{}),
		refuses[audience]("a bad one has no index", `{"v":^1}`, faults(ruleMismatch("v"))),
		refuses[audience]("a bad one of many", `{"v":["a",^1]}`, faults(ruleMismatch("v[1]"))),
		reads("coerced", `{"v":"1"}`, loose{[]int{1}}),
		warns("dropped", `{"v":^"x"}`, loose{[]int{}}, faults(ruleMismatch("v"))),
		misdeclared[struct {
			V int `codable:",oneormany"`
		}]("not a slice", "oneormany needs a slice"),
	)
}

func TestTagLossy(t *testing.T) {
	type list struct {
		V []int `codable:"v,lossy"`
	}
	type table struct {
		V map[int]string `codable:"v,lossy"`
	}
	type single struct {
		N int              `codable:"n,lossy,default=7"`
		P *rulePlainPerson `codable:"p,lossy"`
	}
	type nested struct {
		V []list `codable:"v,lossy"`
	}
	type people struct {
		V []ruleHandPerson `codable:"v,lossy"`
	}
	type both struct {
		V list `codable:"v"`
		N int  `codable:"n"`
	}
	ruleRun(t,
		warns("elements keep their index", `{"v":[1,^"x",^null,^1.5,5]}`, list{[]int{1, 5}},
			faults(ruleMismatch("v[1]"), ruleNoValue("v[2]"), outOfRange("v[3]"))),
		warns("map keys and values", `{"v":{"1":"a",^"x":"b","3":^3}}`, table{map[int]string{1: "a"}},
			faults(ruleMismatch("v.x"), ruleMismatch("v.3"))),
		warns("a field falls back", `{"n":^"x","p":{"name":"a","age":^""}}`, single{N: 7}, faults(ruleMismatch("n"), ruleMismatch("p.age"))),
		warns("the innermost drops", `{"v":[{"v":[^"x",2]},^3]}`, nested{[]list{{[]int{2}}}}, faults(ruleMismatch("v[0].v[0]"), ruleMismatch("v[1]"))),
		warns("one warning for a drop, which leaves no trace", `{"v":[{"email":"e","name":^1,"age":""},{"name":"b","age":2}]}`,
			people{[]ruleHandPerson{{Name: "b", Age: 2}}}, faults(ruleMismatch("v[0].name"))),
		warns("an unknown key is a fault to drop", `{"v":[{"name":"a","age":1,^"x":1}]}`, people{[]ruleHandPerson{}}, faults(unknown("v[0].x")), strict),
		warns("FailFast goes on after a drop", `{"v":[^"x",^"y",3]}`, list{[]int{3}}, faults(ruleMismatch("v[0]"), ruleMismatch("v[1]")), codable.FailFast()),
		reads("without a callback", `{"v":["x",2]}`, list{[]int{2}}),
		refuses[both]("other faults remain", `{"v":{"v":["x"]},"n":^""}`, faults(ruleMismatch("n"))),
		refuses[list]("the list itself must be one", `{"v":^3}`, faults(ruleMismatch("v"))),
		refuses[list]("and must be there", `^{}`, faults(ruleMissing("v"))),
		refuses[list]("a syntax error is not dropped", `{"v":[1,^x]}`, faults(ruleCorrupt("v[1]", codable.ErrSyntax))),
		refuses[list]("nor a limit", `{"v":[^1.000000000000000000000000]}`, faults(ruleCorrupt("v[0]", codable.ErrLimit)), codable.MaxDigits(20)),
	)
}

func TestTagLossyReportsEveryDrop(t *testing.T) {
	var got struct {
		V []int `codable:"v,lossy"`
	}
	drops := 0
	input := encoded(t, map[string][]bool{"v": make([]bool, 250)})
	ruleCheck(t, input, &got, nil, codable.OnWarning(func(*codable.DecodingError) { drops++ }))
	assert.Equal(t, 250, drops, "the limit of 100 is for faults")
}

func TestTagLossyKeepsAnExistingValue(t *testing.T) {
	got := struct {
		P rulePlainPerson `codable:"p,lossy"`
	}{rulePlainPerson{Name: "old", Age: 1}}
	ruleCheck(t, `{"p":{"name":"new","age":"x"}}`, &got, nil)
	assert.Equal(t, rulePlainPerson{Name: "old", Age: 1}, got.P)
}

func TestTagString(t *testing.T) {
	type quoted struct {
		N int64    `codable:"n,string"`
		F *float64 `codable:"f,string"`
		B bool     `codable:"b,string"`
		S string   `codable:"s,string"`
	}
	ruleRun(t,
		codes("scalars", `{"n":"9007199254740993","f":"0.5","b":"true","s":"\"x\""}`, quoted{1<<53 + 1, new(0.5), true, "x"}),
		reads("bare numbers and bools too", `{"n":1,"b":true,"s":"\"\""}`, quoted{N: 1, B: true}),
		refuses[quoted]("bad content", `{"n":^"1.5","f":^"x","b":^"yes","s":^"x"}`, faults(outOfRange("n"), ruleMismatch("f"), ruleMismatch("b"), invalid("s"))),
	)
}

func TestTagsOfPresence(t *testing.T) {
	type omitted struct {
		Empty    []int     `codable:"empty,omitempty"`
		Zero     []int     `codable:"zero,omitzero"`
		Time     time.Time `codable:"time,omitzero"`
		Optional int       `codable:"optional,optional"`
	}
	type required struct {
		P *int `codable:"p,required"`
	}
	ruleRun(t,
		codes("zero values", `{"optional":0}`, omitted{}),
		reads("all may be absent", `{}`, omitted{}),
		writes("empty is not zero, and IsZero is asked", omitted{[]int{}, []int{}, time.Time{}.In(time.FixedZone("", 3600)), 0}, `{"zero":[],"optional":0}`),
		codes("required takes a null", `{"p":null}`, required{}),
		refuses[required]("required", `^{}`, faults(ruleMissing("p"))),
		refuses[required]("required under AllowMissing", `^{}`, faults(ruleMissing("p")), codable.AllowMissing()),
	)
}

func TestOptional(t *testing.T) {
	type patch struct {
		V codable.Optional[int] `codable:"v"`
	}
	type styled struct {
		Day   codable.Optional[time.Time] `codable:"day,format=unix"`
		Lossy codable.Optional[int]       `codable:"lossy,lossy"`
		List  codable.Optional[[]int]     `codable:"list,oneormany,coerce"`
	}
	ruleRun(t,
		codes("absent", `{}`, patch{}),
		codes("null", `{"v":null}`, patch{codable.Null[int]()}),
		codes("zero", `{"v":0}`, patch{codable.Some(0)}),
		codes("elements", `[1,null]`, []codable.Optional[int]{codable.Some(1), codable.Null[int]()}),
		writes("an absent map entry", map[string]codable.Optional[int]{"a": {}}, `{}`),
		reads("null under LikeEncodingJSON", `{"v":null}`, patch{codable.Null[int]()}, codable.LikeEncodingJSON()),
		refuses[patch]("a bad value", `{"v":^""}`, faults(ruleMismatch("v"))),
		warns("options reach inside", `{"day":0,"lossy":^"x","list":"1"}`,
			styled{Day: codable.Some(time.Unix(0, 0).UTC()), List: codable.Some([]int{1})}, faults(ruleMismatch("lossy"))),
	)
}

func TestTagsTogether(t *testing.T) {
	type interval struct {
		Every time.Duration `codable:"every,enum=1m|5m"`
	}
	type lossyPath struct {
		City string `codable:",path=owner.city,lossy,default=none"`
	}
	type overlap struct {
		Homes []struct{ City, Zip string } `json:"homes"`
		First string                       `codable:",path=homes[0].city"`
	}
	type hour struct {
		At time.Time `codable:"at,format=2006-01-02T15"`
	}
	type nickname codable.Optional[string]
	type person struct{ Nick, Other nickname }
	named := codable.TimeFormat("2006-01-02 15:04 MST")
	ruleRun(t,
		codes("an enum of durations", `{"every":"1m0s"}`, interval{time.Minute}),
		refuses[interval]("has only those", `{"every":^"2m"}`, faults(invalid("every"))),
		warns("a lossy path with a bad step", `{"owner":^[]}`, lossyPath{"none"}, faults(ruleMismatch("owner"))),
		refuses[overlap]("a path into what a field reads", `{"homes":[{"city":"a","zip":"1",^"x":1}]}`, faults(unknown("homes[0].x")), strict),
		refuses[[][]byte]("coercion makes no base64", `[^1234,^true]`, faults(ruleMismatch("[0]"), ruleMismatch("[1]")), coercing),
		writes("an hour without an offset is in UTC", hour{time.Date(2020, 1, 1, 10, 0, 0, 0, time.FixedZone("", 3*3600))}, `{"at":"2020-01-01T07"}`),
		refuses[time.Time]("a zone's name gives no offset", `^"2020-01-01 10:00 GMT+3"`, faults(invalid("")), named),
		codes("a type defined as an Optional", `{"Nick":"a"}`, person{Nick: nickname(codable.Some("a"))}),
	)
}
