package edit_test

import (
	"errors"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

func TestUpdateFindsATypedKeyInAnySpelling(t *testing.T) {
	check(t, yaml, "0x10: a # c\n2: b\n", func(m *map[int]string) { (*m)[16] = "c" }, "0x10: c # c\n2: b\n")
	check(t, toml, "warn = 1\ninfo = 2\n", func(m *map[slog.Level]int) { (*m)[slog.LevelWarn] = 3; delete(*m, slog.LevelInfo) }, "warn = 3\n")
}

func TestUpdateFindsTheKeysOfAUnionsCase(t *testing.T) {
	type pool struct{ MaxIdle int }
	type disk struct{ MaxSize int }
	type db struct{ Spec pool }
	type store struct{ Spec disk }
	cases := []codable.UnionCase{codable.Case[store]("store"), codable.Case[db]("db"), codable.Case[db]("sql")}
	type service interface{}
	grow := func(s *service) { *s = db{pool{2}} }
	check(t, yaml, "kind: db\nspec: {max_idle: 1}\n", grow, "kind: db\nspec: {max_idle: 2}\n", codable.Union[service](codable.InternalTag("kind"), cases...))
	check(t, yaml, "sql:\n  spec: {max_idle: 1}\n", grow, "sql:\n  spec: {max_idle: 2}\n", codable.Union[service](codable.ExternalTag(), cases...))

	adjacent := codable.Union[service](codable.AdjacentTag("t", "d"), codable.IntCase[disk](1), codable.IntCase[pool](2))
	check(t, yaml, "t: 2\nd: {max_idle: 1}\n", func(s *service) { *s = pool{2} }, "t: 2\nd: {max_idle: 2}\n", adjacent)
	check(t, yaml, "t: 2\nd: {max_idle: 1}\n", func(s *service) { *s = disk{2} }, "t: 1\nd: {MaxSize: 2}\n", adjacent)
}

func TestUpdateKeepsUnknownKeysInAnObjectThatIsLeftOut(t *testing.T) {
	type app struct {
		Region string `codable:",path=cloud.region,omitempty"`
		Zone   string `codable:",path=zones[1],omitempty"`
		Log    struct {
			Level int `codable:"level,optional"`
		} `codable:"log,omitzero"`
	}
	reset := func(a *app) { *a = app{} }
	check(t, yaml, "cloud: {region: eu, id: 1}\nlog: {level: 1, file: f}\n", reset, "cloud: {id: 1}\nlog: {file: f}\n")
	check(t, yaml, "cloud: {region: eu}\nlog: {level: 1}\nx: 1\n", reset, "x: 1\n")
	check(t, yaml, "zones: [a, b, c]\n", func(a *app) { a.Zone = "z" }, "zones: [a, z, c]\n")
	check(t, yaml, "zones: [a]\n", func(a *app) { a.Zone = "z" }, "zones: [a, z]\n")
	_, err := update("zones: [a, b]\n", yaml, reset)
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}

func TestUpdateOfATupleThatLacksItsEnd(t *testing.T) {
	type mount struct {
		_    struct{} `codable:",tuple"`
		Path string
		Mode string `codable:",default=rw"`
		Size int    `codable:",default=1"`
	}
	check(t, yaml, "[a]\n", func(m *mount) { m.Path = "b" }, "[b]\n")
	check(t, yaml, "[a]\n", func(m *mount) { m.Mode = "ro" }, "[a, ro]\n")
	check(t, yaml, "[a]\n", func(m *mount) { m.Size = 2 }, "[a, rw, 2]\n")
}

func TestUpdateEditsTheJSONInAString(t *testing.T) {
	type job struct {
		Server server `codable:"server,format=json"`
	}
	rename := func(j *job) { j.Server.Host = "b" }
	check(t, toml, `server = '{"addr": "a", "x": 1}'`, rename, `server = '{"addr": "b", "x": 1}'`)
	check(t, env, `SERVER='{"addr": "a", "x": 1}'`, rename, `SERVER='{"addr": "b", "x": 1}'`)
}

// color has no text for its zero.
type color int

func (c color) MarshalText() ([]byte, error) {
	if c == 0 {
		return nil, errors.New("no color")
	}
	return []byte("red"), nil
}

func (c *color) UnmarshalText([]byte) error { *c = 1; return nil }

func TestUpdateOfALayerThatLacksValuesWithoutAZero(t *testing.T) {
	type layer struct {
		Mode  string        `codable:"mode,enum=a|b"`
		Color color         `codable:"color,enum=red"`
		Home  link          `codable:"home"`
		Extra codable.Value `codable:"extra"`
		Port  int           `codable:"port,default=80"`
	}
	partial := codable.AllowMissing()
	check(t, toml, "port = 1\n", func(l *layer) { l.Port = 2 }, "port = 2\n", partial)
	check(t, jsoncodec.Backend(), `{"port": 1}`, func(l *layer) { l.Color = 1 }, `{"port": 1, "color": "red"}`, partial)
	check(t, yaml, "", func(l *layer) { l.Mode, l.Color = "a", 1 }, "mode: a\ncolor: red\n", partial)
	check(t, yaml, "mode: a\nport: 1\n", func(l *layer) { l.Mode = "" }, "port: 1\n", partial)
	_, err := update("", yaml, func(l *layer) { l.Mode = "c" }, partial)
	assert.ErrorIs(t, err, codable.ErrInvalidValue)

	type theme struct {
		Color color `codable:"color"`
		Size  int   `codable:"size,default=1"`
	}
	check(t, yaml, "", func(v *theme) { v.Color = 1 }, "color: red\n")
	_, err = update("color: red\n", yaml, func(v *theme) { v.Color = 0 })
	assert.ErrorIs(t, err, codable.ErrValueNotFound)
}

func TestUpdateAddsAStartThatIsMissing(t *testing.T) {
	start := codable.StartAt("tool.app")
	next := func(s *server) { s.Port++ }
	check(t, yaml, "other: 1\n", next, "other: 1\ntool:\n  app:\n    port: 81\n", start)
	check(t, yaml, "", next, "tool:\n  app:\n    port: 81\n", start)
	check(t, yaml, "other: 1\n", func(*server) {}, "other: 1\n", start)
	check(t, toml, "other = 1\n[tool.app]\n", func(u *user) { u.Name = "a" }, "other = 1\n[tool.app]\nname = \"a\"\n", start)
	check(t, yaml, "tool:\n  app:\n", func(u *user) { u.Name = "a" }, "tool:\n  app:\n    name: a\n", start)
	_, err := update("tool: 1\n", yaml, next, start)
	assert.ErrorIs(t, err, codable.ErrUnsupported)
}
