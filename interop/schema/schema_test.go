package schema_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image"
	"log/slog"
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

func mustFor[T any](t *testing.T, opts ...codable.Option) codable.Value {
	t.Helper()
	s, err := schema.For[T](opts...)
	require.NoError(t, err)
	return s
}

// agree requires that the schema and the decoder both take the good documents, and both
// refuse the bad ones. Each list has one document on a line.
func agree[T any](t *testing.T, good, bad string, opts ...codable.Option) {
	t.Helper()
	s := mustFor[T](t, opts...)
	judge := newJudge(t, s)
	for list, want := range map[string]bool{good: true, bad: false} {
		for document := range strings.Lines(strings.TrimSpace(list)) {
			require.True(t, json.Valid([]byte(document)), document)
			_, err := jsoncodec.Decode[T]([]byte(document), opts...)
			assert.Equal(t, want, err == nil, "the decoder, for %s: %v", document, err)
			assert.Equal(t, want, judge.check(document) == nil, "the schema, for %s: %v", document, s)
		}
	}
}

func TestScalars(t *testing.T) {
	agree[uint8](t, "0\n255\n1.0\n2e2", "-1\n256\n1.5\n\"1\"\nnull")
	agree[int64](t, "-9223372036854775808", "9223372036854775808")
	agree[float32](t, "3e38", "4e38")
	agree[*big.Int](t, "1e30\nnull", "1.5\n\"1\"")
	agree[big.Rat](t, "0.5\n\"1/3\"", "\"a\"\ntrue")
	agree[netip.Addr](t, `"::1"`, "1\n{}")
	agree[time.Duration](t, "\"1m30s\"\n\"-.5h\"\n\"0\"\n\"1µs\"", "\"PT1M\"\n\"1\"\n30\n\"s\"")
	agree[time.Duration](t, "1.5\n\"1s\"", "1e30\n\"1\"", codable.DurationFormat("ms"))
	agree[time.Time](t, "0\n253402300799", "253402300800\n\"2024-02-29T00:00:00Z\"", codable.TimeFormat("unix"))
	agree[struct{ Seen *time.Time }](t, "{}\n{\"Seen\":null}\n{\"Seen\":\"2024-02-29T00:00:00Z\"}", `{"Seen":"today"}`)
	agree[[]byte](t, "\"YQ==\"\n\"YQ\"\n[1]\nnull", "\"Y\"\n\"-_\"\n[256]")
	agree[[2]byte](t, "\"YWI=\"\n\"YWI\"\n[1,2]", "\"YQ==\"\n\"YWJj\"\n[1]")
	agree[map[uint8]bool](t, `{"1":true}`, "{\"-1\":true}\n{\"a\":true}")
}

func TestConstraints(t *testing.T) {
	type limited struct {
		Count  *int             `codable:"count,gt=0,max=10"`
		Ratio  float64          `codable:"ratio,optional,min=0.1,lt=1"`
		Name   string           `codable:"name,optional,minlen=2,maxlen=3,pattern=^é"`
		ID     string           `codable:"id,optional,format=uuid"`
		Wait   time.Duration    `codable:"wait,optional,format=s,max=1m"`
		Since  time.Time        `codable:"since,optional,format=unix,min=1970-01-02"`
		Key    []byte           `codable:"key,optional,format=hex,minlen=1,maxlen=2"`
		Tags   []string         `codable:"tags,optional,nonnull,oneormany,minitems=2,unique,minlen=1"`
		Labels map[string]uint8 `codable:"labels,optional,maxitems=1,min=1"`
	}
	agree[limited](t, `
		{"count":10, "ratio":0.1, "name":"ééé", "wait":60, "since":86400, "key":"0aff", "tags":["a","b"], "labels":{"a":1}}
		{"count":null, "id":"123e4567-e89b-12d3-a456-426614174000", "labels":null}`, `
		{"count":0}
		{"count":11}
		{"ratio":0.09}
		{"ratio":1}
		{"name":"é"}
		{"name":"éééé"}
		{"name":"ab"}
		{"id":"1"}
		{"wait":61}
		{"since":86399}
		{"key":""}
		{"key":"000000"}
		{"tags":null}
		{"tags":"a"}
		{"tags":["a","a"]}
		{"tags":["a",""]}
		{"labels":{"a":0}}
		{"labels":{"a":1,"b":1}}`)
}

func TestLengthOfBase64(t *testing.T) {
	type lengths struct {
		Between []byte    `codable:",optional,minlen=2,maxlen=7"`
		Least   []byte    `codable:",optional,minlen=4"`
		Long    []byte    `codable:",optional,maxlen=750"`
		Longer  []byte    `codable:",optional,maxlen=900"`
		Fixed   *[32]byte `codable:",format=base64url"`
	}
	judge := newJudge(t, mustFor[lengths](t))
	for _, key := range []string{"Between", "Least", "Long", "Longer", "Fixed"} {
		for _, size := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 31, 32, 33, 750, 751, 900, 901} {
			for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawStdEncoding} {
				document := fmt.Sprintf("{%q:%q}", key, encoding.EncodeToString(make([]byte, size)))
				_, err := jsoncodec.Decode[lengths]([]byte(document))
				assert.Equal(t, err == nil, judge.check(document) == nil, "%d bytes in %s", size, key)
			}
		}
	}
}

func TestKeys(t *testing.T) {
	type aliased struct {
		Name string `codable:"name,alias=title|label"`
		Size int    `codable:"size,optional,alias=length|count"`
	}
	agree[aliased](t, "{\"name\":\"a\"}\n{\"label\":\"a\",\"count\":1}", `
		{}
		{"title":1}
		{"name":"a","title":"a"}
		{"name":"a","length":1,"count":1}`)

	type extended struct {
		ID       string            `codable:"x-id"`
		Numbers  map[string]int    `codable:",rest=x-"`
		Switches map[string]bool   `codable:",rest=x-is-"`
		Others   map[string][]bool `codable:",rest"`
	}
	agree[extended](t, `{"x-id":"a", "x-":1, "x-i":1, "x-idle":1, "x-is":1, "x-is-":true, "x-is-on":true, "x":[]}`, `
		{"x-id":1}
		{"x-id":"a", "x-":true}
		{"x-id":"a", "x-idle":"a"}
		{"x-id":"a", "x-is-on":1}
		{"x-id":"a", "x":1}`)
}

func TestPatchNeedsNoKeysButInLists(t *testing.T) {
	type item struct{ Name string }
	type order struct {
		Main  item
		Items []item
		Notes map[string]string
	}
	agree[order](t, "{}\n{\"Main\":{}}\n{\"Notes\":{\"a\":null}}", "{\"Items\":[{}]}\n{\"Main\":{\"Name\":1}}", codable.Patch())
}

type (
	shape  any
	circle struct {
		Radius uint8 `codable:"radius"`
	}
	dot   struct{}
	group struct {
		Kind   string  `codable:"kind" doc:"The tag again"`
		Shapes []shape `codable:"shapes"`
	}
)

func shapes(tagging codable.Tagging) codable.Option {
	return codable.Union[shape](tagging, codable.Case[circle]("circle"), codable.Case[dot]("dot"))
}

func TestUnions(t *testing.T) {
	strict := codable.RejectUnknownKeys()
	agree[shape](t, "{\"kind\":\"circle\",\"radius\":1}\n{\"kind\":\"dot\"}", "{\"kind\":\"dot\",\"radius\":1}\n{\"radius\":1}", shapes(codable.InternalTag("kind")), strict)
	agree[shape](t, "{\"t\":\"circle\",\"c\":{\"radius\":1}}\n{\"t\":\"dot\"}", "{\"t\":\"circle\"}\n{\"t\":\"x\",\"c\":{}}", shapes(codable.AdjacentTag("t", "c")))
	agree[shape](t, "{\"circle\":{\"radius\":1}}\n\"dot\"", "\"circle\"\n{}\n{\"circle\":{\"radius\":1},\"dot\":{}}", shapes(codable.ExternalTag()))
	agree[shape](t, "{\"radius\":1}\n{}", "{\"radius\":-1}\n1", shapes(codable.Untagged()), strict)
}

func TestCasesAreDefinedWithTheirTags(t *testing.T) {
	type drawing struct {
		Frame circle
		Main  shape `codable:",nonnull,required"`
	}
	s := mustFor[drawing](t, codable.Union[shape](codable.InternalTag("kind"), codable.Case[circle]("circle"), codable.Case[*group]("group")))
	assert.JSONEq(t, `{
		"circle": {"type":"object", "properties":{"radius":{"type":"integer","minimum":0,"maximum":255}}, "required":["radius"]},
		"shape": {"oneOf":[{"$ref":"#/$defs/ShapeCircle"}, {"$ref":"#/$defs/group"}]},
		"ShapeCircle": {"type":"object", "required":["kind","radius"], "properties":{
			"kind":{"type":"string","const":"circle"}, "radius":{"type":"integer","minimum":0,"maximum":255}}},
		"group": {"type":"object", "required":["kind","shapes"], "properties":{
			"kind":{"description":"The tag again","type":"string","const":"group"},
			"shapes":{"type":["array","null"],"items":{"anyOf":[{"$ref":"#/$defs/shape"},{"type":"null"}]}}}}
	}`, s.Get("$defs").String())
}

type (
	tree struct {
		Children []tree `codable:"children,nonnull"`
	}
	nested      []nested
	Page[T any] struct{ Items []T }
	Point       struct{ Latitude float64 }
)

func TestRecursion(t *testing.T) {
	assert.Equal(t, `{"type":"array","items":{"$ref":"#"}}`, mustFor[tree](t).Get("properties", "children").String())
	agree[[]tree](t, `[{"children":[{"children":[]}]}]`, `[{"children":[{}]}]`)
	agree[struct {
		List nested `codable:"list,lossy,maxitems=1,optional"`
		Deep nested `codable:"deep"`
	}](t, `{"deep":[[[]],null]}`, `{"deep":[[1]]}`)
}

func namesIn(definitions codable.Value) (names []string) {
	for name := range definitions.Members() {
		names = append(names, name)
	}
	return names
}

func TestNamesAreShortAndDoNotCollide(t *testing.T) {
	type local struct{ A bool }
	type all struct {
		Ours    Point
		Theirs  image.Point
		Again   Point `codable:",lossy"`
		Coerced Point `codable:",coerce"`
		One     Page[Point]
		Lists   Page[[]*image.Point]
		Maps    Page[map[string]local]
	}
	assert.Equal(t, []string{"Point", "ImagePoint", "Point2", "PagePoint", "PageListPoint", "PageMapStringLocal", "local"}, namesIn(mustFor[all](t).Get("$defs")))
	assert.Equal(t, mustFor[all](t).String(), mustFor[all](t).String())
}

func TestDefinitionsAreShared(t *testing.T) {
	d := schema.NewDefinitions("#/components/schemas/", codable.SnakeCaseKeys())
	add := func(s codable.Value, err error) string {
		require.NoError(t, err)
		return s.Get("$ref").StringOr("")
	}
	assert.Equal(t, "#/components/schemas/PagePoint", add(schema.Add[Page[Point]](d)))
	assert.Equal(t, "#/components/schemas/Point", add(schema.Add[Point](d, schema.Output())))
	assert.Equal(t, "#/components/schemas/tree", add(schema.Add[tree](d)))
	assert.Equal(t, "#/components/schemas/tree", add(schema.Add[tree](d)))
	assert.Equal(t, "#/components/schemas/treeOutput", add(schema.Add[tree](d, schema.Output())))
	_, err := schema.Add[Page[chan int]](d)
	require.Error(t, err)
	assert.Equal(t, []string{"PagePoint", "Point", "tree", "treeOutput"}, namesIn(d.Value()))

	document := codable.ValueOf(map[string]any{"$ref": "#/components/schemas/PagePoint", "components": map[string]any{"schemas": d.Value()}})
	judge := newJudge(t, document)
	assert.NoError(t, judge.check(`{"items":[{"latitude":1}]}`))
	assert.Error(t, judge.check(`{"items":[{}]}`))
}

func TestDefaultsAreSpelledAsTheOptionsReadThem(t *testing.T) {
	type settings struct {
		Wait  time.Duration   `codable:"wait,default=1m,enum=1m|2m"`
		Ports []int           `codable:"ports,default=80|443"`
		Level slog.Level      `codable:"level,default=warn"`
		ID    string          `codable:"id,default=12"`
		Raw   json.RawMessage `codable:"raw,default={}"`
	}
	s := mustFor[settings](t, codable.DurationFormat("ms"))
	for name, want := range map[string]string{"wait": "60000", "ports": "[80,443]", "level": `"WARN"`, "id": `"12"`, "raw": "{}"} {
		assert.Equal(t, want, s.Get("properties", name, "default").String(), name)
	}
	assert.NotContains(t, mustFor[settings](t, schema.Output()).String(), "default")
}

func TestSecretsShowNoDefault(t *testing.T) {
	type login struct {
		Password string `codable:"password,secret,default=hunter2"`
	}
	type token struct {
		Text string `codable:"text,default=hunter2"`
	}
	type settings struct {
		Login login `codable:"login,default={\"password\":\"hunter2\"}"`
		Token token `codable:"token,secret"`
	}
	s := mustFor[settings](t)
	assert.Equal(t, `{"type":["string","null"],"writeOnly":true}`, s.Get("$defs", "login", "properties", "password").String())
	assert.NotContains(t, s.String(), "hunter2")
	assert.NotContains(t, mustFor[settings](t, schema.Portable()).String(), "hunter2")
	assert.NotContains(t, mustFor[settings](t, schema.Output()).String(), "writeOnly")
}

type (
	commented struct {
		Tagged string `doc:"From the tag"`
		Plain  string
	}
	embedsCommented struct {
		commented
		Other string
	}
)

func (commented) CodingDocs() map[string]string {
	return map[string]string{"": "From the type", "Tagged": "Unused", "Plain": "From the method", "Other": "Not its field"}
}

func TestDescriptions(t *testing.T) {
	assert.Equal(t, "From the type", mustFor[commented](t).Get("description").StringOr(""))
	assert.JSONEq(t, `{"type":"object", "required":["Tagged","Plain","Other"], "properties":{
		"Tagged":{"description":"From the tag","type":"string"},
		"Plain":{"description":"From the method","type":"string"},
		"Other":{"type":"string"}}}`, mustFor[embedsCommented](t).Delete("$schema").String())

	type blank struct {
		_ struct{} `doc:"From a blank field"`
	}
	assert.Equal(t, "From a blank field", mustFor[blank](t).Get("description").StringOr(""))
}

func TestMistakesAreErrorsThatNameTheField(t *testing.T) {
	type typo struct {
		Age int `codable:"age,mni=1"`
	}
	type badDefault struct {
		Age int `codable:"age,default=old"`
	}
	type unbound struct{ Level slog.Leveler }
	type withChannel struct{ Done chan bool }
	for want, result := range map[string]func(...codable.Option) (codable.Value, error){
		`codable: schema_test.typo, field Age: unknown tag option "mni"`:             schema.For[[]typo],
		`codable: schema_test.badDefault, field Age: the default "old" does not fit`: schema.For[badDefault],
		"codable: schema_test.unbound, field Level: slog.Leveler is an interface":    schema.For[unbound],
		"codable: schema_test.withChannel, field Done: chan bool cannot be":          schema.For[withChannel],
		"codable: chan bool cannot be":                                               schema.For[chan bool],
	} {
		_, err := result()
		require.Error(t, err, want)
		assert.True(t, strings.HasPrefix(err.Error(), want), err)
	}
	_, err := schema.For[withChannel](schema.Output())
	require.ErrorContains(t, err, "field Done")
	_, err = schema.For[int](codable.TimeFormat("iso8601"))
	require.ErrorContains(t, err, "unknown time format")
	_, err = schema.For[Point](schema.Output(), schema.Portable())
	require.ErrorContains(t, err, "does not go with Output")
}

func TestRedactedOutput(t *testing.T) {
	type account struct {
		PIN    int            `codable:"pin,secret"`
		Backup *int           `codable:"backup,secret"`
		Home   Point          `codable:",inline,secret"`
		Tokens map[string]int `codable:",rest,secret"`
	}
	data, err := jsoncodec.Marshal(account{PIN: 1, Tokens: map[string]int{"a": 1}}, codable.RedactSecrets())
	require.NoError(t, err)
	assert.NoError(t, newJudge(t, mustFor[account](t, schema.Output(), codable.RedactSecrets())).check(string(data)))
	assert.Error(t, newJudge(t, mustFor[account](t, schema.Output())).check(string(data)))
}
