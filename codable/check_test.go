package codable_test

import (
	"fmt"
	"io"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type (
	Alerting struct {
		Retries int `codable:"retries,optinal"`
		Sink    io.Writer
	}
)

func ExampleCodec_Check() {
	err := codable.New(yamlcodec.Backend()).Check(Alerting{})
	fmt.Println(err)
	// Output:
	// codable: codable_test.Alerting, field Retries: unknown tag option "optinal"; did you mean "optional"?
	// codable: codable_test.Alerting, field Sink: io.Writer is an interface: decode it with the Union or DecodeFunc option
}

// finds checks that Check gives one line for each of the wanted texts, in order.
func finds(t *testing.T, codec *codable.Codec, v any, want ...string) {
	t.Helper()
	var lines []string
	if err := codec.Check(v); err != nil {
		lines = strings.Split(err.Error(), "\n")
	}
	require.Len(t, lines, len(want), "%T", v)
	for i, line := range lines {
		assert.Contains(t, line, want[i])
	}
}

type (
	checkedInner struct {
		A int `codable:",requird"`
		B int `codable:",rest"`
	}
	checkedTree struct {
		Bad      string `codable:",min=1"`
		Children []checkedTree
		Again    *checkedTree
	}
	checkedList  []checkedList
	checkedShape interface{ isShape() }
	checkedCase  struct {
		Next checkedShape
		C    chan int
	}
	// checkedByHand may never use its fields.
	checkedByHand struct {
		W    io.Writer
		C    chan int
		Typo int `codable:",optinal"`
	}
	checkedOptions struct{ Shape checkedShape }
	checkedStream  struct{}
)

func (checkedCase) isShape()                            {}
func (*checkedByHand) DecodeFrom(codable.Decoder) error { return nil }
func (checkedStream) EncodeMsgpack(any) error           { return nil }
func (checkedOptions) CodingOptions() []codable.Option {
	return []codable.Option{codable.Union[checkedShape](codable.InternalTag("type"), codable.Case[checkedCase]("case"))}
}

func TestCheckFindsEveryMistake(t *testing.T) {
	codec := codable.New(jsoncodec.Backend())
	finds(t, codec, struct {
		checkedInner
		Count   int               `codable:",default=many"`
		Level   int               `codable:",enum=1|two"`
		Wait    []time.Duration   `codable:",format=weeks,default=1"`
		ByFloat map[float64]int   `codable:",optional"`
		First   map[string]error  `codable:"x"`
		Second  *error            `codable:"x"`
		Other   map[string]func() `codable:"-"`
	}{}, "field A: unknown tag option", "field B: rest needs a map", `field Second: field First has the key "x" too`,
		"field Count: the default", "field Level: an enum value", "field Wait: ", "field ByFloat: the keys",
		"field First: error is an interface", "field Second: error is an interface")
	finds(t, codec, &checkedTree{}, "field Bad: min is for numbers")
	finds(t, codec, checkedByHand{}, "field Typo: unknown tag option")
	finds(t, codec, checkedOptions{}, "checkedCase, field C: chan int cannot be")
	finds(t, codec, (*checkedShape)(nil), "is an interface")
	finds(t, codec, nil, "not nil")
	finds(t, codec.With(codable.UseTag("")), 1, "UseTag")
	finds(t, codec.With(codable.SnakeCaseKeys()), struct{ UserID, UserId int }{}, `the key "user_id" too`) //nolint:revive // the clash is the subject
}

func TestCheckPassesSoundTypes(t *testing.T) {
	type writer struct{ W io.Writer }
	byFunc := codable.DecodeFunc(func(codable.Decoder, *io.Writer) error { return nil })
	for _, backend := range existingFormats {
		for _, v := range []any{legacy{}, checkedList{}, codable.Value{}, writer{}, netip.Addr{}, time.Time{}, onlyBinary{}, embedsRaw{}, []any{}} {
			finds(t, codable.New(backend, byFunc), v)
		}
	}
}

func TestCheckFindsAMethodThatCannotBeCalled(t *testing.T) {
	msgpack := codable.New(msgpackcodec.Backend())
	finds(t, msgpack, checkedStream{}, "cannot call the EncodeMsgpack of codable_test.checkedStream")
	finds(t, msgpack.With(codable.ByStructure[checkedStream]()), checkedStream{})
	finds(t, msgpack.With(codable.EncodeFunc(func(codable.Encoder, checkedStream) error { return nil })), checkedStream{})
	finds(t, codable.New(jsoncodec.Backend()), checkedStream{})
}

func TestCheckAsksTheBackend(t *testing.T) {
	type clash struct {
		DB     struct{ Host string }
		DBHost string
	}
	env := codable.New(envcodec.Backend())
	finds(t, env, clash{}, "the variable DB_HOST is also that of DB.Host")
	finds(t, env, &clash{}, "DB_HOST")
	finds(t, env, cached{})
	finds(t, codable.New(jsoncodec.Backend()), clash{})
}
