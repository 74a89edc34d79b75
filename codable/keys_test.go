package codable_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// ruleOtherFormat parses JSON under another name, and so is not known as JSON.
type ruleOtherFormat struct{ codable.Backend }

func (ruleOtherFormat) Name() string { return "other" }

var ruleOtherCodec = codable.New(ruleOtherFormat{jsoncodec.Backend()})

func TestFieldKey(t *testing.T) {
	exact := jsoncodec.Backend()
	cases := []struct {
		name, field, tag string
		codec            *codable.Codec
		reads, ignores   []string
	}{
		{"untagged", "UserID", ``, nil, []string{"UserID", "userid", "user_id", "userId", "USER-ID"}, []string{"_user_id", "user_id_", "user id", "user"}},
		{"outer separators count", "ID", ``, nil, []string{"id", "i_d"}, []string{"_id", "id_", "-id"}},
		{"other scripts", "Größe", ``, nil, []string{"größe", "GRÖßE", `gr\u00f6\u00dfe`}, []string{"grosse"}},
		{"json tag", "A", `json:"user_id"`, nil, []string{"user_id", "USER_ID"}, []string{"userid", "user-id", "A"}},
		{"json tag without a name", "UserID", `json:",omitempty"`, nil, []string{"user_id"}, nil},
		{"codable tag", "A", `codable:"name" json:"j"`, nil, []string{"name"}, []string{"Name", "j", "A"}},
		{"skipped", "A", `json:"-"`, nil, nil, []string{"A", "-"}},
		{"a dash for a key", "A", `json:"-,"`, nil, []string{"-"}, []string{"A"}},
		{"another backend's tag", "A", `other:"o" json:"j"`, nil, []string{"j"}, []string{"o"}},
		{"the backend's own tag", "A", `other:"o" json:"j"`, ruleOtherCodec, []string{"o"}, []string{"j"}},
		{"codable before the backend's", "A", `other:"o" codable:"c"`, ruleOtherCodec, []string{"c"}, []string{"o"}},
		{"json serves other backends", "A", `json:"j"`, ruleOtherCodec, []string{"j"}, []string{"A"}},
		{"ExactKeys, untagged", "UserID", ``, codable.New(exact, codable.ExactKeys()), []string{"UserID"}, []string{"userid", "user_id"}},
		{"ExactKeys, json tag", "A", `json:"id"`, codable.New(exact, codable.ExactKeys()), []string{"id"}, []string{"ID"}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if c.codec == nil {
				c.codec = codable.New(exact)
			}
			typ := reflect.StructOf([]reflect.StructField{{Name: c.field, Type: reflect.TypeFor[*int](), Tag: reflect.StructTag(c.tag)}})
			isRead := func(key string) bool {
				dst := reflect.New(typ)
				require.NoError(t, c.codec.Unmarshal([]byte(`{"`+key+`": 1}`), dst.Interface()))
				return !dst.Elem().Field(0).IsNil()
			}
			for _, key := range c.reads {
				assert.True(t, isRead(key), key)
			}
			for _, key := range c.ignores {
				assert.False(t, isRead(key), key)
			}
		})
	}
}

func TestExactMatchWins(t *testing.T) {
	type query struct {
		Q string `json:"q"`
	}
	type twoCases struct {
		Lower int `json:"a"`
		Upper int `json:"A"`
	}
	ruleRun(t,
		ruleReads("before the other", `{"q": "keep", "Q": 1}`, query{"keep"}),
		ruleReads("after the other", `{"Q": 1, "q": "keep"}`, query{"keep"}),
		ruleReads("under LastKeyWins", `{"q": "keep", "Q": 1}`, query{"keep"}, codable.LastKeyWins()),
		ruleReads("two fields that differ in case", `{"A": 2, "a": 1}`, twoCases{1, 2}),
		ruleMember[int]{input: `^{"V": 1}`, faults: []ruleFault{ruleMissing("v")}}.named("a call and a codable tag know no other"),
		ruleRefuses[query]("the path has the key as written", `{"Q": ^1}`, ruleMismatch("v.Q")),
	)
}

func ruleWideMembers(count int) string {
	var members strings.Builder
	for i := range count {
		fmt.Fprintf(&members, `"k%d": %d, `, i, i)
	}
	return members.String()
}

func TestDuplicateKeys(t *testing.T) {
	twice := func(path string) []ruleFault { return []ruleFault{ruleCorrupt(path, codable.ErrDuplicateKey)} }
	last := ruleWith(codable.LastKeyWins())
	ruleRun(t,
		ruleMember[int]{input: `{"v": 1, ^"v": 1}`, faults: twice("v")}.named("a field"),
		ruleMember[int]{input: `{"v": 1, ^"\u0076": 1}`, faults: twice("v")}.named("with an escape"),
		ruleMember[int]{input: `{"v": null, ^"v": 1}`, optional: true, faults: twice("v")}.named("after a null"),
		ruleMember[int]{input: `{"v": 1, ` + ruleWideMembers(100) + `^"v": 2}`, faults: twice("v")}.named("in a wide object"),
		ruleMember[int]{input: `{"v": 1, "w": 1, "w": 2}`, want: 1}.named("ignored keys may repeat"),
		ruleRefuses[struct{ UserID int }]("two spellings", `{"user_id": 1, ^"userId": 2}`, twice("v.userId")...),
		ruleRefuses[map[string]int]("a map entry", `{"a": 1, ^"a": 2}`, twice("v.a")...),
		ruleRefuses[map[int]int]("two spellings of an integer", `{"1": 1, ^"01": 2}`, twice("v.01")...),
		ruleRefuses[any]("inside an any", `[{"a": 1, ^"a": 2}]`, twice("v[0].a")...),
		ruleMember[int]{input: `{"v": "bad", "v": 2}`, want: 2, opts: last}.named("LastKeyWins"),
		ruleMember[map[string]int]{input: `{"v": {"a": 1}, "v": {"b": 2}}`, want: map[string]int{"b": 2}, opts: last}.named("LastKeyWins does not merge"),
		ruleReads("LastKeyWins in a map", `{"a": "bad", "a": 2}`, map[string]int{"a": 2}, last...),
		ruleReads[any]("LastKeyWins in an any", `{"a": 1e999, "a": true}`, map[string]any{"a": true}, last...),
	)

	for name, dst := range map[string]any{"struct": new(rulePlainPerson), "container": new(ruleHandPerson), "map": new(map[string]any), "any": new(any)} {
		t.Run("both places are named: "+name, func(t *testing.T) {
			got := ruleCheck(t, "{\"name\": \"a\",\n \"age\": 1,\n ^\"age\": 2}", dst, twice("age"))
			assert.EqualError(t, got[0], "age: duplicate key, first at line 2, column 2 (line 3, column 2)")
		})
	}
}

func TestUnknownKeys(t *testing.T) {
	reject := codable.RejectUnknownKeys()
	unknown := func(path string) ruleFault { return ruleCorrupt(path, codable.ErrUnknownKey) }
	ruleRun(t,
		rulePeople("ignored by default", `[{"name": "a", "age": 1, "x": {"y": []}}]`, nil),
		rulePeople("none", `[{"name": "a", "age": 1, "email": null}]`, nil, reject),
		rulePeople("each is reported", `[{^"x": 1, "name": "a", "age": 1, ^"y": {"z": 1}}]`, []ruleFault{unknown("[0].x"), unknown("[0].y")}, reject),
		rulePeople("among other faults", `[^{^"naem": "a", "age": ^"1"}]`,
			[]ruleFault{ruleMissing("[0].name"), unknown("[0].naem"), ruleMismatch("[0].age")}, reject),
		rulePeople("an overruled key is known", `[{"name": "a", "age": 1, "age": 2}]`, nil, reject, codable.LastKeyWins()),
		rulePeople("a duplicate is not also unknown", `[{"name": "a", "age": 1, ^"age": 2}]`,
			[]ruleFault{ruleCorrupt("[0].age", codable.ErrDuplicateKey)}, reject),
		ruleReads("a map reads all", `{"a": 1}`, map[string]int{"a": 1}, reject),
		ruleReads("UnmarshalJSON reads all", `{"a":1}`, ruleRaw(`{"a":1}`), reject),
		ruleMember[struct{ Q int }]{
			input: ruleObject(`{"Q": 1, ^"q": 2}`), faults: []ruleFault{unknown("v.q")}, opts: ruleWith(reject),
		}.named("a key that lost to the exact one"),
	)

	type onlyA struct{ A int }
	type onlyB struct{ B int }
	cases := []struct {
		name, input string
		decode      func(d codable.Decoder, c codable.KeyedContainer) error
		faults      []ruleFault
	}{
		{"Keys and Contains do not count", `{^"a": 1}`, func(_ codable.Decoder, c codable.KeyedContainer) error {
			assert.True(t, c.Contains(c.Keys()[0]))
			return nil
		}, []ruleFault{unknown("a")}},
		{"a failed attempt does not count", `{^"a": "x"}`, func(_ codable.Decoder, c codable.KeyedContainer) error {
			assert.Error(t, c.Decode("a", new(int)))
			return nil
		}, []ruleFault{unknown("a")}},
		{"a second attempt counts", `{"a": "x"}`, func(_ codable.Decoder, c codable.KeyedContainer) error {
			assert.Error(t, c.Decode("a", new(int)))
			return c.Decode("a", new(string))
		}, nil},
		{"a failed attempt at the whole does not count", `{^"name": "x", "a": 1}`, func(d codable.Decoder, c codable.KeyedContainer) error {
			assert.Error(t, d.SingleValue().Decode(new(rulePlainPerson)))
			return c.Decode("a", new(int))
		}, []ruleFault{unknown("name")}},
		{"nor does one by a hand-written type", `{^"name": "x", "a": 1}`, func(d codable.Decoder, c codable.KeyedContainer) error {
			assert.Error(t, d.SingleValue().Decode(new(ruleHandPerson)))
			return c.Decode("a", new(int))
		}, []ruleFault{unknown("name")}},
		{"plans and calls add up", `{"a": 1, "b": 2, "c": 3, ^"d": 4}`, func(d codable.Decoder, c codable.KeyedContainer) error {
			return errors.Join(codable.DecodeFields(d, new(onlyA)), d.SingleValue().Decode(new(onlyB)), c.Decode("c", new(int)))
		}, []ruleFault{unknown("d")}},
		{"an inner DecodeFrom leaves it to the outer", `{"name": "x", "age": 1, "c": 3}`, func(d codable.Decoder, c codable.KeyedContainer) error {
			return errors.Join(d.SingleValue().Decode(new(ruleHandPerson)), c.Decode("c", new(int)))
		}, nil},
		{"a map of the whole reads all", `{"a": 1, "b": 2}`, func(d codable.Decoder, _ codable.KeyedContainer) error {
			return d.SingleValue().Decode(new(map[string]int))
		}, nil},
		{"a nested container is checked", `{"in": {"a": 1, ^"b": 2}}`, func(_ codable.Decoder, c codable.KeyedContainer) error {
			in, err := c.NestedKeyed("in")
			require.NoError(t, err)
			return in.Decode("a", new(int))
		}, []ruleFault{unknown("in.b")}},
		{"two views of a nested object add up", `{"in": {"a": 1, "b": 2, ^"c": 3}}`, func(_ codable.Decoder, c codable.KeyedContainer) error {
			in, err := c.Nested("in")
			require.NoError(t, err)
			return errors.Join(in.SingleValue().Decode(new(onlyA)), in.SingleValue().Decode(new(onlyB)))
		}, []ruleFault{unknown("in.c")}},
		{"a look before decoding", `{"in": {"a": 1, "b": 2}}`, func(_ codable.Decoder, c codable.KeyedContainer) error {
			in, err := c.NestedKeyed("in")
			require.NoError(t, err)
			assert.True(t, in.Contains("a"))
			return c.Decode("in", new(struct{ A, B int }))
		}, nil},
		{"a member is skipped with Nested", `{"a": {"x": 1}}`, func(_ codable.Decoder, c codable.KeyedContainer) error {
			_, err := c.Nested("a")
			return err
		}, nil},
		{"an early return accuses no later key", `{"a": ^"x", "b": 2}`, func(_ codable.Decoder, c codable.KeyedContainer) error {
			return c.Decode("a", new(int))
		}, []ruleFault{ruleMismatch("a")}},
		{"nor does an early return of joined faults", `{"a": ^"x", "b": 2, "c": 3}`, func(_ codable.Decoder, c codable.KeyedContainer) error {
			if err := errors.Join(c.Decode("a", new(int)), c.Decode("b", new(int))); err != nil {
				return fmt.Errorf("header: %w", err)
			}
			return c.Decode("c", new(int))
		}, []ruleFault{ruleMismatch("a")}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			ruleCheck(t, c.input, &ruleFunc{func(d codable.Decoder) error {
				keyed, err := d.Keyed()
				require.NoError(t, err)
				return c.decode(d, keyed)
			}}, c.faults, reject)
		})
	}
}

func TestStructOfManyFields(t *testing.T) {
	const count = 300
	fields := make([]reflect.StructField, count+1)
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("K", i), Type: reflect.TypeFor[int]()}
	}
	dst := reflect.New(reflect.StructOf(fields))
	ruleCheck(t, `^{`+ruleWideMembers(count)+`"other": 0}`, dst.Interface(), []ruleFault{ruleMissing("K300")})
	for i := range count {
		assert.EqualValues(t, i, dst.Elem().Field(i).Int())
	}
}
