package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
)

func Example() {
	if err := run([]string{"--set", "server.ports[0]=9000", "--set", "server.timeout=1m", "testdata/app.yaml"}, os.Stdout); err != nil {
		panic(err)
	}
	// Output:
	// main.Config
	//   name: "shop"
	//   log_level: "info"
	//   server: main.Server
	//     host: "0.0.0.0"
	//     ports: 2 elements
	//       [0]: 9000
	//       [1]: 443
	//     timeout: 1m0s
	//   database: main.Database
	//     user: "shop"
	//     password: <secret>
}

func Example_report() {
	fmt.Print(run([]string{"testdata/broken.yaml"}, os.Stdout))
	// Output:
	// testdata/broken.yaml:2:12: log_level: invalid value: expected one of "debug", "info", "warn", "error"; did you mean "debug"?
	//  2 | log_level: debgu
	//    |            ^
	// testdata/broken.yaml:4:15: server.ports[1]: out of range: uint16 holds 0 to 65535
	//  4 |   ports: [80, 70000]
	//    |               ^
	// testdata/broken.yaml:5:3: server.timeuot: unknown key; did you mean "timeout"?
	//  5 |   timeuot: 5s
	//    |   ^
	// testdata/broken.yaml:7:9: database.user: expected string, found array
	//  7 |   user: [shop]
	//    |         ^
}

func writeFile(t *testing.T, name string, data []byte) string {
	name = filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(name, data, 0o600))
	return name
}

func TestEveryFormatGivesTheSameConfig(t *testing.T) {
	want := Config{"shop", "info", Server{"0.0.0.0", []uint16{80, 443}, 30 * time.Second}, Database{"shop", "hunter2"}}
	names := []string{"testdata/app.yaml", "testdata/app.toml"}
	for extension, backend := range backends {
		data, err := codable.New(backend).Marshal(want)
		require.NoError(t, err)
		names = append(names, writeFile(t, "app"+extension, data))
	}
	for _, name := range names {
		got, err := load(name)
		require.NoError(t, err)
		assert.Equal(t, want, got, name)
	}
}

func TestDefaults(t *testing.T) {
	got, err := load(writeFile(t, "APP.JSONC", []byte(`{"name": "a", /* no server */ "database": {"user": "b"},}`)))
	require.NoError(t, err)
	assert.Equal(t, Config{"a", "info", Server{"localhost", []uint16{8080}, 30 * time.Second}, Database{User: "b"}}, got)
}

func TestRefuses(t *testing.T) {
	const good = "testdata/app.toml"
	tests := []struct {
		name string
		args []string
		want string
	}{
		{"no file", nil, "usage"},
		{"an unknown extension", []string{"app.ini"}, "app.ini: the name must end with one of .cbor .json"},
		{"an empty file", []string{writeFile(t, "empty.yaml", nil)}, "empty.yaml:1:1: name: key not found"},
		{"a setting without a value", []string{"--set", "name", good}, "usage"},
		{"a misspelt setting", []string{"--set", "server.hots=a", good}, `did you mean "host"?`},
		{"a setting out of range", []string{"--set", "server.ports[1]=70000", good}, "--set server.ports[1]: out of range"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			assert.ErrorContains(t, run(tt.args, io.Discard), tt.want)
		})
	}
}
