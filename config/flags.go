package config

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/storage/target"
)

// DefineFlags defines a flag for each field of T, such as -server.max-conns, with the field's
// doc tag, allowed values and default in its usage. A flag that exists already is left alone.
// The options are those that [Load] will be given.
//
// Values are as for [Set], and the flag of a list or map may be repeated. They are checked by Load, and
// not by the FlagSet, whose message would repeat them. The error is a mistake in T or an option.
func DefineFlags[T any](flags *flag.FlagSet, opts ...codable.Option) error {
	return defineFlags(reflect.TypeFor[T](), flags, opts)
}

func defineFlags(t reflect.Type, flags *flag.FlagSet, opts []codable.Option) error {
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
		value := &flagValue{kind: e.Shape.Kind()}
		if text, ok := e.defaultText(); ok {
			value.defaultText = text
		}
		flags.Var(value, name, usage)
	}
	return nil
}

// Flags is the flags that were really given, so the default of a flag overrides nothing. They
// may be those of [DefineFlags] or the program's own: a flag sets the field that its name spells,
// such as -db.host or -db-host. One that names no field, such as -config, is left to the program.
// One made by [flag.Func] keeps no value, so it is a mistake if it names a field. Parse the flags
// before calling [Load].
//
// Package pflag may do the parsing, as under cobra, after its AddGoFlagSet. It does not tell the
// FlagSet which flags were given, so one that is not from DefineFlags counts if it differs from its default.
func Flags(flags *flag.FlagSet) Source {
	return Source{read: func(l *loader) {
		if flags == nil {
			l.mistake = errNoFlagSet
			return
		}
		v := flagView(l.goType, l.options)
		names := indexFlagNames(leaves(outline(v.shape)))
		isGiven := map[string]bool{}
		flags.Visit(func(f *flag.Flag) { isGiven[f.Name] = true })
		flags.VisitAll(func(f *flag.Flag) {
			e := cmp.Or(names.exact[f.Name], names.byWord[wordOf(f.Name)])
			if e == nil {
				return
			}
			texts, err := textsOfFlag(f, isGiven[f.Name])
			if err != nil {
				l.mistake = fmt.Errorf("config: the flag -%s names the setting %v, but %w", f.Name, e.path, err)
			}
			for i, text := range texts {
				l.add(&layer{kind: assignmentLayer, name: "-" + f.Name, view: v, appends: i > 0}).assign(e.path, text)
			}
		})
	}}
}

var errNoFlagSet = errors.New("config: the FlagSet is nil")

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

// textsOfFlag returns the values to assign, one after the other.
func textsOfFlag(f *flag.Flag, isGiven bool) ([]string, error) {
	switch own, isOwn := f.Value.(*flagValue); {
	case isOwn:
		return own.texts, nil
	case reflect.TypeOf(f.Value).Kind() == reflect.Func:
		return nil, errors.New("flag.Func keeps no value: define it with DefineFlags or flag.Var, or rename it")
	case !isGiven && f.Value.String() == f.DefValue:
		return nil, nil
	}
	if getter, ok := f.Value.(flag.Getter); ok {
		// How a list or map prints itself is its own affair, so it is passed on as JSON.
		_, hasText := getter.Get().(interface{ MarshalText() ([]byte, error) })
		if kind := reflect.ValueOf(getter.Get()).Kind(); !hasText && (kind == reflect.Slice || kind == reflect.Map) {
			data, err := jsoncodec.Marshal(getter.Get())
			if err != nil {
				return nil, fmt.Errorf("its value cannot be passed on: %w", err)
			}
			return []string{string(data)}, nil
		}
	}
	return []string{f.Value.String()}, nil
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

func (v *flagValue) Set(text string) error {
	if v.kind != target.List && v.kind != target.Map {
		v.texts = nil // the last one counts
	}
	v.texts = append(v.texts, text)
	return nil
}
