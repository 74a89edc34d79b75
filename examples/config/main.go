// Config loads its settings from files, a .env file, the environment and flags, and prints
// each setting with where it came from. For bad settings it prints every fault under its line.
//
//	go run ./examples/config -server.timeout=5s -set 'server.ports[0]=9000' examples/config/testdata/app.yaml
//	SHOP_LOG_LEVEL=warn go run ./examples/config examples/config/testdata/app.yaml examples/config/testdata/production.toml
//	go run ./examples/config examples/config/testdata/broken.yaml
//	go run ./examples/config -sample=app.toml
//	go run ./examples/config -help
//
// The commands get, set and unset read and change one file, and keep its comments and layout.
//
//	go run ./examples/config set local.yaml server.timeout 5s
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

// Settings is the one description that serves every source.
type Settings struct {
	Name     string   `codable:"name" doc:"The name of the shop"`
	LogLevel string   `codable:"log_level,enum=debug|info|warn|error,default=info"`
	Server   Server   `codable:"server"`
	Database Database `codable:"database"`
}

// Server has defaults for all its fields, so the sources may leave it out.
type Server struct {
	Host    string        `codable:"host,alias=addr,default=localhost" doc:"The address to listen on"`
	Ports   []uint16      `codable:"ports,oneormany,minitems=1,default=8080"`
	Timeout time.Duration `codable:"timeout,default=30s" doc:"How long a request may take"`
}

// Database has a secret, which no output shows. SHOP_DATABASE_PASSWORD_FILE may name a file that holds it.
type Database struct {
	User     string `codable:"user"`
	Password string `codable:"password,optional,secret"`
}

const prefix = "SHOP_"

func main() {
	if err := run(os.Args[1:], os.Environ(), os.Stdout); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(os.Stderr, config.Report(err))
		os.Exit(1)
	}
}

func run(args, environ []string, out io.Writer) error {
	if len(args) > 0 && slices.Contains([]string{"get", "set", "unset"}, args[0]) {
		return runCommand(args, out)
	}
	var assignments []string
	flags := flag.NewFlagSet("config [flags] [file...]", flag.ContinueOnError)
	sample := flags.String("sample", "", "Print a sample of a `file` such as app.yaml, app.toml or .env")
	flags.Func("set", "Set a `path=value`, last of all", func(s string) error {
		assignments = append(assignments, s)
		return nil
	})
	if err := config.DefineFlags[Settings](flags); err != nil {
		return err
	}
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *sample != "" {
		return printSample(*sample, out)
	}

	var sources []config.Source
	for _, path := range flags.Args() {
		sources = append(sources, config.File(path))
	}
	var output strings.Builder
	sources = append(sources,
		config.OptionalFile("local.yaml"),
		config.DotEnv(".env", prefix),
		config.Env(prefix),
		config.Flags(flags),
		config.Set(assignments...),

		config.Expand(),
		config.WithEnviron(environ...),
		config.Options(codable.OnWarning(func(w *codable.DecodingError) { fmt.Fprintln(&output, "warning:", w) })),
	)
	// A real program would call config.Load, and go on with the settings.
	_, effective, err := config.Explain[Settings](sources...)
	_, writeErr := io.WriteString(out, output.String()+effective.String())
	return errors.Join(err, writeErr)
}

func printSample(name string, out io.Writer) error {
	file := config.File(name)
	if name == ".env" {
		file = config.DotEnv(name, prefix)
	}
	sample, err := config.Sample[Settings](file)
	if err == nil {
		_, err = out.Write(sample)
	}
	return err
}
