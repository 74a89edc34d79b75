package edit_test

import (
	"net"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/edit"
)

type maskedString string

func (maskedString) MarshalYAML() (any, error) { return "***", nil }

type maskedStruct struct{ text *string }

func (maskedStruct) MarshalText() ([]byte, error)       { return []byte("***"), nil }
func (m *maskedStruct) UnmarshalText(text []byte) error { m.text = new(string(text)); return nil }

func TestAChangeBehindAMaskIsRefused(t *testing.T) {
	type login struct {
		User     string         `codable:"user"`
		Password maskedString   `codable:"password"`
		Tokens   []maskedStruct `codable:"tokens"`
	}
	const text = "user: ada\npassword: old\ntokens: [a]\n"
	for path, change := range map[string]func(*login){
		"password":  func(l *login) { l.User, l.Password = "bo", "new" },
		"tokens[0]": func(l *login) { l.Tokens[0].text = new("b") },
		"tokens[1]": func(l *login) { l.Tokens = append(l.Tokens, maskedStruct{new("b")}) },
	} {
		_, err := edit.Update([]byte(text), yamlcodec.Backend(), func(l *login) error { change(l); return nil })
		var refusal *codable.EncodingError
		require.ErrorAs(t, err, &refusal, path)
		assert.ErrorIs(t, err, codable.ErrUnsupported)
		assert.Equal(t, path, refusal.Path.String())
	}

	data, err := edit.Update([]byte(text), yamlcodec.Backend(), func(l *login) error { l.User = "bo"; return nil })
	require.NoError(t, err)
	assert.Equal(t, "user: bo\npassword: old\ntokens: [a]\n", string(data))
}

// A net.IP is bytes with text methods, and one address has two forms.
func TestAnotherFormOfTheSameValueIsNoMask(t *testing.T) {
	type host struct {
		IP net.IP `codable:"ip"`
	}
	data, err := edit.Update([]byte("ip: 10.0.0.1\n"), yamlcodec.Backend(), func(h *host) error { h.IP = net.IP{10, 0, 0, 2}; return nil })
	require.NoError(t, err)
	assert.YAMLEq(t, "ip: 10.0.0.2", string(data))
}

// account writes a mask for one of its two fields.
type account struct{ user, password string }

func (a account) MarshalText() ([]byte, error) { return []byte(a.user + ":***"), nil }
func (a *account) UnmarshalText(text []byte) error {
	a.user, a.password, _ = strings.Cut(string(text), ":")
	return nil
}

type pin int

func (pin) MarshalYAML() (any, error) { return 0, nil }

type flag bool

func (flag) MarshalYAML() (any, error) { return false, nil }

type key []byte

func (k key) Compare(other key) bool           { return slices.Equal(k, other) }
func (key) MarshalText() ([]byte, error)       { return []byte("***"), nil }
func (k *key) UnmarshalText(text []byte) error { *k = slices.Clone(text); return nil }

func TestAMaskOverPartOfAValueIsNeverWrittenNorHidesAChange(t *testing.T) {
	type vault struct {
		Name     string             `codable:"name"`
		Accounts map[string]account `codable:"accounts"`
		PIN      pin                `codable:"pin"`
		Key      key                `codable:"key"`
		Admin    flag               `codable:"admin,optional"`
	}
	const text = "name: a\naccounts: {x: 'ada:one', y: 'bo:two', z: 'cy:***'}\npin: 1234\nkey: k\n"
	for name, c := range map[string]struct {
		path   string
		change func(*vault)
	}{
		"a new password":             {"accounts.x", func(v *vault) { v.Accounts["x"] = account{"ada", "new"} }},
		"another account's password": {"accounts.x", func(v *vault) { v.Accounts["x"] = account{"ada", "two"} }},
		"no password":                {"accounts.y", func(v *vault) { v.Accounts["y"] = account{user: "bo"} }},
		"a new user":                 {"accounts.y", func(v *vault) { v.Accounts["y"] = account{"di", "two"} }},
		"a password for a mask":      {"accounts.z", func(v *vault) { v.Accounts["z"] = account{"cy", "new"} }},
		"a new account":              {"accounts.w", func(v *vault) { v.Accounts["w"] = account{"ed", "new"} }},
		"a number":                   {"pin", func(v *vault) { v.PIN = 5678 }},
		"zero":                       {"pin", func(v *vault) { v.PIN = 0 }},
		"a bool":                     {"admin", func(v *vault) { v.Admin = true }},
		"bytes":                      {"key", func(v *vault) { v.Key = key("new") }},
	} {
		_, err := edit.Update([]byte(text), yamlcodec.Backend(), func(v *vault) error { c.change(v); return nil })
		var refusal *codable.EncodingError
		require.ErrorAs(t, err, &refusal, name)
		assert.ErrorIs(t, err, codable.ErrUnsupported, name)
		assert.Equal(t, c.path, refusal.Path.String(), name)
	}

	data, err := edit.Update([]byte(text), yamlcodec.Backend(), func(v *vault) error { v.Name = "b"; delete(v.Accounts, "x"); return nil })
	require.NoError(t, err)
	assert.Equal(t, "name: b\naccounts: {y: 'bo:two', z: 'cy:***'}\npin: 1234\nkey: k\n", string(data))
}

// endpoint keeps the text that it was read from, and has a pointer to itself.
type endpoint struct {
	Host, Port string
	raw        string
	self       *endpoint
}

func (e endpoint) MarshalText() ([]byte, error) { return []byte(e.Host + ":" + e.Port), nil }
func (e *endpoint) UnmarshalText(text []byte) error {
	e.Host, e.Port, _ = strings.Cut(string(text), ":")
	e.raw, e.self = string(text), e
	return nil
}

type day struct{ time.Time }

func (d day) MarshalText() ([]byte, error) { return []byte(d.Format(time.DateOnly)), nil }
func (d *day) UnmarshalText(text []byte) (err error) {
	d.Time, err = time.Parse(time.DateOnly, string(text))
	return err
}

func TestWhatATypeWorksOutItselfIsNoMask(t *testing.T) {
	type route struct {
		From  endpoint `codable:"from"`
		To    endpoint `codable:"to"`
		Since day      `codable:"since"`
	}
	const text = "from: a:1\nto: b:2\nsince: '2020-01-01'\n"
	data, err := edit.Update([]byte(text), yamlcodec.Backend(), func(r *route) error {
		r.From.Port, r.To = "3", endpoint{Host: "c", Port: "4"}
		r.Since = day{time.Date(2021, 2, 3, 4, 5, 6, 7, time.FixedZone("CET", 3600))}
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, "from: a:3\nto: c:4\nsince: '2021-02-03'\n", string(data))
}

type card struct {
	Owner string
	PIN   int
	Limit float64
}

func (c card) MarshalYAML() (any, error) {
	return map[string]any{"owner": c.Owner, "pin": 0, "limit": 0}, nil
}

func TestAChangeToAMaskedNumberAmongOtherFieldsIsRefused(t *testing.T) {
	const text = "owner: a\npin: 1\nlimit: 1.5\n"
	for _, change := range []func(*card){func(c *card) { c.PIN = 2 }, func(c *card) { c.Limit = 2 }} {
		_, err := update(text, yaml, change)
		assert.ErrorIs(t, err, codable.ErrUnsupported)
	}
	check(t, yaml, text, func(c *card) { c.Owner = "b" }, "owner: b\npin: 1\nlimit: 1.5\n")
}

type link struct{ *url.URL }

func (l link) MarshalText() ([]byte, error) { return []byte(l.String()), nil }
func (l *link) UnmarshalText(text []byte) (err error) {
	l.URL, err = url.Parse(string(text))
	return err
}

type plugin struct {
	Home link `codable:"home"`
	Args any  `codable:"args"`
}

func (p plugin) MarshalYAML() (any, error) {
	return map[string]any{"home": p.Home, "args": p.Args}, nil
}

func TestATextThatComesBackElsewhereIsNoMask(t *testing.T) {
	const text = "home: http://a\nargs: {name: a}\n"
	check(t, yaml, text, func(p *plugin) { p.Home.URL = p.Home.JoinPath("v1") }, "home: http://a/v1\nargs: {name: a}\n")
	check(t, yaml, text, func(p *plugin) { p.Args = user{Name: "b"} }, "home: http://a\nargs: {name: b}\n")
}
