package config_test

import (
	"flag"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/config"
)

type Settings struct {
	Verbose bool     `doc:"Log each request"`
	Origins []string `doc:"The origins that may call"`
	Server  struct {
		Port    int           `codable:"port,min=1,default=8080" doc:"The port to listen on"`
		Timeout time.Duration `codable:"timeout,default=30s"`
	}
	Token string `codable:"token,secret,required"`
}

func DefaultSettings() Settings { return Settings{Origins: []string{"localhost"}} }

func Example_cobra() {
	root := &cobra.Command{Use: "shop", SilenceUsage: true}
	root.AddCommand(&cobra.Command{Use: "serve", RunE: func(cmd *cobra.Command, _ []string) error {
		_, effective, err := config.Explain[Settings](
			config.Defaults(DefaultSettings()),
			config.OptionalFile("shop.yaml"),
			config.Env("SHOP_"),
			config.Flags(cmd.Flags()),
		)
		cmd.Print(effective)
		return err
	}})
	root.PersistentFlags().StringSliceP("origins", "o", nil, "the origins that may call")
	if err := config.DefineFlags[Settings](root.PersistentFlags()); err != nil {
		panic(err)
	}

	root.SetOut(os.Stdout)
	root.SetErr(os.Stdout)
	for _, args := range []string{"serve", "serve -o a,b -o c --server.port 80 --token t --verbose"} {
		root.SetArgs(strings.Fields(args))
		_ = root.Execute()
	}
	// Output:
	// Error: SHOP_TOKEN: token: key not found: set the variable SHOP_TOKEN, or the flag --token
	// Verbose         true           --verbose
	// Origins         ["a","b","c"]  --origins
	// Server.port     80             --server.port
	// Server.timeout  "30s"          default
	// token           <secret>       --token
}

// run loads a T from a file and the flags that define gives a command.
func run[T any](t *testing.T, file string, define func(*cobra.Command), args ...string) (settings T, err error) {
	cmd := &cobra.Command{Run: func(cmd *cobra.Command, _ []string) {
		settings, err = config.Load[T](config.Bytes("a.yaml", []byte(file), nil), config.Flags(cmd.Flags()))
	}}
	define(cmd)
	cmd.SetArgs(append([]string{}, args...))
	require.NoError(t, cmd.Execute())
	return settings, err
}

func TestTheFlagsOfACobraProgram(t *testing.T) {
	type settings struct {
		Hosts, Lines, None, Networks []string
		Ports                        []int
		Rates                        []float64
		Waits                        []time.Duration
		Labels                       map[string]string
		Limits                       map[string]int
		Key                          []byte
		Addr                         net.IP
		Level, Port, Workers, Kept   int
	}
	got, err := run[settings](t, "{hosts: [x], none: [x], labels: {x: y}, port: 1, workers: 1, kept: 1}", func(cmd *cobra.Command) {
		flags, own := cmd.Flags(), flag.NewFlagSet("", flag.ContinueOnError)
		flags.StringSlice("hosts", []string{"default"}, "")
		flags.StringArray("lines", nil, "")
		flags.StringSlice("none", nil, "")
		flags.IPNetSlice("networks", nil, "")
		flags.IntSlice("ports", nil, "")
		flags.Float64Slice("rates", nil, "")
		flags.DurationSlice("waits", nil, "")
		flags.StringToString("labels", nil, "")
		flags.StringToInt("limits", nil, "")
		flags.BytesHex("key", nil, "")
		flags.IP("addr", nil, "")
		flags.CountP("level", "v", "")
		flags.Int("port", 80, "")
		flags.Int("kept", 80, "")
		flags.String("config", "", "")
		own.Int("workers", 4, "")
		flags.AddGoFlagSet(own)
	}, `--hosts=a,"b,c"`, "--hosts=[::1]", "--lines= a|b, 'c'", "--lines=null", "--none=", "--networks=10.0.0.0/8,::/0", "--ports=1,2",
		"--rates=1e-9,2.5", "--waits=1s,1m", "--labels=a=b:c", `--labels="d=e,f"`, "--limits=a=1", "--key=DEADBEEF", "--addr=10.0.0.1",
		"-vvv", "--port=80", "--workers=4", "--config=x")
	require.NoError(t, err)
	assert.Equal(t, settings{
		Hosts: []string{"a", "b,c", "[::1]"}, Lines: []string{" a|b, 'c'", "null"}, None: []string{}, Networks: []string{"10.0.0.0/8", "::/0"},
		Ports: []int{1, 2}, Rates: []float64{1e-9, 2.5}, Waits: []time.Duration{time.Second, time.Minute},
		Labels: map[string]string{"x": "y", "a": "b:c", "d": "e,f"}, Limits: map[string]int{"a": 1},
		Key: []byte{0xde, 0xad, 0xbe, 0xef}, Addr: net.ParseIP("10.0.0.1"), Level: 3, Port: 80, Workers: 4, Kept: 1,
	}, got)
}

func TestFaultsNameCobraFlags(t *testing.T) {
	type settings struct{ Ports []int }
	_, err := run[settings](t, "", func(cmd *cobra.Command) { cmd.Flags().StringSlice("ports", nil, "") }, "--ports=1,x")
	require.EqualError(t, err, "--ports: Ports[1]: expected int, found string")

	_, err = run[settings](t, "", func(cmd *cobra.Command) {
		own := flag.NewFlagSet("", flag.ContinueOnError)
		own.Func("ports", "", func(string) error { return nil })
		cmd.Flags().AddGoFlagSet(own)
	})
	require.ErrorContains(t, err, "flag.Func keeps no value")
}
