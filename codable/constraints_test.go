package codable_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// withOptions returns a pointer to a struct whose one field, v, is a T with the tag options.
func withOptions[T any](options string) any {
	tag := reflect.StructTag(fmt.Sprintf("codable:%q", "v,"+options))
	return reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: reflect.TypeFor[T](), Tag: tag}})).Interface()
}

func decodeV(value string, dst any, opts ...codable.Option) error {
	return jsoncodec.Unmarshal([]byte(`{"v":`+value+`}`), dst, opts...)
}

func breachAt(path string) ruleFault { return ruleCorrupt(path, codable.ErrConstraint) }

type percent int

func (p *percent) DecodeFrom(d codable.Decoder) error { return d.SingleValue().Decode((*int)(p)) }

// A constraintCase has JSON values that meet a constraint and values that break it.
type constraintCase struct {
	options   string
	target    func(options string) any
	good, bad []string
	message   string
}

func words(text string) []string { return strings.Fields(text) }

var constraintCases = []constraintCase{
	{"min=18", withOptions[int], words("18 19"), words("17 -18"), "must be at least 18"},
	{"max=-1", withOptions[int8], words("-1 -128"), words("0 127"), "must be at most -1"},
	{"gt=0", withOptions[uint], words("1"), words("0"), "must be greater than 0"},
	{"lt=1.5", withOptions[int], words("1"), words("2"), "must be less than 1.5"},
	{"gt=-0.5", withOptions[uint8], words("0"), nil, ""},
	{"max=9007199254740992", withOptions[int64], words("9007199254740992"), words("9007199254740993"), "must be at most 9007199254740992"},
	{"min=18446744073709551615", withOptions[uint64], words("18446744073709551615"), words("18446744073709551614"), "must be at least 18446744073709551615"},
	{"max=0.1", withOptions[float64], words("0.1 -0.0"), words("0.10000000000000002"), "must be at most 0.1"},
	{"max=0.1", withOptions[float32], words("0.1"), words("0.1000001"), "must be at most 0.1"},
	{"min=0,format=nonfinite", withOptions[float64], words(`"Infinity"`), words(`"NaN" "-Infinity"`), "must be at least 0"},
	{"lt=1e30", withOptions[*big.Int], words("999999999999999999999999999999 null"), words("1e30"), "must be less than 1e30"},
	{"max=0.1", withOptions[big.Float], words("0.1"), words("0.1001"), "must be at most 0.1"},
	{"gt=0.25", withOptions[big.Rat], words(`"1/3"`), words(`"1/4"`), "must be greater than 0.25"},
	{"max=100", withOptions[json.Number], words("100.0 1e2 -1e999999999 0.001"), words("100.00000000000000000001 1e999999999"), "must be at most 100"},
	{"max=100", withOptions[percent], words("100"), words("101"), "must be at most 100"},
	{"min=1,string", withOptions[int], words(`"1"`), words(`"0"`), "must be at least 1"},
	{"max=1m", withOptions[time.Duration], words(`"60s"`), words(`"1m0.000000001s"`), "must be at most 1m"},
	{"format=s,min=30", withOptions[time.Duration], words(`30 "1m"`), words("29.5"), "must be at least 30"},
	{"min=2020-01-01", withOptions[time.Time], words(`"2020-01-01T00:00:00Z"`), words(`"2020-01-01T00:30:00+01:00"`), "must not be before 2020-01-01"},
	{"format=unix,lt=100", withOptions[time.Time], words("99.5"), words("100"), "must be before 100"},
	{"max=1969-12-31T23:59:59.5Z", withOptions[struct{ time.Time }], words(`"1969-12-31T23:59:59.5Z"`), words(`"1969-12-31T23:59:59.6Z"`), "must not be after 1969-12-31T23:59:59.5Z"},

	{"minlen=2", withOptions[string], words(`"éé"`), words(`"é" ""`), "must have at least 2 characters"},
	{"maxlen=1", withOptions[string], words(`"😀"`), words(`"ab"`), "must have at most 1 character"},
	{"maxlen=1,format=hex", withOptions[[]byte], words(`"ff" null`), words(`"ffff" [1,2]`), "must have at most 1 byte"},
	{"pattern='b{1,2}c'", withOptions[string], words(`"abcd"`), words(`"ac"`), "must match the pattern b{1,2}c"},
	{
		"format=email", withOptions[string], words(`"a@b" "first.last+tag@example.co.uk" "\"a@b\"@c.d" "a@[192.0.2.1]" "a@[IPv6:::1]"`),
		append(words(`"a" "@b" "a@" "a..b@c" ".a@b" "a@b." "a@-b" "é@b" "a@[1.2.3]"`), `"Ada <a@b>"`), "must be an email address",
	},
	{
		"format=uuid", withOptions[string], words(`"123e4567-E89B-12d3-a456-426614174000"`),
		words(`"123e4567e89b12d3a456426614174000" "123e4567-e89b-12d3-a456-42661417400g"`), "must be a UUID",
	},
	{
		"format=uri", withOptions[string], words(`"https://a/b?c#d" "mailto:a@b" "urn:x:y"`),
		append(words(`"/a" "a.com" "" "http://a/%zz" "http://é"`), `"http://a/b c"`), "must be a URI with a scheme, such as https://example.com/",
	},
	{"format=hostname", withOptions[string], words(`"a" "a-b.c1." "1.b"`), words(`"" "a_b" "a-.b" "a..b" "` + strings.Repeat("a", 64) + `"`), "must be a host name"},
	{"format=ipv4", withOptions[string], words(`"192.0.2.1"`), words(`"192.0.2" "192.0.02.1" "::1"`), "must be an IPv4 address"},
	{"format=ipv6", withOptions[string], words(`"::1" "::ffff:1.2.3.4"`), words(`"1.2.3.4" "fe80::1%eth0"`), "must be an IPv6 address"},

	{"minitems=1", withOptions[[][]int], words("[[]] [null]"), words("[]"), "must have at least 1 element"},
	{"maxitems=1", withOptions[*[][]int], words("[[1,2]]"), words("[[],[]]"), "must have at most 1 element"},
	{"maxitems=1", withOptions[codable.Optional[map[string]int]], words(`{"a":1} null`), words(`{"a":1,"b":2}`), "must have at most 1 member"},
	{"minitems=2,oneormany", withOptions[[]int], words("[1,2]"), words("1"), "must have at least 2 elements"},
	{"unique", withOptions[[]string], words(`["a","A"] []`), words(`["a","b","a"]`), "must not have the same element twice"},
	{"unique", withOptions[[2]*float64], words("[1,2] [0,null]"), words("[1,1.0] [0,-0.0] [null,null]"), "must not have the same element twice"},
	{"unique", withOptions[[][]string], words(`[["a","b"],["ab"],["b","a"]]`), words(`[["a"],["a"]]`), "must not have the same element twice"},
	{"unique", withOptions[[]any], words(`[1,"1",true,[1],{"1":1},null,[],{}]`), words(`[1,1.0] [{"a":1,"b":2},{"b":2,"a":1}]`), "must not have the same element twice"},
	{"unique", withOptions[[]codable.Value], words(`[1,"1",true,false,[1],{"1":1},null]`), words(`[1,1e0] [{"a":1,"b":2},{"b":2,"a":1}]`), "must not have the same element twice"},
	{"unique", withOptions[[]time.Time], nil, words(`["2020-01-01T01:00:00+01:00","2020-01-01T00:00:00Z"]`), "must not have the same element twice"},
	{"unique", withOptions[map[string]struct{ A *int }], words(`{"a":{"A":1},"b":{"A":2}}`), words(`{"a":{"A":1},"b":{"A":1}}`), "must not have the same member twice"},

	{"nonnull", withOptions[*int], words("1"), words("null"), "must not be null"},
	{"nonnull", withOptions[[]*int], words("[1]"), words("null"), "must not be null"},
	{"nonnull", withOptions[codable.Optional[int]], words("1"), words("null"), "must not be null"},
	{"nonnull", withOptions[any], words("1"), words("null"), "must not be null"},
	{"nonnull", withOptions[json.RawMessage], words("1"), words("null"), "must not be null"},
	{"nonnull", withOptions[codable.Value], words("1"), words("null"), "must not be null"},
	{"nonnull,default=3", withOptions[percent], words("1"), words("null"), "must not be null"},
}

func TestConstraints(t *testing.T) {
	for _, c := range constraintCases {
		t.Run(c.options, func(t *testing.T) {
			for _, value := range c.good {
				assert.NoError(t, decodeV(value, c.target(c.options)), value)
			}
			for _, value := range c.bad {
				for _, opts := range [][]codable.Option{nil, {codable.LikeEncodingJSON()}} {
					faults := ruleCheck(t, `{"v":^`+value+`}`, c.target(c.options), []ruleFault{breachAt("v")}, opts...)
					assert.Equal(t, c.message, faults[0].Message(), value)
				}
			}
		})
	}
}

func TestValidateAgreesWithDecoding(t *testing.T) {
	constraint := regexp.MustCompile(`\b((min|max)\w*|gt|lt|pattern)=('.*'|[^,]*)|unique|format=(email|uuid|uri|hostname|ipv.)`)
	for _, c := range constraintCases {
		for _, value := range c.bad {
			target := c.target(c.options)
			require.Error(t, decodeV(value, target))
			if value == "null" {
				continue // it is the same as an absent value in Go
			}
			// A refused value is not stored, so it is read without the constraints.
			unchecked := c.target(constraint.ReplaceAllString(c.options, "omitzero"))
			require.NoError(t, decodeV(value, unchecked))
			target = reflect.ValueOf(unchecked).Convert(reflect.TypeOf(target)).Interface()
			faults := codable.Errors(codable.Validate(target))
			require.Len(t, faults, 1, "%s: %s", c.options, value)
			assert.Equal(t, "v: "+c.message, faults[0].Error())
		}
	}
}

func TestConstraintsReachIntoElements(t *testing.T) {
	ruleCheck(t, `{"v":{"a":[1,^0,null],"b":[^10]}}`, withOptions[*map[string][]codable.Optional[int]]("min=1,max=9"),
		[]ruleFault{breachAt("v.a[1]"), breachAt("v.b[0]")})
}

func TestBreachesComeWithAllOtherFaults(t *testing.T) {
	var target struct {
		Name  string   `codable:"name,minlen=2,pattern=^x"`
		Age   int      `codable:"age,min=18"`
		Tags  []string `codable:"tags,maxitems=2,maxlen=1,unique"`
		Email string   `codable:"email,format=email"`
		Nick  string   `codable:"nick,optional,minlen=3"`
	}
	ruleCheck(t, `^{"name":^"a","age":^"old","tags":^["a",^"bb",^3]}`, &target, []ruleFault{
		ruleMissing("email"), breachAt("name"), ruleMismatch("age"), breachAt("tags"), breachAt("tags[1]"), ruleMismatch("tags[2]"),
	})
}

func TestConstraintsHoldInEveryFormat(t *testing.T) {
	type adult struct {
		Age int `codable:"age,min=18"`
	}
	for _, backend := range []codable.Backend{yamlcodec.Backend(), tomlcodec.Backend(), cborcodec.Backend()} {
		codec := codable.New(backend)
		data, err := codec.Marshal(adult{17})
		require.NoError(t, err, "encoding does not check")
		assert.ErrorIs(t, codec.Unmarshal(data, new(adult)), codable.ErrConstraint, backend.Name())
	}
}

func TestBreachAsJSONHasRuleAndLimitButNoValue(t *testing.T) {
	data, err := json.Marshal(decodeV(`"hunter2"`, withOptions[string]("minlen=12")))
	require.NoError(t, err)
	assert.JSONEq(t, `[{"pointer":"/v","detail":"must have at least 12 characters","kind":"data_corrupted",
		"cause":"constraint","rule":"minlen","limit":"12","line":1,"column":6,"offset":5}]`, string(data))
}

func TestLossyDropsABreach(t *testing.T) {
	var target struct {
		Sizes []int `codable:"sizes,lossy,min=1"`
		Level int   `codable:"level,lossy,max=3,default=2"`
		Few   []int `codable:"few,lossy,maxitems=1"`
		Ref   *int  `codable:"ref,lossy,nonnull,default=5"`
	}
	var dropped []string
	warn := codable.OnWarning(func(e *codable.DecodingError) { dropped = append(dropped, e.Path.String()+" "+e.Rule) })
	ruleCheck(t, `{"sizes":[1,0,2],"level":9,"few":[1,2],"ref":null}`, &target, nil, warn)
	assert.Equal(t, []string{"sizes[1] min", "level max", "few maxitems", "ref nonnull"}, dropped)
	assert.Equal(t, "[1 2] 2 [] 5", fmt.Sprint(target.Sizes, target.Level, target.Few, *target.Ref))
}

func TestUntaggedUnionTriesItsNextCaseAfterABreach(t *testing.T) {
	type child struct {
		Age int `codable:"age,lt=18"`
	}
	type adult struct {
		Age int `codable:"age"`
	}
	type person any
	got, err := jsoncodec.Decode[[]person]([]byte(`[{"age":3},{"age":30}]`),
		codable.Union[person](codable.Untagged(), codable.Case[child](""), codable.Case[adult]("")))
	require.NoError(t, err)
	assert.Equal(t, []person{child{3}, adult{30}}, got)
}

func TestConstraintsHoldAroundAFunction(t *testing.T) {
	doubled := codable.DecodeFunc(func(d codable.Decoder, v *int) error {
		defer func() { *v *= 2 }()
		return d.SingleValue().Decode(v)
	})
	assert.NoError(t, decodeV("5", withOptions[int]("min=10"), doubled))
	assert.ErrorIs(t, decodeV("4", withOptions[int]("min=10"), doubled), codable.ErrConstraint)
}

func TestConstraintMistakes(t *testing.T) {
	for want, target := range map[string]any{
		"min is for numbers, durations and times, not string": withOptions[[]string]("min=1"),
		"maxlen is for strings and bytes, not int":            withOptions[int]("maxlen=1"),
		"minitems is for slices, arrays and maps, not string": withOptions[*string]("minitems=1"),
		"pattern is for strings":                              withOptions[any]("pattern=a"),
		"format is for strings, not int":                      withOptions[int]("format=email"),
		`format for a string is`:                              withOptions[string]("format=e-mail"),
		"the limit must be a number":                          withOptions[int]("min=ten"),
		"missing unit":                                        withOptions[time.Duration]("min=5"),
		"the limit must be an RFC 3339 time":                  withOptions[time.Time]("min=yesterday"),
		"0 or more":                                           withOptions[string]("minlen=-1"),
		"missing closing )":                                   withOptions[string]("pattern=(a"),
		"no value meets both min=5 and max=4":                 withOptions[int]("min=5,max=4"),
		`the default "0" does not fit: must be at least 1`:    withOptions[int]("min=1,default=0"),
		`the default "a|a" does not fit`:                      withOptions[[]string]("unique,default=a|a"),
		"takes no value":                                      withOptions[[]int]("unique=true"),
	} {
		err := jsoncodec.Unmarshal([]byte(`{}`), target)
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "field V")
		assert.Empty(t, codable.Errors(err), "it is not the sender's fault")
	}
}

func TestUniqueTakesLinearWork(t *testing.T) {
	allocations := func(count int) float64 {
		elements := make([]string, count)
		for i := range elements {
			elements[i] = fmt.Sprintf(`{"A":%d}`, i)
		}
		input := "[" + strings.Join(elements, ",") + "]"
		return testing.AllocsPerRun(1, func() { require.NoError(t, decodeV(input, withOptions[[]struct{ A int }]("unique"))) })
	}
	assert.Less(t, allocations(3000), 15*allocations(300))
}

func TestNilIsLeftOutWhereNullIsRefused(t *testing.T) {
	data, err := jsoncodec.Marshal(withOptions[*int]("nonnull"))
	require.NoError(t, err)
	assert.Equal(t, `{}`, string(data))
}

func TestNonNullRefusesANullInAString(t *testing.T) {
	_, err := jsoncodec.Decode[struct {
		Args map[string]int `codable:"args,nonnull,format=json"`
	}]([]byte(`{"args":" null"}`))
	require.ErrorIs(t, err, codable.ErrConstraint)

	_, err = jsoncodec.Decode[struct {
		ID *int `codable:"id,nonnull,string"`
	}]([]byte(`{"id":"null"}`), codable.LikeEncodingJSON())
	require.ErrorIs(t, err, codable.ErrConstraint)
}

func TestUniqueComparesNumbersByValue(t *testing.T) {
	_, err := jsoncodec.Decode[struct {
		Sizes []json.Number `codable:"sizes,unique"`
	}]([]byte(`{"sizes":[1,1.0]}`))
	require.ErrorIs(t, err, codable.ErrConstraint)
}

type consent bool

func (c consent) ValidateDecoded(v codable.Validator) error {
	if !c {
		return v.Errorf(nil, "must be given")
	}
	return nil
}

func TestAnUntickedBoxIsChecked(t *testing.T) {
	type signup struct {
		Terms   bool    `codable:"terms,enum=true"`
		Consent consent `codable:"consent"`
	}
	for _, form := range []string{"name=Ada", "terms=&consent="} {
		_, err := formcodec.Decode[signup]([]byte(form))
		assert.ElementsMatch(t, []string{"terms", "consent"}, pathsOfFaults(err), form)
	}
	_, err := formcodec.Decode[signup]([]byte("terms=true&consent=on"))
	require.NoError(t, err)
}
