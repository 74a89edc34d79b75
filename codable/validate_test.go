package codable_test

import (
	"context"
	"errors"
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

var errBackwards = errors.New("it lies before the start")

func backwardsAt(path string) ruleFault { return ruleCorrupt(path, errBackwards) }

type stay struct {
	FirstDay int `codable:",min=1"`
	LastDay  int `codable:",alias=until,default=10"`
}

func (s *stay) ValidateDecoded(v codable.Validator) error {
	if s.LastDay < s.FirstDay {
		return v.Errorf(&s.LastDay, "%w", errBackwards)
	}
	return nil
}

type stayByValue struct{ First, Last int }

func (s stayByValue) ValidateDecoded(v codable.Validator) error {
	return v.Errorf(&s.Last, "%w", errBackwards)
}

func TestHookNamesTheKeyAsItWasSpelled(t *testing.T) {
	ruleCheck(t, `{"first_day":5,"last-day":^4}`, new(stay), []ruleFault{backwardsAt("last-day")})
	ruleCheck(t, `[{"FirstDay":1},{"until":^4,"FirstDay":5}]`, new([]*stay), []ruleFault{backwardsAt("[1].until")})
	ruleCheck(t, `^{"first_day":11}`, new(stay), []ruleFault{backwardsAt("last_day")}, codable.SnakeCaseKeys())
	ruleCheck(t, `{"First":5,"Last":^4}`, new(stayByValue), []ruleFault{backwardsAt("Last")})
}

func TestHookRunsOnlyOnAValueWithoutFaults(t *testing.T) {
	ruleCheck(t, `{"FirstDay":^0,"LastDay":-1}`, new(stay), []ruleFault{breachAt("FirstDay")})
	ruleCheck(t, `{"FirstDay":11,^"x":1}`, new(stay), []ruleFault{ruleCorrupt("x", codable.ErrUnknownKey)}, codable.RejectUnknownKeys())
	ruleCheck(t, `[^1,{"FirstDay":5,"LastDay":^4}]`, new([]stay), []ruleFault{ruleMismatch("[0]"), backwardsAt("[1].LastDay")})
	ruleCheck(t, `{"v":null}`, withOptions[stayByValue]("optional"), nil)
	ruleCheck(t, `{}`, withOptions[stayByValue]("optional"), nil)
}

type itinerary struct {
	Legs  []struct{ Where struct{ City string } }
	Pair  tuplePair
	Depth int `codable:",path=a.b[0]"`
	check func(*itinerary, codable.Validator) error
}

type tuplePair struct {
	_    struct{} `codable:",tuple"`
	X, Y int
}

func (i *itinerary) ValidateDecoded(v codable.Validator) error { return i.check(i, v) }

func TestHookNamesValuesAtAnyDepth(t *testing.T) {
	target := &itinerary{check: func(i *itinerary, v codable.Validator) error {
		var err error
		for _, field := range []any{&i.Legs[1].Where.City, &i.Legs[0], &i.Legs, &i.Pair.Y, &i.Depth, nil} {
			err = errors.Join(err, v.Errorf(field, "%w", errBackwards))
		}
		return err
	}}
	ruleCheck(t, `^{"legs":^[^{"where":{"city":""}},{"where":{"city":^""}}],"Pair":[1,^2],"a":{"b":[^1]}}`, target, []ruleFault{
		backwardsAt(""), backwardsAt("legs"), backwardsAt("legs[0]"), backwardsAt("legs[1].where.city"), backwardsAt("Pair[1]"), backwardsAt("a.b[0]"),
	})
	target.Legs = make([]struct{ Where struct{ City string } }, 2) // the refused ones were not stored
	assert.Len(t, codable.Errors(codable.Validate(target)), 6)
}

func TestHookGetsTheContextAndExpires(t *testing.T) {
	type key struct{}
	var kept codable.Validator
	check := codable.ValidateFunc(func(v codable.Validator, _ *int) error {
		kept = v
		return v.Context().Value(key{}).(error)
	})
	ruleCheck(t, `[^1]`, new([]int), []ruleFault{backwardsAt("[0]")}, check, codable.WithContext(context.WithValue(t.Context(), key{}, errBackwards)))
	assert.Empty(t, codable.Errors(kept.Errorf(nil, "late")))
}

type stayByMethod struct{ stay }

func (s *stayByMethod) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, s) }

func TestHookOfAnEmbeddedStructRunsOnce(t *testing.T) {
	const input = `{"FirstDay":5,"LastDay":^4,"Guests":1}`
	want := []ruleFault{backwardsAt("LastDay")}
	type booking struct {
		Guests int
		stay
	}
	ruleCheck(t, input, new(booking), want)
	ruleCheck(t, input, new(struct{ stay }), want)
	ruleCheck(t, input, new(struct{ *booking }), want)
	ruleCheck(t, input, new(stayByMethod), want)
	ruleCheck(t, `{}`, new(struct{ *booking }), nil)

	passOn := codable.DecodeFunc(func(d codable.Decoder, s *stay) error { return d.SingleValue().Decode(s) })
	ruleCheck(t, input, new(stay), want, passOn)
	ruleCheck(t, input, new(booking), want, passOn)
}

func TestValidateFuncChecksATypeOfAnotherPackage(t *testing.T) {
	onDiagonal := codable.ValidateFunc(func(v codable.Validator, p *image.Point) error {
		if p.X != p.Y {
			return v.Errorf(&p.Y, "%w", errBackwards)
		}
		return nil
	})
	ruleCheck(t, `{"a":{"x":1,"y":1},"b":{"x":1,"y":^2}}`, new(map[string]image.Point), []ruleFault{backwardsAt("b.y")}, onDiagonal)
	ruleCheck(t, `{"x":1,"y":^2,"z":3}`, new(struct {
		image.Point
		Z int
	}), []ruleFault{backwardsAt("y")}, onDiagonal)
	assert.ErrorIs(t, codable.Validate([]image.Point{{1, 2}}, onDiagonal), errBackwards)
	assert.ErrorContains(t, codable.Validate(1, codable.ValidateFunc[int](nil)), "needs a function")
}

func TestHookFaultsAreDroppedAndTriedLikeOthers(t *testing.T) {
	lossy := withOptions[[]stay]("lossy")
	require.NoError(t, decodeV(`[{"FirstDay":11},{"FirstDay":1}]`, lossy))
	data, err := jsoncodec.Marshal(lossy)
	require.NoError(t, err)
	assert.JSONEq(t, `{"v":[{"FirstDay":1,"LastDay":10}]}`, string(data))

	type either any
	got, err := jsoncodec.Decode[either]([]byte(`{"FirstDay":11}`),
		codable.Union[either](codable.Untagged(), codable.Case[stay](""), codable.Case[map[string]int]("")))
	require.NoError(t, err)
	assert.Equal(t, map[string]int{"FirstDay": 11}, got)
}

func TestValidateWalksAWholeValue(t *testing.T) {
	type plan struct {
		Stays map[int]*stay            `codable:"stays"`
		Any   any                      `codable:"any"`
		Maybe codable.Optional[string] `codable:"maybe,minlen=1"`
		Role  string                   `codable:"role,enum=a|b"`
		Tags  []string                 `codable:"tags,nonnull"`
		Nick  string                   `codable:"nick,optional,minlen=3"`
		Next  *plan                    `codable:"next"`
	}
	value := &plan{Stays: map[int]*stay{2: {5, 4}, 1: {0, 1}, 3: nil}, Any: []any{stay{5, 4}}, Maybe: codable.Some("")}
	value.Next = value
	assert.EqualError(t, codable.Validate(value, codable.SnakeCaseKeys()), `stays.1.first_day: must be at least 1
stays.2.last_day: it lies before the start
any[0].last_day: it lies before the start
maybe: must have at least 1 character
role: invalid value: expected one of "a", "b"
tags: must not be null`)
	assert.Len(t, codable.Errors(codable.Validate(value, codable.FailFast())), 1)
	assert.NoError(t, codable.Validate(nil))
	assert.NoError(t, codable.Validate((*plan)(nil)))
}

func TestValidateStopsAtLimitsAndMistakes(t *testing.T) {
	faults := codable.Errors(codable.Validate(make([]stay, 500)))
	require.Len(t, faults, 101)
	assert.ErrorIs(t, faults[100], codable.ErrLimit)

	cycle := make([]any, 1)
	cycle[0] = cycle
	assert.ErrorIs(t, codable.Validate(cycle), codable.ErrLimit)

	err := codable.Validate(withOptions[[]string]("min=1"))
	assert.ErrorContains(t, err, "field V: min is for numbers")
	assert.Empty(t, codable.Errors(err))
}
