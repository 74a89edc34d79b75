package config

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// Sample returns a commented file for a person to start from. The Source gives its form: a
// [File] with the name of a YAML or TOML file, or a [DotEnv] with its prefix. That file is
// neither read nor written.
//
//	data, err := config.Sample[Settings](config.File("app.yaml"))
//
// Each field has its doc tag, allowed values and constraints in a comment, and a line with its
// default, which is commented out. The default of a secret is not shown. The sample loads once
// the settings that it marks as required have been filled in. The options are those that [Load]
// will be given.
func Sample[T any](file Source, opts ...codable.Option) ([]byte, error) {
	return sample(reflect.TypeFor[T](), file, opts)
}

func sample(t reflect.Type, file Source, opts []codable.Option) ([]byte, error) {
	if file.backend == nil || !slices.Contains([]string{"yaml", "toml", "env"}, file.backend.Name()) {
		return nil, errors.New("config: a sample needs a YAML or TOML File, or a DotEnv")
	}
	v := newView(t, file.backend, opts, nil)
	if err := v.check(t); err != nil {
		return nil, err
	}
	var lines []string
	switch entries := outline(v.shape); file.backend.Name() {
	case "yaml":
		lines = yamlSample(entries)
	case "toml":
		lines = tomlSample(entries, "")
	default:
		if _, err := envvars.Names(v.shape, file.prefix); err != nil {
			return nil, err
		}
		lines = dotEnvSample(entries, envvars.FullPrefix(v.shape, file.prefix))
	}
	return []byte(strings.TrimLeft(strings.Join(lines, "\n")+"\n", "\n")), nil
}

// In a sample, a comment for the reader starts with "# ". A setting that is switched off
// starts with a bare "#", so that deleting that one character switches it on.

// comments returns the lines that go above a setting.
func (e entry) comments() (lines []string) {
	for _, line := range strings.FieldsFunc(e.doc, func(r rune) bool { return r < ' ' && r != '\t' }) {
		lines = append(lines, "# "+line)
	}
	var notes []string
	switch {
	case e.parts != nil:
	case !e.mayBeLeftOut:
		notes = append(notes, "required")
	case !e.Optional:
		notes = append(notes, "required in this section")
	}
	if e.isSecret {
		notes = append(notes, "secret")
	}
	if note := strings.Join(append(notes, e.limits()...), "; "); note != "" {
		note = strings.Join(strings.Fields(note), " ")
		lines = append(lines, "# "+strings.ToUpper(note[:1])+note[1:]+".")
	}
	return lines
}

// yamlSample leaves sections and required keys switched on, since a key without a value changes nothing.
func yamlSample(entries []entry) (lines []string) {
	for _, e := range entries {
		if len(e.path) == 1 {
			lines = append(lines, "")
		}
		key := sampleKey(e.Key) + ":"
		lines = append(lines, e.comments()...)
		switch {
		case e.parts != nil:
			lines = append(append(lines, key), indented("  ", yamlSample(e.parts))...)
		case e.elementParts != nil:
			element := "  #-"
			if e.Shape.UnderlyingKind() == target.Map {
				element = "  #name:"
			}
			lines = append(append(lines, key, element), indented("    ", switchedOff(yamlSample(e.elementParts)))...)
		case e.mayBeLeftOut:
			lines = append(lines, strings.TrimSpace("#"+key+" "+e.defaultLiteral(": ")))
		default:
			lines = append(lines, key)
		}
	}
	return lines
}

func indented(indent string, lines []string) []string {
	for i := range lines {
		lines[i] = indent + lines[i]
	}
	return lines
}

func switchedOff(lines []string) []string {
	for i, line := range lines {
		if text := strings.TrimLeft(line, " "); text != "" && !strings.HasPrefix(text, "#") {
			lines[i] = line[:len(line)-len(text)] + "#" + text
		}
	}
	return lines
}

// tomlSample writes the plain keys of a table first, as each later header ends it.
func tomlSample(entries []entry, table string) []string {
	var lines, tables []string
	for _, e := range entries {
		name := table + sampleKey(e.Key)
		var header string
		switch {
		case e.parts != nil && (!e.mayBeLeftOut || e.canBeEmpty()):
			header = "[" + name + "]"
		case e.parts != nil:
			header = "#[" + name + "]"
		case e.elementParts != nil && e.Shape.UnderlyingKind() == target.Map:
			name += ".name"
			header = "#[" + name + "]"
		case e.elementParts != nil:
			header = "#[[" + name + "]]"
		default:
			if table == "" {
				lines = append(lines, "")
			}
			lines = append(append(lines, e.comments()...), strings.TrimSpace("#"+sampleKey(e.Key)+" = "+e.defaultLiteral(" = ")))
			continue
		}
		inner := tomlSample(slices.Concat(e.parts, e.elementParts), name+".")
		if strings.HasPrefix(header, "#") {
			inner = switchedOff(inner)
		}
		tables = slices.Concat(tables, []string{""}, e.comments(), []string{header}, inner)
	}
	return append(lines, tables...)
}

// canBeEmpty reports whether a section without keys means the same as no section.
func (e entry) canBeEmpty() bool {
	isNeeded := func(part entry) bool { return !part.Optional && (part.parts == nil || !part.canBeEmpty()) }
	return isSection(e.Shape) && !e.Shape.Nullable() && !slices.ContainsFunc(e.parts, isNeeded)
}

func dotEnvSample(entries []entry, prefix string) (lines []string) {
	for _, e := range leaves(entries) {
		text, ok := e.defaultText()
		if ok && e.Shape.Kind() == target.List && !strings.HasPrefix(text, "[") && e.declared.DefaultSeparator == "" {
			between := envvars.SeparatorsOf(e.Field)
			elements := strings.Split(text, "|")
			if text = strings.Join(elements, between.Elements); text != "" && slices.ContainsFunc(elements, func(s string) bool { return !between.CanList(s) }) {
				text = e.defaultLiteral(": ")
			}
		}
		value := envvars.Quote(text)
		if strings.Contains(text, "\n") { // it must stay on the line that is switched off
			value = quoted(text)
		}
		lines = slices.Concat(lines, []string{""}, e.comments(), []string{"#" + prefix + e.variable + "=" + value})
	}
	return lines
}

// bareKey matches the keys that need no quotes in YAML and TOML.
var bareKey = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_-]*$`)

func sampleKey(key string) string {
	if bareKey.MatchString(key) && !strings.EqualFold(key, "null") {
		return key
	}
	return quoted(key)
}

// quoted returns a JSON string, which is one in YAML and TOML too.
func quoted(text string) string {
	literal, _ := jsontext.AppendQuote(nil, text) // it replaces invalid UTF-8
	return string(literal)
}

// defaultLiteral returns the default on one line, or "". The separator stands between a key and its value.
func (e entry) defaultLiteral(separator string) string {
	if _, ok := e.defaultText(); !ok {
		return ""
	}
	doc, err := decode.DefaultDocument(e.declared)
	if err != nil {
		return "" // the check of the type has refused such a default
	}
	return literal(doc, 0, e.Shape, separator)
}

func literal(doc *storage.Document, n int, s target.Shape, separator string) string {
	var parts []string
	switch doc.Kind(n) {
	case storage.KindArray:
		for i, element := range doc.Elements(n) {
			parts = append(parts, literal(doc, element, elementOf(s, i).Shape, separator))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case storage.KindObject:
		for key, value := range doc.Members(n) {
			f, _ := s.Member(string(doc.Text(key)))
			parts = append(parts, quoted(string(doc.Text(key)))+separator+literal(doc, value, f.Shape, separator))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	want := doc.Kind(n)
	if content := placeOf(s).Content(); content != nil && !content.Quoted {
		switch s.Kind() {
		case target.Bool:
			want = storage.KindBool
		case target.Number, target.Duration, target.Time:
			want = storage.KindNumber
		}
	}
	switch scalar, _ := doc.Scalar(n, want); scalar.Kind() {
	case storage.KindNull:
		return "null"
	case storage.KindBool:
		return strconv.FormatBool(scalar.Bool())
	case storage.KindNumber:
		return scalar.Literal()
	default:
		return quoted(string(scalar.Text()))
	}
}
