package codable_test

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// ruleAtOnce starts many goroutines together, and waits for them.
func ruleAtOnce(work func(worker int)) {
	var wg sync.WaitGroup
	start := make(chan struct{})
	for worker := range 16 {
		wg.Go(func() {
			<-start
			work(worker)
		})
	}
	close(start)
	wg.Wait()
}

type ruleFolder struct {
	Name  string
	Files map[string]ruleFile `json:",omitempty"`
	Owner *ruleHandPerson
}

type ruleFile struct {
	Size  int `codable:",default=1"`
	Links []ruleFolder
}

// ruleFreshFormat is a backend for which no plan has been compiled yet.
type ruleFreshFormat struct {
	codable.Backend
	name string
}

func (f ruleFreshFormat) Name() string { return f.name }

func TestGoroutinesFirstUseARecursiveTypeAtOnce(t *testing.T) {
	const file = `{"links": [{"name": "b", "owner": {"name": "Ada", "age": 36}}]}`
	wantFile := ruleFile{1, []ruleFolder{{Name: "b", Owner: &ruleHandPerson{Name: "Ada", Age: 36}}}}
	for round := range 30 {
		backend := ruleFreshFormat{jsoncodec.Backend(), fmt.Sprint("fresh", round)}
		ruleAtOnce(func(worker int) {
			input, want := file, any(wantFile)
			if worker%2 == 0 { // enter the cycle at its other end
				input, want = `{"name": "a", "files": {"f": `+file+`}}`, ruleFolder{Name: "a", Files: map[string]ruleFile{"f": wantFile}}
			}
			got := reflect.New(reflect.TypeOf(want))
			assert.NoError(t, codable.New(backend).Unmarshal([]byte(input), got.Interface()))
			assert.Equal(t, want, got.Elem().Interface())
		})
	}
}

func TestGoroutinesShareACodecAndNothingElse(t *testing.T) {
	codec := codable.New(jsoncodec.Backend(), codable.RejectUnknownKeys())
	ruleAtOnce(func(worker int) {
		name := strings.Repeat(string(rune('a'+worker)), worker+1)
		for range 50 {
			got, err := codable.Decode[map[string]ruleHandPerson](codec, fmt.Appendf(nil, `{%q: {"name": %[1]q, "age": %d}}`, name, worker))
			assert.NoError(t, err)
			assert.Equal(t, map[string]ruleHandPerson{name: {Name: name, Age: worker}}, got)

			_, err = codable.Decode[struct{}](codec.With(codable.FailFast()), fmt.Appendf(nil, "{%s%q: 0, \"z\": 0}", strings.Repeat("\n", worker+1), name))
			assert.EqualError(t, err, fmt.Sprintf("%s: unknown key (line %d, column 1)", name, worker+2))
		}
	})
}

// rulePanics panics at a true, after it has been given faults.
type rulePanics struct{}

func (*rulePanics) DecodeFrom(d codable.Decoder) error {
	if err := d.SingleValue().Decode(new(int)); err != nil {
		panic("in DecodeFrom")
	}
	return nil
}

func TestPanicInDecodeFromReachesTheCallerAndSpoilsNothing(t *testing.T) {
	type entry struct {
		Note string `json:",omitempty"`
		Bad  *rulePanics
	}
	ruleAtOnce(func(int) {
		for range 20 {
			assert.PanicsWithValue(t, "in DecodeFrom", func() {
				_, _ = jsoncodec.Decode[map[string]entry]([]byte(`{"a": 1, "b": {"note": "left over", "x": 0, "bad": true}}`), codable.RejectUnknownKeys())
			})
			got, err := jsoncodec.Decode[map[string]entry]([]byte(`{"c": {"bad": 1}}`), codable.RejectUnknownKeys())
			assert.NoError(t, err)
			assert.Equal(t, map[string]entry{"c": {Bad: new(rulePanics)}}, got)
		}
	})
}

func TestDecodeFromRecoversFromAnInnerPanic(t *testing.T) {
	var after ruleHandPerson
	careful := ruleKeyed(func(c codable.KeyedContainer) error {
		assert.Panics(t, func() { _ = c.Decode("bad", new([]struct{ P rulePanics })) })
		return c.Decode("after", &after)
	})
	ruleCheck(t, `[{"bad": [{"p": true}], "after": {"name": "Ada", "age": 36}}, ^""]`, &[2]any{careful, new(int)}, []ruleFault{ruleMismatch("[1]")})
	assert.Equal(t, "Ada", after.Name)
}

// ruleEnvelope holds JSON inside a string, and calls the library again for it.
type ruleEnvelope struct {
	Inner *ruleEnvelope
	Label string
}

func (e *ruleEnvelope) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	text, err := codable.Get[string](c, "inner")
	if err == nil {
		e.Inner, err = jsoncodec.Decode[*ruleEnvelope]([]byte(text))
	}
	return errors.Join(err, c.Decode("label", &e.Label))
}

func TestDecodeFromCallsTheLibraryAgain(t *testing.T) {
	input, want := "null", (*ruleEnvelope)(nil)
	for level := range 5 {
		input = fmt.Sprintf(`{"inner": %q, "label": "%d"}`, input, level)
		want = &ruleEnvelope{want, fmt.Sprint(level)}
	}
	ruleAtOnce(func(int) {
		got, err := jsoncodec.Decode[*ruleEnvelope]([]byte(input))
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	})

	_, err := jsoncodec.Decode[[]ruleEnvelope]([]byte(`[{"inner": "{", "label": 1}]`))
	require.Len(t, codable.Errors(err), 2)
	assert.ErrorIs(t, codable.Errors(err)[0], codable.ErrSyntax)
	assert.Equal(t, "[0].label", codable.Errors(err)[1].Path.String())
}
