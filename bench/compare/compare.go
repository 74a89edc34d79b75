// Package compare tells whether two libraries decoded the same value.
package compare

import (
	"fmt"
	"reflect"
	"time"
)

// Values returns an error that names the first place where got differs from
// want. It is reflect.DeepEqual with three allowances: structs match field by
// field whatever their types, so that a twin equals its original; an integer
// held in an interface equals the float64 that other libraries make of it; and
// times need only be the same instant.
func Values(want, got any) error {
	if reflect.DeepEqual(want, got) { // which can also see into unexported fields
		return nil
	}
	if err := values(reflect.ValueOf(want), reflect.ValueOf(got)); err != nil {
		return fmt.Errorf("value%w", err)
	}
	return nil
}

// values starts each error with the rest of its path, for callers to prefix.
func values(want, got reflect.Value) error {
	if want.Kind() != got.Kind() {
		return mismatch(want.Kind(), got.Kind())
	}
	switch want.Kind() {
	case reflect.Invalid: // both came from nil
		return nil
	case reflect.Pointer:
		return values(want.Elem(), got.Elem())
	case reflect.Interface:
		return values(asFloat(want.Elem()), asFloat(got.Elem()))
	case reflect.Struct:
		return fields(want, got)
	case reflect.Array, reflect.Slice:
		return elements(want, got)
	case reflect.Map:
		return entries(want, got)
	}
	if !want.Equal(got) {
		return mismatch(want, got)
	}
	return nil
}

func asFloat(v reflect.Value) reflect.Value {
	if v.CanInt() || v.CanUint() {
		return v.Convert(reflect.TypeFor[float64]())
	}
	return v
}

func fields(want, got reflect.Value) error {
	if want.Type() == reflect.TypeFor[time.Time]() {
		w, _ := reflect.TypeAssert[time.Time](want)
		if g, ok := reflect.TypeAssert[time.Time](got); !ok || !w.Equal(g) {
			return mismatch(want, got)
		}
		return nil
	}
	if want.NumField() != got.NumField() {
		return mismatch(want.Type(), got.Type())
	}
	for i := range want.NumField() {
		if err := values(want.Field(i), got.Field(i)); err != nil {
			return fmt.Errorf(".%s%w", want.Type().Field(i).Name, err)
		}
	}
	return nil
}

func elements(want, got reflect.Value) error {
	if err := lengths(want, got); err != nil {
		return err
	}
	for i := range want.Len() {
		if err := values(want.Index(i), got.Index(i)); err != nil {
			return fmt.Errorf("[%d]%w", i, err)
		}
	}
	return nil
}

func entries(want, got reflect.Value) error {
	if err := lengths(want, got); err != nil {
		return err
	}
	for key, value := range want.Seq2() {
		if err := values(value, got.MapIndex(key)); err != nil {
			return fmt.Errorf("[%v]%w", key, err)
		}
	}
	return nil
}

func lengths(want, got reflect.Value) error {
	if want.Len() != got.Len() {
		return fmt.Errorf(": want length %d, got %d", want.Len(), got.Len())
	}
	if want.Kind() != reflect.Array && want.IsNil() != got.IsNil() {
		return fmt.Errorf(": want %#v, got %#v", want, got)
	}
	return nil
}

func mismatch(want, got any) error {
	return fmt.Errorf(": want %v, got %v", want, got)
}
