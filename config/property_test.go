package config_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/jsoncodec"
)

type layered struct {
	MaxConns int
	Host     string `codable:"host,alias=addr"`
	Cache    struct {
		On    bool          `json:"enabled,omitempty" yaml:"active" toml:"is_on"`
		Wait  time.Duration `mapstructure:"wait_for"`
		Ports []int
	}
	Labels map[string]string
}

// A leaf is one value of the type, and the ways to spell its key.
type leaf struct {
	// keys has the spellings by format, or under "" for all formats.
	keys           map[string][]string
	variable, flag string
	// draw sets a random value, and returns it as data and as text.
	draw func(r *rand.Rand, v *layered) (data any, text string)
}

func label(key string) leaf {
	return leaf{map[string][]string{"": {"labels." + key, "LABELS." + key}}, "LABELS_" + key, "", func(r *rand.Rand, v *layered) (any, string) {
		v.Labels[key] = pick(r, "", "a", "007", "true", "é #")
		return v.Labels[key], v.Labels[key]
	}}
}

var layeredLeaves = []leaf{
	{map[string][]string{"": {"MaxConns", "max_conns", "max-conns", "maxconns"}}, "MAX_CONNS", "max-conns", func(r *rand.Rand, v *layered) (any, string) {
		v.MaxConns = r.IntN(3)
		return v.MaxConns, strconv.Itoa(v.MaxConns)
	}},
	{map[string][]string{"": {"host", "addr"}}, "HOST", "host", func(r *rand.Rand, v *layered) (any, string) {
		v.Host = pick(r, "", "a", "1.10", "null", "a,b", "{x")
		return v.Host, v.Host
	}},
	{map[string][]string{"json": {"cache.enabled"}, "yaml": {"cache.active", "cache.Active"}, "toml": {"cache.is_on"}}, "CACHE_ENABLED", "cache.enabled",
		func(r *rand.Rand, v *layered) (any, string) {
			v.Cache.On = r.IntN(2) == 0
			return v.Cache.On, strconv.FormatBool(v.Cache.On)
		}},
	{map[string][]string{"": {"cache.wait_for", "cache.wait"}}, "CACHE_WAIT_FOR", "cache.wait-for", func(r *rand.Rand, v *layered) (any, string) {
		v.Cache.Wait = time.Duration(r.IntN(3)) * time.Second
		return v.Cache.Wait.String(), v.Cache.Wait.String()
	}},
	{map[string][]string{"": {"cache.ports", "cache.Ports"}}, "CACHE_PORTS", "cache.ports", func(r *rand.Rand, v *layered) (any, string) {
		v.Cache.Ports = r.Perm(r.IntN(4))
		return v.Cache.Ports, strings.ReplaceAll(strings.Trim(fmt.Sprint(v.Cache.Ports), "[]"), " ", ",")
	}},
	label("a"), label("b"),
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// A split deals the leaves out to layers, and keeps the value and the origins that must result.
type split struct {
	t       *testing.T
	random  *rand.Rand
	want    layered
	origins []string
	environ []string
}

// layer returns a source with some of the leaves. The first one has all.
func (s *split) layer(number int) config.Source {
	format := pick(s.random, "json", "yaml", "toml", "env", "flags", "set")
	if number == 0 {
		format = pick(s.random, "json", "yaml", "toml")
	}
	name, prefix := fmt.Sprintf("%d.%s", number, format), fmt.Sprintf("L%d_", number)
	file, flags, assignments := map[string]any{}, flag.NewFlagSet("", flag.ContinueOnError), []string{}
	require.NoError(s.t, config.DefineFlags[layered](flags))
	sections := map[string]map[string]any{}
	for i, l := range layeredLeaves {
		if number > 0 && s.random.IntN(2) == 0 || format == "flags" && l.flag == "" || format == "set" && l.keys[""] == nil {
			continue
		}
		data, text := l.draw(s.random, &s.want)
		switch format {
		case "env":
			s.environ, s.origins[i] = append(s.environ, prefix+l.variable+"="+text), prefix+l.variable
		case "flags":
			require.NoError(s.t, flags.Set(l.flag, text))
			s.origins[i] = "-" + l.flag
		case "set":
			key := pick(s.random, l.keys[""]...)
			assignments, s.origins[i] = append(assignments, key+"="+text), "set "+key
		default:
			s.origins[i] = name
			section, key, isNested := strings.Cut(pick(s.random, append(l.keys[""], l.keys[format]...)...), ".")
			if !isNested {
				file[section] = data
				continue
			}
			if sections[strings.ToLower(section)] == nil {
				sections[strings.ToLower(section)] = map[string]any{}
				file[section] = sections[strings.ToLower(section)]
			}
			sections[strings.ToLower(section)][key] = data
		}
	}
	var data []byte
	var err error
	switch format {
	case "env":
		return config.Env(prefix)
	case "flags":
		return config.Flags(flags)
	case "set":
		return config.Set(assignments...)
	case "json":
		data, err = jsoncodec.Marshal(file)
	case "yaml":
		data, err = yamlcodec.Marshal(file)
	default:
		data, err = tomlcodec.Marshal(file)
	}
	require.NoError(s.t, err)
	return config.Bytes(name, data, nil)
}

func TestAValueSplitOverLayersComesBack(t *testing.T) {
	for seed := range uint64(400) {
		s := split{t: t, random: rand.New(rand.NewPCG(seed, 0)), origins: make([]string, len(layeredLeaves))}
		s.want.Labels = map[string]string{}
		var sources []config.Source
		for number := range 1 + s.random.IntN(5) {
			sources = append(sources, s.layer(number))
		}
		got, effective, err := config.Explain[layered](append(sources, config.WithEnviron(s.environ...))...)
		require.NoError(t, err, "seed %d", seed)
		require.Equal(t, s.want, got, "seed %d", seed)
		var origins []string
		for _, setting := range effective {
			origins = append(origins, setting.Source)
		}
		require.Equal(t, s.origins, origins, "seed %d\n%v", seed, effective)
	}
}
