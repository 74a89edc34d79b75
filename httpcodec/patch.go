package httpcodec

import (
	"reflect"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
)

// A MergePatch is a body that changes a T, as RFC 7396 has it. It is for the input of a [Handler],
// whose function must find the T before the change can be applied:
//
//	type PatchBook struct {
//		ID     int                         `codable:"id,in=path"`
//		Change httpcodec.MergePatch[Book] `codable:",in=body"`
//	}
//
// [OpenAPI] describes it as BookPatch. The zero MergePatch changes nothing.
type MergePatch[T any] struct {
	body codable.Value
}

// DecodeFrom keeps the body for [MergePatch.Apply].
func (p *MergePatch[T]) DecodeFrom(d codable.Decoder) error { return d.SingleValue().Decode(&p.body) }

// Apply changes dst as [codable.Patch] does, with the options of the request. After an error, which
// is one for [WriteError], dst is as it was.
func (p MergePatch[T]) Apply(dst *T) error {
	if p.body.Kind() == codable.KindInvalid {
		return nil
	}
	err := p.body.Decode(dst, codable.Patch())
	faults, others := errors.Split(err)
	if faults == nil || others != nil {
		return err
	}
	for i, e := range faults {
		faults[i] = asSent(e, false)
	}
	return faults
}

// A mergePatch is any [MergePatch].
type mergePatch interface{ patchedType() reflect.Type }

func (MergePatch[T]) patchedType() reflect.Type { return reflect.TypeFor[T]() }

// patchedBy returns the type that a field's MergePatch is for, or nil.
func patchedBy(f *model.Field) reflect.Type {
	if f != nil {
		if patch, ok := reflect.Zero(f.Type.Bare().GoType).Interface().(mergePatch); ok {
			return patch.patchedType()
		}
	}
	return nil
}
