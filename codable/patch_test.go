package codable_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type (
	residence struct {
		City string `codable:"city"`
		Zip  string `codable:"zip,default=000"`
	}
	profile struct {
		Name   string                      `codable:"name,minlen=1"`
		Level  int                         `codable:"level,default=1"`
		Home   *residence                  `codable:"home"`
		Work   *residence                  `codable:"work"`
		Past   []residence                 `codable:"past"`
		ByYear map[string]residence        `codable:"byYear"`
		Note   codable.Optional[residence] `codable:"note"`
		Stay   stay                        `codable:"stay"`
		Trip   stay                        `codable:"trip,lossy"`
	}
)

func storedProfile() *profile {
	return &profile{
		Name: "Ada", Level: 7, Home: &residence{"Oslo", "1"}, Past: []residence{{"Rome", "2"}},
		ByYear: map[string]residence{"a": {"Bern", "3"}, "b": {"Graz", "4"}}, Stay: stay{5, 6}, Trip: stay{5, 6},
	}
}

func TestPatch(t *testing.T) {
	for patch, change := range map[string]func(*profile){
		`{}`:                                     func(*profile) {},
		`{"name":"Bo","home":{"zip":"9"}}`:       func(p *profile) { p.Name, p.Home.Zip = "Bo", "9" },
		`{"level":null,"home":null,"past":null}`: func(p *profile) { p.Level, p.Home, p.Past = 1, nil, nil },
		`{"work":{"city":"Linz"}}`:               func(p *profile) { p.Work = &residence{"Linz", "000"} },
		`{"past":[{"city":"Linz"}]}`:             func(p *profile) { p.Past = []residence{{"Linz", "000"}} },
		`{"note":{"city":"Linz"}}`:               func(p *profile) { p.Note = codable.Some(residence{"Linz", "000"}) },
		`{"stay":{"LastDay":5}}`:                 func(p *profile) { p.Stay.LastDay = 5 },
		`{"trip":{"FirstDay":6}}`:                func(p *profile) { p.Trip.FirstDay = 6 },
		`{"trip":{"FirstDay":7}}`:                func(*profile) {},
		`{"byYear":{"a":{"zip":"9"},"b":null,"c":{"city":"Linz"},"d":null}}`: func(p *profile) {
			p.ByYear = map[string]residence{"a": {"Bern", "9"}, "c": {"Linz", "000"}}
		},
	} {
		got, want := storedProfile(), storedProfile()
		change(want)
		require.NoError(t, jsoncodec.Unmarshal([]byte(patch), got, codable.Patch()), patch)
		assert.Equal(t, want, got, patch)
	}
}

func TestPatchChecksWhatIsThere(t *testing.T) {
	ruleCheck(t, `{"name":^"","work":^{},"past":[^{}],"byYear":{"c":^{}},"stay":^{"FirstDay":7}}`, storedProfile(), []ruleFault{
		breachAt("name"), ruleMissing("work.city"), ruleMissing("past[0].city"), ruleMissing("byYear.c.city"), backwardsAt("stay.LastDay"),
	}, codable.Patch())
	ruleCheck(t, `{"name":^null}`, storedProfile(), []ruleFault{ruleNoValue("name")}, codable.Patch())
}

func TestPatchServesContainers(t *testing.T) {
	name, nick, age := "Ada", "A", 36
	target := &ruleFunc{func(d codable.Decoder) error {
		c, err := d.Keyed()
		require.NoError(t, err)
		return errors.Join(c.Decode("name", &name), c.DecodeIfPresent("nick", &nick), c.Decode("age", &age))
	}}
	ruleCheck(t, `{"nick":null,"age":37}`, target, nil, codable.Patch())
	assert.Equal(t, []any{"Ada", "", 37}, []any{name, nick, age})
}

func TestValueTakenUnderPatchDecodesInFull(t *testing.T) {
	v, err := jsoncodec.Decode[codable.Value]([]byte(`{}`), codable.Patch())
	require.NoError(t, err)
	assert.ErrorIs(t, v.Decode(new(residence)), codable.ErrKeyNotFound)
	assert.NoError(t, v.Decode(new(residence), codable.Patch()))
}
