package codable_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type (
	trigger  any
	onTimer  struct{ EveryNow time.Duration }
	pipeline struct {
		StartedBy trigger
		MaxWait   time.Duration `codable:",default=1m"`
	}
)

func (pipeline) CodingOptions() []codable.Option {
	return []codable.Option{
		codable.Union[trigger](codable.InternalTag("on"), codable.Case[onTimer]("timer")),
		codable.SnakeCaseKeys(), codable.DurationFormat("s"), codable.RejectUnknownKeys(),
	}
}

// roundTrip requires that value is written as the text, and read back from it.
func roundTrip[T any](t *testing.T, value T, text string, opts ...codable.Option) {
	t.Helper()
	data, err := jsoncodec.Marshal(&value, opts...)
	require.NoError(t, err)
	assert.Equal(t, text, string(data))
	got, err := jsoncodec.Decode[T](data, opts...)
	require.NoError(t, err)
	assert.Equal(t, value, got)
}

func TestCodingOptionsHoldInsideTheTypeOnly(t *testing.T) {
	type project struct {
		MainLine *pipeline
		KeepFor  time.Duration
	}
	value := project{&pipeline{onTimer{time.Minute}, time.Second}, time.Hour}
	roundTrip(t, value, `{"mainLine":{"started_by":{"on":"timer","every_now":60},"max_wait":1},"keepFor":"1h0m0s"}`, codable.CamelCaseKeys())
	ruleCheck(t, `{"MainLine":{^"x":1,"started_by":{"on":"timer","every_now":1,^"y":2}},"KeepFor":"1s","z":3}`, new(project), []ruleFault{
		ruleCorrupt("MainLine.x", codable.ErrUnknownKey), ruleCorrupt("MainLine.started_by.y", codable.ErrUnknownKey),
	})
}

func TestCodingOptionsOfAnEmbeddedStructHoldForItsFields(t *testing.T) {
	type job struct {
		pipeline
		JobName string
	}
	roundTrip(t, job{pipeline{onTimer{time.Second}, time.Second}, "a"}, `{"started_by":{"on":"timer","every_now":1},"max_wait":1,"JobName":"a"}`)
	roundTrip(t, struct{ pipeline }{pipeline{MaxWait: time.Second}}, `{"started_by":null,"max_wait":1}`)
}

func TestStrictCaseOfALenientUnion(t *testing.T) {
	type step any
	steps := codable.Union[step](codable.InternalTag("kind"), codable.Case[pipeline]("pipeline"))
	ruleCheck(t, `{"kind":"pipeline"}`, new(step), nil, steps)
	ruleCheck(t, `{"kind":"pipeline",^"x":1}`, new(step), []ruleFault{ruleCorrupt("x", codable.ErrUnknownKey)}, steps)
}

type (
	snakeLevel struct{ NextLevel *kebabLevel }
	kebabLevel struct{ NextLevel *snakeLevel }
)

func (*snakeLevel) CodingOptions() []codable.Option { return []codable.Option{codable.SnakeCaseKeys()} }
func (*kebabLevel) CodingOptions() []codable.Option { return []codable.Option{codable.KebabCaseKeys()} }

func TestInnermostCodingOptionsWinAtAnyDepth(t *testing.T) {
	const pairs = 400
	text := strings.Repeat(`{"next_level":{"next-level":`, pairs) + "null" + strings.Repeat("}}", pairs)
	value, err := jsoncodec.Decode[snakeLevel]([]byte(text), codable.ExactKeys(), codable.RejectUnknownKeys())
	require.NoError(t, err)
	roundTrip(t, value, text)
}

type legacyRecord struct {
	Count int
	Inner *legacyRecord
}

func (legacyRecord) CodingOptions() []codable.Option {
	return []codable.Option{codable.LikeEncodingJSON(), codable.Coerce()}
}

func TestCodingOptionsMayBeADialect(t *testing.T) {
	type outer struct {
		Record legacyRecord
		Count  int
	}
	ruleCheck(t, `{"Record":{"Inner":{"Count":"1"},"Count":null},"Count":^"1"}`, new(outer), []ruleFault{ruleMismatch("Count")})
}

type (
	limitsItself struct{}
	badlyCustom  struct{}
)

func (limitsItself) CodingOptions() []codable.Option { return []codable.Option{codable.MaxDepth(3)} }
func (badlyCustom) CodingOptions() []codable.Option  { return []codable.Option{codable.TimeFormat("x")} }

func TestCodingOptionsMistakes(t *testing.T) {
	for want, value := range map[string]any{
		"the CodingOptions of codable_test.limitsItself have an option about the whole call": &struct{ V *limitsItself }{new(limitsItself)},
		`the CodingOptions of codable_test.badlyCustom: unknown time format "x"`:             &struct{ V *badlyCustom }{new(badlyCustom)},
	} {
		_, encodingErr := jsoncodec.Marshal(value)
		for _, err := range []error{jsoncodec.Unmarshal([]byte(`{}`), value), encodingErr, codable.Validate(value)} {
			assert.ErrorContains(t, err, want)
			assert.Equal(t, 1, strings.Count(err.Error(), "codable: "), "%v", err)
			assert.Empty(t, codable.Errors(err))
		}
	}
}
