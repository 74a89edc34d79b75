package config

import (
	"cmp"
	"encoding"
	"errors"
	"flag"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/textvalue"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// DefineFlags defines a flag for each field of T, such as -server.max-conns, with the field's
// doc tag, allowed values and default in its usage. A flag that exists already is left alone.
// Under cobra, give it cmd.Flags() or cmd.PersistentFlags().
// The options are those that [Load] will be given.
//
// Values are as for [Set], and the flag of a list or map may be repeated. They are checked by Load, and
// not by the FlagSet, whose message would repeat them. The error is a mistake in T or an option.
func DefineFlags[T any](flags FlagSet, opts ...codable.Option) error {
	return defineFlags(reflect.TypeFor[T](), flags, opts)
}

func defineFlags(t reflect.Type, set FlagSet, opts []codable.Option) error {
	flags, _ := set.(*flag.FlagSet)
	if outer, isPflag := set.(pflagSet); isPflag && !isNil(set) {
		flags = new(flag.FlagSet)
		defer outer.AddGoFlagSet(flags)
	}
	if flags == nil {
		return errNoFlagSet
	}
	v := flagView(t, opts)
	if err := v.check(t); err != nil {
		return err
	}
	for _, e := range leaves(outline(v.shape)) {
		name := e.flagName()
		if flags.Lookup(name) != nil || strings.HasPrefix(name, "-") {
			continue
		}
		usage := e.doc
		if limits := e.limits(); limits != nil {
			usage = strings.TrimSpace(usage + " (" + strings.Join(limits, "; ") + ")")
		}
		text, _ := e.defaultText()
		flags.Var(&flagValue{kind: e.Shape.Kind(), defaultText: text}, name, usage)
	}
	return nil
}

// Flags is the flags that were really given, so the default of a flag overrides nothing. They
// may be those of [DefineFlags] or the program's own: a flag sets the field that its name spells,
// such as -db.host or -db-host. One that names no field, such as -config, is left to the program.
// One made by [flag.Func] keeps no value, so it is a mistake if it names a field. Parse the flags
// before calling [Load].
//
// Give the set that does the parsing, which under cobra is cmd.Flags(). A [flag.FlagSet] that was
// added to that is not told which of its flags were given, and can only compare them with their defaults.
func Flags(flags FlagSet) Source {
	return Source{read: func(l *loader) {
		v := flagView(l.goType, l.options)
		names := indexFlagNames(leaves(outline(v.shape)))
		dashes := "--"
		visit := func(f *flag.Flag, isGiven bool) {
			if e := cmp.Or(names.exact[f.Name], names.byWord[wordOf(f.Name)]); e != nil {
				l.readFlag(dashes+f.Name, f.Value, isGiven, e, v)
			}
		}
		if std, _ := flags.(*flag.FlagSet); std != nil {
			dashes = "-"
			isGiven := map[string]bool{}
			std.Visit(func(f *flag.Flag) { isGiven[f.Name] = true })
			std.VisitAll(func(f *flag.Flag) { visit(f, isGiven[f.Name] || f.Value.String() != f.DefValue) })
		} else if isNil(flags) || !visitPflags(flags, visit) {
			l.mistake = errNoFlagSet
		}
	}}
}

// A FlagSet is a [*flag.FlagSet], or a *FlagSet of github.com/spf13/pflag, as a cobra command has.
type FlagSet interface {
	Parsed() bool
	NFlag() int
}

var errNoFlagSet = errors.New("config: the FlagSet is nil, or is not one of package flag or pflag")

func isNil(flags FlagSet) bool { return flags == nil || reflect.ValueOf(flags).IsZero() }

// flagView does not depend on the files, as flags are defined before those are known.
func flagView(t reflect.Type, opts []codable.Option) view {
	return mergedView(t, "", yamlMethods, opts)
}

// flagName turns the path server.maxConns into server.max-conns.
func (e entry) flagName() string {
	return strings.ReplaceAll(strings.ToLower(strings.Join(e.names, ".")), "_", "-")
}

// flagNames finds the setting that a flag's name spells.
type flagNames struct{ exact, byWord map[string]*entry }

// indexFlagNames lets a field's own name win over an alias, and an earlier field over a later one.
func indexFlagNames(entries []entry) flagNames {
	names := flagNames{map[string]*entry{}, map[string]*entry{}}
	for i, e := range slices.Backward(entries) {
		for _, alias := range e.Aliases {
			names.byWord[wordOf(strings.Join(e.names[:len(e.names)-1], "")+alias)] = &entries[i]
		}
	}
	for i, e := range slices.Backward(entries) {
		names.exact[e.flagName()], names.byWord[wordOf(e.flagName())] = &entries[i], &entries[i]
	}
	return names
}

// readFlag adds a layer for each value of the flag for a setting.
func (l *loader) readFlag(name string, value flag.Value, isGiven bool, e *entry, v view) {
	l.flagOf[e.path.String()] = name
	switch own, isOwn := value.(*flagValue); {
	case isOwn:
		for i, text := range own.texts {
			l.add(&layer{kind: assignmentLayer, name: name, view: v, appends: i > 0}).assign(e.path, text)
		}
	case reflect.TypeOf(value).Kind() == reflect.Func || pflagType(value) == "func" || pflagType(value) == "boolFunc":
		l.mistake = fmt.Errorf("config: the flag %s names the setting %v, but flag.Func keeps no value: "+
			"define it with DefineFlags or flag.Var, or rename it", name, e.path)
	case isGiven:
		y := l.add(&layer{kind: assignmentLayer, name: name, view: v})
		y.assignBy(e.path, 0, func(b *storage.Builder, s target.Shape) error { return writeFlag(b, s, value) })
	}
}

// writeFlag writes the value of one of the program's own flags. How a list, a map or bytes
// print themselves is their own affair, so those do not go by their String method.
func writeFlag(b *storage.Builder, s target.Shape, value flag.Value) error {
	elements, entries := pflagParts(value)
	switch held := reflect.Indirect(reflect.ValueOf(value)); {
	case elements != nil:
		_ = b.BeginArray() // a Builder's first error sticks
		for i, text := range elements {
			if err := textvalue.WriteAssigned(b, elementOf(s, i).Shape, text); err != nil {
				return err
			}
		}
		return b.EndArray()
	case entries != nil:
		_ = b.BeginObject()
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			f, _ := fieldFor(s, key)
			_ = b.Key(key)
			if err := textvalue.WriteAssigned(b, f.Shape, entries[key]); err != nil {
				return err
			}
		}
		return b.EndObject()
	case s.Kind() == target.Bytes && held.Kind() == reflect.Slice && held.Type().Elem().Kind() == reflect.Uint8:
		return b.Bytes(held.Bytes())
	}
	if getter, ok := value.(flag.Getter); ok {
		_, hasText := getter.Get().(encoding.TextMarshaler)
		if kind := reflect.ValueOf(getter.Get()).Kind(); !hasText && (kind == reflect.Slice || kind == reflect.Map) {
			data, err := jsoncodec.Marshal(getter.Get())
			if err != nil {
				return fmt.Errorf("the flag's value cannot be passed on: %w", err)
			}
			return textvalue.WriteAssigned(b, s, string(data))
		}
	}
	return textvalue.WriteAssigned(b, s, value.String())
}

// A flagValue keeps the text of a flag for Load.
type flagValue struct {
	kind        target.Kind
	defaultText string
	texts       []string
}

// String returns the default, and never what was given, which may be a secret.
func (v *flagValue) String() string { return v.defaultText }

func (v *flagValue) IsBoolFlag() bool { return v.kind == target.Bool }

// Type makes v a value of pflag too, which shows the word in its help.
func (v *flagValue) Type() string { return cmp.Or(flagTypes[v.kind], "value") }

var flagTypes = map[target.Kind]string{
	target.Bool: "bool", target.Number: "number", target.Text: "string", target.Time: "time",
	target.Duration: "duration", target.List: "list", target.Map: "key:value",
}

func (v *flagValue) Set(text string) error {
	if v.kind != target.List && v.kind != target.Map {
		v.texts = nil // the last one counts
	}
	v.texts = append(v.texts, text)
	return nil
}
