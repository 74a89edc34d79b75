package codable_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"math/big"
	"math/rand/v2"
	"net"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/seeded"
	"github.com/gocodable/gocodable/jsoncodec"
)

var likeJSON = codable.LikeEncodingJSON()

type (
	LegacyBase struct {
		ID   int `json:"id"`
		Name string
	}
	LegacyExtra struct{ Note, Name string }
	// legacy is written for encoding/json alone.
	legacy struct {
		LegacyBase
		*LegacyExtra
		Skipped  int     `json:"-"`
		Dash     int     `json:"-,"` //nolint:staticcheck // encoding/json names it "-"
		Quoted   int64   `json:"quoted,string"`
		QuotedP  *bool   `json:",string"`
		QuotedS  string  `json:",string"`
		Empty    []int   `json:"empty,omitempty"`
		Zero     [2]int8 `json:"zero,omitzero"`
		Small    float32 `json:",omitempty"`
		Large    float64
		Bytes    []byte
		Wait     time.Duration
		At       time.Time `json:"at,omitempty"`
		ByNumber map[int]string
		Any      any
		Inner    *LegacyBase
		List     []LegacyBase
	}
	// keepsJSON and shouting show which method was called, and with what.
	keepsJSON struct{ Got string }
	shouting  string
)

func (k *keepsJSON) UnmarshalJSON(data []byte) error { k.Got = string(data); return nil }
func (k keepsJSON) MarshalJSON() ([]byte, error)     { return json.Marshal([]string{k.Got}) }

func (s *shouting) UnmarshalText(text []byte) error {
	*s = shouting(strings.ToLower(string(text)))
	return nil
}
func (s shouting) MarshalText() ([]byte, error) { return []byte(strings.ToUpper(string(s))), nil }

// disagreement decodes input into two values of start, one with each library,
// and encodes the result. It returns "" if they do the same.
func disagreement[T any](start func() T, input string) string {
	theirs, ours := start(), start()
	theirErr, ourErr := json.Unmarshal([]byte(input), &theirs), jsoncodec.Unmarshal([]byte(input), &ours, likeJSON)
	switch {
	case theirErr != nil && ourErr != nil:
		return ""
	case theirErr != nil:
		return "accepted"
	case ourErr != nil:
		return "refused: " + ourErr.Error()
	case !assert.ObjectsAreEqual(theirs, ours):
		return fmt.Sprintf("read as %+v, not %+v", ours, theirs)
	}
	return outputDisagreement(&theirs)
}

func outputDisagreement(v any) string {
	theirs, theirErr := json.Marshal(v)
	ours, ourErr := jsoncodec.Marshal(v, likeJSON, codable.EscapeHTML())
	if string(theirs) != string(ours) {
		return fmt.Sprintf("written as %s (%v), not %s (%v)", ours, ourErr, theirs, theirErr)
	}
	return ""
}

func zero[T any]() (v T) { return v }

// probes are tried on every type.
var probes = []string{
	`null`, `true`, `0`, `-1`, `1.5`, `300`, `1e-999`, `18446744073709551615`, `123456789012345678901234567890`,
	`""`, `"a<é\n"`, `"1234"`, `"AQI="`, `"::1"`, `"WARN"`, `"2024-02-29T01:02:03.5+01:00"`,
	`[]`, `[null]`, `[1,2,3]`, `["a"]`, `{}`, `{"1":2,"-3":4}`, `{"a":null}`, `{"::1":1}`, `{ "id": 1, "ID": 2, "nAmE": "n", "x": [] }`, `{"id":1,}`,
}

// agrees tries the probes at the top and as a member.
func agrees[T any](start func() T) ruleCase {
	type holder struct {
		V T `json:"v"`
	}
	return ruleCase{fmt.Sprintf("%T", start()), func(t *testing.T) {
		for _, input := range probes {
			assert.Empty(t, disagreement(start, input), input)
			assert.Empty(t, disagreement(func() holder { return holder{start()} }, `{"v":`+input+`}`), "member %s", input)
		}
	}}
}

func TestLikeEncodingJSONOnEveryType(t *testing.T) {
	ruleRun(t,
		agrees(func() bool { return true }), agrees(func() string { return "old" }), agrees(func() int8 { return 7 }),
		agrees(zero[uint64]), agrees(zero[float32]), agrees(zero[float64]), agrees(zero[any]), agrees(zero[**int]),
		agrees(func() *int { return new(7) }), agrees(func() any { return new(7) }), agrees(zero[[]byte]), agrees(zero[[]string]),
		agrees(func() [2]int { return [2]int{7, 7} }), agrees(zero[[]*int]), agrees(zero[map[string]any]), agrees(zero[map[int8]int]),
		agrees(func() map[string]int { return map[string]int{"a": 7, "old": 7} }), agrees(zero[map[netip.Addr]any]),
		agrees(zero[time.Duration]), agrees(zero[time.Time]), agrees(zero[*time.Time]), agrees(zero[json.Number]), agrees(zero[json.RawMessage]),
		agrees(zero[*json.RawMessage]), agrees(zero[*big.Int]), agrees(zero[net.IP]), agrees(zero[netip.Addr]), agrees(zero[slog.Level]),
		agrees(zero[keepsJSON]), agrees(zero[*keepsJSON]), agrees(zero[[]keepsJSON]), agrees(zero[map[string]keepsJSON]), agrees(zero[shouting]),
		agrees(zero[legacy]), agrees(func() LegacyBase { return LegacyBase{7, "old"} }),
	)
}

func TestLikeEncodingJSONOnStructs(t *testing.T) {
	for name, input := range map[string]string{
		"embedded":                `{"id":1,"Note":"n","Name":"hidden by its twin"}`,
		"skipped":                 `{"Skipped":1,"-":2}`,
		"the string option":       `{"quoted":"-5","QuotedP":"true","QuotedS":"\"s\""}`,
		"null under the option":   `{"quoted":null,"QuotedP":null,"QuotedS":null}`,
		"a quoted null":           `{"quoted":"null","QuotedP":"null"}`,
		"the last of any case":    `{"id":1,"Id":2}`,
		"a repeated struct":       `{"Inner":{"id":1},"Inner":{"Name":"n"}}`,
		"a repeated map":          `{"ByNumber":{"1":"a"},"ByNumber":{"2":"b"}}`,
		"a null after a value":    `{"id":1,"id":null,"Inner":{},"Inner":null}`,
		"a bad value, overridden": `{"id":"x","id":1}`,
		"a repeated map key":      `{"ByNumber":{"1":"a","1":"b"},"Any":{"k":1,"k":2}}`,
		"too large a float":       `{"Any":1e999}`,
		"odd integer keys":        `{"ByNumber":{"+1":"a","010":"b","-0":"c"}}`,
		"base64 in lines":         `{"Bytes":"AQ\r\nI="}`,
		"floats":                  `{"Small":1e-7,"Large":1e21,"Any":[1e20,1e-6,-0,5e-324,1e-999]}`,
		"an underscore":           `{"by_number":{"1":"a"}}`,
	} {
		t.Run(name, func(t *testing.T) { assert.Empty(t, disagreement(zero[legacy], input)) })
	}
}

func TestLikeEncodingJSONOnItsOutput(t *testing.T) {
	seeded.Repeat(t, 100, func(r *rand.Rand) {
		v := legacy{
			LegacyBase: seeded.Value[LegacyBase](r), LegacyExtra: seeded.Value[*LegacyExtra](r), Dash: seeded.Value[int](r), Quoted: seeded.Value[int64](r),
			QuotedP: seeded.Value[*bool](r), QuotedS: seeded.Text(r, "a1 \"\\/\x00\né😀", 0, 12), Empty: seeded.Value[[]int](r), Zero: seeded.Value[[2]int8](r), Small: seeded.Value[float32](r),
			Large: seeded.Value[float64](r), Bytes: seeded.Value[[]byte](r), Wait: seeded.Value[time.Duration](r), At: drawTime(r),
			ByNumber: seeded.Value[map[int]string](r), Inner: seeded.Value[*LegacyBase](r), List: seeded.Value[[]LegacyBase](r),
		}
		if seeded.Value[bool](r) {
			v.Any = drawAny(r, 2)
		}
		data, err := json.Marshal(v)
		require.NoError(t, err)
		assert.Empty(t, outputDisagreement(v))
		assert.Empty(t, disagreement(zero[legacy], string(data)))
	})
}

// These are the lists in the comment of LikeEncodingJSON.
func TestWhatDiffersFromEncodingJSON(t *testing.T) {
	type embedsTime struct {
		time.Time
		ID int
	}
	type channel struct{ C chan int }
	used := func() []LegacyBase { return []LegacyBase{{1, "old"}} }
	for name, test := range map[string]struct{ got, want string }{
		"a whole number with a point": {disagreement(zero[int], `1.0`), "accepted"},
		"a byte-order mark":           {disagreement(zero[int], "\ufeff1"), "accepted"},
		"a duration as text":          {disagreement(zero[time.Duration], `"1s"`), "accepted"},
		"a time in lower case":        {disagreement(zero[time.Time], `"2024-02-29 01:02:03z"`), "accepted"},
		"base64 without padding":      {disagreement(zero[[]byte], `"AQ"`), "accepted"},
		"base64 for an array":         {disagreement(zero[[1]byte], `"AQ=="`), "accepted"},
		"a bare number for string":    {disagreement(zero[legacy], `{"quoted":1}`), "accepted"},
		"a number for big.Float":      {disagreement(zero[big.Float], `1.5`), "accepted"},
		"a bad value, repeated":       {disagreement(zero[map[string]int], `{"a":"","a":1}`), "accepted"},

		"invalid UTF-8":      {disagreement(zero[string], "\"\xff\""), "refused"},
		"a lone surrogate":   {disagreement(zero[string], `"\ud800"`), "refused"},
		"deep nesting":       {disagreement(zero[any], strings.Repeat("[", 1001)+strings.Repeat("]", 1001)), "refused"},
		"a long number":      {disagreement(zero[float64], "0."+strings.Repeat("1", 10_000)), "refused"},
		"an unused channel":  {disagreement(zero[channel], `{}`), "refused"},
		"a URL as an object": {disagreement(zero[url.URL], `{"Host":"h"}`), "refused"},

		"old elements":                   {disagreement(used, `[{"id":2}]`), "read as [{ID:2 Name:}]"},
		"a promoted method":              {outputDisagreement(embedsTime{}), `written as {"Time":`},
		"a URL":                          {outputDisagreement(url.URL{Host: "h"}), `written as "//h"`},
		"a method without address":       {outputDisagreement(*big.NewInt(1)), `written as 1 `},
		"invalid UTF-8, written":         {outputDisagreement("\xff"), "not valid UTF-8"},
		"a string key with methods":      {outputDisagreement(map[shouting]int{"a": 1}), `written as {"A":1}`},
		"a key that MarshalJSON repeats": {outputDisagreement(json.RawMessage(`{"a":1,"a":2}`)), "duplicate key"},
		"HTML under the string option":   {outputDisagreement(legacy{QuotedS: "<"}), `"QuotedS":"\"\u003c\""`},
		"escapes from MarshalJSON":       {outputDisagreement(json.RawMessage(`"\u0041"`)), `written as "A"`},
	} {
		t.Run(name, func(t *testing.T) { assert.Contains(t, test.got, test.want) })
	}
}

func TestNullTagIsAFaultLikeEncodingJSON(t *testing.T) {
	for _, union := range []codable.Option{
		codable.Union[checkedShape](codable.InternalTag("type"), codable.Case[checkedCase]("case")),
		codable.Union[checkedShape](codable.AdjacentTag("type", "content"), codable.Case[checkedCase]("case")),
	} {
		_, err := jsoncodec.Decode[[]checkedShape]([]byte(`[{"type":null,"content":{}}]`), union, codable.LikeEncodingJSON())
		assert.EqualError(t, err, "[0].type: expected string, found null (line 1, column 10)")
	}
}

//nolint:staticcheck // the option is misplaced on purpose
func TestStringOptionLikeEncodingJSON(t *testing.T) {
	type named *int
	type quoted struct {
		Named  named       `json:",string"`
		Number json.Number `json:",string"`
		Any    any         `json:",string"`
		Twice  **string    `json:",string"`
		Once   *int        `json:",string"`
		List   []int       `json:",string"`
		Text   shouting    `json:",string"`
		Far    **float64   `json:",string"`
	}
	for _, input := range []string{
		`{"Any":"null"}`, `{"Any":"1"}`, `{"Twice":"x"}`, `{"Twice":"null"}`, `{"Once":"null"}`, `{"Once":"1"}`,
		`{"List":[1]}`, `{"List":["1"]}`, `{"List":"null"}`, `{"Named":"1"}`, `{"Number":"1.0"}`, `{"Far":1}`, `{"Far":"1"}`,
	} {
		assert.Empty(t, disagreement(zero[quoted], input), input)
	}
}
