package config_test

import (
	"bytes"
	stdjson "encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"net/url"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/cborcodec"
	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/json5codec"
	"github.com/gocodable/gocodable/backends/msgpackcodec"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/backends/tomlcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/mirror"
	"github.com/gocodable/gocodable/schema"
)

// This file tests that a secret stays hidden in all that the library prints. It lies here because
// package config stands above every format, and has no entry for a type that is made at run time.

// marker is in every secret: in its value, the keys of its maps, its default and its enum.
const marker = "qzxwv"

// A chattyKey repeats a part of its text when it refuses that, in either direction.
type chattyKey struct{ text string }

func (k *chattyKey) UnmarshalText(text []byte) error {
	if k.text = string(text); k.text != "k-"+marker {
		return fmt.Errorf("bad key near %s", text[min(2, len(text)):])
	}
	return nil
}

func (k chattyKey) MarshalText() ([]byte, error) {
	if strings.HasSuffix(k.text, "!") {
		return nil, fmt.Errorf("cannot write %s", k.text[2:])
	}
	return []byte(k.text), nil
}

// A chattyLogin has a hook that repeats its secret.
type chattyLogin struct {
	User string `codable:"user"`
	Pass string `codable:"pass,secret"`
}

func (l *chattyLogin) ValidateDecoded(v codable.Validator) error {
	if l.User != "ada" {
		return v.Errorf(&l.User, "%q cannot have the password %q", l.User, l.Pass)
	}
	return nil
}

type (
	credential any
	tokenCase  struct {
		Token string `codable:"token,secret"`
	}
	anonymousCase struct {
		Tries int `codable:"tries"`
	}
)

var credentialUnion = codable.Union[credential](codable.InternalTag("kind"), codable.Case[tokenCase]("token"), codable.Case[anonymousCase]("none"))

// A planted is a field with a good value, and one that Validate or the encoder refuses.
type planted struct {
	options   string
	good, bad any
}

var plantedFields = []planted{
	{"", 7, 7},
	{",enum=on|off", "on", "of"},
	{",max=9", []int{1, 2}, []int{10}},
	{",secret", "a" + marker, "\xff" + marker},
	{",secret,maxlen=20", "two\nlines " + marker, strings.Repeat(marker, 5)},
	{",secret,default=" + marker, marker + "b", marker},
	{",secret,enum=" + marker + "1|" + marker + "2", marker + "1", marker + "3"},
	{",secret,unique", []string{marker + "a", marker + "b"}, []string{marker, marker}},
	{",secret", chattyKey{"k-" + marker}, chattyKey{"k-" + marker + "!"}},
	{",secret,max=9", map[string]float64{marker: 7}, map[string]float64{marker: math.Inf(1)}},
	{",secret,lossy", map[string]int{marker + "a": 7, marker + "b": 7}, map[string]int{}},
	{",secret", map[chattyKey]int{{"k-" + marker}: 7}, map[chattyKey]int{{"k-" + marker + "!"}: 7}},
	{",secret", map[string]anonymousCase{marker: {7}}, map[string]anonymousCase{}},
	{",secret,format=json", map[string]int{marker: 7}, map[string]int{}},
	{"", chattyLogin{"ada", marker}, chattyLogin{"bo", marker}},
	{`,default='[{"kind":"token","token":"` + marker + `"}]'`, []credential{tokenCase{marker}}, []credential{tokenCase{"\xff" + marker}}},
	{",default=https://" + marker + "@host", url.URL{Scheme: "https", Host: "h", User: url.User(marker)}, url.URL{}},
	{"", &url.URL{Scheme: "pg", Host: "h", User: url.UserPassword("u", marker)}, &url.URL{}},
}

// A planter makes random struct types out of the plantedFields.
type planter struct {
	*rand.Rand
	names int
}

func (p *planter) structValues(depth int) (good, bad reflect.Value) {
	var fields []reflect.StructField
	var goods, bads []reflect.Value
	for range 2 + p.IntN(2) {
		p.names++
		key := "field" + strconv.Itoa(p.names)
		options, good, bad := p.fieldValues(key, depth)
		fields = append(fields, reflect.StructField{Name: "F" + key, Type: good.Type(), Tag: reflect.StructTag("codable:" + strconv.Quote(options))})
		goods, bads = append(goods, good), append(bads, bad)
	}
	t := reflect.StructOf(fields)
	good, bad = reflect.New(t).Elem(), reflect.New(t).Elem()
	for i := range fields {
		good.Field(i).Set(goods[i])
		bad.Field(i).Set([]reflect.Value{goods[i], bads[i]}[p.IntN(2)])
	}
	return good, bad
}

func (p *planter) fieldValues(key string, depth int) (tag string, good, bad reflect.Value) {
	if depth == 0 || p.IntN(3) > 0 {
		f := plantedFields[p.IntN(len(plantedFields))]
		if p.IntN(6) == 0 {
			key = ",path=in" + key + ".deep"
		}
		return key + f.options, reflect.ValueOf(f.good), reflect.ValueOf(f.bad)
	}
	good, bad = p.structValues(depth - 1)
	wrap := func(v reflect.Value) reflect.Value { return v }
	switch p.IntN(6) {
	case 0:
		wrap = reflect.Value.Addr
	case 1:
		wrap = func(v reflect.Value) reflect.Value { return reflect.Append(reflect.Zero(reflect.SliceOf(v.Type())), v) }
	case 2:
		wrap = func(v reflect.Value) reflect.Value {
			m := reflect.MakeMap(reflect.MapOf(reflect.TypeFor[string](), v.Type()))
			m.SetMapIndex(reflect.ValueOf("main"), v)
			return m
		}
	case 3:
		key = ",inline"
	case 4:
		key += ",secret"
	}
	return key, wrap(good), wrap(bad)
}

var damageTargets = regexp.MustCompile(`(?i)` + marker + `|field\d+|ada|\b7\b|\bon\b`)

// damage spoils a text at a secret, a key or a public value. The marker stays whole, and
// does not move to a place where it would be the name of a field or a public value.
func (p *planter) damage(data []byte) []byte {
	spots := damageTargets.FindAllIndex(data, -1)
	if spots == nil {
		return data
	}
	spot := spots[p.IntN(len(spots))]
	before, word, after := string(data[:spot[0]]), string(data[spot[0]:spot[1]]), string(data[spot[1]:])
	junk := []string{`"`, "'", "\\", "!", "*", "&", "<", "%", "${", "\x01", "\xff", "[", "x", "/", " #"}[p.IntN(15)]
	switch p.IntN(7) {
	case 0:
		return []byte(before + word)
	case 1:
		return []byte(before + junk + word + after)
	case 2:
		if junk == "&" && word != marker { // in a form, that would make a map's key into a field's
			junk = "!"
		}
		return []byte(before + word + junk + after)
	case 3: // the line comes twice
		if strings.HasPrefix(before[strings.LastIndexByte(before, '\n')+1:], "lines ") { // half of a CSV cell would become a row of public cells
			return data
		}
		end, rest, _ := strings.Cut(after, "\n")
		return []byte(before + word + end + "\n" + before[strings.LastIndexByte(before, '\n')+1:] + word + end + "\n" + rest)
	case 4: // every number becomes text, of the same length for the binary formats
		return bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("7"), []byte("x")), []byte{7}, []byte{0xf5})
	}
	if strings.EqualFold(word, marker) {
		return bytes.ReplaceAll(data, []byte("k-"), []byte("j-"))
	}
	return []byte(before + "x" + word[1:] + after)
}

// A printout gathers all that one type makes the library print.
type printout struct {
	t      *testing.T
	about  string
	faults int
}

func (o *printout) check(what string, printed any) {
	o.t.Helper()
	if text := fmt.Sprintf("%+v", printed); strings.Contains(strings.ToLower(text), marker) {
		o.t.Errorf("%s shows a secret:\n%s\n\n%s", what, text, o.about)
	}
}

func (o *printout) checkError(what string, err error) {
	o.t.Helper()
	o.check(what, err)
	for _, fault := range codable.Errors(err) {
		o.faults++
		data, jsonErr := stdjson.Marshal(fault)
		require.NoError(o.t, jsonErr)
		var log strings.Builder
		slog.New(slog.NewTextHandler(&log, nil)).Error("refused", "err", fault)
		o.check(what+" as data", []any{string(data), log.String(), fault.Err, fault.Detail, fault.Path.Pointer()})
	}
}

// likeCurrent has the schema of the type that is being tested.
type likeCurrent struct{}

var current any

func (likeCurrent) CodingSchemaLike() any { return current }

func TestSecretsStayHidden(t *testing.T) {
	formats := []codable.Backend{
		jsoncodec.Backend(), json5codec.Backend(), yamlcodec.Backend(), tomlcodec.Backend(), cborcodec.Backend(), msgpackcodec.Backend(),
		plistcodec.Backend(), csvcodec.Backend(), xmlcodec.Backend(), formcodec.Backend(), envcodec.Backend(),
	}
	faultsByFormat := map[string]int{}
	for seed := range uint64(120) {
		p := &planter{Rand: rand.New(rand.NewPCG(seed, 0))}
		good, bad := p.structValues(2)
		o := &printout{t: t, about: fmt.Sprintf("seed %d, type %v", seed, good.Type())}
		o.checkTools(good, bad)
		for _, backend := range formats {
			before := o.faults
			o.checkFormat(p, backend, good, bad)
			faultsByFormat[backend.Name()] += o.faults - before
		}
	}
	for _, backend := range formats {
		require.Greater(t, faultsByFormat[backend.Name()], 100, "too few faults in %s", backend.Name())
	}
}

func (o *printout) checkTools(good, bad reflect.Value) {
	o.check("Dump", mirror.Dump(good.Interface())+mirror.Dump(bad.Interface()))
	o.checkError("Validate", codable.Validate(bad.Interface(), credentialUnion))
	o.checkError("Validate behind an interface", codable.Validate([]any{bad.Interface()}, credentialUnion))
	o.checkError("Check without the union", codable.New(jsoncodec.Backend()).Check(good.Interface()))

	current = good.Interface()
	for _, variant := range []codable.Option{{}, schema.Output(), schema.Portable()} {
		s, err := schema.For[likeCurrent](credentialUnion, variant)
		o.check("the schema", []any{s.String(), err})
	}
	for _, file := range []config.Source{config.File("a.yaml"), config.File("a.toml"), config.DotEnv(".env", "")} {
		sample, err := config.SampleOf(good.Type(), file, []codable.Option{credentialUnion})
		require.NoError(o.t, err, o.about)
		o.check("the sample", string(sample))
	}
	flags := flag.NewFlagSet("app", flag.ContinueOnError)
	require.NoError(o.t, config.DefineFlagsOf(good.Type(), flags, []codable.Option{credentialUnion}), o.about)
	var usage strings.Builder
	flags.SetOutput(&usage)
	flags.PrintDefaults()
	o.check("the flags' usage", usage.String())
}

func (o *printout) checkFormat(p *planter, backend codable.Backend, good, bad reflect.Value) {
	name := backend.Name()
	onWarning := codable.OnWarning(func(w *codable.DecodingError) { o.checkError("a warning in "+name, w) })
	codec := codable.New(backend, credentialUnion, codable.RejectUnknownKeys(), onWarning)
	switch name {
	case "csv":
		good = reflect.Append(reflect.Zero(reflect.SliceOf(good.Type())), good)
		bad = reflect.Append(reflect.Zero(good.Type()), bad)
	case "xml":
		codec = codec.With(xmlcodec.Root("root"))
	}
	for _, v := range []any{bad.Interface(), map[string]any{"held": bad.Interface()}} {
		_, err := codec.Marshal(v)
		o.checkError("encoding "+name, err)
	}
	redacted, err := codec.With(codable.RedactSecrets()).Marshal(good.Interface())
	o.check("redacted "+name, []any{string(redacted), err})

	data, err := codec.Marshal(good.Interface())
	if o.checkError("encoding "+name, err); err != nil {
		return // not every format has a form for every type
	}
	for i := range 8 {
		input := data
		if i > 0 {
			input = p.damage(data)
		}
		what := fmt.Sprintf("%s %q", name, input)
		err := codec.Unmarshal(input, reflect.New(good.Type()).Interface())
		o.checkError(what, err)
		o.check("the report of "+what, codable.Report(err, "file", input))
		target := reflect.New(good.Type())
		if codec.Unmarshal(data, target.Interface()) == nil {
			o.checkError("patching with "+what, codec.With(codable.Patch()).Unmarshal(input, target.Interface()))
		}
		if name == "json" || name == "yaml" || name == "toml" {
			effective, err := config.ExplainOf(good.Type(), config.Bytes("file."+name, input, nil), config.Options(credentialUnion, onWarning))
			o.checkError("loading "+what, err)
			o.check("config's report of "+what, config.Report(err))
			if i == 0 { // damage may have made a URL's password into its path
				o.check("Explain of "+what, effective)
			}
		}
	}
}
