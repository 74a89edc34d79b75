package config_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

type account struct {
	User     string            `codable:"user"`
	Port     int               `codable:"port,optional"`
	Password string            `codable:"password,secret,default=hunter0"`
	Tokens   map[string]int    `codable:"tokens,secret,optional"`
	Key      []byte            `codable:"key,secret,optional"`
	Labels   map[string]string `codable:"labels,optional"`
	Next     *account          `codable:"next"`
}

func (a *account) ValidateDecoded(v codable.Validator) error {
	if a.Port == 13 {
		return v.Errorf(&a.Port, "unlucky with x%sx", a.Password)
	}
	return nil
}

func TestFiles(t *testing.T) {
	type T struct{ A int }
	for name, content := range map[string]string{"a.JSON": `{"a": 1}`, "a.jsonc": "{\"a\": 1, // c\n}", "a.Yml": "\uFEFFa: 1\r\n", "a.toml": "a = 1"} {
		loads(t, T{1}, config.File(writeFile(t, name, content)), config.OptionalFile("none.yaml"), config.DotEnv("none.env", ""), config.Source{})
	}
	data, err := cborcodec.Marshal(T{2})
	require.NoError(t, err)
	loads(t, T{2}, config.FS(fstest.MapFS{"a": {Data: data}}, "a", cborcodec.Backend()))

	_, err = config.Load[T](config.File("none.yaml"), config.OptionalFile("a.ini"), config.FS(fstest.MapFS{"d.yaml/x": {}}, "d.yaml", nil), config.DotEnv(t.TempDir(), ""))
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.Len(t, codable.Errors(err), 4, "and none for the key that those files may have")

	_, err = config.Load[struct{ F func() }]()
	require.Error(t, err)
	assert.Empty(t, codable.Errors(err))
}

func TestAllFaultsAtOnce(t *testing.T) {
	type T struct {
		A, B, C, D int
		DB         struct{ Host, User string }
	}
	dotEnv := writeFile(t, ".env", "\nAPP_C=x")
	_, err := config.Load[T](yaml("a: !ref one\ndb: {hots: h}"), toml("b = 'x'"), config.DotEnv(dotEnv, "APP_"), env, config.WithEnviron("APP_D=x"))
	assert.Equal(t, `loading: failed
a.yaml:1:4: a: invalid value: the tag "!ref" is unknown
 1 | a: !ref one
   |    ^
a.yaml:2:5: db.Host: key not found: set DB.Host in a.yaml, or the variable APP_DB_HOST
 2 | db: {hots: h}
   |     ^
a.yaml:2:5: db.User: key not found: set DB.User in a.yaml, or the variable APP_DB_USER
 2 | db: {hots: h}
   |     ^
a.yaml:2:6: db.hots: unknown key; did you mean "Host"?
 2 | db: {hots: h}
   |      ^
b.toml:1:5: b: expected int, found string
 1 | b = 'x'
   |     ^
`+dotEnv+`:2:7: C: expected int, found string
 2 | APP_C=x
   |       ^
APP_D: D: expected int, found string
`, config.Report(errors.Join(errors.New("loading: failed"), fmt.Errorf("%w", err))))
	assert.ErrorAs(t, err, new(codable.ErrorList))
	assert.Empty(t, config.Report(nil))

	fails[struct{ A int }](t, "APP_A: A: key not found: set the variable APP_A", env, config.WithEnviron())
	_, err = config.Load[T](yaml("a: ["), json("{"), toml("b = 'x'"))
	assert.Len(t, codable.Errors(err), 3)
	_, err = config.Load[map[string]any](yaml("a: {{ x }}"))
	assert.ErrorContains(t, err, "placeholder")
}

func TestWarnings(t *testing.T) {
	var warnings []string
	loads(t, struct{ Host string }{"h"}, yaml("host: h\nx: 1"), env, config.WithEnviron("APP_HOTS=1", "APP_SERVICE_PORT=1", "HOME=/"),
		config.Options(codable.WarnUnknownKeys(), codable.OnWarning(func(w *codable.DecodingError) { warnings = append(warnings, w.Error()) })))
	assert.Equal(t, []string{
		"a.yaml: x: unknown key (line 2, column 1)",
		`APP_HOTS: unknown key: no setting has the variable APP_HOTS; did you mean "APP_HOST"?`,
		"APP_SERVICE_PORT: unknown key: no setting has the variable APP_SERVICE_PORT",
	}, warnings)
}

func TestMountedFiles(t *testing.T) {
	path := writeFile(t, "secret", "12\r\n")
	loads(t, account{User: "a", Port: 12, Password: "12", Key: []byte("12\r\n"), Tokens: map[string]int{"ci": 12}}, env,
		config.WithEnviron("APP_USER=a", "APP_PASSWORD=", "APP_PASSWORD_FILE="+path, "APP_KEY_FILE="+path, "APP_TOKENS_ci_FILE="+path, "APP_PORT_FILE="+path))
	fails[account](t, "APP_PASSWORD_FILE: duplicate key: APP_PASSWORD and APP_PASSWORD_FILE are both set",
		env, config.WithEnviron("APP_USER=a", "APP_PASSWORD=b", "APP_PASSWORD_FILE="+path))
	fails[account](t, "APP_TOKENS_FILE: tokens: expected object, found string: the text must hold entries such as a:1,b:2, or a valid JSON object",
		env, config.WithEnviron("APP_USER=a", "APP_TOKENS_FILE="+path))
}

func TestNoOutputShowsASecret(t *testing.T) {
	dotEnv := func(text string) config.Source { return config.DotEnv(writeFile(t, ".env", text), "") }
	for i, source := range []config.Source{
		json(`{"password": "hunter2", "port": "x"}`),
		json(`{"port": "x", "password": "a\"hunter2", "next": {"password": ["hunter2"]}}`),
		json(`{"password": "hunter2" "port": 1}`),
		json(`{"password": "hunter2`),
		json(`{"password": "hunter2", "password": "hunter3"}`),
		yaml("{password: hunter2, port: x}"),
		yaml("{password: abc,hunter2}"),
		yaml("{password: \"a\n  hunter2\", port: x}"),
		yaml("{<<: {password: hunter2}, password: b, port: x}"),
		yaml("pasword: hunter2"),
		yaml("auth: {password: hunter2}"),
		yaml("port: &p hunter2\npassword: *p"),
		yaml("port: x # password: hunter2"),
		yaml("password: hunter2: x"),
		yaml("password: !hunter2"),
		yaml("password: *hunter2"),
		yaml("password: |\n    a\n  hunter2\n"),
		yaml("password: a${hunter2}"),
		yaml("tokens: {hunter2: hunter3}"),
		yaml("next: db://a:hunter2@b"),
		yaml("port: 13\npassword: hunter2"),
		toml("next = {password = '''a\nhunter2''', port = 'x'}"),
		toml("password = hunter2"),
		toml("password = 'a'\nhunter2"),
		dotEnv("PASSWORD='hunter2"),
		dotEnv("PASSWORD=a\nhunter2"),
		dotEnv("PORT=x\nPASSWORD=a\nhunter2=="),
		dotEnv("PORT=x\nPASWORD=hunter2"),
		dotEnv("PASSWORD=hunter2\nPASSWORD=hunter3"),
		dotEnv(`NEXT={"password": "hunter2", "port": "x"}`),
		dotEnv("PASSWORD_FILE=hunter2"),
		config.Set("hunter2"),
		config.Set("tokens={hunter2"),
		config.Set("port=13", "password=hunter2"),
	} {
		var shown strings.Builder
		_, err := config.Load[account](yaml("user: a"), source, config.Expand(),
			config.Options(codable.OnWarning(func(w *codable.DecodingError) { shown.WriteString(w.Error()) })))
		require.Error(t, err, i)
		fmt.Fprintf(&shown, "%v\n%s", err, config.Report(err))
		assert.NotContains(t, shown.String(), "hunter", i)
	}

	_, err := config.Load[account](json(`{"user": "a", "password": "hunter2", "port": "x", "prot": 5}`))
	assert.Equal(t, "c.json:1:46: port: expected int, found string\nc.json:1:51: prot: unknown key; did you mean \"port\"?\n", config.Report(err))

	_, effective, err := config.Explain[account](config.Expand(), config.WithEnviron("P=hunter2"), yaml("user: a${P}\npassword: ${P}\ntokens: {hunter3: 1}"))
	require.NoError(t, err)
	assert.NotContains(t, fmt.Sprintf("%v %#v", effective, effective), "hunter")

	var usage bytes.Buffer
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(&usage)
	require.NoError(t, config.DefineFlags[account](flags))
	require.Error(t, flags.Parse([]string{"-password=hunter2", "-tokens=hunter3", "-h"}))
	assert.Contains(t, usage.String(), "-password")
	assert.NotContains(t, usage.String(), "hunter")
}

func TestFlags(t *testing.T) {
	type T struct {
		Debug bool
		Tags  []string
		DB    struct {
			MaxConns int
			Host     string
		}
	}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.String("db-host", "unused", "")
	flags.String("config", "", "")
	require.NoError(t, config.DefineFlags[T](flags))
	require.NoError(t, flags.Parse([]string{"-debug", "-tags=a", "-tags=b,c", "-config=x"}))
	want := T{Debug: true, Tags: []string{"a", "b", "c"}}
	want.DB.MaxConns, want.DB.Host = 1, "a"
	base := yaml("db: {max_conns: 1, host: a}")
	loads(t, want, base, config.Flags(flags))

	require.NoError(t, flags.Parse([]string{"-db-host=b", "-db.max-conns=0"}))
	want.DB.MaxConns, want.DB.Host = 0, "b"
	loads(t, want, base, config.Flags(flags))

	require.NoError(t, flags.Parse([]string{"-db.max-conns=x"}))
	fails[T](t, "-db.max-conns: DB.MaxConns: expected int, found string", base, config.Flags(flags))
}

func TestSourcesCanBeSharedForReloads(t *testing.T) {
	sources := []config.Source{yaml("a: 1"), config.Set("b=2"), env, config.WithEnviron("APP_C=3")}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			got, err := config.Load[struct{ A, B, C int }](sources...)
			assert.NoError(t, err)
			assert.Equal(t, struct{ A, B, C int }{1, 2, 3}, got)
		})
	}
	wg.Wait()
}

func TestLimits(t *testing.T) {
	for _, sources := range [][]config.Source{
		{yaml("user: aaaaaaaaaaaaaaaa"), config.Options(codable.MaxSize(16))},
		{yaml(strings.Repeat("{next: ", 2000) + strings.Repeat("}", 2000))},
		{config.Set(strings.Repeat("next.", 2000) + "user=a")},
	} {
		_, err := config.Load[account](sources...)
		require.ErrorIs(t, err, codable.ErrLimit)
	}
	_, err := config.Load[account](yaml("user: "+strings.Repeat("${A}", 200)), config.Expand(), config.WithEnviron("A="+strings.Repeat("a", 100)), config.Options(codable.MaxMemory(20_000)))
	require.ErrorIs(t, err, codable.ErrLimit)
	assert.ErrorContains(t, err, "bytes of memory")
}

func TestMemoryGrowsLinearly(t *testing.T) {
	allocated := func(size int) uint64 {
		var labels, unknown strings.Builder
		var environ []string
		for i := range size {
			fmt.Fprintf(&labels, `"k%d": "v", `, i)
			fmt.Fprintf(&unknown, `"u%d": "v", `, i)
			environ = append(environ, fmt.Sprintf("APP_LABELS_k%d=w", i), fmt.Sprintf("APP_U%d=w", i))
		}
		file := json(`{"labels": {` + labels.String() + `"z": "v"}, ` + unknown.String() + `"user": "a"}`)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := config.Load[account](file, file, env, config.WithEnviron(environ...), config.Options(codable.OnWarning(func(*codable.DecodingError) {})))
		config.Report(err)
		runtime.ReadMemStats(&after)
		require.Len(t, codable.Errors(err), 101)
		return after.TotalAlloc - before.TotalAlloc
	}
	assert.Less(t, allocated(4000), 6*allocated(1000))
}

func FuzzLoad(f *testing.F) {
	f.Add("user: a\nnext: {user: ${B:-b}, tokens: {a: 1}}", `{"next": null, "labels": {"a": "b"}}`, "APP_NEXT_PORT=1", "next.labels.a=b")
	f.Add("{user: !a b, key: , next: [1]}", "[", "APP_NEXT={\"user\": 1}", "labels[0].a={")
	f.Fuzz(func(t *testing.T, inYAML, inJSON, variable, assignment string) {
		if strings.Contains(strings.ToUpper(variable), "_FILE") {
			t.Skip("it would read any file")
		}
		_, effective, err := config.Explain[account](yaml(inYAML), json(inJSON), env, config.WithEnviron(variable), config.Set(assignment), config.Expand())
		if err == nil {
			assert.NotEmpty(t, effective.String())
			return
		}
		require.NotEmpty(t, codable.Errors(err), "%v", err)
		for _, fault := range codable.Errors(err) {
			assert.NotEmpty(t, fault.Source, "%v", fault)
		}
		assert.NotEmpty(t, config.Report(err))
	})
}

func TestRepeatedFlags(t *testing.T) {
	type T struct {
		Tags   []string
		Labels map[string]int
	}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	require.NoError(t, config.DefineFlags[T](flags))
	require.NoError(t, flags.Parse([]string{`-tags=["a,b"]`, `-tags=["c"]`, "-tags=d|e", `-labels={"a": 1}`, `-labels={"b": 2}`}))
	loads(t, T{[]string{"a,b", "c", "d", "e"}, map[string]int{"a": 1, "b": 2}}, config.Flags(flags))
}

func TestVariableWithMapKeyInOtherCase(t *testing.T) {
	type T struct{ Labels map[string]int }
	base := yaml("labels: {a: 1, b: 1, cd: 1, Cd: 1}")
	loads(t, T{map[string]int{"a": 2, "b": 3, "cd": 1, "Cd": 4, "E": 5}}, base, env, config.WithEnviron("APP_LABELS_A=2", "APP_LABELS_b=3", "APP_LABELS_Cd=4", "APP_LABELS_E=5"))
	loads(t, T{map[string]int{"a": 1, "A": 2}}, yaml("labels: {a: 1}"), env, config.WithEnviron(`APP_LABELS={"A": 2}`))
	_, err := config.Load[T](base, env, config.WithEnviron("APP_LABELS_CD=2"))
	assert.ErrorContains(t, err, "the map has this key in several spellings")
}
