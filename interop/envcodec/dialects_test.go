package envcodec_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/caarlos0/env/v11"
	"github.com/kelseyhightower/envconfig"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/interop/internal/dialecttest"
)

// A leaf is a type, and texts for it. The last text is bad, if any can be.
type leaf struct {
	value any
	texts []string
}

type jsonLevel int

func (*jsonLevel) UnmarshalJSON([]byte) error { return errors.New("UnmarshalJSON was called") }

var integers = []string{"1", "-7", "+3", "010", "0x1F", "1_000", "x"}

var commonLeaves = []leaf{
	{"", []string{"a", " b ", "[1]", "{}", "null", "a,b", "'c'", "é"}},
	{0, integers}, {int16(0), integers}, {jsonLevel(0), integers}, {uint8(0), []string{"0", "255", "017", "256"}},
	{false, []string{"true", "0", "T", "FALSE", "2"}},
	{0.0, []string{"1.5", "-2", "1e-3", "010", ".5", "1,5"}},
	{time.Duration(0), []string{"1s", "1h30m", "0", "soon"}},
	{dialecttest.Shouted(""), []string{"A", "b c"}},
	{netip.Addr{}, []string{"::1", "10.0.0.1", "10"}},
	{time.Time{}, []string{"2024-06-03T08:15:00Z", "noon"}},
	{url.URL{}, []string{"https://a:b@c/d?e=f", "http://a b"}},
}

type (
	decoded  struct{ Text string }
	settable []string
)

func (d *decoded) Decode(text string) error {
	d.Text = "<" + text + ">"
	return nil
}

func (d *decoded) Set(string) error { return errors.New("Set was called before Decode") }

func (s *settable) Set(text string) error {
	*s = strings.Split(text, "/")
	return nil
}

// A generator makes the type of one seed, and the variables for it.
type generator struct {
	*rand.Rand
	leaves  []leaf
	names   int
	environ map[string]string
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// value returns the type of a field with one variable, and a source of texts for it.
func (g *generator) value(between, afterKey string) (reflect.Type, func() string) {
	l := oneOf(g, g.leaves...)
	t := reflect.TypeOf(l.value)
	text := func() string { return l.texts[g.IntN(len(l.texts)-min(g.IntN(8), 1))] }
	switch choice := g.IntN(8); {
	case choice == 0 && t.Kind() != reflect.Struct && t.NumMethod()+reflect.PointerTo(t).NumMethod() == 0:
		return reflect.PointerTo(t), text
	case choice == 1:
		return reflect.SliceOf(t), func() string { return text() + oneOf(g, "", between+text()) }
	case choice == 2 && t.Kind() != reflect.Struct && t != reflect.TypeFor[dialecttest.Shouted]():
		key := reflect.TypeOf(oneOf[any](g, "", 0))
		return reflect.MapOf(key, t), func() string { return "1" + afterKey + text() + between + "20" + afterKey + text() }
	}
	return t, text
}

func (g *generator) field() reflect.StructField {
	g.names++
	name := fmt.Sprintf(oneOf(g, "Host%d", "MaxConns%d", "APIKey%d", "UserID%d", "V%dBeta", "Old_Name%d", "X%dHTTPPort"), g.names)
	return reflect.StructField{Name: name, Tag: oneOf[reflect.StructTag](g, "", "", `json:"-" `, `json:"other,string" `)}
}

func addTag(f *reflect.StructField, name, text string) {
	f.Tag += reflect.StructTag(fmt.Sprintf("%s:%q ", name, text))
}

// set mostly gives a variable a text, and otherwise leaves it empty or unset, or misspells it.
func (g *generator) set(name string, text func() string) {
	switch g.IntN(10) {
	case 0:
		g.environ[strings.ToLower(name)] = text()
	case 1:
		g.environ[name] = ""
	case 2:
	default:
		g.environ[name] = text()
	}
}

// caarlos0Struct returns a struct type, and a function that sets its variables under a prefix.
func (g *generator) caarlos0Struct(depth int, file string) (reflect.Type, func(prefix string)) {
	var fields []reflect.StructField
	var setters []func(prefix string)
	for range 1 + g.IntN(4) {
		f := g.field()
		name := fmt.Sprintf(oneOf(g, "VAR_%d", "var%d"), g.names)
		switch choice := g.IntN(12); {
		case choice < 3 && depth > 0:
			inner, set := g.caarlos0Struct(depth-1, file)
			own := oneOf(g, "", name+"_", name)
			if f.Type = inner; choice == 1 {
				f.Type = reflect.PointerTo(inner)
				addTag(&f, "env", ",init")
			} else if choice == 2 {
				f.Type, own = reflect.SliceOf(inner), oneOf(g, name, name+"_")
			}
			if own != "" {
				addTag(&f, "envPrefix", own)
			}
			setters = append(setters, func(prefix string) {
				if choice != 2 {
					set(prefix + own)
					return
				}
				for i := range g.IntN(3) {
					set(fmt.Sprintf("%s%s_%d_", prefix, name, i))
				}
			})
		case choice == 3:
			f.Type = reflect.TypeOf(oneOf[any](g, "", func() {}, time.Time{}))
			setters = append(setters, func(prefix string) { g.environ[prefix+strings.ToUpper(f.Name)] = "unread" })
		case choice == 4:
			f.Type = reflect.TypeFor[string]()
			word := oneOf(g, "file", "expand")
			addTag(&f, "env", name+","+word)
			setters = append(setters, func(prefix string) {
				g.environ["OTHER"], g.environ[prefix+name] = "o", map[string]string{"file": file, "expand": "${OTHER}/$OTHER"}[word]
			})
		default:
			between, afterKey := oneOf(g, ",", ";"), oneOf(g, ":", "=")
			t, text := g.value(between, afterKey)
			f.Type = t
			addTag(&f, "env", name+oneOf(g, "", "", "", ",required", ",notEmpty"))
			addTag(&f, "envSeparator", between)
			addTag(&f, "envKeyValSeparator", afterKey)
			if g.IntN(3) == 0 {
				addTag(&f, "envDefault", text())
			}
			setters = append(setters, func(prefix string) { g.set(prefix+name, text) })
		}
		fields = append(fields, f)
	}
	return reflect.StructOf(fields), func(prefix string) {
		for _, set := range setters {
			set(prefix)
		}
	}
}

// envconfigStruct returns a struct type, and records the texts for its fields by their names.
func (g *generator) envconfigStruct(depth int, texts map[string]func() string) reflect.Type {
	var fields []reflect.StructField
	for range 1 + g.IntN(4) {
		f := g.field()
		if g.IntN(2) == 0 {
			addTag(&f, "split_words", "true")
		}
		if g.IntN(4) == 0 {
			addTag(&f, "envconfig", fmt.Sprintf("own_%d", g.names))
		}
		if g.IntN(4) == 0 && depth > 0 {
			if f.Type, f.Anonymous = g.envconfigStruct(depth-1, texts), g.IntN(3) == 0; !f.Anonymous && g.IntN(2) == 0 {
				f.Type = reflect.PointerTo(f.Type)
			}
		} else if f.Type, texts[f.Name] = g.value(",", ":"); g.IntN(3) == 0 {
			addTag(&f, "default", texts[f.Name]())
		}
		if word := oneOf(g, "", "", "", "", "required", "required", "ignored"); word != "" {
			addTag(&f, word, oneOf(g, "true", "true", "false"))
		}
		fields = append(fields, f)
	}
	return reflect.StructOf(fields)
}

// compare checks over many seeds that the dialect gets what the library does, and misses what
// that misses. It may accept a text that the library refuses, such as yes for a bool.
func compare(t *testing.T, leaves []leaf, dialect codable.Option, run func(*generator) (want any, prefix string, err error)) {
	const seeds = 1500
	compared := 0
	for seed := range uint64(seeds) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), leaves: append(leaves, commonLeaves...), environ: map[string]string{}}
		want, prefix, theirErr := run(g)
		var environ []string
		for name, text := range g.environ {
			environ = append(environ, name+"="+text)
		}
		got := reflect.New(reflect.TypeOf(want).Elem()).Interface()
		err := envcodec.UnmarshalEnviron(environ, got, dialect, envcodec.Prefix(prefix))
		about := fmt.Sprintf("seed %d\n%T\n%q", seed, got, environ)
		switch {
		case theirErr != nil && strings.Contains(theirErr.Error(), "required "):
			require.Error(t, err, about)
		case theirErr != nil, err != nil && isStricterOnPurpose(err):
		default:
			require.NoError(t, err, about)
			require.Equal(t, want, got, about)
			compared++
		}
	}
	t.Logf("%d of %d seeds gave values to compare", compared, seeds)
	require.Greater(t, compared, seeds/3)
}

// isStricterOnPurpose finds the faults that the dialects' docs list, and a bad default that was not needed.
func isStricterOnPurpose(err error) bool {
	text := err.Error()
	return strings.Contains(text, "does not fit") || strings.Contains(text, "found an empty one") || strings.Contains(text, "no variable sets element")
}

func TestLikeCaarlos0(t *testing.T) {
	file := filepath.Join(t.TempDir(), "secret")
	require.NoError(t, os.WriteFile(file, []byte("content\n"), 0o600))
	compare(t, nil, envcodec.LikeCaarlos0(), func(g *generator) (any, string, error) {
		goType, set := g.caarlos0Struct(2, file)
		want, prefix := reflect.New(goType).Interface(), oneOf(g, "", "APP_")
		set(prefix)
		g.environ["UNRELATED"] = "x" // without any, the library reads the process's variables
		return want, prefix, env.ParseWithOptions(want, env.Options{Environment: g.environ, Prefix: prefix})
	})
}

func TestLikeEnvconfig(t *testing.T) {
	leaves := []leaf{{decoded{}, []string{"a", "1", "{}"}}, {settable{}, []string{"a/b", "c"}}, {dialecttest.Packed{}, []string{"ab", "a"}}}
	compare(t, leaves, envcodec.LikeEnvconfig(), func(g *generator) (any, string, error) {
		texts := map[string]func() string{}
		goType, prefix := g.envconfigStruct(2, texts), oneOf(g, "", "app")
		// The library itself says which variables it reads.
		var usage strings.Builder
		require.NoError(t, envconfig.Usagef(prefix, reflect.New(goType).Interface(), &usage, "{{range .}}{{.Name}},{{.Key}},{{.Alt}}\n{{end}}"))
		for line := range strings.FieldsSeq(usage.String()) {
			names := strings.Split(line, ",")
			if g.set(names[1], texts[names[0]]); names[2] != "" {
				g.set(names[2], texts[names[0]])
			}
		}
		for name, text := range g.environ {
			require.NoError(t, os.Setenv(name, text)) //nolint:usetesting // each seed has its own
			defer os.Unsetenv(name)                   //nolint:errcheck // it was set
		}
		want := reflect.New(goType).Interface()
		return want, prefix, envconfig.Process(prefix, want)
	})
}
