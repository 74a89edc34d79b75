package shape

import (
	"fmt"
	"reflect"
)

// methodMistake returns the error for a method of t that would never be called because of
// its signature, or that would decode into a copy because of its receiver.
func (r Rules) methodMistake(t reflect.Type) error {
	const standard = UnmarshalJSON | MarshalJSON | UnmarshalText | MarshalText
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return nil
	}
	for _, row := range methodTable {
		if row.signature == "" || row.method.Has(r.IgnoredMethods) || row.method.Has(standard) && r.OverlooksForeignMistakes {
			continue
		}
		method, exists := row.lookup(reflect.PointerTo(t))
		switch {
		case !exists || IsPromoted(t, row.lookup):
		case !row.implemented(reflect.PointerTo(t)):
			// Other libraries have methods of these two names for their own decoders.
			if !row.method.Has(DecodeFrom|EncodeTo) || takesPublicType(method.Type) {
				return fmt.Errorf("the %s method of %v would never be called: declare it as %[1]s%[3]s", row.name, t, row.signature)
			}
		case row.method.Has(Decoding) && row.implemented(t) && !copyCanDecode(t, row.method):
			return fmt.Errorf("the %s method of %v has a value receiver, so all that it decodes would be lost: give it a pointer receiver", row.name, t)
		}
	}
	return nil
}

// takesPublicType reports whether a method has a parameter from package codable.
func takesPublicType(method reflect.Type) bool {
	for i := 1; i < method.NumIn(); i++ {
		if pointee(method.In(i)).PkgPath() == publicPackage {
			return true
		}
	}
	return false
}

// copyCanDecode reports whether a method that gets a copy of a t may still do its work. A
// standard method gets the benefit of the doubt if a struct refers to other memory, since
// such a type is often another module's, and cannot be changed.
func copyCanDecode(t reflect.Type, method Methods) bool {
	if t.Kind() == reflect.Struct && method != DecodeFrom {
		for field := range t.Fields() {
			if copyCanDecode(field.Type, method) && field.Type.Size() > 0 {
				return true
			}
		}
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Map, reflect.Func, reflect.Chan, reflect.Interface:
		return true
	}
	return t.Size() == 0
}
