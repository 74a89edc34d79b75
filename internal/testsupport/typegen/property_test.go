package typegen_test

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
)

// These tests hold the engine to its promises on random types. Each runs a few
// hundred seeds, and stops at its third failure. To run more, or a single one:
//
//	CODABLE_SEEDS=100000 go test ./internal/testsupport/typegen
//	CODABLE_SEED=1234 go test ./internal/testsupport/typegen

// The seeds take turns among the formats.
var backends = []codable.Backend{jsoncodec.Backend(), yamlcodec.Backend(), cborcodec.Backend()}

func forEachSeed(t *testing.T, usual uint64, check func(t *testing.T, seed uint64, backend codable.Backend)) {
	forEachSeedOf(t, usual, func(t *testing.T, seed uint64) {
		backend := backends[seed%uint64(len(backends))]
		t.Run(backend.Name(), func(t *testing.T) { check(t, seed, backend) })
	})
}

func forEachSeedOf(t *testing.T, usual uint64, check func(t *testing.T, seed uint64)) {
	first, count := uint64(0), usual
	if n, err := strconv.ParseUint(os.Getenv("CODABLE_SEEDS"), 10, 64); err == nil {
		count = n
	}
	if n, err := strconv.ParseUint(os.Getenv("CODABLE_SEED"), 10, 64); err == nil {
		first, count = n, 1
	}
	for seed, failures := first, 0; seed < first+count && failures < 3; seed++ {
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) { check(t, seed) }) {
			failures++
		}
	}
}

// A trial is a scenario in one format.
type trial struct {
	*testing.T
	scenario *typegen.Scenario
	backend  codable.Backend
	codec    *codable.Codec
	input    []byte // the latest, for the report of a failure
}

func newTrial(t *testing.T, s *typegen.Scenario, backend codable.Backend) *trial {
	tr := &trial{T: t, scenario: s, backend: backend, codec: s.Codec(backend)}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("%v\ninput %q", s, tr.input)
		}
	})
	return tr
}

func forEachTrial(t *testing.T, features typegen.Features, check func(*trial)) {
	forEachSeed(t, 300, func(t *testing.T, seed uint64, backend codable.Backend) {
		check(newTrial(t, typegen.New(seed, features), backend))
	})
}

// documents returns the document of a random value, and damaged copies of it.
func (t *trial) documents() []*typegen.Node {
	good, err := typegen.DocumentOf(t.codec, t.scenario.Value())
	require.NoError(t, err)
	documents := []*typegen.Node{good}
	for range 8 {
		documents = append(documents, t.scenario.Damage(good))
	}
	return documents
}

// use makes the document the trial's input.
func (t *trial) use(document *typegen.Node) {
	var err error
	t.input, err = typegen.Write(t.backend, document)
	require.NoError(t, err)
}

// decodeInto decodes the input. Every error must be about the data: not a panic, and not a bad tag.
func (t *trial) decodeInto(target any, opts ...codable.Option) typegen.Outcome {
	outcome := typegen.Decode(t.codec.With(opts...), t.input, target)
	if codable.Errors(outcome.Err) == nil {
		require.NoError(t, outcome.Err)
	}
	return outcome
}

func (t *trial) decode(opts ...codable.Option) typegen.Outcome {
	return t.decodeInto(t.scenario.Target(), opts...)
}

// requireSameResult requires one verdict, and if that is good, one value.
func (t *trial) requireSameResult(want, got typegen.Outcome) {
	require.Equal(t, want.Err == nil, got.Err == nil, "one gives %v\nthe other %v", want.Err, got.Err)
	if want.Err == nil {
		require.Equal(t, want.Value, got.Value)
	}
}

// lines returns the faults in full, one to a line.
func lines(faults []*codable.DecodingError) (lines []string) {
	for _, fault := range faults {
		lines = append(lines, fault.Error())
	}
	return lines
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	forEachTrial(t, typegen.All, func(t *trial) {
		for range 3 {
			value := t.scenario.Value()
			var err error
			t.input, err = t.codec.Marshal(value)
			require.NoError(t, err)
			got := t.decode(codable.RejectUnknownKeys())
			require.NoError(t, got.Err)
			require.Empty(t, lines(got.Warnings))
			require.Equal(t, strings.ReplaceAll(typegen.Dump(value), typegen.Nil, ""), strings.ReplaceAll(got.Value, typegen.Nil, ""))
		}
	})
}

func TestDamagedInputGivesOnlyFaults(t *testing.T) {
	forEachTrial(t, typegen.All, func(t *trial) {
		for _, document := range t.documents() {
			t.use(document)
			for _, outcome := range []typegen.Outcome{t.decodeInto(t.scenario.Value()), t.decodeInto(t.scenario.Value(), codable.FailFast())} {
				for _, fault := range append(codable.Errors(outcome.Err), outcome.Warnings...) {
					require.LessOrEqual(t, fault.Position.Offset, int64(len(t.input)), "%v", fault)
				}
			}
		}
	})
}

func TestFailFastChangesNeitherVerdictNorResult(t *testing.T) {
	forEachTrial(t, typegen.All, func(t *trial) {
		for _, document := range t.documents() {
			t.use(document)
			all, first := t.decode(), t.decode(codable.FailFast())
			t.requireSameResult(all, first)
			if all.Err == nil {
				require.Equal(t, lines(all.Warnings), lines(first.Warnings))
			} else {
				require.Len(t, codable.Errors(first.Err), 1)
			}
		}
	})
}

// Where a lossy type warns of nothing, the same type without lossy must agree with it.
func TestWhatLossyDropsIsReported(t *testing.T) {
	forEachTrial(t, typegen.All&^typegen.UnknownKeys, func(t *trial) {
		strict := t.scenario.Without(typegen.Lossy)
		for _, document := range t.documents() {
			t.use(document)
			if lossy := t.decode(); lossy.Err == nil && len(lossy.Warnings) == 0 {
				t.requireSameResult(typegen.Decode(strict.Codec(t.backend), t.input, strict.Target()), lossy)
			}
		}
	})
}

func TestOrderOfKeysDoesNotMatter(t *testing.T) {
	forEachTrial(t, typegen.All&^typegen.RepeatedKeys, func(t *trial) {
		for _, document := range t.documents() {
			t.use(document)
			inOrder := t.decode()
			t.use(t.scenario.Shuffle(document))
			t.requireSameResult(inOrder, t.decode())
		}
	})
}

// A function for any type turns off the fast paths for scalars, and NoFastPaths all of them.
func TestFastPathsAgreeWithTheGeneralOnes(t *testing.T) {
	type unrelated struct{}
	decodeFunc := codable.DecodeFunc(func(codable.Decoder, *unrelated) error { return nil })
	encodeFunc := codable.EncodeFunc(func(codable.Encoder, unrelated) error { return nil })
	noFastPaths := codable.Option(model.NewOption(func(c *model.Config) { c.NoFastPaths = true }))
	forEachTrial(t, typegen.All, func(t *trial) {
		value := t.scenario.Value()
		fast, err := t.codec.Marshal(value)
		require.NoError(t, err)
		general, err := t.codec.With(encodeFunc, noFastPaths).Marshal(value)
		require.NoError(t, err)
		require.Equal(t, string(general), string(fast))

		for _, document := range t.documents() {
			t.use(document)
			fast, general := t.decode(), t.decode(decodeFunc, noFastPaths)
			t.requireSameResult(general, fast)
			require.Equal(t, lines(codable.Errors(general.Err)), lines(codable.Errors(fast.Err)))
			require.Equal(t, lines(general.Warnings), lines(fast.Warnings))
		}
	})
}

func TestKeyedByAgreesWithTheEngine(t *testing.T) {
	checkKeyedBy(t, typegen.All&^(typegen.Embedding|typegen.Layout), lines)
}

// A method decodes an inline value where it stands, and the engine after the other fields.
// So they may differ on which keys are still unread, and can be suggested for a missing one.
func TestKeyedByAgreesWithTheEngineOnEmbedding(t *testing.T) {
	checkKeyedBy(t, typegen.All&^typegen.Layout, func(faults []*codable.DecodingError) []string {
		var plain []*codable.DecodingError
		for _, fault := range faults {
			copied := *fault
			if copied.Kind == codable.ErrKeyNotFound {
				copied.Suggestion, copied.Expected = "", ""
			}
			plain = append(plain, &copied)
		}
		return lines(plain)
	})
}

func checkKeyedBy(t *testing.T, features typegen.Features, describe func([]*codable.DecodingError) []string) {
	forEachTrial(t, features, func(t *trial) {
		value := t.scenario.Value()
		want, err := t.codec.Marshal(value)
		require.NoError(t, err)
		got, err := t.codec.Marshal(&typegen.ViaKeyedBy{Struct: value})
		require.NoError(t, err)
		require.Equal(t, string(want), string(got))

		for _, document := range t.documents() {
			if document.Kind == codable.KindInvalid {
				continue // under a dialect a struct ignores a null, but a method is given it
			}
			t.use(document)
			target := t.scenario.Target()
			engine, keyedBy := t.decode(), t.decodeInto(&typegen.ViaKeyedBy{Struct: target})
			keyedBy.Value = typegen.Dump(target)
			t.requireSameResult(engine, keyedBy)
			require.ElementsMatch(t, describe(codable.Errors(engine.Err)), describe(codable.Errors(keyedBy.Err)))
		}
	})
}

func TestAllocationsGrowLinearlyWithDepth(t *testing.T) {
	const shallow, factor = 8, 4
	forEachSeed(t, 120, func(t *testing.T, seed uint64, backend codable.Backend) {
		allocations := func(t *trial, document *typegen.Node, before []byte) float64 {
			t.use(document)
			return testing.AllocsPerRun(1, func() {
				target := t.scenario.Target()
				if before != nil {
					_ = t.codec.Unmarshal(before, target) // the good input, which measure has checked
				}
				_ = t.codec.Unmarshal(t.input, target) // which may be bad on purpose
			})
		}
		measure := func(t *testing.T, depth int) map[string]float64 {
			s, good, bad := typegen.Nested(seed, typegen.All, depth)
			tr := newTrial(t, s, backend)
			tr.use(good)
			require.NoError(t, tr.decode().Err)
			goodInput := tr.input
			tr.use(bad)
			tr.decode()
			return map[string]float64{
				"good input":                      allocations(tr, good, nil),
				"bad input":                       allocations(tr, bad, nil),
				"good input into a filled target": allocations(tr, good, goodInput),
				"bad input into a filled target":  allocations(tr, bad, goodInput),
			}
		}
		few, many := measure(t, shallow), measure(t, factor*shallow)
		for name := range few {
			// The slack is for buffers that grow, and for pools that the race detector empties.
			assert.LessOrEqual(t, many[name], 1.5*factor*few[name]+300, name)
		}
	})
}

// The properties would hold of a generator that made only bad input, or no drops.
func TestDamageHasEveryKindOfOutcome(t *testing.T) {
	counts := map[string]int{}
	for seed := range uint64(200) {
		trial := newTrial(t, typegen.New(seed, typegen.All&^typegen.UnknownKeys), jsoncodec.Backend())
		for _, document := range trial.documents()[1:] {
			trial.use(document)
			switch outcome := typegen.Decode(trial.codec, trial.input, trial.scenario.Target()); {
			case outcome.Err != nil:
				counts["refused"]++
			case len(outcome.Warnings) > 0:
				counts["dropped"]++
			default:
				counts["accepted"]++
			}
		}
	}
	for _, kind := range []string{"refused", "dropped", "accepted"} {
		assert.Greater(t, counts[kind], 50, kind)
	}
}
