package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommands(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("app.yaml", []byte("# The shop\n\nserver:\n  addr: a # inside\n  timeout: 90s\n"), 0o600))
	var out strings.Builder
	command := func(line string) error {
		return run(strings.Fields(line), []string{"SHOP_DATABASE_PASSWORD=hunter2"}, &out)
	}
	for _, line := range []string{
		"set app.yaml server.host b",
		"set app.yaml server.ports 80|443",
		"set app.yaml log_level info",
		"unset app.yaml server.timeout",
		"get app.yaml server",
		"set new.toml database.user shop",
	} {
		require.NoError(t, command(line), line)
	}
	assert.ErrorContains(t, command("set app.yaml log_level loud"), "expected one of")
	assert.ErrorContains(t, command("unset app.yaml name"), "key not found")
	assert.ErrorContains(t, command("get app.yaml nam"), "no setting")
	assert.ErrorContains(t, command("set app.yaml"), "usage")

	assert.Equal(t, `server.host     "b"       app.yaml:4
server.ports    [80,443]  app.yaml:6
server.timeout  "30s"     default
`, out.String())
	for name, want := range map[string]string{
		"app.yaml": "# The shop\n\nserver:\n  addr: b # inside\n  ports:\n    - 80\n    - 443\nlog_level: info\n",
		"new.toml": "[database]\nuser = \"shop\"\n",
	} {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, want, string(data))
	}
}
