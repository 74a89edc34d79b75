package codable_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExampleAllowMissing() {
	type Size struct{ Width, Height int }
	fmt.Println(jsoncodec.Decode[Size]([]byte(`{"width": 4}`), codable.AllowMissing()))
	// Output: {4 0} <nil>
}

func ExampleRejectUnknownKeys() {
	type Config struct {
		Timeout int `codable:"timeout,default=30"`
	}
	_, err := jsoncodec.Decode[Config]([]byte(`{"timeuot": 5}`), codable.RejectUnknownKeys())
	fmt.Println(err)
	// Output: timeuot: unknown key; did you mean "timeout"? (line 1, column 2)
}

func ExampleWarnUnknownKeys() {
	type Config struct{ Port int }
	warn := codable.OnWarning(func(e *codable.DecodingError) { fmt.Println("warning:", e) })
	fmt.Println(jsoncodec.Decode[Config]([]byte(`{"port": 80, "tls": true}`), codable.WarnUnknownKeys(), warn))
	// Output:
	// warning: tls: unknown key (line 1, column 14)
	// {80} <nil>
}

func ExampleOnWarning() {
	type Sensor struct {
		Readings []int `codable:"readings,lossy"`
	}
	warn := codable.OnWarning(func(e *codable.DecodingError) { fmt.Println("dropped", e) })
	fmt.Println(jsoncodec.Decode[Sensor]([]byte(`{"readings": [18, "n/a"]}`), warn))
	// Output:
	// dropped readings[1]: expected int, found string (line 1, column 19)
	// {[18]} <nil>
}

func ExampleLastKeyWins() {
	data := []byte(`{"a": 1, "a": 2}`)
	_, err := jsoncodec.Decode[map[string]int](data)
	fmt.Println(errors.Is(err, codable.ErrDuplicateKey))
	fmt.Println(jsoncodec.Decode[map[string]int](data, codable.LastKeyWins()))
	// Output:
	// true
	// map[a:2] <nil>
}

func ExampleExactKeys() {
	type User struct{ UserID int }
	data := []byte(`{"user_id": 7}`)
	fmt.Println(jsoncodec.Decode[User](data))
	_, err := jsoncodec.Decode[User](data, codable.ExactKeys())
	fmt.Println(err)
	// Output:
	// {7} <nil>
	// UserID: key not found; is "user_id" a misspelling of "UserID"? (line 1, column 1)
}

func ExampleFailFast() {
	_, err := jsoncodec.Decode[[]int]([]byte(`["a", "b", "c"]`), codable.FailFast())
	fmt.Println(err)
	// Output: [0]: expected int, found string (line 1, column 2)
}

func ExampleCoerce() {
	fmt.Println(jsoncodec.Decode[[]int]([]byte(`["12", true]`), codable.Coerce()))
	_, err := jsoncodec.Decode[[]int]([]byte(`["12.7"]`), codable.Coerce())
	fmt.Println(err)
	// Output:
	// [12 1] <nil>
	// [0]: out of range: int holds only whole numbers (line 1, column 2)
}

func ExampleStartAt() {
	items := codable.StartAt("data.items")
	fmt.Println(jsoncodec.Decode[[]int]([]byte(`{"data": {"items": [1, 2]}}`), items))
	_, err := jsoncodec.Decode[[]int]([]byte(`{"data": {"items": [1, "2"]}}`), items)
	fmt.Println(err)
	// Output:
	// [1 2] <nil>
	// data.items[1]: expected int, found string (line 1, column 24)
}

func ExampleLikeEncodingJSON() {
	type Job struct {
		Name    string        `json:"name"`
		Retries int           `json:"retries"`
		Timeout time.Duration `json:"timeout"`
	}
	codec := codable.New(jsoncodec.Backend(), codable.LikeEncodingJSON())
	var job Job
	err := codec.Unmarshal([]byte(`{"retries": null, "timeout": 5000000000}`), &job)
	fmt.Printf("%+v %v\n", job, err)
	// Output: {Name: Retries:0 Timeout:5s} <nil>
}

func ExampleDecodeFunc() {
	emptyIsZero := codable.DecodeFunc(func(d codable.Decoder, t *time.Time) error {
		var text string
		if d.SingleValue().Decode(&text) == nil && text == "" {
			return nil
		}
		return d.SingleValue().Decode(t) // the usual decoding
	})
	fmt.Println(jsoncodec.Decode[[]time.Time]([]byte(`["", "2024-02-29T12:00:00Z"]`), emptyIsZero))
	// Output: [0001-01-01 00:00:00 +0000 UTC 2024-02-29 12:00:00 +0000 UTC] <nil>
}

func ExampleWithContext() {
	type homeKey struct{}
	type Dir string
	expand := codable.DecodeFunc(func(d codable.Decoder, dir *Dir) error {
		var text string
		err := d.SingleValue().Decode(&text)
		home, _ := d.Context().Value(homeKey{}).(string)
		*dir = Dir(strings.Replace(text, "~", home, 1))
		return err
	})
	ctx := context.WithValue(context.Background(), homeKey{}, "/home/ada")
	fmt.Println(jsoncodec.Decode[Dir]([]byte(`"~/notes"`), expand, codable.WithContext(ctx)))
	// Output: /home/ada/notes <nil>
}

func ExampleTimeFormat() {
	fmt.Println(jsoncodec.Decode[time.Time]([]byte(`1700000000500`), codable.TimeFormat("unixmilli")))
	// Output: 2023-11-14 22:13:20.5 +0000 UTC <nil>
}

func ExampleDurationFormat() {
	fmt.Println(jsoncodec.Decode[[]time.Duration]([]byte(`[90, 0.25, "1h"]`), codable.DurationFormat("s")))
	// Output: [1m30s 250ms 1h0m0s] <nil>
}

func ExampleBytesFormat() {
	fmt.Println(jsoncodec.Decode[[]byte]([]byte(`"0aff"`), codable.BytesFormat("hex")))
	// Output: [10 255] <nil>
}

func ExampleFloatFormat() {
	fmt.Println(jsoncodec.Decode[[]float64]([]byte(`[1.5, "NaN", "-Infinity"]`), codable.FloatFormat("nonfinite")))
	// Output: [1.5 NaN -Inf] <nil>
}

func ExampleMaxDepth() {
	_, err := jsoncodec.Decode[any]([]byte(`[[[1]]]`), codable.MaxDepth(2))
	fmt.Println(err)
	// Output: [0][0]: limit exceeded: nested deeper than 2 levels (line 1, column 3)
}

func ExampleMaxSize() {
	_, err := jsoncodec.Decode[any]([]byte(`"rather long"`), codable.MaxSize(8))
	fmt.Println(err)
	// Output: limit exceeded: the document is larger than 8 bytes
}

func ExampleMaxDigits() {
	_, err := jsoncodec.Decode[any]([]byte(`1234567890123456789012345`), codable.MaxDigits(20))
	fmt.Println(err)
	// Output: limit exceeded: a number is longer than 20 characters (line 1, column 1)
}

func ExampleMaxRecordSize() {
	lines := strings.NewReader("\"short\"\n\"far too long for a record\"\n")
	for text, err := range jsoncodec.Stream[string](lines, codable.MaxRecordSize(16)) {
		fmt.Printf("%q %v\n", text, errors.Is(err, codable.ErrLimit))
	}
	// Output:
	// "short" false
	// "" true
}

// Of two options that disagree the later holds, and one that does not concern
// the call is ignored.
func ExampleOption() {
	type User struct{ UserID int }
	shared := []codable.Option{codable.SnakeCaseKeys(), codable.FailFast()}
	data, _ := jsoncodec.Marshal(User{7}, append(shared, codable.KebabCaseKeys())...)
	fmt.Println(string(data))
	// Output: {"user-id":7}
}
