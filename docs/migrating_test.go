package docs_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func Example_likeEncodingJSON() {
	type Job struct {
		Command string        `json:"command"`
		Timeout time.Duration `json:"timeout"`
	}
	codec := codable.New(jsoncodec.Backend(), codable.LikeEncodingJSON(), codable.EscapeHTML())
	job, _ := codable.Decode[Job](codec, []byte(`{"command": "a > b"}`))
	_ = codec.Write(os.Stdout, job)
	// Output: {"command":"a \u003e b","timeout":0}
}

func Example_swiftDefaults() {
	type Note struct {
		CreatedAt time.Time
		Tags      []string `codable:",optional"`
	}
	swift := codable.New(jsoncodec.Backend(), codable.TimeFormat("apple"), codable.CamelCaseKeys(), codable.NilAsEmpty())
	note, _ := codable.Decode[Note](swift, []byte(`{"createdAt": 86400.5}`))
	fmt.Println(note.CreatedAt)
	_ = swift.Write(os.Stdout, note)
	// Output:
	// 2001-01-02 00:00:00.5 +0000 UTC
	// {"createdAt":86400.5,"tags":[]}
}

func Example_swiftPropertyList() {
	swift := codable.New(plistcodec.Backend(), plistcodec.SwiftNull(), codable.CamelCaseKeys())
	scores, _ := codable.Decode[[]*int](swift, []byte(`<plist><array><integer>7</integer><string>$null</string></array></plist>`))
	fmt.Println(*scores[0], scores[1])
	// Output: 7 <nil>
}

// versusEncodingJSON says what LikeEncodingJSON does with input, where
// encoding/json does otherwise.
func versusEncodingJSON[T any](input string) string {
	var theirs, ours T
	theirErr := json.Unmarshal([]byte(input), &theirs)
	ourErr := jsoncodec.Unmarshal([]byte(input), &ours, codable.LikeEncodingJSON())
	switch {
	case theirErr != nil && ourErr == nil:
		return "accepted"
	case theirErr == nil && ourErr != nil:
		return "refused"
	case theirErr == nil && !reflect.DeepEqual(theirs, ours):
		return "read differently"
	}
	return "the same"
}

// The other cases on the page are in TestWhatDiffersFromEncodingJSON, in package codable.
func TestFurtherDifferencesFromEncodingJSON(t *testing.T) {
	type hidden struct{ A int }
	type day time.Time
	type quoted struct {
		N int  `json:",string"`
		B bool `json:",string"`
	}
	type clash struct {
		A int `json:"B"`
		B int
	}
	type oddKey struct {
		A int `json:"it's"` //nolint:staticcheck // the key is one that encoding/json ignores
	}
	for name, test := range map[string]struct{ got, want string }{
		"an exponent":            {versusEncodingJSON[int](`1e3`), "accepted"},
		"minus zero":             {versusEncodingJSON[uint](`-0`), "accepted"},
		"a lower-case t":         {versusEncodingJSON[time.Time](`"2024-02-29t01:02:03Z"`), "accepted"},
		"a bare bool for string": {versusEncodingJSON[quoted](`{"B":true}`), "accepted"},
		"a number for big.Rat":   {versusEncodingJSON[big.Rat](`0.5`), "accepted"},
		"an unexported pointer":  {versusEncodingJSON[struct{ *hidden }](`{"A":1}`), "accepted"},
		"a leading zero":         {versusEncodingJSON[quoted](`{"N":"007"}`), "refused"},
		"an unused function":     {versusEncodingJSON[struct{ F func() }](`{}`), "refused"},
		"two fields for one key": {versusEncodingJSON[clash](`{"B":1}`), "refused"},
		"a defined time":         {versusEncodingJSON[day](`{}`), "refused"},
		"a key with a quote":     {versusEncodingJSON[oddKey](`{"A":1,"it's":2}`), "read differently"},
	} {
		assert.Equal(t, test.want, test.got, name)
	}
}
