package schema

import (
	"errors"
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/shape"
)

// The methods that codablegen writes hand all their work back to the library: an enum's to
// DecodeEnum or EncodeEnum, and a struct's to a KeyedBy container, field by field, or to
// DecodeFields. To recognize such a method, it is called on a zero value with a stand-in for the Decoder
// or Encoder. That serves for code from any version of the generator, and for the same written by hand.

// A probe records what a method asks of it. The interfaces that its stand-ins embed are nil,
// so a method that asks for anything else, such as the kind of the data, panics. That ends
// the call, and the type's shape counts as unknown.
type probe struct {
	receiver any
	shapes   *shape.Set
	found    coding
	hasBegun bool
	// fields are those of the receiver once KeyedBy has been called, and keys those asked for since.
	fields *shape.Struct
	keys   map[string]bool
	// fails makes each step return an error, and errs has those.
	fails bool
	errs  []error
}

// generatedCoding reports whether the type's method is of the generated kind.
func (s scope) generatedCoding(sh *shape.Shape) (c coding, ok bool) {
	if !sh.Methods.Has(s.methods() & (shape.DecodeFrom | shape.EncodeTo)) {
		return coding{}, false
	}
	defer func() { ok = recover() == nil && ok }()
	// The first call shows that the method does no more, and the second that it forgives no fault.
	for _, fails := range []bool{false, true} {
		p := probe{receiver: reflect.New(sh.Type).Interface(), shapes: s.Shapes, keys: map[string]bool{}, fails: fails}
		if s.output {
			ok = p.wasPassedOn(p.receiver.(codable.Encodable).EncodeTo(encoderProbe{probe: &p}))
		} else {
			ok = p.wasPassedOn(p.receiver.(codable.Decodable).DecodeFrom(decoderProbe{probe: &p}))
		}
		if !ok || !fails && !p.isComplete() {
			return coding{}, false
		}
		c = p.found
	}
	return c, true
}

// wasPassedOn reports whether the method has returned the errors of all its steps, and none of its own.
func (p *probe) wasPassedOn(returned error) bool {
	if p.errs == nil {
		return returned == nil
	}
	for _, err := range p.errs {
		if !errors.Is(returned, err) {
			return false
		}
	}
	return true
}

// isComplete reports whether the method has handed over the whole value, or each of its fields.
func (p *probe) isComplete() bool {
	if p.fields == nil {
		return p.hasBegun
	}
	for _, line := range p.fields.Lines {
		if line.End > line.First && !p.keys[line.Key] {
			return false
		}
	}
	return true
}

func (p *probe) step() error {
	if !p.fails {
		return nil
	}
	// It is of every kind of fault, so that a method which forgives just one kind is found out.
	err := errors.Join(codable.ErrKeyNotFound, codable.ErrValueNotFound, codable.ErrTypeMismatch, codable.ErrDataCorrupted, codable.ErrInvalidValue)
	p.errs = append(p.errs, err)
	return err
}

func (p *probe) expect(isGenerated bool) {
	if !isGenerated {
		panic("the method does more than generated code")
	}
}

// ProbeFields implements shape.Probe. The generator leaves a struct to DecodeFields only if it has no
// fields of its own to list. Any other method that does so was written to do something more.
func (p *probe) ProbeFields(v any) error {
	t := reflect.TypeOf(p.receiver).Elem()
	p.expect(!p.hasBegun && v == p.receiver && t.Kind() == reflect.Struct)
	sh := p.shapes.Of(t)
	p.expect(sh.Struct == nil || len(sh.Struct.Fields) == 0 || t.NumField() == 1 && t.Field(0).Anonymous)
	p.hasBegun = true
	return p.step()
}

// ProbeEnum implements shape.Probe.
func (p *probe) ProbeEnum(pointer any, allowed []string) error {
	p.expect(!p.hasBegun && allowed != nil && reflect.TypeOf(pointer) == reflect.TypeOf(p.receiver))
	p.hasBegun, p.found.enum = true, allowed
	return p.step()
}

func (p *probe) keyedBy(v any, unexported []string) {
	p.expect(!p.hasBegun && v == p.receiver)
	fields, err := p.shapes.Variant(reflect.TypeOf(v).Elem(), variantOf(unexported, ""))
	p.expect(err == nil)
	p.hasBegun, p.fields, p.found.unexported = true, fields, unexported
}

func (p *probe) field(key string, address any) error {
	line := p.fields.FindLine(key, new(int))
	p.expect(line != nil && line.IsAddress(address, reflect.ValueOf(p.receiver).UnsafePointer()))
	p.keys[key] = true
	return p.step()
}

type (
	decoderProbe struct {
		codable.Decoder
		*probe
	}
	containerProbe struct {
		codable.KeyedContainer
		*probe
	}
	encoderProbe struct {
		codable.Encoder
		*probe
	}
	encodingContainerProbe struct {
		codable.KeyedEncodingContainer
		*probe
	}
)

func (d decoderProbe) KeyedBy(v any, unexported ...string) (codable.KeyedContainer, error) {
	d.keyedBy(v, unexported)
	return containerProbe{probe: d.probe}, nil
}

func (e encoderProbe) KeyedBy(v any, unexported ...string) (codable.KeyedEncodingContainer, error) {
	e.keyedBy(v, unexported)
	return encodingContainerProbe{probe: e.probe}, nil
}

func (c containerProbe) Decode(key string, dst any) error       { return c.field(key, dst) }
func (c encodingContainerProbe) Encode(key string, v any) error { return c.field(key, v) }
