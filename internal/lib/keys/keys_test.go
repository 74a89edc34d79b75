package keys

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// padded returns key with other text behind it, as in a Document.
func padded(key string) []byte {
	return append([]byte(key), bytes.Repeat([]byte{'x'}, headSize)...)[:len(key)]
}

func TestNaming(t *testing.T) {
	for name, want := range map[string]string{
		"A":            "a a",
		"UserID":       "user_id userId",
		"UserIDs":      "user_ids userIds",
		"HTMLBody":     "html_body htmlBody",
		"APIURL":       "api_url apiUrl",
		"OAuth2Token":  "oauth2_token oauth2Token",
		"IPv6Addr":     "ipv6_addr ipv6Addr",
		"SHA256Sum":    "sha256_sum sha256Sum",
		"Max_Retries":  "max_retries maxRetries",
		"GrößeÄnderer": "größe_änderer größeÄnderer",
	} {
		assert.Equal(t, want, Snake(name)+" "+Camel(name))
		assert.Equal(t, strings.ReplaceAll(Snake(name), "_", "-"), Kebab(name))
	}
}

func TestNameIsOnlyItself(t *testing.T) {
	for size := range 2 * headSize {
		text := strings.Repeat("x", size)
		name := NewName(text)
		assert.True(t, name.Is(padded(text)))
		assert.False(t, name.Is(padded(text+"x")))
		assert.False(t, Nothing.Is(padded(text)))
		for i := range size {
			assert.False(t, name.Is(padded(text[:i]+"y"+text[i+1:])), "byte %d of %d", i, size)
		}
	}
}

func TestTableFind(t *testing.T) {
	table := NewTable([]Entry{{"UserID", 0, AnySpelling}, {"user_id", 1, Exact}, {"tag", 2, AnyCase}, {"TAG", 3, AnyCase}, {"Kelvin", 4, AnySpelling}})
	for key, want := range map[string]Match{
		"UserID": {0, Exact}, "userid": {0, AnyCase}, "user-id": {0, AnySpelling}, "USER_ID": {0, AnySpelling},
		"user_id": {1, Exact}, "Tag": {2, AnyCase}, "TAG": {3, Exact}, "\u212aelvin": none,
		"t_ag": none, "_userid": none, "": none,
	} {
		assert.Equal(t, want, table.Find(padded(key)), key)
	}
	assert.Equal(t, none, NewTable(nil).Find(padded("a")))
}

func FuzzAnyCaseIsEqualFold(f *testing.F) {
	f.Add("sk", "\u017f\u212a")
	f.Add("a@", "A`")
	f.Add("ÄÖ", "äö")
	f.Fuzz(func(t *testing.T, name, key string) {
		found := NewTable([]Entry{{name, 0, AnyCase}}).Find(padded(key)) != none
		require.Equal(t, EqualFold(name, key), found)
	})
}
