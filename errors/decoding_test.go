package errors_test

import (
	"encoding/json"
	stderrors "errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
)

var (
	mismatch = &errors.DecodingError{
		Kind: errors.ErrTypeMismatch, Path: top.Key("members").Index(2).Key("age"),
		Position: errors.Position{Offset: 200, Line: 14, Column: 12}, Expected: "int", Found: "string",
	}
	outOfRange = &errors.DecodingError{
		Kind: errors.ErrDataCorrupted, Path: top.Key("n"), Position: errors.Position{Offset: 9},
		Err: errors.ErrRange, Detail: "too large", Record: 3,
	}
)

func TestErrorIsOneLine(t *testing.T) {
	cases := []struct {
		name string
		err  error
		want string
	}{
		{"mismatch", mismatch, "members[2].age: expected int, found string (line 14, column 12)"},
		{"a record of a binary stream", outOfRange, "record 3: n: out of range: too large (offset 9)"},
		{"nothing known", &errors.DecodingError{}, "decoding failed"},
		{"suggestion", &errors.DecodingError{Kind: errors.ErrKeyNotFound, Suggestion: "naem"}, `key not found; did you mean "naem"?`},
		{"two places", &errors.DecodingError{Err: errors.ErrDuplicateKey, Previous: errors.Position{Line: 1, Column: 2}}, "duplicate key, first at line 1, column 2"},
		{"control characters", &errors.DecodingError{Err: stderrors.New("it's\n\x1b[0m")}, `it's\n\x1b[0m`},
		{"a long path", &errors.DecodingError{Kind: errors.ErrValueNotFound, Path: slices.Repeat(top.Index(0), 1000)},
			strings.Repeat("[0]", 16) + "..." + strings.Repeat("[0]", 16) + ": value not found"},
		{"a long key", &errors.DecodingError{Kind: errors.ErrValueNotFound, Path: top.Key(strings.Repeat("日", 1000))},
			`["` + strings.Repeat("日", 66) + `..."]: value not found`},
		{"encoding", &errors.EncodingError{Path: top.Key("x"), Err: errors.ErrUnsupported, Detail: "no\nNaN"}, `x: unsupported value: no\nNaN`},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { assert.EqualError(t, c.err, c.want) })
	}
}

func TestIsAndAsSeeEveryFault(t *testing.T) {
	list := errors.List{mismatch, outOfRange}
	assert.EqualError(t, list, mismatch.Error()+"\n"+outOfRange.Error())
	for _, target := range []error{errors.ErrTypeMismatch, errors.ErrDataCorrupted, errors.ErrRange} {
		assert.ErrorIs(t, list, target)
	}
	assert.NotErrorIs(t, list, errors.ErrKeyNotFound)
	kind, _ := stderrors.AsType[errors.ErrorKind](list)
	assert.Equal(t, errors.ErrTypeMismatch, kind)
	first, _ := stderrors.AsType[*errors.DecodingError](list)
	assert.Same(t, mismatch, first)
	assert.ErrorIs(t, &errors.EncodingError{Err: io.EOF}, io.EOF)
}

func TestSplit(t *testing.T) {
	cases := []struct {
		name           string
		err            error
		faults, others []string
	}{
		{"nil", nil, nil, nil},
		{"a nil fault", (*errors.DecodingError)(nil), nil, nil},
		{"no fault", fmt.Errorf("a: %w", io.EOF), nil, []string{"a: EOF"}},
		{"two causes are one error", fmt.Errorf("%w: %w", fs.ErrClosed, io.EOF), nil, []string{"file already closed: EOF"}},
		{"joined errors are two", stderrors.Join(fs.ErrClosed, io.EOF), nil, []string{"file already closed", "EOF"}},
		{"both", stderrors.Join(errors.List{mismatch}, io.EOF, outOfRange), []string{"expected int, found string", "out of range: too large"}, []string{"EOF"}},
		{"words before a fault are kept", fmt.Errorf("a: %w", fmt.Errorf("b: %w", errors.List{mismatch, outOfRange})),
			[]string{"a: b: expected int, found string", "a: b: out of range: too large"}, nil},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var gotFaults, gotOthers []string
			faults, others := errors.Split(c.err)
			for _, fault := range faults {
				gotFaults = append(gotFaults, fault.Message())
			}
			for _, other := range others {
				gotOthers = append(gotOthers, other.Error())
			}
			assert.Equal(t, c.faults, gotFaults)
			assert.Equal(t, c.others, gotOthers)
		})
	}
}

// invalidError is a user's wrapper, with a match of its own.
type invalidError struct{ error }

func (e invalidError) Unwrap() error      { return e.error }
func (invalidError) Is(target error) bool { return target == fs.ErrInvalid }

func TestSplitKeepsTheWrapperWithinReach(t *testing.T) {
	faults, _ := errors.Split(invalidError{errors.List{mismatch, outOfRange}})
	require.Len(t, faults, 2)
	assert.ErrorAs(t, faults[0], new(invalidError))
	assert.ErrorIs(t, faults[0], fs.ErrInvalid)
	assert.NotErrorIs(t, faults[0], errors.ErrRange, "that is the other fault's")
	assert.NotErrorIs(t, mismatch, fs.ErrInvalid, "the original is not changed")
}

func TestFaultsAsData(t *testing.T) {
	list := errors.List{mismatch, outOfRange}
	text, err := json.Marshal(list)
	require.NoError(t, err)
	assert.JSONEq(t, `[
		{"pointer": "/members/2/age", "detail": "expected int, found string", "kind": "type_mismatch",
		 "expected": "int", "found": "string", "line": 14, "column": 12, "offset": 200},
		{"pointer": "/n", "detail": "out of range: too large", "kind": "data_corrupted", "cause": "range", "record": 3, "offset": 9}
	]`, string(text))

	var log strings.Builder
	slog.New(slog.NewTextHandler(&log, nil)).Info("refused", "e", list)
	assert.Contains(t, log.String(), `e.0.path=members[2].age e.0.detail="expected int, found string" e.0.kind=type_mismatch e.0.line=14 e.0.column=12`)
	assert.Contains(t, log.String(), `e.1.cause=range e.1.record=3 e.1.offset=9`)
}

func TestFaultsReadBackFromJSON(t *testing.T) {
	odd := &errors.DecodingError{
		Kind: errors.ErrDataCorrupted, Err: errors.ErrConstraint, Path: errors.Path{}.Key("<a>\u2028\"").Index(2), Found: "a\xffb",
		Rule: "min", Limit: "1", Source: "é.json", Record: 3, Position: errors.Position{Offset: 1 << 40, Line: 2, Column: 5},
	}
	text, err := errors.List{odd, nil}.MarshalJSON()
	require.NoError(t, err)
	assert.Equal(t, `[{"pointer":"/\u003ca\u003e\u2028\"/2","detail":"constraint not met","kind":"data_corrupted","cause":"constraint",`+
		`"found":"a`+"\ufffd"+`b","rule":"min","limit":"1","source":"é.json","record":3,"line":2,"column":5,"offset":1099511627776},null]`, string(text))

	var back errors.List
	require.NoError(t, json.Unmarshal(text, &back))
	assert.Equal(t, odd.Error(), back[0].Error())
	assert.ErrorIs(t, back[0], errors.ErrConstraint)

	var e errors.DecodingError
	require.NoError(t, e.UnmarshalJSON([]byte(` {"more": {"line": "x"}, "rule": null, "Detail": "bad"} `)))
	assert.Equal(t, "bad", e.Error())
	for _, bad := range []string{``, `[]`, `{"line": "1"}`, `{"line": 1.5}`, `{"detail": 1}`, `{} x`, `{"detail"`} {
		assert.Error(t, e.UnmarshalJSON([]byte(bad)), bad)
	}
}
