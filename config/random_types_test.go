package config_test

import (
	"errors"
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/internal/lib/keys"
	"github.com/gocodable/gocodable/internal/testsupport/typegen"
	"github.com/gocodable/gocodable/jsoncodec"
)

var fileFormats = []codable.Backend{jsoncodec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(), json5codec.Backend()}

// load returns what the sources give for the scenario's type.
func load(s *typegen.Scenario, sources ...config.Source) (o typegen.Outcome) {
	target := s.Target()
	onWarning := codable.OnWarning(func(w *codable.DecodingError) { o.Warnings = append(o.Warnings, w) })
	o.Err = config.LoadInto(target, append(sources, config.Options(s.Options()...), config.Options(onWarning))...)
	o.Value = strings.ReplaceAll(typegen.Dump(target), typegen.Nil, "")
	return o
}

func TestOneFileMeansWhatItDoesToItsBackend(t *testing.T) {
	for seed := range uint64(400) {
		s, backend := typegen.New(seed, typegen.All), fileFormats[seed%uint64(len(fileFormats))]
		data, err := s.Codec(backend).Marshal(s.Value())
		if backend.Name() == "toml" && errors.Is(err, codable.ErrUnsupported) {
			continue
		}
		require.NoError(t, err, "%v", s)
		value := s.Target()
		require.NoError(t, s.Codec(backend).Unmarshal(data, value), "%v\n%s", s, data)
		got := load(s, config.Bytes("file", data, backend))
		if assert.NoError(t, got.Err, "%v\n%s", s, data) {
			assert.Equal(t, strings.ReplaceAll(typegen.Dump(value), typegen.Nil, ""), got.Value, "%v\n%s", s, data)
		}
	}
}

func TestDefaultsAloneLoadAsThemselvesAndAreExplained(t *testing.T) {
	compared := 0
	for seed := range uint64(400) {
		s := typegen.New(seed, typegen.All)
		value := s.Value()
		before := typegen.Dump(value)
		got := load(s, config.Defaults(value))
		require.Equal(t, before, typegen.Dump(value), "Load has changed the value\n%v", s)
		// A zero yields to what its tag says. The fields of an Interval are required.
		if regexp.MustCompile("default=|required|Interval").MatchString(fmt.Sprint(s)) {
			continue
		}
		if compared++; assert.NoError(t, got.Err, "%v", s) {
			assert.Equal(t, strings.ReplaceAll(before, typegen.Nil, ""), got.Value, "%v", s)
			_, err := config.ExplainOf(s.Type, config.Defaults(value), config.Options(s.Options()...))
			assert.NoError(t, err, "%v", s)
		}
	}
	assert.Greater(t, compared, 100)
}

// overrides returns each kind of layer that can give the value of a change, by its name.
func overrides(s *typegen.Scenario, backend codable.Backend, change typegen.Change) map[string][]config.Source {
	layers := map[string][]config.Source{}
	if data, err := typegen.Write(backend, change.Document); err == nil {
		layers[backend.Name()] = []config.Source{config.Bytes("changed", data, backend)}
	}
	text := fmt.Sprint(change.Value)
	if instant, ok := change.Value.(time.Time); ok {
		text = instant.Format(time.RFC3339)
	}
	layers["Set"] = []config.Source{config.Set(change.Path.String() + "=" + text)}

	variable := "APP"
	for _, step := range change.Path {
		variable += "_" + strings.ToUpper(keys.Snake(step.String()))
	}
	layers["Env"] = []config.Source{config.Env("APP"), config.WithEnviron(variable + "=" + text)}

	if name := config.FlagFor(s.Type, change.Path, s.Options()...); name != "" {
		flags := flag.NewFlagSet("", flag.ContinueOnError)
		*flags.String(name, "no value of any test", "") = text
		layers["Flags"] = []config.Source{config.Flags(flags)}
	}
	return layers
}

func TestWhatALayerGivesIsUsedOrReported(t *testing.T) {
	used := map[string]int{}
	for seed := range uint64(80) {
		s, backend := typegen.New(seed, typegen.All), fileFormats[seed%uint64(len(fileFormats))]
		document, err := typegen.DocumentOf(s.Codec(backend), s.Value())
		require.NoError(t, err)
		data, err := typegen.Write(backend, document)
		base := config.Bytes("base", data, backend)
		before := load(s, base)
		if backend.Name() == "toml" && (err != nil || before.Err != nil) {
			continue // the document has a null, or is no table
		}
		require.NoError(t, before.Err, "%v\n%s", s, data)
		for _, change := range typegen.Changes(document) {
			for kind, layer := range overrides(s, backend, change) {
				after := load(s, append([]config.Source{base}, layer...)...)
				if after.Err == nil && len(after.Warnings) == 0 {
					assert.NotEqual(t, before.Value, after.Value, "%s has no effect on %v\n%v\n%s", kind, change.Path, s, data)
					used[kind]++
				}
			}
		}
	}
	for _, kind := range []string{"json", "yaml", "toml", "json5", "Env", "Flags", "Set"} {
		assert.Greater(t, used[kind], 10, "%s is hardly ever used without a report", kind)
	}
}
