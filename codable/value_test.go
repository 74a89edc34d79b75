package codable_test

import (
	"encoding/json"
	"math"
	"math/big"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

const usersText = `{"users":[{"name":"Ada","age":36,"admin":true,"boss":null}],"a.b":1.50}`

func value(t *testing.T, text string, opts ...codable.Option) codable.Value {
	t.Helper()
	return decoded[codable.Value](t, text, opts...)
}

func onlyFault(t *testing.T, err error) *codable.DecodingError {
	t.Helper()
	list := codable.Errors(err)
	require.Len(t, list, 1, "%v", err)
	return list[0]
}

func assertFault(t *testing.T, want ruleFault, err error) {
	t.Helper()
	e := onlyFault(t, err)
	assert.Equal(t, want, ruleFault{e.Kind, e.Path.String(), e.Err})
}

func TestValueGetters(t *testing.T) {
	v := value(t, usersText, strict)
	user := v.Get("users", 0)
	assert.Equal(t, "Ada", user.Get("name").StringOr(""))
	assert.Equal(t, int64(36), v.Get(codable.Path{}.Key("users").Index(0), "age").IntOr(0))
	assert.InDelta(t, 1.5, v.Get("a.b").FloatOr(0), 0)
	assert.True(t, user.Get("admin").BoolOr(false))
	assert.Equal(t, "none", user.Get("boss").StringOr("none"))
	assert.Equal(t, "none", user.Get("age").StringOr("none"))
	assert.Equal(t, int64(-1), v.Get("a.b").IntOr(-1))
	assert.Equal(t, codable.KindNull, user.Get("boss").Kind())
	assert.Equal(t, "users[0]", user.CodingPath().String())
	assert.Equal(t, codable.Position{Offset: 10, Line: 1, Column: 11}, user.Position())
	assert.Equal(t, 4, user.Len())

	_, err := user.Get("name").AsInt()
	assertFault(t, ruleMismatch("users[0].name"), err)
	_, err = user.Get("boss").AsString()
	assertFault(t, ruleNoValue("users[0].boss"), err)
	_, err = user.AsFloat()
	assertFault(t, ruleMismatch("users[0]"), err)
	_, err = user.Get("age").AsBool()
	assertFault(t, ruleMismatch("users[0].age"), err)
}

func TestValueCarriesTheFirstError(t *testing.T) {
	v := value(t, usersText)
	for name, test := range map[string]struct {
		got  codable.Value
		want ruleFault
	}{
		"an absent key":         {v.Get("users", 0, "nane"), ruleMissing("users[0].nane")},
		"past the end":          {v.Get("users", 1), ruleNoValue("users[1]")},
		"a negative index":      {v.Get("users", -1), ruleNoValue("users[-1]")},
		"a key of an array":     {v.Get("users", "name"), ruleMismatch("users")},
		"an index of an object": {v.Get(0), ruleMismatch("")},
		"setting in a scalar":   {v.Set(1, "users", 0, "age", "x"), ruleMismatch("users[0].age")},
		"setting after a gap":   {v.Set(1, "users", 2), ruleNoValue("users[2]")},
		"deleting in a scalar":  {v.Delete("users", 0, "age", "x"), ruleMismatch("users[0].age")},
		"the zero Value":        {codable.Value{}.Get("a"), ruleNoValue("")},
	} {
		t.Run(name, func(t *testing.T) {
			for _, later := range []codable.Value{test.got, test.got.Get("x", 1), test.got.Set(1, "x"), test.got.Delete("x"), test.got.Merge(v), v.Merge(test.got), v.Set(test.got, "x")} {
				assertFault(t, test.want, later.Err())
				assert.Equal(t, codable.KindInvalid, later.Kind())
				assert.False(t, later.Equal(later))
			}
			_, err := jsoncodec.Marshal(test.got)
			assert.ErrorIs(t, err, test.want.Kind)
		})
	}
	assert.ErrorContains(t, v.Get(1.5).Err(), "not float64")
	assert.ErrorIs(t, v.Set(make(chan int), "c").Err(), codable.ErrUnsupported)
}

func TestValueIterators(t *testing.T) {
	var seen []string
	for key, member := range value(t, `{"z":[1,{"y":2}],"a":3}`).Members() {
		seen = append(seen, key)
		for _, element := range member.Elements() {
			seen = append(seen, element.CodingPath().String()+"="+element.String())
		}
	}
	assert.Equal(t, []string{"z", "z[0]=1", `z[1]={"y":2}`, "a"}, seen)
}

func TestValueEqual(t *testing.T) {
	for _, test := range []struct {
		a, b  string
		equal bool
	}{
		{`{"a":1,"b":[null]}`, `{"b":[null],"a":1}`, true},
		{`[100,0,0.5]`, `[1e2,-0.0,5e-1]`, true},
		{`"\u00e9"`, `"é"`, true},
		{`1e400`, `10e399`, true},
		{`9007199254740993`, `9007199254740992.0`, false},
		{`0.1`, `0.10000000000000000001`, false},
		{`[1,2]`, `[2,1]`, false},
		{`{"a":null}`, `{"b":null}`, false},
		{`1`, `"1"`, false},
		{`[]`, `{}`, false},
	} {
		t.Run(test.a+" and "+test.b, func(t *testing.T) {
			assert.Equal(t, test.equal, value(t, test.a).Equal(value(t, test.b)))
			assert.Equal(t, test.equal, value(t, test.b).Equal(value(t, test.a)))
		})
	}
	assert.True(t, codable.ValueOf([]any{0.1, float32(0.1), uint8(1)}).Equal(value(t, `[0.1,0.1,1]`)))
}

func TestValueEdits(t *testing.T) {
	const text = `{"a":[1,2],"n":null,"z":1.50}`
	v := value(t, text)
	for name, test := range map[string]struct {
		got  codable.Value
		want string
	}{
		"replace in place":     {v.Set("x", "a"), `{"a":"x","n":null,"z":1.50}`},
		"add a key":            {v.Set(disc{1}, "b"), `{"a":[1,2],"n":null,"z":1.50,"b":{"r":1}}`},
		"append":               {v.Set(3, "a", 2), `{"a":[1,2,3],"n":null,"z":1.50}`},
		"build through a null": {v.Set(3, "n", "x", 0), `{"a":[1,2],"n":{"x":[3]},"z":1.50}`},
		"set a part of itself": {v.Set(v.Get("a"), "a", 0), `{"a":[[1,2],2],"n":null,"z":1.50}`},
		"set the whole":        {v.Set(nil), `null`},
		"set in a zero Value":  {codable.Value{}.Set(1, "a"), `{"a":1}`},
		"edit a part":          {v.Get("a").Set(0, 1), `[1,0]`},
		"delete a null member": {v.Delete("n"), `{"a":[1,2],"z":1.50}`},
		"delete an element":    {v.Delete("a", 0), `{"a":[2],"n":null,"z":1.50}`},
		"delete nothing":       {v.Delete("b", "c").Delete("n", "c").Delete("a", 2), text},
		"the original":         {v, text},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, test.want, test.got.String()) })
	}
}

// The cases are those of RFC 7396, appendix A.
func TestValueMerge(t *testing.T) {
	for _, test := range []struct{ original, patch, want string }{
		{`{"a":"b"}`, `{"a":"c"}`, `{"a":"c"}`},
		{`{"a":"b"}`, `{"b":"c"}`, `{"a":"b","b":"c"}`},
		{`{"a":"b"}`, `{"a":null}`, `{}`},
		{`{"a":"b","b":"c"}`, `{"a":null}`, `{"b":"c"}`},
		{`{"a":["b"]}`, `{"a":"c"}`, `{"a":"c"}`},
		{`{"a":"c"}`, `{"a":["b"]}`, `{"a":["b"]}`},
		{`{"a":{"b":"c"}}`, `{"a":{"b":"d","c":null}}`, `{"a":{"b":"d"}}`},
		{`{"a":[{"b":"c"}]}`, `{"a":[1]}`, `{"a":[1]}`},
		{`["a","b"]`, `["c","d"]`, `["c","d"]`},
		{`{"a":"b"}`, `["c"]`, `["c"]`},
		{`{"a":"foo"}`, `null`, `null`},
		{`{"a":"foo"}`, `"bar"`, `"bar"`},
		{`{"e":null}`, `{"a":1}`, `{"e":null,"a":1}`},
		{`[1,2]`, `{"a":"b","c":null}`, `{"a":"b"}`},
		{`{}`, `{"a":{"bb":{"ccc":null}}}`, `{"a":{"bb":{}}}`},
	} {
		t.Run(test.original+" with "+test.patch, func(t *testing.T) {
			assert.Equal(t, test.want, value(t, test.original).Merge(value(t, test.patch)).String())
		})
	}
}

func TestValueDefersDecoding(t *testing.T) {
	type envelope struct {
		Body  codable.Value `codable:"body"`
		Extra codable.Value `codable:"extra,optional"`
	}
	data, places := ruleUnmark("{\"list\": [\n {\"body\": {\n  \"é\": 0, \"r\": ^\"1\"}}]}")
	list, err := jsoncodec.Decode[[]envelope](data, codable.StartAt("list"))
	require.NoError(t, err)
	clear(data)
	body := list[0].Body

	for name, v := range map[string]codable.Value{"as read": body, "after edits": body.Set(1, "x").Delete("é").Merge(value(t, `{"y":1}`))} {
		t.Run(name, func(t *testing.T) {
			err := v.Decode(new(disc))
			assertFault(t, ruleMismatch("list[0].body.r"), err)
			assert.Equal(t, places[0], onlyFault(t, err).Position)
		})
	}
	got, err := codable.As[disc](body, coercing)
	require.NoError(t, err)
	assert.Equal(t, disc{1}, got)
	assert.Equal(t, int64(1), value(t, `"1"`, coercing).IntOr(0), "it has the options of its call")

	type kept struct {
		Rest map[string]codable.Value `codable:",rest"`
	}
	assert.Equal(t, `{"a":[1.0,1e999]}`, encoded(t, decoded[kept](t, `{"a":[1.0,1e999]}`, strict)))
	ruleRun(t,
		writes("an absent one is left out", envelope{}, `{"body":null}`),
		refuses[envelope]("its keys are distinct", `{"body":[{"a":1,^"a":2}]}`, faults(repeated("body[0].a"))),
	)
	assert.Equal(t, `{"a":2}`, value(t, `{"a":1,"a":2}`, codable.LastKeyWins()).String())
}

func TestValueOfKeepsWhatJSONCannot(t *testing.T) {
	v := codable.ValueOf([]any{[]byte{1}, time.Unix(0, 0).UTC(), math.Inf(1)})
	assert.Equal(t, codable.KindBytes, v.Get(0).Kind())
	assert.Equal(t, codable.KindTime, v.Get(1).Kind())
	assert.Equal(t, `["AQ==","1970-01-01T00:00:00Z","Infinity"]`, encoded(t, v, codable.FloatFormat("nonfinite")))
}

func TestValueIsSafeToShare(t *testing.T) {
	v := value(t, usersText)
	var readers sync.WaitGroup
	for i := range 8 {
		readers.Go(func() {
			assert.Equal(t, int64(i), v.Set(i, "users", 0, "age").Get("users", 0, "age").IntOr(-1))
			assert.Equal(t, 1, v.Get("a.b").Position().Line)
			assert.Error(t, v.Get("absent").Err())
			assert.Equal(t, usersText, v.String())
		})
	}
	readers.Wait()
}

func TestValueAndOptionalServeEncodingJSON(t *testing.T) {
	var got struct {
		V       codable.Value
		A, B, C codable.Optional[int] `json:",omitzero"`
	}
	const text = `{"V":{"z":1.0,"a":[]},"A":1,"B":null}`
	require.NoError(t, json.Unmarshal([]byte(text), &got))
	data, err := json.Marshal(got)
	require.NoError(t, err)
	assert.Equal(t, text, string(data))
}

type deferredNumber struct{}

func (*deferredNumber) DecodeFrom(d codable.Decoder) error {
	var v codable.Value
	_ = d.SingleValue().Decode(&v)
	return v.Decode(new(big.Int))
}

type migrated struct{ N int }

func (m *migrated) DecodeFrom(d codable.Decoder) error {
	var v codable.Value
	_ = d.SingleValue().Decode(&v)
	return v.Set(2, "version").Decode(m)
}

func TestValuesInsideMethods(t *testing.T) {
	type lossy struct {
		List []deferredNumber `codable:"list,lossy"`
	}
	ruleRun(t,
		refuses[lossy]("a limit is never dropped", `{"list":[^1e99999]}`, faults(ruleCorrupt("list[0]", codable.ErrLimit))),
		misdeclared[migrated]("an edit does not hide a loop", "without end"),
	)
}

func TestAnElementOfALargeValueCostsOnlyItself(t *testing.T) {
	type open struct {
		Rest map[string]int `codable:",rest"`
	}
	const length, calls = 400_000, 50
	last := decoded[codable.Value](t, "["+strings.Repeat("0,0,0,", length)+`{"a":1}]`).Get(3 * length)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range calls {
		require.NoError(t, last.Decode(new(open)))
	}
	runtime.ReadMemStats(&after)
	assert.Less(t, (after.TotalAlloc-before.TotalAlloc)/calls, uint64(length))
}
