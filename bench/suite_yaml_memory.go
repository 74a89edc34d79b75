package main

import (
	"fmt"
	"strings"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/bench/corpus"
)

func init() {
	register(suite{
		name:  "yaml-memory",
		order: 104,
		about: "Peak memory for reading YAML, before the result, as a multiple of the input. The target reads no member.",
		run:   runYAMLMemory,
	})
}

// yamlOfSize returns a mapping of about size bytes, whose one member holds entries in
// a format that may use their numbers.
func yamlOfSize(size int, opener, format, closer string) []byte {
	text := []byte("entries:" + opener)
	isNumbered := strings.Contains(format, "%d")
	for i := 0; len(text) < size; i++ {
		if isNumbered {
			text = fmt.Appendf(text, format, i)
		} else {
			text = append(text, format...)
		}
	}
	return append(text, closer...)
}

func runYAMLMemory(h *harness) (*table, error) {
	t := newTable(amount("At 2 MB"), amount("At 20 MB"))
	for _, shape := range []struct{ name, opener, format, closer string }{
		{"ordinary_services", "\n", yamlServiceText, ""},
		{"ordinary_merged", "\n" + yamlBase, "- <<: *base\n  name: service-%d\n" + yamlOverrides, ""},
		{"dense_flow_list", "\n- [", "1,", "]"},
		{"dense_block_list", "\n", "- a\n", ""},
		{"dense_flow_mappings", " [", "{a: 1},", "]"},
		{"dense_keys", " {", "%d: 1,", "}"},
		{"dense_escapes", " [", `"\n",`, "]"},
		{"dense_tags", " [", "!a 1,", "]"},
	} {
		err := h.each([]corpus.Input{{Name: shape.name}}, func(corpus.Input) error {
			var multiples []float64
			for _, size := range []int{2e6, 20e6} {
				data := yamlOfSize(size, shape.opener, shape.format, shape.closer)
				use, err := peakHeapUse(func() error { return yamlcodec.Unmarshal(data, new(struct{})) })
				if err != nil {
					return err
				}
				multiples = append(multiples, use.bytes/float64(len(data)))
			}
			t.add(shape.name, multiples...)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

const (
	yamlBase      = "- &base {replicas: 3, public: true, tier: backend}\n"
	yamlOverrides = "  image: registry.example.com/shop/api:1.2\n  args: [--verbose, --port=8080]\n"
)
