package codable_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func ExampleRedactSecrets() {
	type Database struct {
		User     string `codable:"user"`
		Password string `codable:"password,secret"`
	}
	data, _ := jsoncodec.Marshal(Database{"shop", "hunter2"}, codable.RedactSecrets())
	fmt.Println(string(data))
	// Output: {"user":"shop","password":"<secret>"}
}

type SecretLogin struct {
	User string `codable:"user"`
	Pass string `codable:"pass,secret"`
}

type loginByKeyedBy SecretLogin

func (l *loginByKeyedBy) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(l)
	if err != nil {
		return err
	}
	_ = c.Encode("user", &l.User) // the first error sticks
	return c.Encode("pass", []string{l.Pass})
}

type loginByHand SecretLogin

func (l loginByHand) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	_ = c.Encode("user", l.User) // the first error sticks
	return c.Encode("pass", l.Pass)
}

type loginAsPair struct {
	_    struct{} `codable:",tuple"`
	User string
	Pass string `codable:",secret"`
}

func (l loginAsPair) EncodeTo(e codable.Encoder) error {
	return e.SingleValue().Encode([]string{l.User, l.Pass})
}

type loginByJSON SecretLogin

func (l loginByJSON) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]string{"user": l.User, "token": l.Pass})
}

type loginAsText SecretLogin

func (l loginAsText) MarshalText() ([]byte, error) { return []byte(l.User + ":" + l.Pass), nil }

type SecretText string

func (s SecretText) MarshalText() ([]byte, error) { return []byte(s), nil }

func TestRedactSecrets(t *testing.T) {
	const secret = "hunter2"
	login := SecretLogin{"ann", secret}
	type kinds struct {
		N      int64                    `codable:"n,secret"`
		B      bool                     `codable:"b,secret"`
		P      *string                  `codable:"p,secret"`
		M      map[string]int           `codable:"m,secret"`
		E      string                   `codable:"e,secret,enum=hunter2|b"`
		Empty  string                   `codable:"empty,secret,omitempty"`
		O      codable.Optional[string] `codable:"o,secret"`
		Absent codable.Optional[string] `codable:"absent,secret"`
	}
	type placed struct {
		Path string            `codable:",path=a.b,secret"`
		Rest map[string]string `codable:",rest,secret"`
	}
	type embedding struct {
		SecretLogin `codable:",secret"`
	}
	type shared struct {
		N     int
		Login loginByHand `codable:",inline,secret"`
	}
	type wrapper struct {
		SecretText `codable:",secret"`
	}
	type tuple struct {
		_    struct{} `codable:",tuple"`
		User string
		Pass string `json:",secret"` //nolint:staticcheck // the option counts in any tag
	}
	type inText struct {
		Login SecretLogin `codable:"login,format=json"`
	}
	const masked = `{"user":"ann","pass":"<secret>"}`
	cases := []struct {
		value any
		want  string
	}{
		{login, masked},
		{[]any{&login}, "[" + masked + "]"},
		{
			kinds{N: 7, B: true, P: new(secret), M: map[string]int{secret: 1}, E: secret, O: codable.Some(secret)},
			`{"n":"<secret>","b":"<secret>","p":"<secret>","m":"<secret>","e":"<secret>","o":"<secret>"}`,
		},
		{placed{secret, map[string]string{secret: secret}}, `{"a":{"b":"<secret>"}}`},
		{embedding{SecretLogin{secret, secret}}, `{"user":"<secret>","pass":"<secret>"}`},
		{shared{1, loginByHand{secret, secret}}, `{"N":1}`},
		{wrapper{secret}, `"<secret>"`},
		{tuple{User: "ann", Pass: secret}, `["ann","<secret>"]`},
		{inText{login}, `{"login":"{\"user\":\"ann\",\"pass\":\"<secret>\"}"}`},
		{loginByKeyedBy(login), masked},
		{loginByHand(login), masked},
		{loginAsPair{User: "ann", Pass: secret}, `["ann","<secret>"]`},
		{loginByJSON(login), `{"token":"<secret>","user":"ann"}`},
		{loginAsText(login), `"<secret>"`},
		{&url.URL{Scheme: "db", User: url.UserPassword("ann", secret), Host: "h"}, `"db://ann:xxxxx@h"`},
	}
	backends := []codable.Backend{
		json5codec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(), cborcodec.Backend(),
		msgpackcodec.Backend(), plistcodec.Backend(), envcodec.Backend(), formcodec.Backend(),
	}
	for _, c := range cases {
		t.Run(fmt.Sprintf("%T", c.value), func(t *testing.T) {
			data, err := jsoncodec.Marshal(c.value, codable.RedactSecrets())
			require.NoError(t, err)
			assert.Equal(t, c.want, string(data))

			for _, backend := range backends {
				plain, err := codable.New(backend).Marshal(struct{ V any }{c.value})
				require.NoError(t, err, backend.Name())
				assert.Contains(t, string(plain), secret, backend.Name())

				redacted, err := codable.New(backend, codable.RedactSecrets()).Marshal(struct{ V any }{c.value})
				require.NoError(t, err, backend.Name())
				assert.NotContains(t, string(redacted), secret, backend.Name())
			}
		})
	}
}

func TestRedactSecretsInCSVAndXML(t *testing.T) {
	type Row struct {
		User  string `codable:"user"`
		Pin   int    `codable:"pin,secret" xml:"pin,attr"`
		Login SecretLogin
	}
	row := Row{"ann", 4711, SecretLogin{"bob", "hunter2"}}
	for _, c := range []struct {
		backend codable.Backend
		value   any
	}{{csvcodec.Backend(), []Row{row}}, {xmlcodec.Backend(), row}} {
		plain, err := codable.New(c.backend).Marshal(c.value)
		require.NoError(t, err)
		assert.Regexp(t, "(?s)4711.*hunter2", string(plain))

		redacted, err := codable.New(c.backend, codable.RedactSecrets()).Marshal(c.value)
		require.NoError(t, err)
		assert.NotRegexp(t, "4711|hunter2", string(redacted))
		assert.Regexp(t, "(?s)secret.*bob.*secret", string(redacted))
	}
}

func TestRedactSecretsInFunctions(t *testing.T) {
	byFunc := codable.EncodeFunc(func(e codable.Encoder, l SecretLogin) error {
		return loginByHand(l).EncodeTo(e)
	})
	data, err := jsoncodec.Marshal(SecretLogin{"ann", "hunter2"}, byFunc, codable.RedactSecrets())
	require.NoError(t, err)
	assert.JSONEq(t, `{"user":"ann","pass":"<secret>"}`, string(data))
}

func TestRedactSecretsKeepsNull(t *testing.T) {
	data, err := jsoncodec.Marshal(struct {
		Token *string `codable:"token,secret"`
	}{}, codable.RedactSecrets())
	require.NoError(t, err)
	assert.JSONEq(t, `{"token":null}`, string(data))
}
