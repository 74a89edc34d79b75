package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

type vault struct {
	Password string           `codable:"password,secret,optional,alias=pass"`
	Tokens   map[string]int   `codable:"tokens,secret,optional,alias=keys"`
	Inner    *vault           `codable:"inner,alias=nested"`
	Named    map[string]vault `codable:"named,optional"`
}

func TestSecretFileByAnyName(t *testing.T) {
	path := writeFile(t, "secret", "s3\n")
	inner := vault{Password: "s3"}
	for name, want := range map[string]vault{
		"APP_PASS_FILE":           inner,
		"APP_NESTED_PASS_FILE":    {Inner: &inner},
		"APP_INNER_PASSWORD_FILE": {Inner: &inner},
	} {
		loads(t, want, env, config.WithEnviron(name+"="+path))
	}
	_, err := config.Load[vault](env, config.WithEnviron("APP_PASS_FILE="+path, "APP_PASSWORD=a"))
	require.ErrorIs(t, err, codable.ErrDuplicateKey)
}

func TestSecretKeysAndTagsAreHidden(t *testing.T) {
	shown := func(sources ...config.Source) string {
		var out strings.Builder
		warn := config.Options(codable.OnWarning(func(w *codable.DecodingError) { out.WriteString(w.Error()) }))
		_, effective, err := config.Explain[vault](append(sources, warn)...)
		fmt.Fprintf(&out, "%v\n%v\n%s", effective, err, config.Report(err))
		return strings.ToLower(out.String())
	}
	number := writeFile(t, "number", "1")
	for _, variables := range [][]string{
		{"APP_TOKENS_HUNTER=1"},
		{"APP_TOKENS_HUNTER=x"},
		{"APP_KEYS_HUNTER=x"},
		{"APP_NESTED_KEYS_HUNTER=x"},
		{"APP_TOKENS_HUNTER_FILE=" + number},
		{"APP_TOKENS_HUNTER_FILE=none"},
		{"APP_TOKENS_HUNTER_FILE=none", "APP_TOKENS_HUNTER=1"},
		{"APP_TOKENS_HUNTER=1", "APP_KEYS_HUNTER=2"},
		{"APP_TOKENS_HUNTER=1", "APP_TOKENS={}"},
	} {
		assert.NotContains(t, shown(env, config.WithEnviron(variables...)), "hunter")
		assert.NotContains(t, shown(config.DotEnv(writeFile(t, ".env", strings.Join(variables, "\n")), "APP_")), "hunter")
	}
	for _, assignment := range []string{"tokens.hunter=1", "tokens.hunter=x", "named.a.keys.hunter=x"} {
		assert.NotContains(t, shown(config.Set(assignment)), "hunter")
	}
	for _, text := range []string{
		"password: !hunter def", "pasword: !hunter def", "password: !hunter [a]", "password: !!hunter def", "password: !hunter!x def",
		"password: !<hunter> def", "password: !hunter def\nnamed: [", "tokens: {!hunter a: 1}", "named: {a: {pass: !hunter def}}",
	} {
		assert.NotContains(t, shown(yaml(text)), "hunter", text)
	}
	assert.Contains(t, shown(env, config.WithEnviron("APP_TOKENS_A=x")), "app_tokens_<secret>: ")
}

func TestVariableForAnEntryOfAMap(t *testing.T) {
	file := yaml("named: {db: {password: a, tokens: {b: 1}}}")
	want := vault{Named: map[string]vault{"db": {Password: "c", Tokens: map[string]int{"b": 1}}}}
	loads(t, want, file, env, config.WithEnviron(`APP_NAMED_db={"password": "c"}`))

	loads(t, want, file, env, config.WithEnviron("APP_NAMED_DB_PASSWORD=c"))

	_, err := config.Load[vault](file, env, config.WithEnviron("APP_NAMED_DB_PASWORD=hunter2"))
	require.ErrorContains(t, err, "names no field of an entry")
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestSetHidesAKeyThatMayBeASecret(t *testing.T) {
	fails[vault](t, `
set #1: ["<secret>"]: unknown key
set #2: inner["<secret>"]: unknown key
set pasword: pasword: unknown key; did you mean "password"?`, config.Set("password:aHVudGVyMg==", "inner.aHVudGVyMg==", "pasword=hunter2"))
	fails[struct{ Port *int }](t, "set colour: colour: unknown key", config.Set("colour=red"))
}

type pinPad struct {
	PIN string `codable:"pin,secret"`
}

func (p *pinPad) ValidateDecoded(v codable.Validator) error {
	return v.Errorf(nil, "%s is too short for model 4200", p.PIN)
}

func TestShortSecretsAreHiddenInAHooksMessage(t *testing.T) {
	for _, pin := range []string{"4", "42", "o!", "é"} {
		fails[pinPad](t, "set pin: <secret> is too short for model 4200", config.Set("pin="+pin))
	}
}
