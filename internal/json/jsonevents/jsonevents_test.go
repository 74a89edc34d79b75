package jsonevents

import (
	stderrors "errors"
	"math"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

func TestWriterAppendsCompactJSON(t *testing.T) {
	w := Writer{Buf: []byte("x,")}
	require.NoError(t, stderrors.Join(
		w.BeginObject(), w.Key("a\n"), w.BeginArray(), w.EndArray(), w.IntKey("1"), w.BeginArray(),
		w.Null(), w.Bool(false), w.Uint(math.MaxUint64), w.Float(1e21, 64), w.String(","), w.BeginObject(), w.EndObject(),
		w.EndArray(), w.EndObject(),
	))
	assert.Equal(t, `x,{"a\n":[],"1":[null,false,18446744073709551615,1e+21,",",{}]}`, string(w.Text()))
}

func TestWriterRefusesWhatJSONCannotHold(t *testing.T) {
	var w Writer
	assert.ErrorIs(t, w.Float(math.NaN(), 64), errors.ErrUnsupported)
	assert.ErrorIs(t, w.Float(math.Inf(-1), 32), errors.ErrUnsupported)
	assert.ErrorIs(t, w.Key("\xff"), errors.ErrInvalidValue)
	assert.ErrorIs(t, w.Time(time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)), errors.ErrRange)
}

func FuzzIntAgreesWithStrconv(f *testing.F) {
	f.Add(int64(math.MinInt64))
	f.Add(int64(math.MaxInt64))
	for power := range 19 {
		f.Add(int64(math.Pow10(power)) - 1)
		f.Add(-int64(math.Pow10(power)))
	}
	f.Fuzz(func(t *testing.T, v int64) {
		var w Writer
		require.NoError(t, w.Int(v))
		require.Equal(t, strconv.FormatInt(v, 10), string(w.Text()))
	})
}

func quotesAsJSONText(t *testing.T, s string) {
	var w Writer
	want, invalid := jsontext.AppendQuote(nil, s)
	if err := w.String(s); err != nil || invalid != nil {
		require.Equal(t, invalid != nil, err != nil, "%q", s)
	} else {
		require.Equal(t, string(want), string(w.Text()))
	}
}

func TestStringWithASpecialByteAnywhere(t *testing.T) {
	for size := range 100 {
		text := strings.Repeat("abcdefghij", 10)[:size]
		quotesAsJSONText(t, text)
		for i := range size {
			for _, special := range []string{`"`, `\`, "\x00", "\x1f", "\x80"} {
				quotesAsJSONText(t, text[:i]+special+text[i+1:])
			}
		}
	}
}

func FuzzStringAgreesWithJSONText(f *testing.F) {
	f.Add("plain text, and é")
	f.Fuzz(quotesAsJSONText)
}

func TestReplay(t *testing.T) {
	cases := []struct {
		name, text, want string
		cause            error
	}{
		{"every token", ` { "a" : [ null, true, 1.10, "b" ], "c": {} } `, `{"a":[null,true,1.10,"b"],"c":{}}`, nil},
		{"nothing", ``, "", errors.ErrSyntax},
		{"cut off", `[1`, "", errors.ErrSyntax},
		{"two values", `1 2`, "", errors.ErrSyntax},
		{"a repeated key", `{"a": 1, "a": 2}`, "", errors.ErrDuplicateKey},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var direct, byCalls Writer
			require.ErrorIs(t, Replay([]byte(c.text), &direct), c.cause)
			require.ErrorIs(t, Replay([]byte(c.text), struct{ storage.Writer }{&byCalls}), c.cause)
			if c.cause == nil {
				assert.Equal(t, c.want, string(direct.Text()))
				assert.Equal(t, c.want, string(byCalls.Text()))
			}
		})
	}
}
