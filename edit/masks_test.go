package edit_test

import (
	"net"
	"testing"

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
