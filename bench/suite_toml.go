package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/bench/compare"
	"github.com/gocodable/gocodable/bench/corpus"
)

func init() {
	register(suite{
		name:  "toml",
		order: 120,
		about: "Decoding TOML into structs: our speed as a multiple of pelletier/go-toml's, whose parser we use.",
		run:   runTOML,
	})
	register(suite{
		name:  "toml-keys",
		order: 121,
		about: "Decoding 10,000 and 100,000 TOML keys into a map. Linear time grows tenfold.",
		run:   runTOMLKeys,
	})
}

func runTOML(h *harness) (*table, error) {
	t := newTable(whole("MB/s"), ratio("vs go-toml"))
	return t, h.each(tomlInputs(), func(in corpus.Input) error {
		want, got := in.New(), in.New()
		if err := toml.Unmarshal(in.Data, want); err != nil {
			return err
		}
		if err := tomlcodec.Unmarshal(in.Data, got); err != nil {
			return err
		}
		if err := compare.Values(want, got); err != nil {
			return err
		}
		times, err := h.race(
			func() error { return tomlcodec.Unmarshal(in.Data, in.New()) },
			func() error { return toml.Unmarshal(in.Data, in.New()) },
		)
		if err != nil {
			return err
		}
		t.add(in.Name, throughput(in, times[0]), times[1].over(times[0]).median())
		return nil
	})
}

func runTOMLKeys(h *harness) (*table, error) {
	// The data of each input is the format of one key.
	inputs := []corpus.Input{
		corpus.NewInput[map[string]int]("one_table", []byte("key%d = 1\n")),
		corpus.NewInput[map[string]struct{ N int }]("headers", []byte("[key%d]\nn = 1\n")),
		corpus.NewInput[map[string]map[string]int]("dotted", []byte("table.key%d = 1\n")),
	}
	t := newTable(amount("ms at 10,000"), amount("ms at 100,000"), ratio("Time growth"))
	return t, h.each(inputs, func(in corpus.Input) error {
		decodeKeys := func(n int) op {
			data := tomlRepeat(n, func(i int) string { return fmt.Sprintf(string(in.Data), i) })
			return func() error { return tomlcodec.Unmarshal(data, in.New()) }
		}
		times, err := h.race(decodeKeys(100_000), decodeKeys(10_000))
		if err != nil {
			return err
		}
		t.add(in.Name, 1e3*times[1].median(), 1e3*times[0].median(), times[0].over(times[1]).median())
		return nil
	})
}

const tomlConfigText = `# The order service.
name = "orders"
debug = false

[server]
host = "0.0.0.0"
port = 8443
origins = ["https://example.com", "https://admin.example.com"]

[database]
url = "postgres://db.internal:5432/orders"
pool = { min = 2, max = 32 }
sample = 0.25 # of the queries are traced
`

type tomlConfig struct {
	Name   string `toml:"name"`
	Debug  bool   `toml:"debug"`
	Server struct {
		Host    string   `toml:"host"`
		Port    uint16   `toml:"port"`
		Origins []string `toml:"origins"`
	} `toml:"server"`
	Database struct {
		URL  string `toml:"url"`
		Pool struct {
			Min int `toml:"min"`
			Max int `toml:"max"`
		} `toml:"pool"`
		Sample float64 `toml:"sample"`
	} `toml:"database"`
}

type tomlLockFile struct {
	Packages []struct {
		Name         string   `toml:"name"`
		Version      string   `toml:"version"`
		Checksum     string   `toml:"checksum"`
		Dependencies []string `toml:"dependencies"`
	} `toml:"package"`
}

type tomlEvents struct {
	Events []struct {
		ID    int64     `toml:"id"`
		At    time.Time `toml:"at"`
		OK    bool      `toml:"ok"`
		Actor struct {
			Name string `toml:"name"`
			Age  int    `toml:"age"`
		} `toml:"actor"`
	} `toml:"event"`
}

type tomlOutline struct {
	Rings []struct {
		Points [][2]float64 `toml:"points"`
	} `toml:"ring"`
}

func tomlInputs() []corpus.Input {
	random := rand.New(rand.NewPCG(1, 2))
	locked := func(i int) string {
		return fmt.Sprintf("[[package]]\nname = \"crate-%d\"\nversion = \"1.%d.0\"\nchecksum = \"%064x\"\n"+
			"dependencies = [\n \"crate-%d\",\n \"crate-%d\",\n]\n\n", i, i%40, random.Uint64(), i/2, i/3)
	}
	event := func(i int) string {
		return fmt.Sprintf("[[event]]\nid = %d\nat = 2024-03-09T14:%02d:00Z\nok = true\n\n[event.actor]\nname = \"user %d\"\nage = %d\n\n",
			random.Int32(), i%60, i, 18+i%60)
	}
	point := func(int) string { return fmt.Sprintf("[%.6f, %.6f], ", -180*random.Float64(), 90*random.Float64()) }
	ring := func(int) string { return fmt.Sprintf("[[ring]]\npoints = [%s]\n", tomlRepeat(50, point)) }
	return []corpus.Input{
		corpus.NewInput[tomlConfig]("config", []byte(tomlConfigText)),
		corpus.NewInput[tomlLockFile]("lock_file", tomlRepeat(1000, locked)),
		corpus.NewInput[tomlEvents]("events", tomlRepeat(1000, event)),
		corpus.NewInput[tomlOutline]("outline", tomlRepeat(100, ring)),
	}
}

func tomlRepeat(n int, part func(i int) string) (text []byte) {
	for i := range n {
		text = append(text, part(i)...)
	}
	return text
}
