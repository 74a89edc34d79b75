package edit_test

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/edit"
)

type settings struct {
	Name     string            `codable:"name"`
	Mode     fs.FileMode       `codable:"mode,optional"`
	Server   server            `codable:"server,optional"`
	TLS      *certificate      `codable:"tls"`
	Users    []user            `codable:"users,optional"`
	Labels   map[string]string `codable:"labels,optional"`
	Note     string            `codable:"note,omitempty"`
	Password string            `codable:"password,optional,secret"`
}

type server struct {
	Host    string        `codable:"host,alias=addr,default=localhost"`
	Port    int           `codable:"port,max=65535,default=80"`
	Timeout time.Duration `codable:"timeout,default=30s"`
	Peers   []string      `codable:"peers,oneormany,optional"`
}

type certificate struct {
	File  string   `codable:"file"`
	Chain []string `codable:"chain,optional"`
}

type user struct {
	Name  string `codable:"name"`
	Admin bool   `codable:"admin,omitempty"`
}

func update[T any](input string, b codable.Backend, change func(*T), opts ...codable.Option) (string, error) {
	result, err := edit.Update([]byte(input), b, func(v *T) error { change(v); return nil }, opts...)
	return string(result), err
}

func check[T any](t *testing.T, b codable.Backend, input string, change func(*T), want string, opts ...codable.Option) {
	t.Helper()
	got, err := update(input, b, change, opts...)
	if assert.NoError(t, err) {
		assert.Equal(t, want, got)
	}
}

func TestUpdateWritesOnlyTheDifference(t *testing.T) {
	const input = "name: shop\nmode: 0o755\nunknown: [1]\nserver:\n  addr: a # alias\n  timeout: 90s\n"
	check(t, yaml, input, func(*settings) {}, input)
	check(t, yaml, input, func(s *settings) { s.Server.Port = 9000 }, input+"  port: 9000\n")
	check(t, yaml, input, func(s *settings) { s.Server.Host = "b" }, strings.Replace(input, "a #", "b #", 1))
	check(t, yaml, input, func(s *settings) { s.Server.Timeout = time.Second }, strings.Replace(input, "90s", "1s", 1))
	check(t, yaml, input, func(s *settings) { s.Password = "x" }, input+"password: x\n")
	check(t, yaml, input, func(s *settings) { s.TLS = &certificate{File: "c"} }, input+"tls:\n  file: c\n")
	check(t, yaml, "name: a\n", func(s *settings) { s.Server.Port = 0 }, "name: a\nserver:\n  port: 0\n")
	check(t, yaml, "name: a\nserver:\n", func(s *settings) { s.Server.Port = 1 }, "name: a\nserver:\n  port: 1\n")
	check(t, yaml, "name: a\n# why\nnote: b\n", func(s *settings) { s.Note = "" }, "name: a\n")
	check(t, yaml, "name: a\nnote: ''\n", func(s *settings) { s.Note = "b" }, "name: a\nnote: 'b'\n")
	check(t, yaml, "name: 1.10\n", func(s *settings) { s.Name = "1.1" }, "name: \"1.1\"\n")
	check(t, yaml, "name: a\nlabels:\n  z: 1 # z\n  a: 2\n", func(s *settings) { delete(s.Labels, "a"); s.Labels["m"] = "x" }, "name: a\nlabels:\n  z: 1 # z\n  m: x\n")
}

// Plain JSON is otherwise decoded without a Document, which an edit needs.
func TestUpdateOfPlainJSON(t *testing.T) {
	check(t, json, `[{"name": "a", "uid": 1}]`, func(u *[]user) { (*u)[0].Name = "b" }, `[{"name": "b", "uid": 1}]`)
}

func TestUpdateSetsNil(t *testing.T) {
	clearTLS := func(s *settings) { s.TLS, s.Users = nil, nil }
	check(t, json, `{"name": "a", "tls": {"file": "c"}}`, clearTLS, `{"name": "a", "tls": null}`)
	check(t, toml, "name = 'a'\nusers = [{name = 'b'}]\n\n[tls]\nfile = 'c'\n", clearTLS, "name = 'a'\nusers = []\n")
	check(t, env, "NAME=a\nTLS_FILE=c\n", clearTLS, "NAME=a\n")
}

func TestUpdateFillsEmptyText(t *testing.T) {
	fill := func(s *settings) { s.Name, s.Server.Port = "a", 1 }
	check(t, yaml, "", fill, "name: a\nserver:\n  port: 1\n")
	check(t, toml, "# app\n", fill, "# app\nname = \"a\"\n\n[server]\nport = 1\n")
	check(t, json, "", fill, "{\n  \"name\": \"a\",\n  \"server\": {\n    \"port\": 1\n  }\n}\n")
	check(t, env, "", fill, "NAME=a\nSERVER_PORT=1\n")
	check(t, yaml, "", func(s *settings) { s.Note = "b" }, "name: \"\"\nnote: b\n")
	check(t, yaml, "", func(s *settings) { s.Note = "b" }, "note: b\n", codable.AllowMissing())
	check(t, json, "", func(l *[]int) { *l = append(*l, 1) }, "[\n  1\n]\n")
	check(t, yaml, "", func(m *map[string]int) { *m = map[string]int{"a": 1} }, "a: 1\n")

	type level struct {
		Level string `codable:"level,enum=low|high"`
		Inner struct{ A, B int }
	}
	check(t, env, "", func(l *level) { l.Level, l.Inner.A = "low", 1 }, "INNER_A=1\nINNER_B=0\nLEVEL=low\n")
}

func TestUpdateComparesListsByContent(t *testing.T) {
	const (
		head = "name: x\nusers:\n"
		ann  = "  # first\n  - name: ann\n    shell: zsh\n"
		bob  = "  - name: bob # second\n    shell: sh\n"
		cy   = "  - {name: cy, uid: 3}\n"
		all  = head + ann + bob + cy
	)
	admin := func(text string) string { return text + "    admin: true\n" }
	check(t, yaml, all, func(s *settings) { s.Users = s.Users[1:] }, head+bob+cy)
	check(t, yaml, head+ann+bob, func(s *settings) { s.Users = slices.Insert(s.Users, 1, user{Name: "di"}) }, head+ann+"  - name: di\n"+bob)
	check(t, yaml, all, func(s *settings) { slices.Reverse(s.Users) }, head+cy+bob+ann)
	check(t, yaml, all, func(s *settings) { s.Users[1].Name = "rob" }, strings.Replace(all, "bob", "rob", 1))
	check(t, yaml, all, func(s *settings) { s.Users = s.Users[1:]; s.Users[0].Admin = true }, head+admin(bob)+cy)
	check(t, yaml, all, func(s *settings) {
		s.Users[0].Admin, s.Users[1].Admin = true, true
		slices.Reverse(s.Users)
	}, head+cy+admin(bob)+admin(ann))

	const first, second = "# first\n[[users]]\nname = 'ann'\nuid = 1\n", "[[users]]\nname = 'bob' # second\n"
	check(t, toml, "name = 'x'\n\n"+first+"\n"+second, func(s *settings) { slices.Reverse(s.Users) }, "name = 'x'\n\n"+second+"\n"+first)
	check(t, json5, "[\n  3, // c\n  1, // a\n  2 // b\n]", func(l *[]int) { slices.Sort(*l) }, "[\n  1, // a\n  2, // b\n  3 // c\n]")
}

func TestUpdateDoesNotGuessWhoseUnknownKeysTheyAre(t *testing.T) {
	type switches []struct{ On bool }
	for input, change := range map[string]func(*switches){
		"[{on: true, id: a}, {on: true, id: b}]":  func(s *switches) { *s = (*s)[1:] },
		"[{on: true, id: a}, {on: false, id: b}]": func(s *switches) { slices.Reverse(*s) },
	} {
		_, err := update(input, yaml, change)
		assert.ErrorIs(t, err, codable.ErrUnsupported, input)
	}
	_, err := update("[{name: a, id: 1}, {name: b, id: 2}]", yaml, func(u *[]user) { *u = []user{{Name: "c"}} })
	assert.ErrorContains(t, err, "keys that the type does not know")
	check(t, yaml, "[{name: a}, {name: b}]", func(u *[]user) { *u = []user{{Name: "c"}} }, "[{name: c}]")
}

func TestUpdateKeepsWhatALossyListDrops(t *testing.T) {
	type numbers struct {
		List []int `codable:"list,lossy"`
		N    int
	}
	check(t, yaml, "list: [1, x]\nn: 1\n", func(n *numbers) { n.N = 2 }, "list: [1, x]\nn: 2\n")
	_, err := update("list: [1, x]\nn: 1\n", yaml, func(n *numbers) { n.List[0] = 2 })
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}

func TestUpdateKeepsShortForms(t *testing.T) {
	const input = "name: a\nserver:\n  peers: b # one\n"
	check(t, yaml, input, func(s *settings) { s.Server.Peers[0] = "c" }, "name: a\nserver:\n  peers: c # one\n")
	check(t, yaml, input, func(s *settings) { s.Server.Peers = append(s.Server.Peers, "c") }, "name: a\nserver:\n  peers: # one\n    - b\n    - c\n")

	type dependency struct {
		Version  string `codable:"version,shorthand"`
		Optional bool   `codable:"optional,optional"`
	}
	type manifest struct {
		Serde  dependency
		Owners []user `codable:"owners,oneormany,optional"`
	}
	check(t, toml, "serde = '1'\n", func(m *manifest) { m.Serde.Version = "2" }, "serde = '2'\n")
	check(t, toml, "serde = '1'\n", func(m *manifest) { m.Serde.Optional = true }, "serde = { version = '1', optional = true }\n")
	check(t, yaml, "serde: a\nowners:\n  name: b # c\n  uid: 1\n", func(m *manifest) { m.Owners[0].Name = "d" }, "serde: a\nowners:\n  name: d # c\n  uid: 1\n")
}

func TestNewKeysAreSpelledLikeTheirNeighbours(t *testing.T) {
	type pool struct {
		MaxIdle  int
		MaxConns int `codable:",optional"`
		Retry    *struct{ MaxWait int }
	}
	set := func(p *pool) { p.MaxConns, p.Retry = 2, &struct{ MaxWait int }{3} }
	check(t, yaml, "max_idle: 1\n", set, "max_idle: 1\nmax_conns: 2\nretry:\n  max_wait: 3\n")
	check(t, yaml, "max-idle: 1\n", set, "max-idle: 1\nmax-conns: 2\nretry:\n  max-wait: 3\n")
	check(t, yaml, "maxIdle: 1\n", set, "maxIdle: 1\nmaxConns: 2\nretry:\n  maxWait: 3\n")
	check(t, yaml, "MaxIdle: 1\n", set, "MaxIdle: 1\nMaxConns: 2\nRetry:\n  MaxWait: 3\n")
	check(t, yaml, "MaxIdle: 1\na_b: 1\nc_d: 1\n", set, "MaxIdle: 1\na_b: 1\nc_d: 1\nMaxConns: 2\nRetry:\n  MaxWait: 3\n", codable.ExactKeys())
}

func TestUpdateOfVariables(t *testing.T) {
	const input = "OTHER=$X\nAPP_NAME=a\nAPP_SERVER_ADDR=b # alias\nAPP_SERVER_PEERS=c,d\nAPP_LABELS_team=core\n"
	prefix := envcodec.Prefix("APP_")
	replaced := func(old, text string) string { return strings.Replace(input, old, text, 1) }
	check(t, env, input, func(s *settings) { s.Server.Host = "x" }, replaced("=b", "=x"), prefix)
	check(t, env, input, func(s *settings) { s.Server.Port = 1 }, replaced("c,d\n", "c,d\nAPP_SERVER_PORT=1\n"), prefix)
	check(t, env, input, func(s *settings) { s.Server.Peers = s.Server.Peers[1:] }, replaced("c,d", "d"), prefix)
	check(t, env, input, func(s *settings) { s.Labels["tier"] = "1" }, input+"APP_LABELS_tier=1\n", prefix)
	check(t, env, input, func(s *settings) { s.Users = []user{{Name: "u"}} }, input+`APP_USERS='[{"name":"u"}]'`+"\n", prefix)
	check(t, env, "NAME=a\nSERVER_PORT=\n", func(s *settings) { s.Server.Port = 1 }, "NAME=a\nSERVER_PORT=1\n")
	check(t, env, "NAME=a\nSERVER_PEERS=\n", func(s *settings) { s.Server.Peers = []string{"b"} }, "NAME=a\nSERVER_PEERS=b\n")
}

type circle struct {
	Size int `codable:"size,default=1"`
}

type square struct {
	Size int `codable:"size,default=2"`
}

func TestUpdateSwitchesTheCaseOfAUnion(t *testing.T) {
	type shape interface{ isShape() }
	union := codable.Union[shape](codable.InternalTag("kind"), codable.Case[circle]("circle"), codable.Case[square]("square"))
	check(t, yaml, "a:\n  kind: circle # round\n", func(m *map[string]shape) { (*m)["a"] = square{Size: 1} }, "a:\n  kind: square # round\n  size: 1\n", union)
}

func (circle) isShape() {}
func (square) isShape() {}

func TestUpdateOfAnAnchorAndAllItsUses(t *testing.T) {
	const input = "a: &a\n  n: 1\nb: *a\nc:\n  <<: *a\n"
	check(t, yaml, input, func(m *map[string]map[string]int) {
		for _, each := range *m {
			each["n"] = 2
		}
	}, strings.Replace(input, "1", "2", 1))
}

func TestUpdateAtAStart(t *testing.T) {
	check(t, toml, "[tool.app]\nhost = 'a'\n\n[other]\n", func(s *server) { s.Port = 1 }, "[tool.app]\nhost = 'a'\nport = 1\n\n[other]\n", codable.StartAt("tool.app"))
	check(t, yaml, "l:\n- x\n- addr: a\n", func(s *server) { s.Host = "b" }, "l:\n- x\n- addr: b\n", codable.StartAt("l[1]"))
}

func TestUpdateWritesNothingThatATagHasLookedUp(t *testing.T) {
	lookUp := yamlcodec.TagFunc("!env", func(codable.Value) (any, error) { return "hunter2", nil })
	const input = "name: !env A\nserver:\n  peers: !env B\nusers:\n- name: !env C\n- name: b\n"
	check(t, yaml, input, func(s *settings) { slices.Reverse(s.Users) }, "name: !env A\nserver:\n  peers: !env B\nusers:\n- name: b\n- name: !env C\n", lookUp)
	_, err := update(input, yaml, func(s *settings) { s.Server.Peers = append(s.Server.Peers, "x") }, lookUp)
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}

type lowerCase string

func (l *lowerCase) UnmarshalText(text []byte) error {
	*l = lowerCase(strings.ToLower(string(text)))
	return nil
}

func TestUpdateErrors(t *testing.T) {
	_, err := update("name: a\n", yaml, func(s *settings) { s.Server.Port = 70000 })
	require.Len(t, codable.Errors(err), 1)
	assert.Equal(t, "server.port", codable.Errors(err)[0].Path.String())

	_, err = update("note: a\n", yaml, func(*settings) { t.Error("the function was called") })
	assert.ErrorIs(t, err, codable.ErrKeyNotFound)

	_, err = update("a: b\n", yaml, func(m *map[string]lowerCase) { (*m)["a"] = "C" })
	assert.EqualError(t, err, "a: unsupported value: the value would be read back as another, such as its default")

	_, err = update("name: a\n", yaml, func(s *settings) { s.Password = "b" }, codable.RedactSecrets())
	assert.ErrorContains(t, err, "RedactSecrets")

	own := errors.New("no")
	_, err = edit.Update([]byte("name: a\n"), yaml, func(*settings) error { return own })
	assert.Same(t, own, err)
}

func TestRefusalsHideTheKeysOfASecret(t *testing.T) {
	type vault struct {
		Tokens map[string]string `codable:"tokens,secret"`
	}
	for _, c := range []struct {
		backend codable.Backend
		text    string
	}{
		{yamlcodec.Backend(), "tokens: &a {hunter2: x}\ncopy: *a\n"},
		{yamlcodec.Backend(), "tokens: {<<: {hunter2: x}}\n"},
		{envcodec.Backend(), "TOKENS_A=1\n"},
	} {
		_, err := edit.Update([]byte(c.text), c.backend, func(v *vault) error {
			delete(v.Tokens, "hunter2")
			v.Tokens["hunter2 ="] = "y"
			return nil
		})
		require.ErrorIs(t, err, codable.ErrUnsupported, c.text)
		assert.Contains(t, err.Error(), "tokens")
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
