package onepass_test

import (
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
)

// counting is the JSON backend, and counts the inputs that were read in one pass.
type counting struct {
	codable.JSONBackend
	passes *int
}

func (c counting) Parse(data []byte, b *storage.Builder) error {
	if b.OfferJSON(data) {
		*c.passes++
		return nil
	}
	return c.JSONBackend.Parse(data, b)
}

func newCounting() counting { return counting{jsoncodec.Backend().(codable.JSONBackend), new(int)} }

var engineOnly = codable.Option(model.NewOption(func(c *model.Config) { c.NoFastPaths = true }))

// scenarioFor leaves out most features, as a type with all of them is mostly left to the engine.
func scenarioFor(seed uint64) *typegen.Scenario {
	random := rand.New(rand.NewPCG(seed, 1))
	return typegen.New(seed, typegen.All&typegen.Features(random.Uint64()&random.Uint64()))
}

func requireAgreement(t *testing.T, s *typegen.Scenario, codec *codable.Codec, input []byte) {
	t.Helper()
	want, got := typegen.Decode(codec.With(engineOnly), input, s.Target()), typegen.Decode(codec, input, s.Target())
	if want.Err != nil {
		require.EqualError(t, got.Err, want.Err.Error(), "%v\ninput %q", s, input)
	} else {
		require.NoError(t, got.Err, "%v\ninput %q", s, input)
		require.Equal(t, want.Value, got.Value, "%v\ninput %q", s, input)
	}
	require.Len(t, got.Warnings, len(want.Warnings), "%v\ninput %q", s, input)
}

// inputsFor returns a good input, the same with white space, and damaged copies.
func inputsFor(t testing.TB, s *typegen.Scenario, seed uint64) (inputs [][]byte) {
	good, err := typegen.DocumentOf(s.Codec(jsoncodec.Backend()), s.Value())
	require.NoError(t, err)
	for _, document := range []*typegen.Node{good, s.Damage(good), s.Damage(good), s.Damage(good), s.Damage(good)} {
		text, err := typegen.Write(jsoncodec.Backend(), document)
		require.NoError(t, err)
		inputs = append(inputs, text)
	}
	var indented bytes.Buffer
	require.NoError(t, json.Indent(&indented, inputs[0], "", "\t"))
	inputs = append(inputs, indented.Bytes(), bytes.ToLower(inputs[0]))

	const replacements = `"{}[],:\ 0-.en`
	random := rand.New(rand.NewPCG(seed, 2))
	for range 4 {
		changed := bytes.Clone(inputs[0])
		changed[random.IntN(len(changed))] = replacements[random.IntN(len(replacements))]
		inputs = append(inputs, changed)
	}
	return inputs
}

func TestOnePassAgreesWithTheEngine(t *testing.T) {
	const seeds = 500
	backend := newCounting()
	for seed := range uint64(seeds) {
		s := scenarioFor(seed)
		codec := s.Codec(backend)
		if seed%5 == 0 {
			codec = codec.With(codable.LikeEncodingJSON())
		}
		for _, input := range inputsFor(t, s, seed) {
			requireAgreement(t, s, codec, input)
		}
	}
	assert.Greater(t, *backend.passes, seeds, "too few inputs took the one pass for the test to mean much")
}

// In a stream, the pass is given text that may end before the value does, or go on after it.
func TestOnePassAgreesWithTheEngineOnStreams(t *testing.T) {
	for seed := range uint64(200) {
		s := scenarioFor(seed)
		inputs := inputsFor(t, s, seed)
		between := []string{"\n", " ", "\r\n\n"}[seed%3]
		text := bytes.Join(slices.Concat(inputs[:1], inputs[:1], inputs), []byte(between))
		engine := jsoncodec.NewDecoder(bytes.NewReader(text), append(s.Options(), engineOnly)...)
		usual := jsoncodec.NewDecoder(bytes.NewReader(text), s.Options()...)
		for range len(inputs) + 3 {
			want, got := reflect.New(s.Type), reflect.New(s.Type)
			if err := engine.Decode(want.Interface()); err != nil {
				require.EqualError(t, usual.Decode(got.Interface()), err.Error(), "%v\ninput %q", s, text)
			} else {
				require.NoError(t, usual.Decode(got.Interface()), "%v\ninput %q", s, text)
				require.Equal(t, typegen.Dump(want.Interface()), typegen.Dump(got.Interface()), "%v\ninput %q", s, text)
			}
		}
	}
}

func FuzzOnePass(f *testing.F) {
	// Go keeps every type that it has made, so the fuzzer gets only so many.
	const types = 400
	scenarios := make([]*typegen.Scenario, types)
	for seed := range uint64(types) {
		scenarios[seed] = scenarioFor(seed)
		f.Add(uint16(seed), inputsFor(f, scenarios[seed], seed)[0])
	}
	f.Fuzz(func(t *testing.T, seed uint16, input []byte) {
		s := scenarios[seed%types]
		requireAgreement(t, s, s.Codec(jsoncodec.Backend()), input)
	})
}

// A stamp notes where it was decoded, and how often.
type stamp struct {
	path  string
	line  int
	calls *int
}

func (s *stamp) DecodeFrom(d codable.Decoder) error {
	s.path, s.line, s.calls = d.CodingPath().String(), d.Position().Line, d.Context().Value(callsKey{}).(*int)
	*s.calls++
	return d.SingleValue().Decode(new(int))
}

type (
	callsKey struct{}
	journal  struct {
		Title   string    `json:"title" codable:",minlen=1"`
		Limit   int       `json:"limit" codable:",default=5"`
		At      time.Time `json:"at,omitzero"`
		Entries []*struct {
			Labels map[string]any `json:"labels,omitempty"`
			Stamp  stamp          `json:"stamp"`
		} `json:"entries"`
		Count int `json:"count"`
	}
)

const goodJournal = `{"title":"a","extra":[{}],"entries":[null,
{"labels":{"x":[1.5]},"stamp":1},
{"stamp":2}],"count":3}`

func decodeJournal(t *testing.T, input string, into *journal) (calls, passes int, err error) {
	backend := newCounting()
	ctx := codable.WithContext(contextWith(t, &calls))
	err = codable.New(backend, ctx).Unmarshal([]byte(input), into)
	return calls, *backend.passes, err
}

func contextWith(t *testing.T, calls *int) context.Context {
	return context.WithValue(t.Context(), callsKey{}, calls)
}

func TestAMethodSeesItsPlaceInTheWholeInput(t *testing.T) {
	var j journal
	calls, passes, err := decodeJournal(t, goodJournal, &j)
	require.NoError(t, err)
	assert.Equal(t, []any{2, 1, 5, 3}, []any{calls, passes, j.Limit, j.Count})
	last := j.Entries[2].Stamp
	assert.Equal(t, []any{"entries[2].stamp", 3}, []any{last.path, last.line})
}

func TestStartingAgainCannotBeSeen(t *testing.T) {
	for input, wantCalls := range map[string]int{
		strings.Replace(goodJournal, `"count":3`, `"count":"3"`, 1): 2,
		strings.Replace(goodJournal, `"count":3`, `"count":3.0`, 1): 2,
		strings.Replace(goodJournal, `"stamp":1`, `"stamp":""`, 1):  2,
		goodJournal + "]": 0,
	} {
		j := journal{Title: "before"}
		calls, _, err := decodeJournal(t, input, &j)
		assert.Equal(t, wantCalls, calls, input)
		if wantCalls == 0 {
			require.ErrorIs(t, err, codable.ErrSyntax)
			assert.Equal(t, journal{Title: "before"}, j)
		}
	}
}

func TestDefaultsAreCountedOnceAgainstMaxMemory(t *testing.T) {
	type table struct {
		Rows []struct {
			Cells []struct {
				Room [128]int64 `codable:"-"`
			} `codable:",default='[{}]'"`
		}
		Count int
	}
	// A row takes a little over 1 KiB.
	codec := codable.New(jsoncodec.Backend(), codable.MaxMemory(1<<20), codable.LikeEncodingJSON())
	decode := func(rows int, end string) error {
		return codec.Unmarshal([]byte(`{"Rows":[{}`+strings.Repeat(",{}", rows-1)+"]"+end), new(table))
	}
	require.NoError(t, decode(700, `}`))
	require.NoError(t, decode(700, `,"Count":1,"Count":2}`), "the repeated key makes the engine start again")
	require.ErrorIs(t, decode(1500, `}`), codable.ErrLimit)
}

func TestAFunctionThatOverwritesAnotherFieldEndsTheCall(t *testing.T) {
	type code int
	var page struct {
		First code
		Codes []code
		Next  *struct{ Code code }
	}
	codec := codable.New(jsoncodec.Backend(), codable.AllowMissing(), codable.DecodeFunc(func(d codable.Decoder, c *code) error {
		page.Codes, page.Next = nil, nil
		return d.SingleValue().Decode((*int)(c))
	}))
	for _, input := range []string{`{"First":1,"Codes":[2,3]}`, `{"First":1,"Next":{"Code":2}}`} {
		assert.ErrorContains(t, codec.Unmarshal([]byte(input), &page), "elsewhere in the target", input)
	}
}

// A preset is a field whose method sets another field of its struct.
type preset struct{ timeout *int }

func (p *preset) UnmarshalText([]byte) error {
	*p.timeout = 60
	return nil
}

func TestAMethodThatSetsAnotherFieldRunsInTheOrderOfTheInput(t *testing.T) {
	for input, want := range map[string]int{`{"Preset":"slow","Timeout":5}`: 5, `{"Timeout":5,"Preset":"slow"}`: 60} {
		var client struct {
			Preset  preset
			Timeout int
		}
		client.Preset.timeout = &client.Timeout
		require.NoError(t, jsoncodec.Unmarshal([]byte(input), &client))
		assert.Equal(t, want, client.Timeout, input)
	}
}
