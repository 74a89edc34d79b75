package codable_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type (
	figure interface{ isFigure() }
	disc   struct {
		R int `codable:"r"`
	}
	box struct {
		W int `codable:"w"`
		H int `codable:"h,default=1"`
	}
	dot   struct{}
	group struct {
		Of []figure `codable:"of"`
	}
	namedDisc struct {
		Type string `codable:"type"`
		R    int    `codable:"r"`
	}
	otherFigure struct {
		Rest map[string]any `codable:",rest"`
	}
	figureName string
)

func (disc) isFigure()        {}
func (*box) isFigure()        {}
func (dot) isFigure()         {}
func (group) isFigure()       {}
func (namedDisc) isFigure()   {}
func (otherFigure) isFigure() {}
func (figureName) isFigure()  {}

func figures(style codable.Tagging, more ...codable.UnionCase) codable.Option {
	return codable.Union[figure](style, append([]codable.UnionCase{
		codable.Case[disc]("disc"), codable.Case[*box]("box"), codable.Case[group]("group"),
	}, more...)...)
}

var (
	byType   = codable.InternalTag("type")
	dotCase  = codable.Case[dot]("dot")
	nameCase = codable.Case[figureName]("name")
	orOther  = codable.Fallback[otherFigure]()
)

func TestUnionInternalTag(t *testing.T) {
	u := figures(byType, dotCase, nameCase, codable.Case[namedDisc]("named"))
	ruleRun(t,
		codes("cases", `[{"type":"disc","r":1},{"type":"box","w":2,"h":3},{"type":"dot"},null]`, []figure{disc{1}, &box{2, 3}, dot{}, nil}, u, strict),
		codes[figure]("nested", `{"type":"group","of":[{"type":"disc","r":1}]}`, group{[]figure{disc{1}}}, u, strict),
		reads[figure]("the tag last, and a default", `{"w":2,"type":"box"}`, &box{2, 1}, u, strict),
		codes[figure]("a case with a field for the tag", `{"type":"named","r":1}`, namedDisc{"named", 1}, u, strict),
		writes[figure]("which may be empty", namedDisc{"", 1}, `{"type":"named","r":1}`, u),
		writes[figure]("a pointer to a case", &disc{1}, `{"type":"disc","r":1}`, u),
		writes[figure]("sorted", disc{1}, `{"r":1,"type":"disc"}`, u, codable.SortKeys()),
		codes[figure]("a fallback keeps the tag", `{"n":1,"type":"star"}`, otherFigure{map[string]any{"type": "star", "n": int64(1)}}, figures(byType, orOther), strict),
		says[figure]("an unknown tag", `{"type":"disk"}`, `invalid value: expected one of "disc", "box", "group"; did you mean "disc"?`, figures(byType)),
		refuses[[]figure]("every fault", `[^{"r":1},{"type":^"x"},{"type":^1},{"type":^null},^3,{"type":"disc","r":^""}]`, faults(
			ruleMissing("[0].type"), invalid("[1].type"), ruleMismatch("[2].type"), ruleNoValue("[3].type"), ruleMismatch("[4]"), ruleMismatch("[5].r"),
		), u, strict),
		refuses[figure]("two tags", `{"type":"disc",^"type":"dot","r":1}`, faults(repeated("type")), u),
		refuses[figure]("an unknown key", `{"type":"disc","r":1,^"w":1}`, faults(unknown("w")), u, strict),
		refuses[figure]("a bad case is not for the fallback", `{"type":"disc","r":^""}`, faults(ruleMismatch("r")), figures(byType, orOther)),
		cannotWrite[figure]("a tag field that disagrees", namedDisc{"disc", 1}, "type", codable.ErrDuplicateKey, u),
		cannotWrite("a case that is no object", []figure{figureName("x")}, "[0]", codable.ErrUnsupported, u),
		cannotWrite("a type that is no case", []figure{otherFigure{}}, "[0]", codable.ErrUnsupported, u),
		writes("a nil pointer", []figure{(*box)(nil)}, `[null]`, u),
	)
}

func TestUnionAdjacentTag(t *testing.T) {
	style := codable.AdjacentTag("t", "c")
	u := figures(style, dotCase, nameCase)
	ruleRun(t,
		codes("cases", `[{"t":"disc","c":{"r":1}},{"t":"name","c":"x"},{"t":"dot","c":{}}]`, []figure{disc{1}, figureName("x"), dot{}}, u, strict),
		reads("the tag last, or alone", `[{"c":{"r":1},"t":"disc"},{"t":"dot"},{"t":"dot","c":null}]`, []figure{disc{1}, dot{}, dot{}}, u, strict),
		codes[figure]("a fallback", `{"c":true,"t":"x"}`, otherFigure{map[string]any{"t": "x", "c": true}}, figures(style, orOther), strict),
		refuses[[]figure]("every fault", `[^{"t":"disc"},{"t":"disc","c":{"r":^""}},{"t":^"x","c":1},{"t":"dot",^"x":1}]`,
			faults(ruleMissing("[0].c"), ruleMismatch("[1].c.r"), invalid("[2].t"), unknown("[3].x")), u, strict),
		cannotWrite[figure]("the path has the content's key", figureName("\xff"), "c", codable.ErrInvalidValue, u),
	)
}

func TestUnionExternalTag(t *testing.T) {
	u := figures(codable.ExternalTag(), dotCase, nameCase)
	ruleRun(t,
		codes("cases", `[{"disc":{"r":1}},{"name":"x"},{"dot":{}}]`, []figure{disc{1}, figureName("x"), dot{}}, u, strict),
		reads[figure]("a bare tag", `"dot"`, dot{}, u),
		codes[figure]("a fallback", `{"star":true}`, otherFigure{map[string]any{"star": true}}, figures(codable.ExternalTag(), orOther), strict),
		refuses[[]figure]("every fault", `[^{},^{"dot":{},"name":""},{^"x":1},^"disc",{"disc":{"r":^""}}]`,
			faults(invalid("[0]"), invalid("[1]"), invalid("[2].x"), ruleMismatch("[3]"), ruleMismatch("[4].disc.r")), u),
		refuses[figure]("a key beside the tag", `{"dot":{},^"x":1}`, faults(unknown("x")), u, strict),
	)
}

func TestUnionUntagged(t *testing.T) {
	u := figures(codable.Untagged(), nameCase)
	type id any
	ids := codable.Union[id](codable.Untagged(), codable.Case[int](""), codable.Case[string](""))
	ruleRun(t,
		codes("cases", `[{"r":1},{"w":2,"h":3},"x",{"of":[{"r":1}]}]`, []figure{disc{1}, &box{2, 3}, figureName("x"), group{[]figure{disc{1}}}}, u, strict),
		reads[figure]("the first that fits", `{"w":2,"r":1}`, disc{1}, u),
		reads[figure]("a failed case leaves nothing", `{"r":"x","w":2}`, &box{2, 1}, u),
		reads("the first that fits once coerced", `["1","x"]`, []id{1, "x"}, ids, coercing),
		warns[figure]("only the chosen case warns", `{"w":2,^"x":1}`, &box{2, 1}, faults(unknown("x")), u, codable.WarnUnknownKeys()),
		reads[figure]("a fallback", `{"r":"x"}`, otherFigure{map[string]any{"r": "x"}}, figures(codable.Untagged(), orOther)),
		refuses[figure]("the case that got furthest", `{"w":2,"h":^"x"}`, faults(ruleMismatch("h")), u),
		refuses[figure]("also deep inside", `{"of":[{"r":1},{"of":[{"w":^true}]}]}`, faults(ruleMismatch("of[1].of[0].w")), u),
		refuses[figure]("also with FailFast", `{"w":^"","h":""}`, faults(ruleMismatch("w")), u, codable.FailFast()),
		refuses[id]("the case of the right kind", `^1.5`, faults(outOfRange("")), ids),
		says[figure]("no case of that kind", `true`, "expected object or string, found bool", u),
		refuses[id]("a limit is not passed over", `^1.000000000000000000000000`, faults(ruleCorrupt("", codable.ErrLimit)), codable.MaxDigits(20),
			codable.Union[id](codable.Untagged(), codable.Case[int](""), codable.Fallback[codable.Value]())),
	)
}

func TestUnionWithOtherFeatures(t *testing.T) {
	u := figures(byType)
	type drawing struct {
		List  []figure                 `codable:"list,lossy,oneormany,omitempty"`
		Deep  figure                   `codable:",path=a.b,omitempty"`
		Maybe codable.Optional[figure] `codable:"maybe"`
	}
	type defaulted struct {
		V figure `codable:"v,default='{\"type\":\"disc\",\"r\":4}'"`
	}
	type layer struct {
		ID     int            `codable:"id"`
		Figure figure         `codable:",inline"`
		Rest   map[string]int `codable:",rest"`
	}
	type item any
	items := codable.Union[item](codable.InternalTag("kind"), codable.Case[figure]("figure"), codable.Case[map[string]int]("counts"))
	ruleRun(t,
		warns("lossy", `{"list":[{"type":^"star"},{"type":"disc","r":1}]}`, drawing{List: []figure{disc{1}}}, faults(invalid("list[0].type")), u),
		reads("oneormany and Coerce", `{"list":{"type":"disc","r":"1"}}`, drawing{List: []figure{disc{1}}}, u, coercing),
		codes("path and Optional", `{"a":{"b":{"type":"disc","r":1}},"maybe":null}`, drawing{Deep: disc{1}, Maybe: codable.Null[figure]()}, u, strict),
		reads("a default", `{}`, defaulted{disc{4}}, u),
		codes("inline and rest", `{"id":1,"type":"disc","r":2,"z":3}`, layer{1, disc{2}, map[string]int{"z": 3}}, u, strict),
		codes("inline, external", `{"id":1,"disc":{"r":2},"z":3}`, layer{1, disc{2}, map[string]int{"z": 3}}, figures(codable.ExternalTag()), strict),
		codes("inline, untagged", `{"id":1,"w":2,"h":1,"z":3}`, layer{1, &box{2, 1}, map[string]int{"z": 3}}, figures(codable.Untagged()), strict),
		codes("inline and nil", `{"id":1}`, layer{ID: 1}, u),
		codes[item]("a union as a case", `{"kind":"figure","type":"disc","r":1}`, disc{1}, u, items, strict),
		codes[item]("a map as a case", `{"kind":"counts","a":1}`, map[string]int{"a": 1}, u, items, strict),
		reads[item]("a map under two tags", `{"kind":"x","type":"counts","a":1}`, map[string]int{"a": 1},
			codable.Union[item](codable.InternalTag("kind"), codable.Case[any]("x")),
			codable.Union[any](byType, codable.Case[map[string]int]("counts"))),
	)
}

func TestUnionMistakes(t *testing.T) {
	ruleRun(t,
		misdeclared[int]("not an interface", "not an interface", codable.Union[disc](byType, dotCase)),
		misdeclared[int]("no cases", "no cases", codable.Union[figure](byType)),
		misdeclared[int]("a stranger", "int does not implement it", figures(byType, codable.Case[int]("n"))),
		misdeclared[int]("a pointer's method", "but *codable_test.box does", figures(byType, codable.Case[box]("b"))),
		misdeclared[int]("one tag twice", `two cases have the tag "disc"`, figures(byType, codable.Case[dot]("disc"))),
		misdeclared[int]("two fallbacks", "two fallbacks", figures(byType, orOther, orOther)),
		misdeclared[int]("one key for tag and content", "one key", figures(codable.AdjacentTag("k", "k"))),
		misdeclared[int]("itself", "one of its own cases", figures(byType, codable.Case[figure]("f"))),
	)
}

// Each case reads all that is nested in it before it finds out whether it fits.
func TestUnionsNestInLinearWork(t *testing.T) {
	type (
		node  any
		count int
		left  struct {
			Count count
			Next  node
			Left  bool
		}
		right struct {
			Count count
			Next  node
			Right bool
		}
	)
	const depth = 200
	for _, test := range []struct {
		name, innermost string
		style           codable.Tagging
		opts            []codable.Option
		fits            bool
	}{
		{"tagged", "null", byType, nil, true},
		{"untagged", "null", codable.Untagged(), nil, true},
		{"untagged, with warnings", "null", codable.Untagged(), ruleWith(codable.WarnUnknownKeys()), true},
		{"untagged, and bad at the bottom", "7", codable.Untagged(), nil, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			calls := 0
			counting := codable.DecodeFunc(func(codable.Decoder, *count) error {
				if calls++; calls > 2*depth {
					panic(fmt.Sprint(calls, " calls")) // rather than go on for 2^depth
				}
				return nil
			})
			input := strings.Repeat(`{"count":0,"next":`, depth) + test.innermost + strings.Repeat(`,"right":true,"type":"r"}`, depth)
			u := codable.Union[node](test.style, codable.Case[left]("l"), codable.Case[right]("r"))
			_, err := jsoncodec.Decode[node]([]byte(input), append(test.opts, u, counting)...)
			assert.Equal(t, test.fits, err == nil, "%v", err)
			assert.GreaterOrEqual(t, calls, depth)
		})
	}
}

// Every nested object is read as both unions. Each must get a case of its own, and only once.
func TestTwoUntaggedUnionsReadOneValue(t *testing.T) {
	type (
		first     any
		second    any
		count     int
		firstLeft struct {
			Count count
			Next  first
			Left  bool
		}
		firstRight struct {
			Count count
			Next  second
			Right bool
		}
		secondLeft  firstLeft
		secondRight firstRight
	)
	const depth, cases = 50, 4
	calls := 0
	counting := codable.DecodeFunc(func(codable.Decoder, *count) error {
		if calls++; calls > cases*depth {
			panic(fmt.Sprint(calls, " calls")) // rather than go on for 2^depth
		}
		return nil
	})
	input := strings.Repeat(`{"count":0,"next":`, depth) + "null" + strings.Repeat(`,"right":true}`, depth)
	got, err := jsoncodec.Decode[first]([]byte(input), counting,
		codable.Union[first](codable.Untagged(), codable.Case[firstLeft](""), codable.Case[firstRight]("")),
		codable.Union[second](codable.Untagged(), codable.Case[secondLeft](""), codable.Case[secondRight]("")))
	require.NoError(t, err)

	var inner second
	for range depth - 1 {
		inner = secondRight{Next: inner, Right: true}
	}
	assert.Equal(t, firstRight{Next: inner, Right: true}, got)
}

type wideDisc struct{ R, Inner int }

func (wideDisc) isFigure() {}

type framed struct{ figure figure }

func (f *framed) DecodeFrom(d codable.Decoder) error { return d.SingleValue().Decode(&f.figure) }

func TestUnionsAndOtherRules(t *testing.T) {
	external, adjacent := figures(codable.ExternalTag()), figures(codable.AdjacentTag("type", "data"))
	twins := figures(byType, codable.Case[namedDisc]("old"), codable.Case[namedDisc]("new"), codable.Case[disc]("circle"))
	ruleRun(t,
		refuses[figure]("null content is no nil pointer", `{"type":"box","data":^null}`, faults(ruleNoValue("data")), adjacent),
		refuses[figure]("nor under an external tag", `{"box":^null}`, faults(ruleNoValue("box")), external),
		writes[figure]("a nil pointer is null", (*box)(nil), `null`, adjacent),
		refuses[figure]("an external tag twice", `{"disc":{"r":1},^"disc":{"r":2}}`, faults(repeated("disc")), external),
		reads[figure]("the last wins", `{"disc":{"r":1},"disc":{"r":2}}`, disc{2}, external, codable.LastKeyWins(), strict),
		codes[figure]("a field chooses among a type's tags", `{"type":"new","r":1}`, namedDisc{"new", 1}, twins),
		writes[figure]("or else it is the first", disc{2}, `{"type":"disc","r":2}`, twins),
		cannotWrite[figure]("but not another type's", namedDisc{"disc", 1}, "type", codable.ErrDuplicateKey, twins),
		reads("an untagged case inside a method reads all keys", `{"r":2,"inner":1}`, framed{wideDisc{2, 1}},
			figures(codable.Untagged(), codable.Case[wideDisc]("")), strict),
		misdeclared[figure]("a Value as a case", "embed it", figures(byType, codable.Fallback[codable.Value]())),
	)
	var lines bytes.Buffer
	require.NoError(t, jsoncodec.WriteLines(&lines, slices.Values([]figure{disc{1}}), figures(byType)))
	assert.Equal(t, `{"type":"disc","r":1}`+"\n", lines.String())
}
