package typegen

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/gocodable/gocodable/codable"
)

// A proxy has hand-written methods that code a random struct, to which its one
// field points. If the field is nil, DecodeFrom asks the Scenario in the call's
// context which struct that is.
type (
	// ViaSingleValue goes through single-value containers, and wraps its errors.
	ViaSingleValue struct{ Struct any }
	// ViaFields goes through DecodeFields and EncodeFields.
	ViaFields struct{ Struct any }
	// ViaKeyedBy goes through KeyedBy, as generated code does.
	ViaKeyedBy struct{ Struct any }
)

var (
	viaSingleValue = reflect.TypeFor[ViaSingleValue]()
	viaFields      = reflect.TypeFor[ViaFields]()
	viaKeyedBy     = reflect.TypeFor[ViaKeyedBy]()

	proxyTypes = []reflect.Type{viaSingleValue, viaFields, viaKeyedBy}
)

type scenarioKey struct{}

// drawProxied draws the struct behind each proxy. None has a proxy in it, so that values end.
func (s *Scenario) drawProxied() {
	features := s.features &^ (Methods | Unions)
	s.proxied[viaSingleValue] = s.structType(features, s.random.IntN(2))
	s.proxied[viaKeyedBy] = s.structType(features&^Embedding, 0)
	// This one shares objects, so it has no rest field.
	s.proxied[viaFields] = structOf(append(s.members(features, 0), s.witness("required")))
}

// behind returns a pointer to a random value of the struct behind a proxy.
func (s *Scenario) behind(proxy reflect.Type) any {
	v := reflect.New(s.proxied[proxy].goType)
	s.proxied[proxy].fill(v.Elem(), notNull)
	return v.Interface()
}

// allocate points *target at a new struct for the proxy, unless it has one.
func allocate(d codable.Decoder, proxy reflect.Type, target *any) any {
	if *target == nil {
		s := d.Context().Value(scenarioKey{}).(*Scenario)
		*target = reflect.New(s.proxied[proxy].goType).Interface()
	}
	return *target
}

// DecodeFrom implements codable.Decodable.
func (v *ViaSingleValue) DecodeFrom(d codable.Decoder) error {
	if err := d.SingleValue().Decode(allocate(d, viaSingleValue, &v.Struct)); err != nil {
		return fmt.Errorf("proxy: %w", err)
	}
	return nil
}

// EncodeTo implements codable.Encodable.
func (v ViaSingleValue) EncodeTo(e codable.Encoder) error { return e.SingleValue().Encode(v.Struct) }

// DecodeFrom implements codable.Decodable.
func (v *ViaFields) DecodeFrom(d codable.Decoder) error {
	return codable.DecodeFields(d, allocate(d, viaFields, &v.Struct))
}

// EncodeTo implements codable.Encodable.
func (v ViaFields) EncodeTo(e codable.Encoder) error { return codable.EncodeFields(e, v.Struct) }

// DecodeFrom implements codable.Decodable.
func (v *ViaKeyedBy) DecodeFrom(d codable.Decoder) error {
	c, err := d.KeyedBy(allocate(d, viaKeyedBy, &v.Struct))
	if err != nil {
		return err
	}
	return eachField(v.Struct, c.Decode)
}

// EncodeTo implements codable.Encodable.
func (v ViaKeyedBy) EncodeTo(e codable.Encoder) error {
	c, err := e.KeyedBy(v.Struct)
	if err != nil {
		return err
	}
	return eachField(v.Struct, c.Encode)
}

// eachField calls code with the address of each field, and the name that it has for KeyedBy.
func eachField(pointer any, code func(name string, address any) error) error {
	var errs []error
	for f, v := range reflect.ValueOf(pointer).Elem().Fields() {
		if own, _, _ := strings.Cut(f.Tag.Get("codable"), ","); f.IsExported() && own != "-" {
			inJSON, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			errs = append(errs, code(cmp.Or(own, inJSON, f.Name), v.Addr().Interface()))
		}
	}
	return errors.Join(errs...)
}

// Proxied returns the struct that each proxy type stands for in this scenario.
func (s *Scenario) Proxied() map[reflect.Type]reflect.Type {
	structs := map[reflect.Type]reflect.Type{}
	for proxy, behind := range s.proxied {
		structs[proxy] = behind.goType
	}
	return structs
}
