// Command specimen prints all that can be observed of decoding and encoding its
// types. It is built with generated methods and without, and must print the same.
package main

import (
	"bufio"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A specimen is a type and a good document for it.
type specimen struct {
	typ  reflect.Type
	good string
}

func of[T any](good string) specimen { return specimen{reflect.TypeFor[T](), good} }

var optionSets = map[string][]codable.Option{
	"none":     nil,
	"strict":   {codable.RejectUnknownKeys(), codable.ExactKeys(), codable.SnakeCaseKeys()},
	"lenient":  {codable.AllowMissing(), codable.LastKeyWins(), codable.Coerce(), codable.WarnUnknownKeys(), codable.SortKeys()},
	"fast":     {codable.FailFast()},
	"standard": {codable.LikeEncodingJSON()},
}

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	_, generated := any(new(Plain)).(codable.Codable)
	fmt.Fprintln(out, "generated:", generated)

	for _, backend := range []codable.Backend{jsoncodec.Backend(), yamlcodec.Backend()} {
		for _, name := range slices.Sorted(maps.Keys(optionSets)) {
			var warnings []string
			codec := codable.New(backend, slices.Concat(unions, optionSets[name])...).
				With(codable.OnWarning(func(w *codable.DecodingError) { warnings = append(warnings, w.Error()) }))
			for _, s := range specimens {
				for _, input := range append([]string{s.good, ""}, damaged(s.good)...) {
					warnings = nil
					outcome := roundTrip(codec, s.typ, input)
					// Which of several faults comes first depends on the order of reading.
					if name == "fast" && strings.HasPrefix(outcome, "error") {
						outcome, warnings = fmt.Sprint("errors: ", 1+strings.Count(outcome, `\n`)), nil
					}
					fmt.Fprintf(out, "%s %s %v %q => %s warnings %q\n", backend.Name(), name, s.typ, input, outcome, warnings)
				}
			}
		}
	}
}

func roundTrip(codec *codable.Codec, t reflect.Type, input string) string {
	v := reflect.New(t)
	if err := codec.Unmarshal([]byte(input), v.Interface()); err != nil {
		return fmt.Sprintf("error %q", err)
	}
	data, err := codec.Marshal(v.Elem().Interface())
	return fmt.Sprintf("value %s bytes %q %v", show(v), data, err)
}

// show prints what pointers point to, and calls no methods.
func show(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		parts = append(parts, show(v.Elem()))
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[codable.Value]() {
			return "Value" // whose content shows in the bytes
		}
		for _, field := range v.Fields() {
			parts = append(parts, show(field))
		}
	case reflect.Slice, reflect.Map:
		for key, element := range v.Seq2() {
			parts = append(parts, show(key)+":"+show(element))
		}
		parts = append(slices.Sorted(slices.Values(parts)), fmt.Sprint(v.IsNil()))
	default:
		return fmt.Sprint(v)
	}
	return "{" + strings.Join(parts, " ") + "}"
}
