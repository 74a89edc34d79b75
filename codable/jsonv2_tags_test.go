package codable_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

type (
	embedsStruct struct {
		Base LegacyBase `json:",embed"`
		Name string
	}
	embedsPointer struct {
		Base *LegacyBase `json:",embed"`
	}
	embedsMap struct {
		Rest map[string]int `json:",embed"`
		ID   int            `json:"id"`
	}
	embedsMapPointer struct {
		ID   int             `json:"id"`
		Rest *map[string]any `json:",embed"`
	}
	embedsRaw struct {
		Rest json.RawMessage `json:",embed"`
		ID   int             `json:"id"`
	}
	embedsTwoMaps struct {
		Inner embedsMap      `json:",embed"`
		Outer map[string]any `json:",embed"`
	}
	embedsTwins struct {
		A LegacyBase  `json:",embed"`
		B LegacyExtra `json:",embed"`
	}
	embedsInVain struct {
		Named  LegacyBase     `json:"x,embed"`
		ID     int            `json:",embed"`
		ByInts map[int]string `json:",embed"`
	}
	casing struct {
		Strict int    `json:"id,case:strict"`
		Loose  int    `json:"a_b,case:ignore"`
		Name   string `json:",case:strict"`
	}
)

// Under Go 1.26 both libraries ignore the options, and under Go 1.27 both heed them.
func TestJSONv2OptionsLikeEncodingJSON(t *testing.T) {
	for _, input := range []string{
		`{}`, `{"id":1,"Name":"n"}`, `{"ID":1,"name":"n","A_B":2}`, `{"ab":1}`, `{"z":1,"id":2,"a":3}`,
		`{"Base":{"id":1},"Rest":{"a":1}}`, `{"x":{"id":1},"Note":"n"}`,
	} {
		for name, got := range map[string]string{
			"struct": disagreement(zero[embedsStruct], input), "pointer": disagreement(zero[embedsPointer], input),
			"map": disagreement(zero[embedsMap], input), "pointer to map": disagreement(zero[embedsMapPointer], input),
			"raw": disagreement(zero[embedsRaw], input), "two maps": disagreement(zero[embedsTwoMaps], input),
			"twins": disagreement(zero[embedsTwins], input), "in vain": disagreement(zero[embedsInVain], input),
			"case": disagreement(zero[casing], input),
		} {
			assert.Empty(t, got, "%s: %s", name, input)
		}
	}
	assert.Empty(t, outputDisagreement(appendsText{"a"}))
	assert.Empty(t, outputDisagreement(onlyBinary{"a"}))
}

func TestEmbedOption(t *testing.T) {
	readsBack(t, embedsStruct{LegacyBase{ID: 1}, "n"}, `{"id":1,"Name":"n"}`)
	readsBack(t, embedsPointer{&LegacyBase{1, "n"}}, `{"id":1,"Name":"n"}`)
	readsBack(t, embedsMap{map[string]int{"a": 2}, 1}, `{"id":1,"a":2}`)
	readsBack(t, embedsMapPointer{1, &map[string]any{"a": "b"}}, `{"id":1,"a":"b"}`)
	readsBack(t, embedsMapPointer{ID: 1}, `{"id":1}`)
	readsBack(t, embedsRaw{json.RawMessage(`{"a":[2],"b":"c"}`), 1}, `{"id":1,"a":[2],"b":"c"}`, codable.RejectUnknownKeys())
	readsBack(t, embedsRaw{ID: 1}, `{"id":1}`)

	assert.ErrorIs(t, refusalOf[embedsRaw](`{"id":1,"a":1,"a":2}`), codable.ErrDuplicateKey)
	_, err := jsoncodec.Marshal(embedsRaw{Rest: json.RawMessage(`{"id":2}`)})
	assert.ErrorIs(t, err, codable.ErrDuplicateKey)
	_, err = jsoncodec.Marshal(embedsRaw{Rest: json.RawMessage(`[]`)})
	assert.Error(t, err)
}

// This is the upgrade step in docs/limits.md.
func TestKeyOverrulesEmbed(t *testing.T) {
	type stored struct {
		Base LegacyBase `codable:"Base" json:",embed"`
	}
	readsBack(t, stored{LegacyBase{1, "n"}}, `{"Base":{"id":1,"Name":"n"}}`)
}

func TestCaseOption(t *testing.T) {
	assert.Equal(t, casing{Loose: 2}, fromJSON[casing](t, `{"ID":1,"A_B":2,"name":"n"}`, codable.AllowMissing()))
	assert.Equal(t, casing{1, 2, "n"}, fromJSON[casing](t, `{"id":1,"a_b":2,"Name":"n"}`))
}
