package schema_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

// These tests compare schemas with the decoder and the encoder on random types. To run
// more seeds, or a single one:
//
//	CODABLE_SEEDS=10000 go -C interop test ./schema
//	CODABLE_SEED=1234 go -C interop test ./schema

// A trial is one random type with its options.
type trial struct {
	*testing.T
	*typegen.Scenario
	seed    uint64
	options []codable.Option
	schema  codable.Value
}

func forEachTrial(t *testing.T, features typegen.Features, check func(*trial)) {
	first, count := uint64(0), uint64(120)
	if n, err := strconv.ParseUint(os.Getenv("CODABLE_SEEDS"), 10, 64); err == nil {
		count = n
	}
	if n, err := strconv.ParseUint(os.Getenv("CODABLE_SEED"), 10, 64); err == nil {
		first, count = n, 1
	}
	for seed, failures := first, 0; seed < first+count && failures < 3; seed++ {
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := typegen.New(seed, features)
			tr := &trial{T: t, Scenario: s, seed: seed, options: slices.Concat(s.Options(), statedSchemas(s))}
			t.Cleanup(func() {
				if t.Failed() {
					t.Logf("%v\nschema %v", s, tr.schema)
				}
			})
			check(tr)
		}) {
			failures++
		}
	}
}

// statedSchemas describes the hand-written types of typegen, as their author would.
func statedSchemas(s *typegen.Scenario) []codable.Option {
	type account struct {
		User string `codable:"account"`
		Rank int    `codable:"rank,optional"`
	}
	type span struct {
		_         struct{} `codable:",tuple"`
		Low, High int      `codable:",required"`
	}
	type intOrText any
	opts := []codable.Option{
		codable.DecodeFunc(func(d codable.Decoder, _ *typegen.Span) error { return d.SingleValue().Decode(new(span)) }),
		schema.Like[typegen.Span, span](),
		codable.Union[intOrText](codable.Untagged(), codable.Case[int](""), codable.Case[string]("")),
		schema.Like[typegen.IntOrText, intOrText](),
		schema.Like[typegen.Account, account](),
		schema.Like[typegen.Login, typegen.Login](),
	}
	if s.HasOption(typegen.IntervalFuncs) {
		opts = append(opts, schema.Like[typegen.Interval, typegen.Extent]())
	}
	for proxy, behind := range s.Proxied() {
		opts = append(opts, likeType(proxy, behind))
	}
	return opts
}

func (t *trial) judge(opts ...codable.Option) judge {
	var err error
	t.schema, err = schema.ForType(t.Type, slices.Concat(t.options, opts)...)
	require.NoError(t, err)
	return newJudge(t.T, t.schema)
}

func (t *trial) decode(document string, opts ...codable.Option) error {
	return jsoncodec.Unmarshal([]byte(document), t.Target(), slices.Concat(t.options, opts)...)
}

func TestWhatIsWrittenFitsTheOutputSchema(t *testing.T) {
	forEachTrial(t, typegen.All, func(t *trial) {
		judge := t.judge(schema.Output())
		for range 6 {
			data, err := jsoncodec.Marshal(t.Value(), t.options...)
			require.NoError(t, err)
			require.NoError(t, judge.check(string(data)), "%s", data)
		}
		// Nils and absent Optionals are everywhere in the zero value. An enum may refuse it.
		if data, err := jsoncodec.Marshal(t.Target(), t.options...); err == nil && !strings.Contains(t.String(), "Via") {
			require.NoError(t, judge.check(string(data)), "%s", data)
		}
	})
}

func TestInputSchemaAgreesWithTheDecoder(t *testing.T) {
	var accepted, refused, excused int
	// A validator does not see repeated keys, and ExactKeys turns off loose matching.
	forEachTrial(t, typegen.All&^typegen.RepeatedKeys, func(t *trial) {
		t.options = append(t.options, codable.ExactKeys())
		judge := t.judge()
		good, err := typegen.DocumentOf(codable.New(jsoncodec.Backend(), t.options...), t.Value())
		require.NoError(t, err)
		for i := range 24 {
			document := good
			if i > 0 {
				document = t.Damage(good)
			}
			data, err := typegen.Write(jsoncodec.Backend(), document)
			require.NoError(t, err)
			fault, verdict := t.decode(string(data)), judge.check(string(data))
			switch {
			case fault == nil:
				require.NoError(t, verdict, "the decoder takes %s", data)
				accepted++
			case verdict != nil:
				refused++
			default:
				require.True(t, t.isBeyondSchemas(data, fault), "the schema takes %s\nbut the decoder says %v", data, fault)
				excused++
			}
		}
	})
	t.Logf("both accept %d, both refuse %d, and only the decoder can refuse %d", accepted, refused, excused)
	if accepted+refused > 1000 {
		require.Less(t, excused, refused/10, "the excuses must stay the exception")
	}
}

// isBeyondSchemas reports whether each fault is of a kind that docs/schema.md lists as
// one that a schema cannot see.
func (t *trial) isBeyondSchemas(data []byte, err error) bool {
	document, _ := jsoncodec.Decode[codable.Value](data, codable.LastKeyWins())
	faults := codable.Errors(err)
	return faults != nil && !slices.ContainsFunc(faults, func(fault *codable.DecodingError) bool {
		value := document
		for _, step := range fault.Path {
			if step.IsIndex {
				value = value.Get(step.Index)
			} else {
				value = value.Get(step.Name)
			}
		}
		// Whether a key belongs to a lossy value that is inline or has a path depends on whether that is dropped.
		isAboutOtherKeys := errors.Is(fault, codable.ErrUnknownKey) || strings.Contains(t.String(), ",rest")
		return !isBeyondSchemas(fault, value) && (!isAboutOtherKeys || !lossyInline.MatchString(t.String()))
	})
}

var lossyInline = regexp.MustCompile(`lossy.*(inline|path=|// embedded)|EmbedsLossy`)

func isBeyondSchemas(fault *codable.DecodingError, value codable.Value) bool {
	isLimit := errors.Is(fault, codable.ErrRange) || slices.Contains([]string{"min", "max", "gt", "lt"}, fault.Rule)
	switch {
	case isLimit && value.Kind() != codable.KindNumber:
		return true // a number, a time or a duration in a string, or coerced from a bool
	case strings.Contains(fault.Error(), "not one of the allowed values"):
		return true // those of a secret, which the schema does not show
	case fault.Rule == "unique":
		return !hasEqualElements(value) // they became equal when they were decoded
	case slices.Contains([]string{"minlen", "maxlen", "pattern", "format"}, fault.Rule):
		return value.Kind() == codable.KindNumber || value.Kind() == codable.KindBool // a string that is coerced
	case strings.Contains(fault.Detail, "expected a time such as"), strings.Contains(fault.Detail, "expected a URL"):
		return value.Kind() == codable.KindString // a layout of package time
	}
	return isUsers(fault)
}

func hasEqualElements(list codable.Value) bool {
	for i, element := range list.Elements() {
		for j := range i {
			if element.Equal(list.Get(j)) {
				return true
			}
		}
	}
	return false
}

// isUsers reports whether the error comes from a method or hook, and not from the engine.
func isUsers(fault *codable.DecodingError) bool {
	ours := []error{codable.ErrRange, codable.ErrInvalidValue, codable.ErrConstraint, codable.ErrUnknownKey, codable.ErrDuplicateKey, codable.ErrSyntax}
	return errors.Is(fault, codable.ErrDataCorrupted) && !slices.ContainsFunc(ours, func(cause error) bool { return errors.Is(fault, cause) })
}

// likeType is schema.Like, for a type that a test has made at run time.
func likeType(t, other reflect.Type) codable.Option {
	stated := &model.Func{GoType: t, Purpose: model.ForDescribing, Func: model.StatedSchema{Type: t, Like: other}}
	return codable.Option(model.NewOption(func(c *model.Config) { c.AddFunc(stated) }))
}
