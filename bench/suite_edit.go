package main

import (
	"fmt"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/bench/corpus"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/edit"
	"github.com/gocodable/gocodable/jsoncodec"
)

func init() {
	register(suite{
		name:  "edit",
		order: 200,
		about: "Changing a file of 1 MB with package edit: the time as a multiple of one decoding of that file into the same type.",
		run:   runEdit,
	})
}

type editedService struct {
	Name     string   `codable:"name"`
	Image    string   `codable:"image"`
	Port     int      `codable:"port"`
	Replicas int      `codable:"replicas"`
	Enabled  bool     `codable:"enabled"`
	Hosts    []string `codable:"hosts"`
}

type editedFile struct {
	Services []editedService `codable:"services"`
}

const manyChanges = 1000

// changeServices changes services all over the list. It removes every tenth of those.
func changeServices(f *editedFile, count int) {
	stride := len(f.Services) / count
	kept := f.Services[:0]
	for i, s := range f.Services {
		if n := i / stride; i%stride == stride/2 && n < count {
			if s.Port++; n%10 == 9 {
				continue
			}
		}
		kept = append(kept, s)
	}
	f.Services = kept
}

func changeVariables(variables *map[string]string, count int) {
	for i := range count {
		(*variables)[fmt.Sprintf("SERVICE_%d_URL", i*(len(*variables)/count))] = "changed"
	}
}

func runEdit(h *harness) (*table, error) {
	const size = 1 << 20
	backends := map[string]codable.Backend{
		"json": jsoncodec.Backend(), "json5": json5codec.Backend(), "yaml": yamlcodec.Backend(), "toml": tomlcodec.Backend(),
	}
	inputs := []corpus.Input{{Name: "json"}, {Name: "json5"}, {Name: "yaml"}, {Name: "toml"}, {Name: "env"}}
	t := newTable(amount("ms to decode"), ratio("Set"), ratio("Update, 1 change"), ratio("Update, 1,000 changes"))
	return t, h.each(inputs, func(in corpus.Input) error {
		var data []byte
		if in.Name == "env" {
			for i := 0; len(data) < size; i++ {
				data = fmt.Appendf(data, "# Service %d\nSERVICE_%[1]d_URL=https://service-%[1]d.example.com/api\n", i)
			}
			return addEditRow(h, t, envcodec.Backend(), data, "SERVICE_2000_URL", changeVariables)
		}
		var file editedFile
		for len(data) < size {
			for range 250 {
				i := len(file.Services)
				name := fmt.Sprintf("service-%d", i)
				file.Services = append(file.Services, editedService{
					name, fmt.Sprintf("registry.example.com/%s:1.%d", name, i%40), 8000 + i%100, 1 + i%5, i%3 > 0,
					[]string{name + ".example.com", name + ".internal"},
				})
			}
			var err error
			if data, err = codable.New(backends[in.Name], codable.Indent("  ")).Marshal(file); err != nil {
				return err
			}
		}
		return addEditRow(h, t, backends[in.Name], data, "services[2000].image", changeServices)
	})
}

func addEditRow[T any](h *harness, t *table, b codable.Backend, data []byte, path string, change func(v *T, count int)) error {
	codec := codable.New(b)
	update := func(count int) op {
		return func() error {
			_, err := edit.Update(data, b, func(v *T) error { change(v, count); return nil })
			return err
		}
	}
	set := func() error {
		_, err := edit.Set(data, b, path, "changed")
		return err
	}
	times, err := h.race(func() error { return codec.Unmarshal(data, new(T)) }, set, update(1), update(manyChanges))
	if err != nil {
		return err
	}
	decodings := func(i int) float64 { return times[i].over(times[0]).median() }
	t.add(b.Name(), 1e3*times[0].median(), decodings(1), decodings(2), decodings(3))
	return nil
}
