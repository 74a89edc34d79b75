package yamlcodec_test

import (
	"errors"
	"fmt"
	"math/big"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	yaml3 "go.yaml.in/yaml/v3"
	yaml4 "go.yaml.in/yaml/v4"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/interop/internal/dialecttest"
)

var goYAML = codable.New(yamlcodec.Backend(), yamlcodec.LikeGoYAML())

// A mebibytes is held in bytes, and has the methods of go-yaml v2.
type mebibytes int64

func (m mebibytes) MarshalYAML() (any, error) { return int64(m >> 20), nil }

func (m *mebibytes) UnmarshalYAML(unmarshal func(any) error) error {
	var count int64
	err := unmarshal(&count)
	*m = mebibytes(count << 20)
	return err
}

type maskedURL struct{ *url.URL }

func (u maskedURL) MarshalYAML() (any, error) { return u.Redacted(), nil }

type tlsFiles struct {
	Cert string `yaml:"cert,omitempty"`
	Key  string `yaml:"key,omitempty"`
	Port int    `yaml:"port" codable:",min=1"`
}

var errNoKey = errors.New("a certificate needs a key")

func (f *tlsFiles) UnmarshalYAML(unmarshal func(any) error) error {
	type plain tlsFiles
	*f = tlsFiles{Port: 443}
	if err := unmarshal((*plain)(f)); err != nil {
		return err
	}
	if f.Cert != "" && f.Key == "" {
		return errNoKey
	}
	return nil
}

// A retry and a retry4 leave their fields to go-yaml.
type retry struct {
	Count int   `yaml:"count" codable:",min=1"`
	Waits []int `yaml:"waits,omitempty"`
}

func (r *retry) UnmarshalYAML(node *yaml3.Node) error {
	type plain retry
	return node.Decode((*plain)(r))
}

type retry4 retry

func (r *retry4) UnmarshalYAML(node *yaml4.Node) error {
	type plain retry4
	return node.Decode((*plain)(r))
}

// A loose has go-yaml decode it whole, whatever it holds.
type loose struct{ Content any }

func (l loose) MarshalYAML() (any, error) { return l.Content, nil }

func (l *loose) UnmarshalYAML(node *yaml3.Node) error { return node.Decode(&l.Content) }

func TestLikeGoYAMLAgreesWithTheLibrary(t *testing.T) {
	dynamic := []any{
		"a", "010", 7, 2.5, true, []any{nil, 1, "b"}, map[string]any{"k": []any{0.5}}, map[any]any{1: "x", "y": 2},
		time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC),
	}
	leaves := []any{
		time.Date(2024, 2, 29, 1, 2, 3, 4, time.UTC), 90 * time.Second, []byte{1, 0xff}, big.NewInt(-3), big.NewRat(1, 8),
		mebibytes(5 << 20), dialecttest.JSONOnly{N: 3}, dialecttest.Shouted("hi"),
	}
	for _, content := range dynamic {
		leaves = append(leaves, loose{content})
	}
	dialecttest.Comparison{
		Dialect: dialecttest.BytesCoder(goYAML.Marshal, goYAML.Unmarshal),
		Library: dialecttest.BytesCoder(yaml3.Marshal, yaml3.Unmarshal),
		Leaves:  leaves, Dynamic: dynamic, Keys: []any{"k", "1", "true", -1, 10, dialecttest.Shouted("key")},
		Tags: []string{
			``, ``, `yaml:"k#"`, `yaml:"K#,omitempty"`, `yaml:",omitempty"`, `yaml:"-"`,
			`json:"j#,omitempty"`, `json:"-" yaml:",omitempty"`, `json:",string"`,
		},
		EmbeddedTags: []string{``, `yaml:",inline"`, `yaml:"e#"`, `yaml:",omitempty"`},
		HasNull:      true,
	}.Run(t)
}

func TestLikeGoYAMLWrites(t *testing.T) {
	type Base struct{ A int }
	secret, err := url.Parse("https://ada:hunter2@example.com")
	require.NoError(t, err)
	for want, v := range map[string]any{
		"https://ada:xxxxx@example.com\n": maskedURL{secret},
		"maxconns: 3\n":                   struct{ MaxConns int }{3},
		"base:\n    a: 1\n":               struct{ Base }{Base{1}},
		"list: []\nset: {}\n": struct {
			List []int
			Set  map[int]int
		}{},
		"{}\n": struct {
			Done time.Time `yaml:"done,omitempty"`
			Base Base      `yaml:"base,omitempty"`
		}{},
		"hidden: 1\n": struct {
			Hidden int `json:"-" yaml:",omitempty"`
		}{1},
	} {
		ours, err := goYAML.Marshal(v)
		require.NoError(t, err)
		theirs, err := yaml3.Marshal(v)
		require.NoError(t, err)
		assert.Equal(t, want, string(ours))
		assert.Equal(t, want, string(theirs))
	}
}

// readsAsGoYAML decodes text by both into a T that starts as each call of start makes it.
func readsAsGoYAML[T any](t *testing.T, text string, start func() T) T {
	t.Helper()
	var want, got T
	if start != nil {
		want, got = start(), start()
	}
	require.NoError(t, yaml3.Unmarshal([]byte(text), &want))
	require.NoError(t, goYAML.Unmarshal([]byte(text), &got))
	assert.Equal(t, want, got)
	return got
}

func TestLikeGoYAMLReads(t *testing.T) {
	type Base struct{ A int }
	assert.Equal(t, mebibytes(5<<20), readsAsGoYAML[mebibytes](t, "5", nil))
	assert.Equal(t, 1, readsAsGoYAML[struct{ Base }](t, "base: {a: 1}", nil).A)
	assert.Equal(t, map[string]string{"FLAGS": ""}, readsAsGoYAML[map[string]string](t, "FLAGS:", nil))
	assert.Equal(t, 0o644, readsAsGoYAML[int](t, "0644", nil))
	assert.Equal(t, "hi", readsAsGoYAML[string](t, "!!binary aGk=", nil))
	assert.Equal(t, []string{"a"}, readsAsGoYAML[[]string](t, "- a\n-\n", nil))
	readsAsGoYAML[any](t, "[0644, 1_000, 0b11, 2001-12-14, '2001-12-14', yes, 1.0, !!binary aGk=, {1: a, b: {c: 2}}]", nil)
	readsAsGoYAML[map[any]any](t, "{1: a, '2': b}", nil)

	type app struct {
		Log Base
		TLS tlsFiles
	}
	start := func() app { return app{Base{7}, tlsFiles{Port: 1}} }
	assert.Equal(t, start(), readsAsGoYAML(t, "log:\n  # a: 1\ntls:\n", start))

	// Of an inline field's methods, only the one that takes a Node is called.
	type inline struct {
		Name  string
		TLS   tlsFiles `yaml:",inline"`
		Retry retry    `yaml:",inline"`
	}
	assert.Equal(t, inline{"a", tlsFiles{Cert: "c"}, retry{Count: 2}}, readsAsGoYAML[inline](t, "{name: a, cert: c, count: 2}", nil))

	type promoted struct{ mebibytes }
	assert.Equal(t, promoted{1 << 20}, readsAsGoYAML[promoted](t, "1", nil))

	_, err := codable.Decode[any](goYAML, []byte("a: {{ x }}"))
	assert.ErrorContains(t, err, "template")
}

func TestFaultsPassThroughACallback(t *testing.T) {
	const text = "servers:\n- cert: a\n  kee: b\n- port: x\n  key: []\n- port: 0\n"
	_, err := codable.Decode[struct{ Servers []tlsFiles }](goYAML.With(codable.RejectUnknownKeys()), []byte(text))
	assert.Equal(t, []string{"servers[0]:2", "servers[0].kee:3", "servers[1].port:4", "servers[1].key:5", "servers[2].port:6"}, dialecttest.Places(err))
	assert.ErrorIs(t, err, errNoKey)
	assert.ErrorIs(t, err, codable.ErrConstraint)
}

func TestFaultsPassThroughANode(t *testing.T) {
	const text = "jobs:\n- count: a-long-secret\n  waits: [1, x, {}, x]\n- waits: []\n  count: 0\n- {}\n- count: 1\n  count: 2\n"
	want := []string{"jobs[0].count:2", "jobs[0].waits[1]:3", "jobs[0].waits[2]:3", "jobs[0].waits[3]:3", "jobs[1].count:5", "jobs[3].count:8"}
	_, err3 := codable.Decode[struct{ Jobs []retry }](goYAML.With(codable.RejectUnknownKeys()), []byte(text))
	_, err4 := codable.Decode[struct{ Jobs []retry4 }](goYAML, []byte(text))
	for _, err := range []error{err3, err4} {
		assert.Equal(t, want, dialecttest.Places(err))
		assert.ErrorContains(t, err, "jobs[0].count: expected int, found string (line 2, column 10)")
		assert.ErrorIs(t, err, codable.ErrConstraint)
		assert.NotContains(t, err.Error(), "a-long")
	}
}

// A pair has the methods of goccy/go-yaml.
type pair struct{ A, B int }

func (p pair) MarshalYAML() ([]byte, error) { return fmt.Appendf(nil, "[%d, %d]", p.A, p.B), nil }

func (p *pair) UnmarshalYAML(text []byte) error {
	both, err := yamlcodec.Decode[[2]int](text)
	*p = pair{both[0], both[1]}
	return err
}

func TestMethodsWithText(t *testing.T) {
	data, err := goYAML.Marshal(map[string]pair{"p": {1, 2}})
	require.NoError(t, err)
	got, err := codable.Decode[map[string]pair](goYAML, data)
	require.NoError(t, err)
	assert.Equal(t, map[string]pair{"p": {1, 2}}, got)

	_, err = codable.Decode[map[string]pair](goYAML, []byte("\np:\n- x\n- z\n"))
	assert.Equal(t, []string{"p[0]:3", "p[1]:4"}, dialecttest.Places(err))
}

func TestNodeFields(t *testing.T) {
	const text = "spec:\n  a: [1, '2', ~, 0x10, yes, 1.50, !Ref x, !!str 3, 2001-12-14]\n  4: |\n    text\n  \"b\":\nnone: null\n"
	readsAsGoYAML[struct{ Spec, None, Absent yaml3.Node }](t, strings.Replace(text, "  \"b\":\n", "", 1), nil)
	readsAsGoYAML[yaml3.Node](t, "a: 1", nil)

	got, err := codable.Decode[struct{ Spec yaml4.Node }](goYAML, []byte("base: &b {x: 1}\nspec: {<<: *b, z: 2}"))
	require.NoError(t, err)
	var spec map[string]int
	require.NoError(t, got.Spec.Decode(&spec))
	assert.Equal(t, map[string]int{"x": 1, "z": 2}, spec)

	for _, text := range []string{text, "a: &a {x: 010}\nb: {<<: *a, z: 1}\nc: !!binary aGk=\nd: !!int '5'", ""} {
		var node yaml3.Node
		require.NoError(t, yaml3.Unmarshal([]byte(text), &node))
		data, err := goYAML.Marshal(node)
		require.NoError(t, err)
		var want, got any
		require.NoError(t, node.Decode(&want))
		require.NoError(t, yaml3.Unmarshal(data, &got))
		assert.Equal(t, want, got)
	}

	cycle := &yaml3.Node{Kind: yaml3.SequenceNode}
	cycle.Content = []*yaml3.Node{cycle}
	_, err = goYAML.Marshal(cycle)
	assert.ErrorIs(t, err, codable.ErrLimit)
}

// A deferred keeps its callback, as the usual RawMessage for go-yaml v2 does.
type deferred struct{ unmarshal func(any) error }

func (d *deferred) UnmarshalYAML(unmarshal func(any) error) error {
	d.unmarshal = unmarshal
	return nil
}

func TestACallbackMayBeKept(t *testing.T) {
	got, err := codable.Decode[[]deferred](goYAML, []byte("- {a: 1}\n- {a: x}"))
	require.NoError(t, err)
	into := map[string]int{}
	require.NoError(t, got[0].unmarshal(into))
	assert.Equal(t, map[string]int{"a": 1}, into)
	assert.Equal(t, []string{"[1].a:2"}, dialecttest.Places(got[1].unmarshal(into)))
}

func TestMethodsAreCalledWithoutTheDialect(t *testing.T) {
	type settings struct {
		MaxSize mebibytes
		Retry   retry `json:"again"`
	}
	got, err := yamlcodec.Decode[settings]([]byte(`{"max_size": 2, "again": {"count": 3}}`))
	require.NoError(t, err)
	assert.Equal(t, settings{2 << 20, retry{Count: 3}}, got)

	_, err = yamlcodec.Decode[settings]([]byte("max_size: 2"))
	assert.ErrorIs(t, err, codable.ErrKeyNotFound)
	size, err := yamlcodec.Decode[mebibytes]([]byte("5"), codable.ByStructure[mebibytes]())
	require.NoError(t, err)
	assert.Equal(t, mebibytes(5), size)
}
