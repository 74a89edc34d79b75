package csvcodec_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/codable"
)

func errorsOf[T any](r io.Reader, opts ...codable.Option) (errs []error) {
	for _, err := range csvcodec.Stream[T](r, opts...) {
		errs = append(errs, err)
	}
	return errs
}

// A readerFunc is a reader that gives no bytes.
type readerFunc func() error

func (f readerFunc) Read([]byte) (int, error) { return 0, f() }

func TestARowIsYieldedWhenItHasArrived(t *testing.T) {
	for _, text := range []string{"Title\nsku;item_name;qty;price\na;b;1;2\n", "\"sku\";item_name;qty;price\r\"a\r\";b;1;2\r"} {
		waits := readerFunc(func() error {
			t.Errorf("%q was not enough", text)
			return io.EOF
		})
		for _, err := range csvcodec.Stream[item](io.MultiReader(strings.NewReader(text), waits)) {
			assert.NoError(t, err)
			break
		}
	}
}

func TestWhatEndsAStream(t *testing.T) {
	errs := errorsOf[cell[int]](strings.NewReader("v\n1\nx\n2,3\n4\n\"5\"x\n6\n"))
	require.Len(t, errs, 5)
	assert.ErrorIs(t, errs[1], codable.ErrTypeMismatch)
	assert.ErrorContains(t, errs[2], "record 3: ")
	assert.NoError(t, errs[3])
	assert.ErrorIs(t, errs[4], codable.ErrSyntax)
	assert.ErrorContains(t, errs[4], "record 5: ")

	for _, rest := range []string{"12", "\"1\n2"} {
		errs = errorsOf[cell[int]](io.MultiReader(strings.NewReader("v\n1\n"+rest), iotest.ErrReader(assert.AnError)))
		assert.Equal(t, []error{nil, assert.AnError}, errs)
	}
	for _, large := range []string{"123456", "\"1\n23\""} {
		errs = errorsOf[cell[string]](strings.NewReader("v\n12345\n"+large+"\n1\n"), codable.MaxRecordSize(5))
		require.Len(t, errs, 2)
		assert.EqualError(t, errs[1], "record 2: limit exceeded: the row is larger than 5 bytes (line 3, column 1)")
	}
	assert.ErrorIs(t, errorsOf[cell[string]](strings.NewReader("v\n\"a"))[0], io.ErrUnexpectedEOF)
	assert.Equal(t, []error{io.ErrNoProgress}, errorsOf[item](readerFunc(func() error { return nil })))

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, []error{context.Canceled}, errorsOf[cell[int]](strings.NewReader("v\n1\n"), codable.WithContext(ctx)))
}

func TestPositionsFarIntoAStream(t *testing.T) {
	errs := errorsOf[cell[int]](strings.NewReader("v,w\r\n" + strings.Repeat("1,\"some\r\nlonger text\"\r\n\r\n", 10_000) + " x"))
	require.Len(t, errs, 10_001)
	assert.EqualError(t, errs[10_000], "record 10001: v: expected a whole number (line 30002, column 2)")
}

// A blank cell takes one byte of the input, and much more in a Document.
func TestASparseFileIsWithinTheLimits(t *testing.T) {
	header := make([]string, 1000)
	for i := range header {
		header[i] = strings.Repeat("q", 1+i)
	}
	text := strings.Join(header, ",") + strings.Repeat("\n1"+strings.Repeat(",", len(header)-1), 100)
	rows, err := csvcodec.Decode[[]map[string]int]([]byte(text))
	require.NoError(t, err)
	assert.Equal(t, slices.Repeat([]map[string]int{{"q": 1}}, 100), rows)
}

// agree checks that Decode and Stream take the same files, with the same rows, and that
// they refuse the others with faults.
func agree[T any](t *testing.T, text string, opts ...codable.Option) ([]T, error) {
	whole, err := csvcodec.Decode[[]T]([]byte(text), opts...)
	rows, streamErr := streamed[T](text, opts...)
	require.Equal(t, err == nil, streamErr == nil, "Decode: %v\nStream: %v", err, streamErr)
	if err == nil {
		require.Equal(t, whole, rows)
	} else {
		require.NotEmpty(t, codable.Errors(err), "%v", err)
		require.NotEmpty(t, codable.Errors(streamErr), "%v", streamErr)
	}
	return whole, err
}

func FuzzDecode(f *testing.F) {
	for _, text := range []string{
		"Title\r\nsku;item_name;qty;price\r\na;\"b\r\n\"\"\";1;1.234,5\r\nTotal;;1;2", "sep=|\na|b\n1|2\"", "v\n4 March 2021 3:04 PM\n",
		"name,home.city,tags[1],tags.0\na,b,c,d", "a.b[0],a.c,\"[\"\"x\"\"]\"\n1,2,3", "type\tradius\tlines\nlabel\t\t[1]", "\xff\xfev\x00\n\x001\x00",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = agree[item](t, text)
		_, _ = agree[person](t, text)
		_, _ = agree[any](t, text)
		_, _ = agree[figure](t, text, figures)
		_, _ = agree[cell[timestamp]](t, text)
		_, _ = agree[coordinates](t, text)

		// What encoding/csv takes, we read alike, but for the rules that we add.
		got, err := agree[[]string](t, text, csvcodec.Separator(','), csvcodec.KeepSpaces(), csvcodec.NoFormulaGuard())
		oracle := csv.NewReader(strings.NewReader(text))
		oracle.FieldsPerRecord = -1
		want, oracleErr := oracle.ReadAll()
		if oracleErr == nil && isPlain(text) {
			require.NoError(t, err)
			isBlank := func(row []string) bool { return strings.TrimSpace(strings.Join(row, "")) == "" }
			require.True(t, slices.EqualFunc(slices.DeleteFunc(want, isBlank), slices.DeleteFunc(got, isBlank), slices.Equal), "%q, want %q", got, want)
		}
	})
}

type (
	timestamp   = *time.Time
	coordinates struct {
		_    struct{} `codable:",tuple"`
		X, Y float64
	}
)

// isPlain reports whether text has nothing on which we differ from encoding/csv by design.
func isPlain(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsAny(text, "\r\x00\ufeff=`")
}

// Rows that are maps share the names, but each Value has its own copy.
func TestLongNamesCountTowardsTheLimits(t *testing.T) {
	file := func(nameLength, rows int) string {
		return strings.Repeat("q", nameLength) + strings.Repeat("\n1", rows)
	}
	refuses[map[string]int](t, file(10_001, 1), "the name of a column is longer than 10000 bytes")
	reads(t, "V,"+file(10_001, 1), []cell[int]{{1}})

	_, err := csvcodec.Decode[[]codable.Value]([]byte(file(10_000, 10_000)))
	assert.ErrorIs(t, err, codable.ErrLimit)
	_, err = csvcodec.Decode[[]map[string]int]([]byte(file(10_000, 10_000)))
	assert.NoError(t, err)
}

func TestTheSizeOfAStreamsHeaderAddsToItsMemoryLimit(t *testing.T) {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, "c%d,", i)
	}
	text.WriteString("last\n1\n")
	count := 0
	for row, err := range csvcodec.Stream[map[string]string](strings.NewReader(text.String())) {
		require.NoError(t, err)
		assert.Equal(t, "1", row["c0"])
		count++
	}
	assert.Equal(t, 1, count)
}
