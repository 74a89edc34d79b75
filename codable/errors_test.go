package codable_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestAllFaultsInDocumentOrder(t *testing.T) {
	ruleRun(t,
		rulePeople("across values", "[\n {\"age\": ^\"1\", \"email\": ^2, \"name\": ^null},\n ^3,\n ^{\"age\": ^1.5}\n]", []ruleFault{
			ruleMismatch("[0].age"), ruleMismatch("[0].email"), ruleNoValue("[0].name"), ruleMismatch("[1]"),
			ruleMissing("[2].name"), ruleCorrupt("[2].age", codable.ErrRange),
		}),
		rulePeople("FailFast", `[{"name": ^1, "age": "1"}, 3]`, []ruleFault{ruleMismatch("[0].name")}, codable.FailFast()),
		rulePeople("columns count characters", "[{\"name\": \"日本😀\",\t\"age\": ^\"\"}]", []ruleFault{ruleMismatch("[0].age")}),
		ruleRefuses[map[string][]int]("keys that need quotes", `{"b.c": [^""], "": [^""]}`, ruleMismatch(`v["b.c"][0]`), ruleMismatch(`v[""][0]`)),
	)
}

// ruleHandInts reads every element, whatever fails.
type ruleHandInts []int

func (list *ruleHandInts) DecodeFrom(d codable.Decoder) error {
	c, err := d.Unkeyed()
	if err != nil {
		return err
	}
	*list = make([]int, c.Len())
	var errs []error
	for c.More() {
		errs = append(errs, c.Decode(&(*list)[c.Index()]))
	}
	return errors.Join(errs...)
}

func TestAtMostAHundredFaults(t *testing.T) {
	for _, count := range []int{100, 101, 5000} {
		var want []ruleFault
		for i := range 100 {
			want = append(want, ruleMismatch(fmt.Sprintf("v[%d]", i)))
		}
		if count > 100 {
			want = append(want, ruleCorrupt("v[100]", codable.ErrLimit))
		}
		input := "[" + strings.Repeat(`^"",`, len(want)) + strings.Repeat(`"",`, count-len(want)) + "0]"
		ruleRun(t,
			ruleRefuses[[]int](fmt.Sprint(count, " in a slice"), input, want...),
			ruleRefuses[ruleHandInts](fmt.Sprint(count, " in a container"), input, want...),
		)
	}
}

var errRuleOwn = errors.New("not allowed")

type (
	ruleFailingJSON struct{}
	ruleFailingText struct{}
)

func (*ruleFailingJSON) UnmarshalJSON([]byte) error { return errRuleOwn }
func (*ruleFailingText) UnmarshalText([]byte) error { return errRuleOwn }

func TestErrorsOfUserCode(t *testing.T) {
	ruleRun(t,
		ruleRefuses[ruleFailingJSON]("UnmarshalJSON", `^[1]`, ruleCorrupt("v", errRuleOwn)),
		ruleRefuses[ruleFailingText]("UnmarshalText", `^"x"`, ruleCorrupt("v", errRuleOwn)),
		ruleRefuses[map[ruleFailingText]int]("UnmarshalText of a key", `{^"x": 1}`, ruleCorrupt("v.x", errRuleOwn)),
	)

	cases := []struct {
		name, input string
		wrap        func(inner error) error
		faults      []ruleFault
	}{
		{"an error of its own", `[^{"a": ""}]`, func(error) error { return errRuleOwn }, []ruleFault{ruleCorrupt("[0]", errRuleOwn)}},
		{"%w", `[{"a": ^""}]`, func(err error) error { return fmt.Errorf("reading: %w", err) }, []ruleFault{ruleMismatch("[0].a")}},
		{"a wrapper type", `[{"a": ^""}]`, func(err error) error { return &fs.PathError{Op: "read", Err: err} }, []ruleFault{ruleMismatch("[0].a")}},
		{"joined with its own", `[^{"a": ^""}]`, func(err error) error { return fmt.Errorf("both: %w", errors.Join(err, errRuleOwn)) },
			[]ruleFault{ruleCorrupt("[0]", errRuleOwn), ruleMismatch("[0].a")}},
		{"a fault that is dropped", `[{"a": ""}]`, func(error) error { return nil }, nil},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			element := ruleKeyed(func(k codable.KeyedContainer) error { return c.wrap(k.Decode("a", new(int))) })
			ruleCheck(t, c.input, &[1]*ruleFunc{element}, c.faults)
		})
	}
}

func TestFaultOfAnotherDocumentIsLocatedInThisOne(t *testing.T) {
	inner := func() *ruleFunc {
		return &ruleFunc{func(d codable.Decoder) error {
			var text string
			require.NoError(t, d.SingleValue().Decode(&text))
			return jsoncodec.Unmarshal([]byte(text), new(map[string]int))
		}}
	}
	type outer struct{ V *ruleFunc }
	ruleCheck(t, `{"v": ^"{\"w\": true}"}`, &outer{inner()}, []ruleFault{ruleCorrupt("v", codable.ErrTypeMismatch)})
	t.Run("with the same path", func(t *testing.T) {
		ruleCheck(t, "\n"+`{"v": ^"{\"v\": true}"}`, &outer{inner()}, []ruleFault{ruleCorrupt("v", codable.ErrTypeMismatch)})
	})
	t.Run("at the top", func(t *testing.T) {
		ruleCheck(t, "\n"+`^"{\"w\": true}"`, inner(), []ruleFault{ruleCorrupt("", codable.ErrTypeMismatch)})
	})
}

func TestErrorsIsAndAs(t *testing.T) {
	_, err := jsoncodec.Decode[ruleHandPerson]([]byte(`{"age": 1.5}`))
	err = fmt.Errorf("loading: %w", err)
	for _, target := range []error{codable.ErrKeyNotFound, codable.ErrDataCorrupted, codable.ErrRange} {
		assert.ErrorIs(t, err, target)
	}
	assert.NotErrorIs(t, err, codable.ErrTypeMismatch)
	first, ok := errors.AsType[*codable.DecodingError](err)
	require.True(t, ok)
	assert.Equal(t, "/name", first.Path.Pointer())
	assert.Len(t, codable.Errors(err), 2)
	assert.Empty(t, codable.Errors(nil))
}

func TestMessagesHoldNoValues(t *testing.T) {
	targets := []any{
		0, uint8(0), float32(0), false, "", []byte{}, [1]byte{}, []int{}, map[string]bool{}, time.Time{}, time.Second,
		url.URL{}, json.Number(""), big.Int{}, big.Float{}, big.Rat{}, rulePlainPerson{}, ruleHandPerson{},
	}
	for _, target := range targets {
		refused := 0
		for _, input := range []string{`"://8675309!"`, `8675309.5e99`, `["8675309"]`, `{"k": 8675309}`, `"8675309`, `8675309x`} {
			for _, opts := range [][]codable.Option{nil, {codable.Coerce()}} {
				if err := jsoncodec.Unmarshal([]byte(input), reflect.New(reflect.TypeOf(target)).Interface(), opts...); err != nil {
					assert.NotContains(t, err.Error(), "8675309")
					refused++
				}
			}
		}
		assert.Greater(t, refused, 4, "%T", target)
	}
}

func TestControlCharactersInKeysAreEscaped(t *testing.T) {
	_, err := jsoncodec.Decode[map[string]int]([]byte(`{"a\n\u001b[0m\u202e": ""}`))
	assert.EqualError(t, err, `["a\n\x1b[0m\u202e"]: expected int, found string (line 1, column 24)`)
}

type (
	ruleEndless  struct{}
	ruleSwallows struct{}
	ruleCircular *ruleCircular
)

func (e *ruleEndless) DecodeFrom(d codable.Decoder) error { return d.SingleValue().Decode(e) }

func (*ruleSwallows) DecodeFrom(d codable.Decoder) error {
	_ = d.SingleValue().Decode(0)
	return nil
}

func TestProgrammersMistakes(t *testing.T) {
	type badTag struct {
		Port int `codable:"port,optinal"`
	}
	type withChannel struct{ Done chan int }
	type deepInside struct{ Jobs map[string][]*withChannel }
	type oneKeyTwice struct {
		A int `codable:"k"`
		B int `codable:"k"`
	}
	type withInterface struct{ S fmt.Stringer }
	var selfish any
	selfish = &selfish
	cases := []struct {
		name  string
		dst   any
		opts  []codable.Option
		names []string
	}{
		{"a bad tag", new(badTag), nil, []string{"badTag", "Port", `did you mean "optional"`}},
		{"a non-pointer", rulePlainPerson{}, nil, []string{"rulePlainPerson", "pointer"}},
		{"a map, not a pointer to one", map[string]int{}, nil, []string{"map[string]int", "pointer"}},
		{"a nil pointer", (*int)(nil), nil, []string{"*int"}},
		{"nil", nil, nil, []string{"nil"}},
		{"a channel field", new(withChannel), nil, []string{"withChannel", "Done", "chan int"}},
		{"also where the data does not reach", new(deepInside), nil, []string{"withChannel", "Done"}},
		{"a function", new(func()), nil, []string{"func()"}},
		{"a complex number", new(complex128), nil, []string{"complex128"}},
		{"float keys", new(map[float64]int), nil, []string{"map[float64]int"}},
		{"one key for two fields", new(oneKeyTwice), nil, []string{"oneKeyTwice", "A", "B"}},
		{"a pointer to itself", new(ruleCircular), nil, []string{"ruleCircular"}},
		{"an interface without a union", new(withInterface), nil, []string{"fmt.Stringer", "withInterface", "field S"}},
		{"a union case that lacks the interface", new(withInterface),
			ruleWith(codable.Union[fmt.Stringer](codable.Untagged(), codable.Case[rulePlainPerson]("p"))), []string{"rulePlainPerson", "fmt.Stringer"}},
		{"a DecodeFrom without end", new(ruleEndless), nil, []string{"ruleEndless", "DecodeFields"}},
		{"a mistake that DecodeFrom drops", new(ruleSwallows), nil, []string{"int", "pointer"}},
		{"a bad limit", new(any), ruleWith(codable.MaxDepth(0)), []string{"MaxDepth"}},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			byHand := &ruleFunc{func(d codable.Decoder) error { return d.SingleValue().Decode(c.dst) }}
			for _, dst := range []any{c.dst, byHand} {
				err := jsoncodec.Unmarshal([]byte(`{"s": 1}`), dst, c.opts...)
				require.Error(t, err)
				assert.Empty(t, codable.Errors(err), "it is not the sender's fault")
				for _, name := range c.names {
					assert.ErrorContains(t, err, name)
				}
			}
		})
	}

	t.Run("an interface that holds its own address", func(t *testing.T) {
		ruleCheck(t, `true`, &selfish, nil)
		assert.Equal(t, true, selfish)
	})
	t.Run("a container that could not be opened", func(t *testing.T) {
		assert.NotPanics(t, func() {
			_, err := codable.Get[int](nil, "a")
			assert.Error(t, err)
			assert.Error(t, codable.DecodeFields(nil, new(int)))
		})
	})
}

// ruleHandTree is a list of lists.
type ruleHandTree []ruleHandTree

func (tree *ruleHandTree) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, tree) }

func TestLimits(t *testing.T) {
	type tree []tree
	limit := func(path string) []ruleFault { return []ruleFault{ruleCorrupt(path, codable.ErrLimit)} }
	nest := func(levels int, inside string) string {
		return strings.Repeat("[", levels) + inside + strings.Repeat("]", levels)
	}
	for _, dst := range []any{new(tree), new(ruleHandTree), new(any)} {
		t.Run(fmt.Sprintf("depth into %T", dst), func(t *testing.T) {
			ruleCheck(t, nest(1000, ""), dst, nil)
			ruleCheck(t, nest(1000, "^[]"), dst, limit(strings.Repeat("[0]", 1000)))
			ruleCheck(t, nest(2000, ""), dst, nil, codable.MaxDepth(2000))
			ruleCheck(t, `[[], [^[]]]`, dst, limit("[1][0]"), codable.MaxDepth(2))
		})
	}

	digits := strings.Repeat("7", 10_000)
	ruleRun(t,
		ruleReads("10,000 digits", digits, ruleBigInt(digits)),
		ruleRefuses[big.Int]("one more", "^7"+digits, limit("v")...),
		ruleRefuses[big.Int]("an exponent that stands for more", "^1e10000", limit("v")...),
		ruleRefuses[big.Rat]("a negative one", "^1e-999999999", limit("v")...),
		ruleReads("MaxDigits raises it", "7"+digits, ruleBigInt("7"+digits), codable.MaxDigits(10_001)),
		ruleMember[int]{input: `{"v": 1, "w": ^1234}`, faults: limit("w"), opts: ruleWith(codable.MaxDigits(3))}.named("in an ignored member"),
		ruleMember[int]{input: `{"v": 1}`, want: 1, opts: ruleWith(codable.MaxSize(8))}.named("just MaxSize"),
	)

	t.Run("beyond MaxSize", func(t *testing.T) {
		_, err := jsoncodec.Decode[any]([]byte(`{"v": 1}`), codable.MaxSize(7))
		assert.ErrorIs(t, err, codable.ErrLimit)
	})
}

func TestText(t *testing.T) {
	syntax := func(path string) []ruleFault { return []ruleFault{ruleCorrupt(path, codable.ErrSyntax)} }
	ruleRun(t,
		ruleMember[string]{input: "{\n\"v\": \"é^\xff\"}", faults: syntax("v")}.named("invalid UTF-8"),
		ruleMember[int]{input: "{\"v\": 1, \"w\": [\"^\xc3\"]}", faults: syntax("w[0]")}.named("in an ignored member"),
		ruleMember[int]{input: `{"v": 1, "w": [1 ^2]}`, faults: syntax("w")}.named("bad syntax in an ignored member"),
	)

	t.Run("positions count after a byte-order mark", func(t *testing.T) {
		for _, dst := range []any{new(rulePlainPerson), new(ruleHandPerson)} {
			err := jsoncodec.Unmarshal(slices.Concat([]byte("\ufeff"), []byte(`{"age":"","name":""}`)), dst)
			require.Len(t, codable.Errors(err), 1)
			assert.Equal(t, codable.Position{Offset: 7, Line: 1, Column: 8}, codable.Errors(err)[0].Position)
		}
	})
}

// guessed tries five wrong types before the right one.
type guessed int

func (g *guessed) DecodeFrom(d codable.Decoder) error {
	for _, wrong := range []any{new(bool), new(string), new([]int), new(map[string]int), new(time.Time)} {
		_ = d.SingleValue().Decode(wrong)
	}
	return d.SingleValue().Decode((*int)(g))
}

func TestDiscardedFaultsAreNoLimit(t *testing.T) {
	const depth, length = 50, 12_000
	input := strings.Repeat(`[`, depth) + strings.Repeat("1,", length-1) + "1" + strings.Repeat("]", depth)
	assert.Len(t, decoded[[]guessed](t, input, codable.StartAt(strings.Repeat("[0]", depth-1))), length)
}

func TestErrorsAsData(t *testing.T) {
	_, err := jsoncodec.Decode[map[string][]figure]([]byte(`{"a/~":[{"type":"disk"},`+"\n"+`{"type":"disc","r":"secret"}]}`), figures(byType))
	const want = `[
		{"pointer":"/a~1~0/0/type","kind":"data_corrupted","cause":"invalid_value","suggestion":"disc","line":1,"column":17,"offset":16,
		 "detail":"invalid value: expected one of \"disc\", \"box\", \"group\"; did you mean \"disc\"?"},
		{"pointer":"/a~1~0/1/r","kind":"type_mismatch","expected":"int","found":"string","line":2,"column":20,"offset":44,
		 "detail":"expected int, found string"}]`

	data, marshalErr := json.Marshal(err)
	require.NoError(t, marshalErr)
	assert.JSONEq(t, want, string(data))
	assert.JSONEq(t, want, encoded(t, codable.Errors(err)))

	logged := slog.AnyValue(err).Resolve().Group()
	require.Len(t, logged, 2)
	assert.Equal(t, `1=[path=["a/~"][1].r detail=expected int, found string kind=type_mismatch line=2 column=20]`, logged[1].String())
}

type (
	echoesText   struct{}
	echoesJSON   struct{}
	prefixesJSON struct{}
	wholeCents   big.Int
)

func (*echoesText) UnmarshalText(b []byte) error {
	return fmt.Errorf("%s (%q) must be greater than 0", b, b)
}

func (*echoesJSON) UnmarshalJSON(b []byte) error { return fmt.Errorf("cannot read %s", b) }

func (*prefixesJSON) UnmarshalJSON(b []byte) error {
	members, _ := jsoncodec.Decode[map[string]string](b)
	return fmt.Errorf("no table user_%s", members["user"])
}

func (c *wholeCents) UnmarshalText(b []byte) error {
	_, err := strconv.Atoi(string(b))
	return err
}

func TestMethodErrorsDoNotRepeatTheValue(t *testing.T) {
	for _, test := range []struct {
		err  error
		want string
	}{
		{refusalOf[netip.Addr](`"tok_123"`), `ParseAddr("…"): unable to parse IP`},
		{refusalOf[netip.Addr](`"1.2.tok_123"`), `ParseAddr("…"): unexpected character (at "…")`},
		{refusalOf[net.IP](`"tok_123"`), `invalid IP address: …`},
		{refusalOf[echoesText](`"tok\n123"`), `… ("…") must be greater than 0`},
		{refusalOf[echoesText](`"0"`), `0 ("…") must be greater than 0`},
		{refusalOf[echoesText](`"` + strings.Repeat("s", 5000) + `"`), `invalid value`},
		{refusalOf[echoesJSON](`{"user":["tok_123",4711]}`), `cannot read {"user":["…",…]}`},
		{refusalOf[echoesJSON](`[{"bearer_token_file":"file","x-file":1}]`), `cannot read [{"bearer_token_file":"…","x-file":1}]`},
		{refusalOf[echoesJSON](`{"a_key":["key","a_key"]}`), `cannot read {"…":["…","…"]}`},
		{refusalOf[prefixesJSON](`{"user":"swordfish"}`), `no table user_…`},
	} {
		assert.Equal(t, test.want, codable.Errors(test.err)[0].Message())
	}
	err := refusalOf[wholeCents](`"tok_123"`)
	data, _ := json.Marshal(err)
	assert.NotContains(t, string(data), "tok_123")
	original, found := errors.AsType[*strconv.NumError](err)
	require.True(t, found)
	assert.Equal(t, "tok_123", original.Num)
	assert.Same(t, errNoUnit, codable.Errors(refusalOf[typedSize](`"5"`))[0].Err, "an error that repeats nothing is kept as it is")
}

// nestsCall decodes its JSON with a call of its own.
type nestsCall struct {
	Name string `json:"name"`
	Tags []int  `json:"tags,omitempty"`
}

func (n *nestsCall) UnmarshalJSON(data []byte) error {
	type plain nestsCall
	return jsoncodec.Unmarshal(data, (*plain)(n), codable.RejectUnknownKeys())
}

func TestFaultsOfANestedCallGetTheirPlaces(t *testing.T) {
	var list []nestsCall
	ruleCheck(t, "[\n{\"name\": \"a\"},\n  {\"name\": ^1, \"tags\": [1, ^\"x\"]},\n ^{^\"nme\": \"\"}, {\"name\": \"\", ^\"name\": \"\"}]", &list, []ruleFault{
		ruleMismatch("[1].name"), ruleMismatch("[1].tags[1]"), ruleMissing("[2].name"),
		ruleCorrupt("[2].nme", codable.ErrUnknownKey), ruleCorrupt("[3].name", codable.ErrDuplicateKey),
	})

	_, err := yamlcodec.Decode[map[string]nestsCall]([]byte("# people\nann:\n  name: [a]\n  tags:\n    - x\n"))
	assert.EqualError(t, err, "ann.name: expected string, found array (line 3, column 9)\n"+
		"ann.tags[0]: expected int, found string (line 5, column 7)")
	assert.Len(t, codable.Errors(refusalOf[[]nestsCall](`[{"name":1,"tags":1}]`, codable.FailFast())), 1)
}
