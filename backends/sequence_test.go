package backends_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/internal/packed/packedtest"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/codable"
)

type streamFunc[T any] func(io.Reader, ...codable.Option) iter.Seq2[T, error]

// sequenceFormats has a value for each kind of head that a format knows.
var sequenceFormats = []struct {
	backend   codable.Backend
	anys      streamFunc[any]
	ints      streamFunc[int]
	values    string
	refused   string // a well-formed value that the reader does not take
	malformed string
	huge      []string
}{
	{
		backend: cborcodec.Backend(), anys: cborcodec.Stream[any], ints: cborcodec.Stream[int],
		values: `00 17 1818 190100 1a00010000 1b0000000100000000 20 38ff 40 4201ff 5801ff 60 6161 79000161 80 83010203
			98020180 a0 a2616101616280 b8010102 c11a514b67b0 c249010000000000000000 d9d9f763613a62 f4 f6 f820 f93c00
			fa47c35000 fb3ff199999999999a 5f41ff4102ff 7f6161ff 9fff 9f018202039f0405ffff 829f01ff02 bf61619f01ffff 9f81819fff01ff`,
		refused: "d81d00", malformed: "821c", huge: []string{"5bffffffffffffffff", "9bffffffffffffffff", "bb8000000000000000"},
	},
	{
		backend: msgpackcodec.Backend(), anys: msgpackcodec.Stream[any], ints: msgpackcodec.Stream[int],
		values: `00 7f e0 ff 80 81a16101 90 920190 a0 a161 c0 c2 c3 c40101 c5000101 c60000000101 c7010501 c800010501
			c9000000010501 ca3f800000 cb3ff0000000000000 cc01 cd0001 ce00000001 cf0000000000000001 d001 d10001 d200000001
			d30000000000000001 d40501 d5050102 d6ff00000001 d7050102030405060708 d805000102030405060708090a0b0c0d0e0f d90161
			da000161 db0000000161 dc00020102 dd0000000101 de0001a16101 df00000001a16101`,
		refused: "819001", malformed: "92c1", huge: []string{"dbffffffff", "ddffffffff", "dfffffffff"},
	},
}

func collect[T any](records iter.Seq2[T, error]) (values []T, errs []error) {
	for value, err := range records {
		values, errs = append(values, value), append(errs, err)
	}
	return values, errs
}

func hexReader(text string) io.Reader { return bytes.NewReader(packedtest.Hex(text)) }

func TestSequencesAreCutWhereValuesEnd(t *testing.T) {
	for _, format := range sequenceFormats {
		var all []byte
		var want []any
		for text := range strings.FieldsSeq(format.values) {
			data := packedtest.Hex(text)
			value, err := codable.Decode[any](codable.New(format.backend), data)
			require.NoError(t, err, text)
			all, want = append(all, data...), append(want, value)

			// A record is yielded without a further read, which here would fail.
			values, errs := collect(format.anys(io.MultiReader(bytes.NewReader(data), iotest.ErrReader(assert.AnError))))
			assert.Equal(t, []any{value, nil}, values, text)
			assert.Equal(t, []error{nil, assert.AnError}, errs, text)

			for size := 1; size < len(data); size++ {
				_, errs = collect(format.anys(bytes.NewReader(data[:size])))
				require.Len(t, errs, 1, text)
				assert.ErrorIs(t, errs[0], io.ErrUnexpectedEOF, text)

				_, errs = collect(format.anys(io.MultiReader(bytes.NewReader(data[:size]), iotest.ErrReader(assert.AnError))))
				assert.Equal(t, []error{assert.AnError}, errs, text)

				_, errs = collect(format.anys(bytes.NewReader(data), codable.MaxRecordSize(size)))
				require.Len(t, errs, 1, text)
				assert.ErrorIs(t, errs[0], codable.ErrLimit, text)
			}
			_, errs = collect(format.anys(bytes.NewReader(slices.Repeat(data, 2)), codable.MaxRecordSize(len(data))))
			assert.Equal(t, []error{nil, nil}, errs, text)
		}
		for _, r := range []io.Reader{bytes.NewReader(all), iotest.OneByteReader(bytes.NewReader(all)), iotest.DataErrReader(bytes.NewReader(all))} {
			values, errs := collect(format.anys(r))
			require.NoError(t, errors.Join(errs...))
			assert.Equal(t, want, values)
		}
	}
}

type stalledReader struct{}

func (stalledReader) Read([]byte) (int, error) { return 0, nil }

func TestWhatEndsASequence(t *testing.T) {
	for _, format := range sequenceFormats {
		t.Run(format.backend.Name(), func(t *testing.T) {
			values, errs := collect(format.ints(hexReader("01 80 02" + format.refused + "03" + format.malformed + "04")))
			require.Equal(t, []int{1, 0, 2, 0, 3, 0}, values)
			assert.Regexp(t, `^record 2: expected int, found \w+ \(offset 1\)$`, errs[1])
			assert.Equal(t, 4, codable.Errors(errs[3])[0].Record)
			assert.ErrorIs(t, errs[5], codable.ErrSyntax)
			assert.Regexp(t, `^record 6: .*\(offset 8\)$`, errs[5])

			for _, head := range format.huge {
				_, errs = collect(format.ints(hexReader("01" + head)))
				assert.Equal(t, "[<nil> record 2: limit exceeded: the record is larger than 67108864 bytes (offset 1)]", fmt.Sprint(errs))
			}

			_, errs = collect(format.ints(hexReader("")))
			assert.Empty(t, errs)
			_, errs = collect(format.ints(stalledReader{}))
			assert.Equal(t, []error{io.ErrNoProgress}, errs)

			ctx, cancel := context.WithCancel(t.Context())
			errs = nil
			for _, err := range format.ints(hexReader("010203"), codable.WithContext(ctx)) {
				errs = append(errs, err)
				cancel()
			}
			cancel()
			assert.Equal(t, []error{nil, context.Canceled}, errs)
		})
	}
}

func TestASequenceRefusesEndlessNesting(t *testing.T) {
	_, errs := collect(cborcodec.Stream[any](hexReader(strings.Repeat("9f", 100)), codable.MaxDepth(10)))
	require.Len(t, errs, 1)
	assert.ErrorContains(t, errs[0], "nested deeper than 10 levels")
}

// A stream yields one value without an error exactly if Decode takes the input.
func FuzzSequences(f *testing.F) {
	for _, format := range sequenceFormats {
		for text := range strings.FieldsSeq(format.values) {
			f.Add(packedtest.Hex(text))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range sequenceFormats {
			_, err := codable.Decode[any](codable.New(format.backend), data)
			_, errs := collect(format.anys(iotest.OneByteReader(bytes.NewReader(data))))
			assert.Equal(t, err == nil, len(errs) == 1 && errs[0] == nil, "%v, but %v", err, errs)
		}
	})
}
