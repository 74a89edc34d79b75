package validator_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-playground/validator/v10"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

var options = []codable.Option{codable.ValidatorTags(), codable.DurationFormat("ns")}

func newOracle() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(func(field reflect.StructField) string { return field.Tag.Get("json") })
	return v
}

// judge returns validator's faults. It panics at most rules that follow required_if on a nil pointer.
func judge(oracle *validator.Validate, v any) (faults validator.ValidationErrors, hasPanicked bool) {
	defer func() { hasPanicked = recover() != nil }()
	errors.As(oracle.Struct(v), &faults)
	return faults, false
}

var asPointer = strings.NewReplacer(".", "/", "[", "/", "]", "")

// overlap reports whether two JSON Pointers are the same, or one leads into the other. A list that
// breaks its own rule hides its elements from validator, and a missing struct hides its fields from us.
func overlap(a, b string) bool {
	return strings.HasPrefix(a+"/", b+"/") || strings.HasPrefix(b+"/", a+"/")
}

func requireSameFaults(t *testing.T, theirs validator.ValidationErrors, err error, about string) {
	t.Helper()
	ours := codable.Errors(err)
	require.Equal(t, theirs == nil, err == nil, "%s\nvalidator: %v\nours: %v", about, theirs, err)
	require.Equal(t, err == nil, ours == nil, "%s\n%v", about, err)
	pathOf := func(fault validator.FieldError) string { return "/" + asPointer.Replace(fault.Namespace()) }
	for _, fault := range ours {
		isShared := slices.ContainsFunc(theirs, func(other validator.FieldError) bool { return overlap(pathOf(other), fault.Path.Pointer()) })
		require.True(t, isShared, "%s\nonly ours: %v\nvalidator: %v", about, fault, theirs)
	}
	for _, fault := range theirs {
		// A rule between fields waits until those are right, and the keys of a map until its values are.
		mayWait := strings.HasSuffix(fault.Tag(), "field") || strings.Contains(fault.Tag(), "_") || strings.HasSuffix(fault.Field(), "[long]")
		isShared := slices.ContainsFunc(ours, func(other *codable.DecodingError) bool { return overlap(pathOf(fault), other.Path.Pointer()) })
		require.True(t, isShared || mayWait, "%s\nonly validator's: %v\nours: %v", about, fault, err)
	}
}

func TestRandomTypesAreJudgedAsValidatorDoes(t *testing.T) {
	oracle, accepted, refused := newOracle(), 0, 0
	for seed := range uint64(1500) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 1))}
		goType := g.structType(2, true)
		for range 12 {
			data, err := json.Marshal(g.data(goType))
			require.NoError(t, err)
			want, about := reflect.New(goType).Interface(), fmt.Sprintf("seed %d: %s into %v", seed, data, goType)
			require.NoError(t, json.Unmarshal(data, want))
			theirs, hasPanicked := judge(oracle, want)
			if hasPanicked {
				continue
			}
			requireSameFaults(t, theirs, codable.Validate(want, options...), "Validate, "+about)
			requireSameFaults(t, theirs, yamlcodec.Unmarshal(data, reflect.New(goType).Interface(), options...), "YAML, "+about)
			got := reflect.New(goType).Interface()
			requireSameFaults(t, theirs, jsoncodec.Unmarshal(data, got, options...), "JSON, "+about)
			if theirs != nil {
				refused++
				continue
			}
			accepted++
			require.Equal(t, want, got, about)
		}
	}
	t.Logf("%d documents accepted, %d refused", accepted, refused)
	assert.Greater(t, min(accepted, refused), 3000)
}

func TestTheSchemaAgreesWithTheDecoder(t *testing.T) {
	exact := 0
	for seed := range uint64(400) {
		g := generator{Rand: rand.New(rand.NewPCG(seed, 2)), checksZeroStructs: true}
		goType := g.structType(2, true)
		described, err := schema.ForType(goType, options...)
		require.NoError(t, err, goType)
		text, err := jsoncodec.Marshal(described)
		require.NoError(t, err)
		compiler := jsonschema.NewCompiler()
		require.NoError(t, compiler.AddResource("schema.json", parse(t, text)))
		compiled, err := compiler.Compile("schema.json")
		require.NoError(t, err)
		// What no keyword can say is in a description.
		isExact := !bytes.Contains(text, []byte("ust ")) && !bytes.Contains(text, []byte("equired if"))
		for range 12 {
			data, err := json.Marshal(g.data(goType))
			require.NoError(t, err)
			decodeErr, schemaErr := jsoncodec.Unmarshal(data, reflect.New(goType).Interface(), options...), compiled.Validate(parse(t, data))
			if isExact {
				exact++
			}
			if decodeErr == nil || isExact {
				require.Equal(t, decodeErr == nil, schemaErr == nil, "seed %d: %s into %v\n%s\n%v\n%v", seed, data, goType, text, decodeErr, schemaErr)
			}
		}
	}
	assert.Greater(t, exact, 1000)
}

func TestTheSchemaSaysIPAndCIDRInStandardWords(t *testing.T) {
	described, err := schema.For[struct {
		Host string `codable:"host,format=ip"`
		Net  string `json:"net" validate:"cidr"`
	}](options...)
	require.NoError(t, err)
	assert.Contains(t, described.String(), `"anyOf":[{"format":"ipv4"},{"format":"ipv6"}]`)
	assert.Contains(t, described.String(), "Must be an IP network")
}

func parse(t *testing.T, text []byte) any {
	v, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	require.NoError(t, err)
	return v
}

var (
	textRules = strings.Fields(`email url http_url uri uuid uuid4 ip ipv4 ipv6 cidr hostname hostname_rfc1123 fqdn hostname_port
		lowercase uppercase boolean timezone alpha alphanum ascii printascii number numeric hexadecimal hexcolor e164 base64 json
		datetime=2006-01-02 contains=a. excludes=0x2C containsany=a-c excludesall=^]0x7C startswith=h startsnotwith=. endswith=.com endsnotwith=1 ip|fqdn`)
	texts = []string{
		"", "ada@example.com", "åse.b+c@blåbær.no", `"a b"@x.co`, `"a\"b"@x.co`, "a@b", "a@b-.c.d1e", "https://a.example.com:80/p?q=1#f", "file:///etc", "mailto:a",
		"/a/b", "6ba7b810-9dad-41d1-80b4-00c04fd430c8", "192.0.2.1", "::ffff:192.0.2.1", "2001:db8::1", "fe80::1%eth0", "10.0.0.1/8", "2001:db8::/32",
		"example.com", "1a.b-c.d", "example.com:8080", ":80", "TRUE", "UTC", "Local", "abC", "-12.50", "0xFf", "#ff8800", "+4722225555", "YWJj", "YQ==",
		`{"a":1,"a":2}`, "2024-02-29",
	}
)

func TestRulesAboutTextAgreeOnEditedTexts(t *testing.T) {
	oracle, g := newOracle(), generator{Rand: rand.New(rand.NewPCG(3, 3))}
	inputs := slices.Clone(texts)
	for range 4000 {
		text := []rune(pick(g, texts...))
		at := g.IntN(len(text) + 1)
		inputs = append(inputs, string(slices.Replace(text, at, min(at+g.IntN(3), len(text)), []rune(pick(g, strings.Split(`|.|-|@|:|/|0|a|Z|é| |,|"|\|=|~|[|%|#`, "|")...))...)))
	}
	for _, rule := range textRules {
		holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "F", Type: reflect.TypeFor[string](), Tag: reflect.StructTag(`validate:"` + rule + `"`)}}))
		accepted := 0
		for _, text := range inputs {
			holder.Elem().Field(0).SetString(text)
			isValid := oracle.Struct(holder.Interface()) == nil
			if !assert.Equal(t, isValid, codable.Validate(holder.Interface(), options...) == nil, "%s on %q", rule, text) {
				break
			}
			if isValid {
				accepted++
			}
		}
		assert.Positive(t, accepted, rule)
	}
}
