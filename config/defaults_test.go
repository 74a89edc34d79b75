package config_test

import (
	"net/netip"
	"net/url"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

// A weekday can be read, but not written.
type weekday int

func (d *weekday) UnmarshalText(text []byte) error {
	*d = weekday(len(text))
	return nil
}

// A masked string does not write what it holds.
type masked string

func (masked) MarshalText() ([]byte, error) { return []byte("***"), nil }

func (m *masked) UnmarshalText(text []byte) error {
	*m = masked(text)
	return nil
}

type pool struct {
	Size int
	Idle time.Duration
	note string
}

type daemon struct {
	Name    string
	Debug   bool
	Level   string `codable:"level,enum=debug|info,default=info"`
	Token   string `codable:"token,secret,required"`
	Hosts   []string
	Limits  map[string]int
	Pool    *pool
	Days    []weekday
	Key     masked
	Addr    netip.Addr
	Pattern *regexp.Regexp
	Proxy   *url.URL
	Logger  any `codable:"-"`
}

func defaultDaemon() *daemon {
	return &daemon{
		Name: "shop", Hosts: []string{"a", "b"}, Limits: map[string]int{"a": 1}, Pool: &pool{4, time.Second, "kept"},
		Days: []weekday{3}, Key: "real", Pattern: regexp.MustCompile("a+"), Logger: "kept",
		Proxy: &url.URL{Scheme: "http", User: url.UserPassword("a", "b"), Host: "c"},
	}
}

func TestDefaultsAreTheLowestLayer(t *testing.T) {
	given, want := defaultDaemon(), defaultDaemon()
	want.Level, want.Token, want.Hosts, want.Limits["b"], want.Pool.Size = "info", "t", []string{"c"}, 2, 0
	file := yaml("{token: t, hosts: [c], limits: {b: 2}, pool: {size: 0}}")
	loads(t, *want, file, config.Defaults(given))
	loads(t, *want, config.Defaults(*given), file)
	loads(t, want, config.Defaults(*given), file)
	assert.Equal(t, defaultDaemon(), given)

	_, effective, err := config.Explain[daemon](config.Defaults(given), file)
	require.NoError(t, err)
	assert.Regexp(t, `Name +"shop" +config.Defaults\n`, effective.String())
}

func TestANullReturnsToTheDefaults(t *testing.T) {
	want := defaultDaemon()
	want.Level, want.Token, want.Pattern = "info", "t", nil
	loads(t, *want, config.Defaults(defaultDaemon()), yaml("{token: t, name: x, hosts: [c], pool: {size: 1}}"),
		json(`{"name": null, "hosts": null, "pool": null, "pattern": null}`))
}

func TestDefaultsAreChecked(t *testing.T) {
	fails[daemon](t, "a.yaml: token: key not found: set token in a.yaml", config.Defaults(defaultDaemon()), yaml(""))
	_, err := config.Load[daemon](config.Defaults(daemon{Token: "t", Level: "loud"}))
	require.ErrorContains(t, err, "config.Defaults: level: invalid value")
	for _, wrong := range []any{nil, (*daemon)(nil), pool{}} {
		_, err = config.Load[daemon](config.Defaults(wrong))
		require.ErrorContains(t, err, "Defaults needs a config_test.daemon")
	}
}

type opaque struct{ text string }

func TestExplainShowsWhatCannotBeEncoded(t *testing.T) {
	type settings struct {
		Port  int `codable:"port,default=80"`
		Inner *struct {
			Day    weekday
			Hidden weekday `codable:",secret"`
			Own    opaque
			Call   func() string
			ByDay  map[weekday]int
		}
	}
	_, effective, err := config.Explain[settings](
		yaml("inner: {day: monday, hidden: friday, own: a, call: b, byday: {sunday: 1}}"),
		config.Options(
			codable.DecodeFunc(func(d codable.Decoder, v *opaque) error { return d.SingleValue().Decode(&v.text) }),
			codable.DecodeFunc(func(d codable.Decoder, _ *func() string) error { return d.SingleValue().Decode(new(string)) }),
		),
	)
	require.NoError(t, err)
	assert.Equal(t, `port           80        default
Inner.Day      6         a.yaml:1
Inner.Hidden   <secret>  a.yaml:1
Inner.Own      "a"       a.yaml:1
Inner.Call     "b"       a.yaml:1
Inner.ByDay.6  1         a.yaml:1
`, effective.String())
}
