package config

import (
	"flag"
	"fmt"
	"reflect"
	"strings"
)

// This file has what is known of github.com/spf13/pflag. It goes by reflection, so that
// a program without cobra does not depend on that module.

// visitPflags is VisitAll for a *pflag.FlagSet. It returns false for any other type.
func visitPflags(flags FlagSet, visit func(f *flag.Flag, isGiven bool)) bool {
	visitAll := reflect.ValueOf(flags).MethodByName("VisitAll")
	if _, isPflag := flags.(pflagSet); !isPflag || !visitAll.IsValid() {
		return false
	}
	visitAll.Call([]reflect.Value{reflect.MakeFunc(visitAll.Type().In(0), func(args []reflect.Value) []reflect.Value {
		field := args[0].Elem().FieldByName
		visit(&flag.Flag{Name: field("Name").String(), Value: field("Value").Interface().(flag.Value)}, field("Changed").Bool())
		return nil
	})})
	return true
}

type pflagSet interface{ AddGoFlagSet(*flag.FlagSet) }

// pflagType returns the name of a value's type in pflag, such as stringSlice, or "".
func pflagType(v flag.Value) string {
	if typed, ok := v.(interface{ Type() string }); ok {
		return typed.Type()
	}
	return ""
}

// pflagParts returns the elements or entries of one of pflag's lists and maps. Both are nil for any other value.
func pflagParts(v flag.Value) (elements []string, entries map[string]string) {
	// A map has no method that gives its entries, and GetSlice rounds a float to six decimals.
	var held reflect.Value
	if own := reflect.Indirect(reflect.ValueOf(v)); own.Kind() == reflect.Struct && own.FieldByName("value").Kind() == reflect.Pointer {
		held = own.FieldByName("value").Elem()
	}
	list, isList := v.(interface{ GetSlice() []string })
	switch name := pflagType(v); {
	case strings.HasPrefix(name, "stringTo") && held.Kind() == reflect.Map:
		entries = map[string]string{}
		for key, value := range held.Seq2() {
			entries[key.String()] = fmt.Sprint(value)
		}
	case strings.HasPrefix(name, "float") && held.Kind() == reflect.Slice:
		elements = strings.Fields(strings.Trim(fmt.Sprint(held), "[]"))
	case name == "ipNetSlice":
		elements = strings.FieldsFunc(v.String(), func(r rune) bool { return strings.ContainsRune("[,]", r) })
	case isList:
		elements = append([]string{}, list.GetSlice()...)
	}
	return elements, entries
}
