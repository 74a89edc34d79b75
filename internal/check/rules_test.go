package check_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/mirror"
)

var (
	errOdd = errors.New("must be even")
	even   = codable.Rule("even", func(n int, _ string) error {
		if n%2 != 0 {
			return errOdd
		}
		return nil
	})
	not = codable.Rule("not", func(text, refused string) error {
		if text == refused {
			return fmt.Errorf("must not be %q", text)
		}
		return nil
	})
	validatorTags = codable.ValidatorTags()
)

// faults returns the path and the message of each fault.
func faults(err error) (list []string) {
	for _, e := range codable.Errors(err) {
		list = append(list, e.Path.String()+": "+e.Message())
	}
	if list == nil && err != nil {
		return []string{err.Error()}
	}
	return list
}

func faultsOf[T any](input string, opts ...codable.Option) []string {
	_, err := jsoncodec.Decode[T]([]byte(input), opts...)
	return faults(err)
}

func TestARuleGoesToWhatItTakes(t *testing.T) {
	type count int
	type target struct {
		Deep    map[string][]*count   `codable:"deep,rule=even"`
		Maybe   codable.Optional[int] `codable:"maybe,rule=even"`
		List    []int                 `codable:"list,rule=short,rule=even"`
		Timeout time.Duration         `codable:"timeout,rule=brief"`
	}
	opts := []codable.Option{
		even,
		codable.Rule("short", func(list []int, _ string) error { return fmt.Errorf("has %d", len(list)) }),
		codable.Rule("brief", func(v fmt.Stringer, _ string) error { return errors.New(v.String()) }),
	}
	const input = `{"deep": {"a": [2, null, 3]}, "maybe": 1, "list": [2, 4], "timeout": "1m"}`
	want := []string{"deep.a[2]: must be even", "maybe: must be even", "list: has 2", "timeout: 1m0s"}
	_, err := jsoncodec.Decode[target]([]byte(input), opts...)
	assert.Equal(t, want, faults(err))
	require.ErrorIs(t, err, errOdd)
	require.ErrorIs(t, err, codable.ErrConstraint)
	assert.Equal(t, "even", codable.Errors(err)[0].Rule)

	built := target{map[string][]*count{"a": {new(count(2)), nil, new(count(3))}}, codable.Some(1), []int{2, 4}, time.Minute}
	assert.Equal(t, want, faults(codable.Validate(built, opts...)))
	_, err = jsoncodec.Marshal(built)
	require.NoError(t, err, "encoding needs no rules")
	_, err = mirror.Reflect(built)
	require.NoError(t, err, "nor does looking at a value")
}

func TestEachCallHasItsOwnRules(t *testing.T) {
	type target struct {
		N int `codable:"n,rule=own"`
	}
	for _, message := range []string{"first", "second"} {
		assert.Equal(t, []string{"n: " + message}, faultsOf[target](`{"n": 1}`, codable.Rule("own", func(int, string) error { return errors.New(message) })))
	}
}

func TestARuleThatIsNotGivenIsAMistake(t *testing.T) {
	type named struct {
		Name *string `codable:"name,rule=even"`
	}
	type tagged struct {
		Name *string `validate:"omitempty,isbn"`
	}
	type related struct {
		Name string `validate:"required_with=Nome"`
	}
	type base struct{ N int }
	type embedding struct {
		*base `validate:"required"`
	}
	assert.Contains(t, faultsOf[named](`{}`)[0], `field Name: no option gives the rule "even"`)
	assert.Contains(t, faultsOf[named](`{}`, even)[0], `no codable.Rule named "even" takes string`)
	assert.Contains(t, faultsOf[tagged](`{}`, validatorTags)[0], `the rule "isbn" of the validate tag: this library has no such rule`)
	assert.Contains(t, faultsOf[related](`{}`, validatorTags)[0], "there is no field Nome")
	assert.Contains(t, faultsOf[embedding](`{}`, validatorTags)[0], "an embedded struct has no value of its own")
	require.ErrorContains(t, codable.Validate(named{}), "no option gives")
	require.ErrorContains(t, codable.Validate(tagged{}, validatorTags), "isbn")
	require.ErrorContains(t, codable.Validate(related{}, validatorTags), "Nome")
}

func TestCheckMentionsValidatorTagsThatAreNotHeeded(t *testing.T) {
	type target struct {
		Name string `binding:"required"`
	}
	require.ErrorContains(t, codable.New(jsoncodec.Backend()).Check(target{}), "field Name: its validate or binding tag is not heeded")
	require.NoError(t, codable.New(jsoncodec.Backend(), validatorTags).Check(target{}))
}

func TestAnOwnRuleInAValidateTagSeesTheZeroOfAnAbsentKey(t *testing.T) {
	type inner struct {
		Name string `json:"name" validate:"not"`
	}
	type target struct {
		Inner inner  `json:"inner"`
		Nick  string `json:"nick" validate:"omitempty,not=x|len=9"`
	}
	for _, input := range []string{`{}`, `{"inner": {}}`, `{"inner": {"name": null}}`, `{"inner": null}`, `{"inner": {"name": ""}}`} {
		assert.Equal(t, []string{`inner.name: must not be ""`}, faultsOf[target](input, validatorTags, not), input)
	}
	assert.Empty(t, faultsOf[target](`{"inner": {"name": "a"}}`, validatorTags, not))
	assert.Equal(t, []string{"nick: must meet the rule not:x, or must have exactly 9 characters"},
		faultsOf[target](`{"inner": {"name": "a"}, "nick": "x"}`, validatorTags, not))
	_, err := formcodec.Decode[target]([]byte(`inner.name=`), validatorTags, not)
	assert.Equal(t, []string{`inner.name: must not be ""`}, faults(err))
}

func TestWhichKeysMayBeAbsentUnderValidatorTags(t *testing.T) {
	type address struct {
		City string `json:"city" validate:"required"`
	}
	type target struct {
		Name    string  `json:"name" validate:"required"`
		Note    string  `json:"note"`
		Ours    string  `codable:"ours"`
		Port    int     `codable:"port,default=80" validate:"min=1"`
		Address address `json:"address"`
	}
	type untagged struct{ Name string }
	assert.Equal(t, []string{"name: key not found", "ours: key not found", "address.city: key not found"}, faultsOf[target](`{}`, validatorTags))
	assert.Equal(t, []string{"Name: key not found"}, faultsOf[untagged](`{}`, validatorTags))

	filled := target{Name: "Ada", Address: address{"Oslo"}}
	require.NoError(t, jsoncodec.Unmarshal([]byte(`{"ours": ""}`), &filled, validatorTags))
	assert.Equal(t, 80, filled.Port)
}

func TestValidateChecksAFieldThatJSONLeavesOut(t *testing.T) {
	type user struct {
		Hash string `json:"-" validate:"required"`
	}
	assert.Equal(t, []string{"Hash: must not be empty"}, faults(codable.Validate(user{}, validatorTags)))
	assert.Empty(t, faultsOf[user](`{}`, validatorTags))
}

func TestValidatorTagsInSettings(t *testing.T) {
	type database struct {
		Host string `yaml:"host" validate:"required,hostname"`
		Port int    `yaml:"port" validate:"omitempty,port"`
	}
	type settings struct {
		Name string   `yaml:"name" validate:"required"`
		Note string   `yaml:"note"`
		DB   database `yaml:"db"`
	}
	_, err := config.Load[settings](config.Set("db.port=70000"), config.Options(validatorTags))
	require.Len(t, codable.Errors(err), 3, err)
	require.ErrorContains(t, err, "db.port: must be at most 65535")
	got, err := config.Load[settings](config.Set("name=a", "db.host=b"), config.Options(validatorTags))
	require.NoError(t, err)
	assert.Equal(t, settings{Name: "a", DB: database{Host: "b"}}, got)
}

type period struct {
	Start int `json:"start" validate:"max=10"`
	End   int `json:"end" validate:"gtfield=Start"`
}

func TestRulesBetweenFields(t *testing.T) {
	type target struct {
		period
		Name string `json:"name" validate:"required"`
	}
	assert.Equal(t, []string{"name: key not found", "end: must be greater than start"}, faultsOf[target](`{"start": 2, "end": 1}`, validatorTags))
	assert.Equal(t, []string{"start: must be at most 10"}, faultsOf[period](`{"start": 11, "end": 0}`, validatorTags))
	assert.Equal(t, []string{": expected object, found array"}, faultsOf[period](`[]`, validatorTags))

	patched := period{1, 5}
	err := jsoncodec.Unmarshal([]byte(`{"start": 7}`), &patched, validatorTags, codable.Patch())
	assert.Equal(t, []string{"end: must be greater than start"}, faults(err))
	assert.Equal(t, period{1, 5}, patched)
}

type selfDecoding struct {
	Name   string `json:"name" validate:"required"`
	Period period `json:"period"`
}

func (s *selfDecoding) UnmarshalJSON(data []byte) error {
	type plain selfDecoding
	return json.Unmarshal(data, (*plain)(s))
}

func TestValidatorTagsHoldBehindAMethod(t *testing.T) {
	assert.Equal(t, []string{"name: key not found", "period.end: must be greater than start"}, faultsOf[selfDecoding](`{"period": {}}`, validatorTags))
}

func TestRulesAndMessagesShowNoSecret(t *testing.T) {
	type target struct {
		Token string `codable:"token,secret,rule=not:hunter2"`
		Pin   string `codable:"pin,secret" validate:"oneof=hunter3 hunter4"`
	}
	echo := codable.Messages(func(e *codable.DecodingError) string { return "bad: " + e.Message() })
	got := faultsOf[target](`{"token": "hunter2", "pin": "1"}`, not, validatorTags, echo)
	require.Len(t, got, 2)
	assert.NotContains(t, strings.Join(got, ""), "hunter")
	assert.Equal(t, "pin: bad: not one of the allowed values", got[1])
}

func TestMessagesWordEveryKindOfCall(t *testing.T) {
	type target struct {
		N int `codable:"n,min=1"`
	}
	word := codable.Messages(func(e *codable.DecodingError) string { return "«" + e.Message() + "»" })
	want := []string{"n: «must be at least 1»"}
	assert.Equal(t, want, faults(codable.Validate(target{}, word)))
	assert.Equal(t, want, faults(jsoncodec.NewDecoder(strings.NewReader(`{"n": 0}`), word).Decode(new(target))))
	_, err := config.Load[target](config.Set("n=0"), config.Options(word))
	assert.Equal(t, want, faults(err))

	var warning string
	assert.Equal(t, want, faultsOf[target](`{"n": 0, "other": 1}`, word, codable.WarnUnknownKeys(), codable.OnWarning(func(e *codable.DecodingError) { warning = e.Message() })))
	assert.Equal(t, "«unknown key»", warning)
}

func TestRelationsNameOtherFieldsByTheirKeys(t *testing.T) {
	type period struct{ FirstDay int }
	type booking struct {
		Password string `json:"pass phrase"`
		Confirm  string `validate:"eqfield=Password"`
		Stay     *period
		Checkout int    `validate:"gtfield=Stay.FirstDay"`
		Kind     string `codable:",path=meta.kind"`
		Card     string `validate:"required_if=Kind paid Stay.FirstDay 3"`
	}
	data := `{"pass phrase": "a", "confirm": "b", "stay": {"first_day": 3}, "checkout": 2, "meta": {"kind": "paid"}}`
	_, err := jsoncodec.Decode[booking]([]byte(data), codable.ValidatorTags(), codable.SnakeCaseKeys())
	var got [][2]string
	for _, fault := range codable.Errors(err) {
		got = append(got, [2]string{fault.Message(), fault.Limit})
	}
	assert.ElementsMatch(t, [][2]string{
		{"must equal pass phrase", "pass phrase"},
		{"must be greater than stay.first_day", "stay.first_day"},
		{"is required if meta.kind is paid and stay.first_day is 3", "meta.kind paid stay.first_day 3"},
	}, got)
}

func TestExactSizesAreWordedAsExact(t *testing.T) {
	type order struct {
		Short  string `validate:"len=5"`
		Long   string `validate:"len=1"`
		Items  []int  `validate:"eq=2"`
		Count  int    `validate:"len=3"`
		Either string `validate:"len=5|len=9"`
	}
	_, err := jsoncodec.Decode[order]([]byte(`{"short": "a", "long": "ab", "items": [1], "count": 4, "either": "a"}`), codable.ValidatorTags())
	var got []string
	for _, fault := range codable.Errors(err) {
		got = append(got, fault.Message())
	}
	assert.Equal(t, []string{
		"must have exactly 5 characters", "must have exactly 1 character", "must have exactly 2 elements", "must be exactly 3",
		"must have exactly 5 characters, or must have exactly 9 characters",
	}, got)
}
