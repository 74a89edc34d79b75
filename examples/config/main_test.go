package main

import (
	"fmt"
	"os"

	"github.com/gocodable/gocodable/config"
)

func show(environ []string, args ...string) { fmt.Print(config.Report(run(args, environ, os.Stdout))) }

func Example_layers() {
	environ := []string{"SHOP_LOG_LEVEL=warn", "SHOP_REGION=eu"}
	show(environ, "-server.timeout=5s", "-set", "server.ports[0]=9000", "testdata/app.yaml", "testdata/production.toml")
	// Output:
	// warning: SHOP_REGION: unknown key: no setting has the variable SHOP_REGION
	// name               "shop"           testdata/app.yaml:1
	// log_level          "warn"           SHOP_LOG_LEVEL
	// server.host        "shop.internal"  testdata/production.toml:2
	// server.ports[0]    9000             set server.ports[0]
	// server.ports[1]    443              testdata/app.yaml:4
	// server.timeout     "5s"             -server.timeout
	// database.user      "shop_live"      testdata/production.toml:5
	// database.password  <secret>         testdata/app.yaml:7
}

func Example_faults() {
	show([]string{"SHOP_SERVER_TIMEOUT=soon"}, "testdata/broken.yaml")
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
	// SHOP_SERVER_TIMEOUT: server.timeout: invalid value: expected a duration such as 1m30s
}

func Example_sampleTOML() {
	show(nil, "-sample=app.toml")
	// Output:
	// # The name of the shop
	// # Required.
	// #name =
	//
	// # One of debug, info, warn, error.
	// #log_level = "info"
	//
	// [server]
	// # The address to listen on
	// #host = "localhost"
	// # Limits: minitems=1.
	// #ports = [8080]
	// # How long a request may take
	// #timeout = "30s"
	//
	// [database]
	// # Required.
	// #user =
	// # Secret.
	// #password =
}

func Example_sampleDotEnv() {
	show(nil, "-sample=.env")
	// Output:
	// # The name of the shop
	// # Required.
	// #SHOP_NAME=
	//
	// # One of debug, info, warn, error.
	// #SHOP_LOG_LEVEL=info
	//
	// # The address to listen on
	// #SHOP_SERVER_HOST=localhost
	//
	// # Limits: minitems=1.
	// #SHOP_SERVER_PORTS=8080
	//
	// # How long a request may take
	// #SHOP_SERVER_TIMEOUT=30s
	//
	// # Required.
	// #SHOP_DATABASE_USER=
	//
	// # Secret.
	// #SHOP_DATABASE_PASSWORD=
}
