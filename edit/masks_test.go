package edit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/edit"
)

type maskedString string

func (maskedString) MarshalYAML() (any, error) { return "***", nil }

type maskedStruct struct{ text string }

func (maskedStruct) MarshalText() ([]byte, error)       { return []byte("***"), nil }
func (m *maskedStruct) UnmarshalText(text []byte) error { m.text = string(text); return nil }

func TestAChangeBehindAMaskIsRefused(t *testing.T) {
	type login struct {
		User     string         `codable:"user"`
		Password maskedString   `codable:"password"`
		Tokens   []maskedStruct `codable:"tokens"`
	}
	const text = "user: ada\npassword: old\ntokens: [a]\n"
	for path, change := range map[string]func(*login){
		"password":  func(l *login) { l.User, l.Password = "bo", "new" },
		"tokens[0]": func(l *login) { l.Tokens[0].text = "b" },
		"tokens[1]": func(l *login) { l.Tokens = append(l.Tokens, maskedStruct{"b"}) },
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
