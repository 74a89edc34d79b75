package config_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

func yaml(text string) config.Source { return config.Bytes("a.yaml", []byte(text), nil) }
func toml(text string) config.Source { return config.Bytes("b.toml", []byte(text), nil) }
func json(text string) config.Source { return config.Bytes("c.json", []byte(text), nil) }

var env = config.Env("APP_")

func writeFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func loads[T any](t *testing.T, want T, sources ...config.Source) {
	t.Helper()
	got, err := config.Load[T](sources...)
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func fails[T any](t *testing.T, want string, sources ...config.Source) {
	t.Helper()
	_, err := config.Load[T](sources...)
	require.EqualError(t, err, strings.TrimPrefix(want, "\n"))
}

func TestZeroValuesOverride(t *testing.T) {
	type T struct {
		TLS     bool
		Retries int
		Name    string
		Tags    []string
	}
	base := yaml("{tls: true, retries: 3, name: a, tags: [a, b]}")
	want := T{Tags: []string{}}
	loads(t, want, base, yaml("{tls: false, retries: 0, name: '', tags: []}"))
	loads(t, want, base, env, config.WithEnviron("APP_TLS=off", "APP_RETRIES=0", "APP_NAME=", "APP_TAGS="))
	loads(t, want, base, config.Set("tls=false", "retries=0", "name=", "tags="))
	loads(t, T{true, 3, "a", []string{"a", "b"}}, base, env, config.WithEnviron("APP_TLS=", "APP_RETRIES="))
}

func TestSpellingsCannotDefeatAnOverride(t *testing.T) {
	type T struct {
		MaxConns int
		Host     string `codable:"host,alias=addr"`
	}
	loads(t, T{2, "b"}, yaml("{MaxConns: 1, addr: a}"), yaml("{max_conns: 2, host: b}"))
	loads(t, T{2, "b"}, yaml("{max-conns: 1, host: a}"), env, config.WithEnviron("APP_MAX_CONNS=2", "APP_ADDR=b"))
	fails[T](t, "a.yaml: addr: duplicate key, first at line 2, column 1 (line 3, column 1)", yaml("maxconns: 1\nhost: a\naddr: b"))
	loads(t, T{1, "b"}, yaml("maxconns: 1\nhost: a\naddr: b"), config.Options(codable.LastKeyWins()))
}

func TestNullsAndEmptySections(t *testing.T) {
	type Server struct {
		Port int `codable:"port,default=80"`
	}
	type T struct {
		Server Server
		Backup *Server
		Labels map[string]string `codable:",optional"`
		Limit  *int              `codable:",default=5"`
	}
	base := yaml("server: {port: 9000}\nlabels: {a: x, A: y}\nlimit: 1")
	labels := map[string]string{"a": "x", "A": "y"}
	loads(t, T{Server{9000}, nil, labels, new(1)}, base, yaml("server:\n  # port: 1\nbackup:\n  port:\nlabels:\nlimit:"), yaml("# nothing"), json(""))
	loads(t, T{Server{80}, nil, labels, new(5)}, base, yaml("server: {port: ~}\nlimit: null"))
	loads(t, T{Server{80}, &Server{80}, map[string]string{"A": "y", "b": "z"}, new(1)}, base, json(`{"server": null, "backup": {}, "labels": {"a": null, "b": "z"}}`))
	loads(t, T{Server{80}, nil, labels, new(1)}, base, config.Set("server.port=null"))
	loads(t, T{Server: Server{80}, Limit: new(5)})
	fails[T](t, "a.yaml: server: expected object, found number (line 1, column 9)", yaml("server: 5"), config.Set("server.port=1"))
	fails[T](t, "a.yaml: sever: unknown key; did you mean \"Server\"? (line 1, column 1)", yaml("sever:"))
}

func TestASectionWithOnlyEmptyKeysStillNeedsItsRequiredOnes(t *testing.T) {
	type TLS struct {
		Cert string  `codable:"cert"`
		CA   *string `codable:"ca"`
	}
	type T struct {
		TLS *TLS `codable:"tls"`
	}
	for _, source := range []config.Source{
		yaml("tls: {ca: null}"), yaml("tls:\n  cert:"), yaml("tls:\n  ca:"), yaml("tls: {cert: null}"), json(`{"tls": {"ca": null}}`), config.Set("tls.ca=null"),
	} {
		_, err := config.Load[T](source)
		require.Len(t, codable.Errors(err), 1)
		assert.Equal(t, "tls.cert", codable.Errors(err)[0].Path.String())
	}
	loads(t, T{}, yaml("tls:\n  # cert: a"))
}

func TestANullThatTakesNothingBackIsAValue(t *testing.T) {
	type T struct {
		Hosts []string
		Limit *int `codable:",default=5"`
	}
	nulls := json(`{"Hosts": null, "Limit": null}`)
	loads(t, T{}, nulls)
	loads(t, T{}, nulls, nulls)
	loads(t, T{Limit: new(5)}, yaml("{hosts: [a], limit: 1}"), nulls)
	loads(t, T{Limit: new(5)}, config.Set("hosts=null", "limit=null"))
}

func TestTagsOfOneFormatServeAll(t *testing.T) {
	type Base struct {
		Level int `yaml:"verbosity"`
	}
	type OnlyYAML struct {
		Addr string `yaml:"listen_on"`
		Base Base   `yaml:",inline"`
		Hook func() `yaml:"-"`
	}
	loads(t, OnlyYAML{Addr: "c", Base: Base{2}}, json(`{"listen_on": "a", "verbosity": 1}`), toml("verbosity = 2\nAddr = 'b'"), env, config.WithEnviron("APP_LISTEN_ON=c"))
	type OnlyMapstructure struct {
		Addr string `mapstructure:"listen_on"`
		Size int    `json:"cache_bytes"`
	}
	loads(t, OnlyMapstructure{"b", 2}, yaml("listen_on: a\ncache_bytes: 1"), toml("listen_on = 'b'\ncache_bytes = 2"))
}

func TestEachFileFollowsItsOwnTag(t *testing.T) {
	type Pair struct{ X, Y int }
	type T struct {
		A    int    `json:"first" yaml:"second" env:"THIRD"`
		B    int    `json:"second" yaml:"first"`
		Pair Pair   `json:"pair" yaml:",inline"`
		Key  string `json:"-" yaml:"key"`
	}
	inYAML, inJSON := yaml("{second: 1, first: 2, x: 3, y: 4, key: k}"), json(`{"first": 5, "pair": {"x": 6}}`)
	loads(t, T{5, 2, Pair{6, 4}, "k"}, inYAML, inJSON)
	loads(t, T{1, 2, Pair{3, 4}, "k"}, inJSON, inYAML)
	loads(t, T{7, 2, Pair{3, 4}, "e"}, inYAML, env, config.WithEnviron("APP_THIRD=7", "APP_KEY=e"))
	fails[T](t, `
c.json: first: expected int, found string (line 1, column 11)
c.json: key: unknown key (line 1, column 16)`, inYAML, json(`{"first": "x", "key": "k"}`))
}

type (
	store any
	disk  struct {
		Path string
		Size int `codable:",optional"`
	}
	bucket struct {
		Name string
		Size string `codable:",optional"`
	}
)

func TestUnions(t *testing.T) {
	type T struct{ Store store }
	union := func(style codable.Tagging) config.Source {
		return config.Options(codable.Union[store](style, codable.Case[disk]("disk"), codable.Case[bucket]("bucket")))
	}
	for _, c := range []struct {
		style                  codable.Tagging
		base, amended, changed string
	}{
		{codable.InternalTag("type"), "{type: disk, path: a, size: 1}", "{Size: 2}", "{type: bucket, name: b}"},
		{codable.AdjacentTag("type", "with"), "{type: disk, with: {path: a, size: 1}}", "{with: {Size: 2}}", "{type: bucket, with: {name: b}}"},
		{codable.ExternalTag(), "{disk: {path: a, size: 1}}", "{disk: {Size: 2}}", "{bucket: {name: b}}"},
		{codable.Untagged(), "{path: a, size: 1}", "{Size: 2}", "{name: b}"},
	} {
		loads(t, T{disk{"a", 2}}, union(c.style), yaml("store: "+c.base), yaml("store: "+c.amended))
		loads(t, T{bucket{Name: "b"}}, union(c.style), yaml("store: "+c.base), yaml("store: "+c.changed))
	}
	base, byType := yaml("store: {type: disk, path: a, size: 1}"), union(codable.InternalTag("type"))
	loads(t, T{disk{"a", 3}}, byType, base, env, config.WithEnviron("APP_STORE_TYPE=disk", "APP_STORE_SIZE=3"))
	loads(t, T{bucket{Name: "b"}}, byType, base, config.Set("store.type=bucket", "store.name=b"))

	type Inline struct {
		ID    int
		Store store `codable:",inline"`
	}
	loads(t, Inline{1, bucket{Name: "b"}}, byType, yaml("{id: 1, type: disk, path: a, size: 1}"), toml("type = 'bucket'\nname = 'b'"))
}

type byHand struct {
	dsn      string
	maxConns int
}

func (h *byHand) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("dsn", &h.dsn), c.Decode("max_conns", &h.maxConns))
}

type mebibytes int

func (m *mebibytes) UnmarshalYAML(unmarshal func(any) error) error {
	var n int
	err := unmarshal(&n)
	*m = mebibytes(n << 20)
	return err
}

func TestMethodsSeeTheWhole(t *testing.T) {
	type T struct {
		DB    byHand
		Cache mebibytes
	}
	var warnings []string
	loads(t, T{byHand{"b", 2}, 3 << 20},
		yaml("db: {dsn: a}\ncache: 1"), toml("db.max_conns = 2"), env, config.WithEnviron("APP_DB_DSN=b", "APP_CACHE=3", "APP_DB_SERVICE_PORT=1"),
		config.Options(codable.OnWarning(func(w *codable.DecodingError) { warnings = append(warnings, w.Source) })))
	assert.Equal(t, []string{"APP_DB_SERVICE_PORT"}, warnings)
}

func TestPathsShorthandAndRest(t *testing.T) {
	type Image struct {
		Name string `codable:"name,shorthand"`
		Pull bool   `codable:"pull,optional"`
	}
	type T struct {
		Image Image
		Wait  time.Duration  `codable:",path=limits.wait"`
		Size  int            `codable:",path=limits.size"`
		Rest  map[string]any `codable:",rest"`
	}
	want := T{Image{"b", true}, time.Second, 2, map[string]any{"x": map[string]any{"a": int64(1), "b": int64(2)}}}
	loads(t, want, yaml("{image: b, limits: {wait: 1s, size: 1}, x: {a: 1}}"), yaml("{image: {pull: true}, limits: {size: 2}, x: {b: 2}}"))
	loads(t, want, yaml("{image: {name: a, pull: true}, limits: {wait: 1s}, x: {a: 1}}"), config.Set("image=b", "x.b=2"), env, config.WithEnviron("APP_LIMITS_SIZE=2"))
}

func TestSet(t *testing.T) {
	type Host struct{ Name, Zone string }
	type T struct {
		Ports  []int
		Hosts  []Host            `codable:",optional"`
		Labels map[string]string `codable:",optional"`
	}
	for _, text := range []string{"80,443", "80|443", "[80, 443]"} {
		loads(t, T{Ports: []int{80, 443}}, config.Set("ports="+text))
	}
	base := yaml("{ports: [1], hosts: [{name: a, zone: x}]}")
	loads(t, T{[]int{2, 3}, []Host{{"b", "x"}}, map[string]string{"a=.b": "c=d", "e": "null"}},
		base, config.Set("ports[0]=2", "ports[1]=3", "hosts[0].name=b", `labels["a=.b"]=c=d`, "labels.e=null"))
	fails[T](t, `
set ports[2]: ports: out of range: the earlier layers give the list 1 element
set #2: syntax error: expected path=value, with a path such as a.b[0] or a["b.c"]
set prots: prots: unknown key; did you mean "Ports"?
set hosts[0].name.x: hosts[0].name: expected string, found object`, base, config.Set("ports[2]=1", "hunter2", "prots=1", "hosts[0].name.x=1"))
}

func TestExpand(t *testing.T) {
	type T struct {
		Port int `codable:",default=80"`
		Text string
	}
	environ := config.WithEnviron("PORT=9", "EMPTY=", "EVIL=x\nport: 1, ${PORT}")
	for text, want := range map[string]string{
		"${EVIL}": "x\nport: 1, ${PORT}", "a${PORT}b${EMPTY}": "a9b", "${EMPTY:-d}": "d", "${NO:-${NO:-${PORT}}}}": "9}",
		"${PORT:-${NO}}": "9", "$${NO} $PORT $$": "${NO} $PORT $$",
		"${PORT:-{a}}": "9", "${NO:-{a}{{b}}}c": "{a}{{b}}c", "${PORT:-$${a}}": "9", "${NO:-$${a}}": "${a}",
	} {
		loads(t, T{9, want}, environ, config.Expand(), yaml("port: ${PORT}\ntext: "+text))
	}
	loads(t, T{80, "${NO}"}, yaml("text: ${NO}"))
	loads(t, T{80, "${NO}"}, config.Expand(), config.WithEnviron("APP_TEXT=${NO}"), yaml("port: ${NO:-}\ntext: ${NO}"), env)
	loads(t, T{80, "d"}, config.Expand(), config.WithEnviron(), yaml("text: ${FROM_FILE}"), config.DotEnv(writeFile(t, ".env", "FROM_FILE=d"), "APP_"))
	fails[T](t, `
a.yaml: port: invalid value: the variable NO is not set (line 1, column 7)
a.yaml: text: invalid value: expected ${NAME} or ${NAME:-default}; write $${ for the text ${ (line 2, column 7)`,
		environ, config.Expand(), yaml("port: ${NO}\ntext: ${a b}"))
}

func TestAUnionsTagIsSpelledAsInItsOwnFormat(t *testing.T) {
	type T struct{ Store store }
	union := config.Options(codable.Union[store](codable.InternalTag("type"), codable.Case[disk]("disk")))
	good, misspelt := yaml("store: {type: disk, path: a}"), yaml("store: {Type: disk, path: a}")
	loads(t, T{disk{Path: "a"}}, union, good, env, config.WithEnviron("APP_STORE_TYPE=disk"))
	for _, layers := range [][]config.Source{{misspelt}, {good, misspelt}, {misspelt, good}} {
		fails[T](t, `a.yaml: store.Type: unknown key; did you mean "type"? (line 1, column 9)`, append(layers, union)...)
	}
}
