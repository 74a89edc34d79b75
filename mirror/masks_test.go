package mirror_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/mirror"
)

type (
	maskedInJSON string
	maskedInYAML string
	maskedInTOML string
	maskedInLogs string
	loginInYAML  struct{ User, Word string }
	quotedAsIs   string
)

func (maskedInJSON) MarshalJSON() ([]byte, error) { return []byte(`"***"`), nil }
func (maskedInYAML) MarshalYAML() (any, error)    { return "***", nil }
func (maskedInTOML) MarshalTOML() ([]byte, error) { return []byte(`"***"`), nil }
func (maskedInLogs) LogValue() slog.Value         { return slog.StringValue("***") }
func (q quotedAsIs) MarshalYAML() (any, error)    { return string(q), nil }

func (l loginInYAML) MarshalYAML() (any, error) {
	return map[string]string{"user": l.User, "word": "***"}, nil
}

func TestDumpShowsATypeAsItMasksItself(t *testing.T) {
	for _, c := range []struct {
		value any
		want  string
	}{
		{maskedInJSON(password), "***"},
		{maskedInYAML(password), "***"},
		{new(maskedInYAML(password)), "***"},
		{maskedInLogs(password), "***"},
		{maskedInTOML(password), "<hidden>"},
		{loginInYAML{"ada", password}, `user: "ada"`},
		{quotedAsIs("public"), `"public"`},
	} {
		dump := mirror.Dump(struct{ Field any }{c.value})
		assert.Contains(t, dump, c.want, "%T", c.value)
		assert.NotContains(t, dump, password, "%T", c.value)
	}
}

type maskedInString string

func (maskedInString) String() string { return "***" }

func TestDumpMasksAKeyAsItDoesAValue(t *testing.T) {
	for _, c := range []struct {
		value any
		want  string
	}{
		{map[maskedInString]int{password: 1}, "***: 1"},
		{map[maskedInJSON]int{password: 1}, "***: 1"},
		{map[maskedInLogs]int{password: 1}, "***: 1"},
		{map[maskedInTOML]int{password: 1}, "<hidden>: 1"},
		{map[any]int{maskedInYAML(password): 1}, "***: 1"},
		{map[*maskedInYAML]int{new(maskedInYAML(password)): 1}, "***: 1"},
		{map[quotedAsIs]int{"public": 1}, "public: 1"},
		{map[light]int{1: 1}, "green: 1"},
	} {
		assert.Equal(t, "1 entry\n  "+c.want+"\n", mirror.Dump(c.value), "%T", c.value)
	}
}

type logsItsSecret struct {
	User     string
	Password string `codable:",secret"`
}

func (l logsItsSecret) LogValue() slog.Value { return slog.StringValue(l.Password) }

func TestDumpAsksNoMethodOfATypeWithASecret(t *testing.T) {
	assert.Equal(t, "<hidden>\n", mirror.Dump(logsItsSecret{"ada", "hunter2"}))
}
