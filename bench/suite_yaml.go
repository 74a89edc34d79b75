package main

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/bench/corpus"
)

func init() {
	register(suite{
		name:  "yaml",
		order: 100,
		about: "Decoding YAML into structs, against the struct decoding of go.yaml.in/yaml/v4.",
		run:   runYAML,
	})
	register(suite{
		name:  "yaml-keys",
		order: 101,
		about: "Decoding one YAML mapping of 10,000 keys, and of 100,000. Linear growth is 10x.",
		run:   runYAMLKeys,
	})
}

type yamlService struct {
	Name     string            `yaml:"name"`
	Image    string            `yaml:"image"`
	Replicas int               `yaml:"replicas"`
	Public   bool              `yaml:"public"`
	Labels   map[string]string `yaml:"labels"`
	Args     []string          `yaml:"args"`
	Script   string            `yaml:"script"`
	Limits   struct {
		CPU    float64 `yaml:"cpu"`
		Memory string  `yaml:"memory"`
	} `yaml:"limits"`
}

type yamlPoint struct {
	ID  int     `yaml:"id"`
	Lat float64 `yaml:"lat"`
	Lon float64 `yaml:"lon"`
}

const yamlServiceText = `- name: service-%d # owned by the platform team
  image: registry.example.com/shop/api:1.%[1]d
  replicas: 3
  public: true
  labels:
    tier: backend
    region: "eu-north-1"
  args: [--verbose, --port=8080]
  script: |
    ./migrate
    exec ./serve
  limits:
    cpu: 0.5
    memory: 512Mi
`

// yamlEntries returns format n times, each with its number.
func yamlEntries(n int, format string) []byte {
	var text []byte
	for i := range n {
		text = fmt.Appendf(text, format, i)
	}
	return text
}

func yamlInputs() []corpus.Input {
	base := []byte(strings.Replace(fmt.Sprintf(yamlServiceText, 0), "- ", "- &base\n  ", 1))
	return []corpus.Input{
		corpus.NewInput[[]yamlService]("one_service", yamlEntries(1, yamlServiceText)),
		corpus.NewInput[[]yamlService]("services", yamlEntries(1000, yamlServiceText)),
		corpus.NewInput[[]yamlService]("merged_services", append(base, yamlEntries(100, "- <<: *base\n  name: service-%d\n")...)),
		corpus.NewInput[[]yamlPoint]("compact_numbers", yamlEntries(5000, "- {id: %d, lat: 59.%[1]d, lon: -18.0%[1]d}\n")),
	}
}

func runYAML(h *harness) (*table, error) {
	t := newTable(whole("MB/s"), ratio("vs yaml/v4"))
	return t, h.each(yamlInputs(), func(in corpus.Input) error {
		got, want := in.New(), in.New()
		if err := errors.Join(yamlcodec.Unmarshal(in.Data, got), yaml.Load(in.Data, want)); err != nil {
			return err
		}
		if !reflect.DeepEqual(want, got) {
			return errors.New("gocodable and yaml/v4 decode different values")
		}
		times, err := h.race(
			func() error { return yamlcodec.Unmarshal(in.Data, in.New()) },
			func() error { return yaml.Load(in.Data, in.New()) },
		)
		if err != nil {
			return err
		}
		t.add(in.Name, throughput(in, times[0]), times[1].over(times[0]).median())
		return nil
	})
}

func runYAMLKeys(h *harness) (*table, error) {
	const few, many = 10_000, 100_000
	t := newTable(amount("ms at 10,000"), amount("ms at 100,000"), ratio("Time growth"))
	// The data of these inputs is the format of one member.
	members := []corpus.Input{
		corpus.NewInput[map[string]int]("block_keys", []byte("key%d: 1\n")),
		corpus.NewInput[map[string]map[string]int]("compact_keys", []byte("key%d: {a: 1}\n")),
	}
	return t, h.each(members, func(in corpus.Input) error {
		decodingKeys := func(n int) op {
			data := yamlEntries(n, string(in.Data))
			return func() error { return yamlcodec.Unmarshal(data, in.New()) }
		}
		times, err := h.race(decodingKeys(many), decodingKeys(few))
		if err != nil {
			return err
		}
		t.add(in.Name, 1e3*times[1].median(), 1e3*times[0].median(), times[0].over(times[1]).median())
		return nil
	})
}
