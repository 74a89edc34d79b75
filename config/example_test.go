package config_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/gocodable/gocodable/config"
)

type Settings struct {
	LogLevel string `codable:"log_level,enum=debug|info,default=info"`
	Server   struct {
		Port    int           `codable:"port,min=1,default=8080" doc:"The port to listen on"`
		Timeout time.Duration `codable:"timeout,default=30s"`
	} `codable:"server"`
	Database struct {
		User     string `codable:"user"`
		Password string `codable:"password,secret"`
	} `codable:"database"`
}

func ExampleLoad() {
	settings, err := config.Load[Settings](
		config.File("testdata/app.yaml"),
		config.OptionalFile("testdata/local.toml"),
		config.Env("APP_"),
		config.Set("log_level=debug"),
	)
	if err != nil {
		fmt.Print(config.Report(err))
		return
	}
	fmt.Println(settings.LogLevel, settings.Server.Port, settings.Server.Timeout)
	// Output: debug 9000 30s
}

func ExampleExplain() {
	_, effective, _ := config.Explain[Settings](
		config.File("testdata/app.yaml"),
		config.Env("APP_"),
		config.WithEnviron("APP_SERVER_TIMEOUT=5s"),
	)
	fmt.Print(effective)
	// Output:
	// log_level          "info"    default
	// server.port        9000      testdata/app.yaml:2
	// server.timeout     "5s"      APP_SERVER_TIMEOUT
	// database.user      "shop"    testdata/app.yaml:4
	// database.password  <secret>  testdata/app.yaml:5
}

func ExampleReport() {
	_, err := config.Load[Settings](
		config.Bytes("app.yaml", []byte("server: {prot: 80}\ndatabase: {password: hunter2}"), nil),
		config.Env("APP_"),
		config.WithEnviron("APP_LOG_LEVEL=debgu"),
	)
	fmt.Print(config.Report(err))
	// Output:
	// app.yaml:1:10: server.prot: unknown key; did you mean "port"?
	//  1 | server: {prot: 80}
	//    |          ^
	// app.yaml:2:11: database.user: key not found: set database.user in app.yaml, or the variable APP_DATABASE_USER
	// APP_LOG_LEVEL: log_level: invalid value: expected one of "debug", "info"; did you mean "debug"?
}

func ExampleDefineFlags() {
	flags := flag.NewFlagSet("app", flag.ExitOnError)
	if err := config.DefineFlags[Settings](flags); err != nil {
		panic(err)
	}
	_ = flags.Parse([]string{"-server.port=80"})
	settings, _ := config.Load[Settings](config.File("testdata/app.yaml"), config.Flags(flags))

	port := flags.Lookup("server.port")
	fmt.Println(settings.Server.Port, port.DefValue, port.Usage)
	// Output: 80 8080 The port to listen on (limits: min=1)
}

func ExampleExpand() {
	settings, _ := config.Load[Settings](
		config.Bytes("app.yaml", []byte("database:\n  user: ${DB_USER:-shop}\n  password: ${DB_PASSWORD}"), nil),
		config.Expand(),
		config.WithEnviron("DB_PASSWORD=a: [b"),
	)
	fmt.Println(settings.Database.User, settings.Database.Password)
	// Output: shop a: [b
}

func ExampleSample() {
	sample, _ := config.Sample[Settings](config.File("app.yaml"))
	_, _ = os.Stdout.Write(sample)
	// Output:
	// # One of debug, info.
	// #log_level: "info"
	//
	// server:
	//   # The port to listen on
	//   # Limits: min=1.
	//   #port: 8080
	//   #timeout: "30s"
	//
	// database:
	//   # Required.
	//   user:
	//   # Required; secret.
	//   password:
}

func ExampleWatch() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	for settings, err := range config.Watch[Settings](ctx, config.File("testdata/app.yaml")) {
		if err != nil {
			fmt.Print(config.Report(err)) // the last good settings stay in use
			continue
		}
		fmt.Println(settings.Server.Port)
		stop()
	}
	// Output: 9000
}
