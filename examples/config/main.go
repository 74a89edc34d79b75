// Config loads one struct from a file in any format, chosen by its extension.
// It applies each --set, and prints the result without its secrets. For a bad
// file it prints every fault under its line.
//
//	go run ./examples/config --set 'server.ports[0]=9000' examples/config/testdata/app.yaml
//	go run ./examples/config examples/config/testdata/broken.yaml
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/mirror"
)

// Config is the one description that serves every format.
type Config struct {
	Name     string   `codable:"name"`
	LogLevel string   `codable:"log_level,enum=debug|info|warn|error,default=info"`
	Server   Server   `codable:"server,optional"`
	Database Database `codable:"database"`
}

// Server has defaults for all its fields, so a file may leave it out.
type Server struct {
	Host    string        `codable:"host,alias=addr,default=localhost"`
	Ports   []uint16      `codable:"ports,oneormany,default=8080"`
	Timeout time.Duration `codable:"timeout,default=30s"`
}

// Database has a secret, which the dump hides.
type Database struct {
	User     string `codable:"user"`
	Password string `codable:"password,optional,secret"`
}

var backends = map[string]codable.Backend{
	".json":    jsoncodec.Backend(),
	".jsonc":   json5codec.Backend(),
	".json5":   json5codec.Backend(),
	".yaml":    yamlcodec.Backend(),
	".yml":     yamlcodec.Backend(),
	".toml":    tomlcodec.Backend(),
	".plist":   plistcodec.Backend(),
	".cbor":    cborcodec.Backend(),
	".msgpack": msgpackcodec.Backend(),
}

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, strings.TrimSuffix(err.Error(), "\n"))
		os.Exit(1)
	}
}

var errUsage = errors.New("usage: config [--set path=value]... FILE")

func run(args []string, out io.Writer) error {
	var settings []string
	flags := flag.NewFlagSet("config", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("set", "", func(s string) error {
		settings = append(settings, s)
		return nil
	})
	if flags.Parse(args) != nil || flags.NArg() != 1 {
		return errUsage
	}
	config, err := load(flags.Arg(0))
	if err != nil {
		return err
	}
	for _, setting := range settings {
		path, value, ok := strings.Cut(setting, "=")
		if !ok {
			return errUsage
		}
		if err := mirror.Set(&config, path, value); err != nil {
			return fmt.Errorf("--set %w", err)
		}
	}
	_, err = fmt.Fprintln(out, strings.TrimSuffix(mirror.Dump(config), "\n"))
	return err
}

func load(name string) (Config, error) {
	backend, ok := backends[strings.ToLower(filepath.Ext(name))]
	if !ok {
		return Config{}, fmt.Errorf("%s: the name must end with one of %s", name, strings.Join(slices.Sorted(maps.Keys(backends)), " "))
	}
	source, err := os.ReadFile(name)
	if err != nil {
		return Config{}, err
	}
	config, err := codable.Decode[Config](codable.New(backend, codable.RejectUnknownKeys()), source)
	if err != nil {
		return Config{}, errors.New(codable.Report(err, name, source))
	}
	return config, nil
}
