package edit

import (
	"reflect"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// A type such as a password may write a mask in place of its text. A change to it does not show in
// its encoding and would be lost, or the mask would be written over the real text. So the values
// that the user's code encodes are also compared by what they hold.

// checkMasks refuses an edit of the original state, if got, as read from the result, holds
// something else than want does.
func checkMasks[T any](e *editor, userTypes []reflect.Type, original state, want, got *T) error {
	c := maskCheck{editor: e, types: slices.DeleteFunc(userTypes, hasSeveralForms)}
	if len(c.types) == 0 {
		return nil
	}
	written := c.contentsOf(got)
	var judge *maskJudge // which takes two more decodings, and is seldom needed
	return c.visit(want, func(wanted contents) error {
		var found contents
		if len(written) > 0 {
			found, written = written[0], written[1:]
		}
		if len(wanted.without(found))+len(found.without(wanted)) == 0 {
			return nil
		}
		if judge == nil {
			judge = newMaskJudge[T](c, original)
		}
		if judge.isLost(wanted, found) {
			return refusal(nil, "the value's type writes it as another, such as a mask; use Set with a plain string")
		}
		return nil
	})
}

// A maskJudge tells a masked field from one that the type works out from its others, such as a
// cache. The change leaves the latter stale or empty, so it too differs when it is read back.
type maskJudge struct {
	// old is what the values held before the change.
	old contents
	// hidden has the fields that the types do not get back from their own encodings.
	hidden map[field]bool
}

func newMaskJudge[T any](c maskCheck, original state) *maskJudge {
	// Faults do not matter here. What is not read counts as hidden.
	fromText, fromEncoding := new(T), new(T)
	_, _ = c.decode(original.data, fromText, ignoringWarnings)
	if original.value.Doc != nil {
		emit := func(b *storage.Builder) error { return original.value.Emit(b) }
		_ = c.codec.With(codable.StartAt(""), ignoringWarnings).Load(-1, emit, fromEncoding)
	}
	j := &maskJudge{old: union(c.contentsOf(fromText)), hidden: map[field]bool{}}
	for _, p := range j.old.without(union(c.contentsOf(fromEncoding))) {
		j.hidden[p.field] = true
	}
	return j
}

func (j *maskJudge) isLost(wanted, found contents) bool {
	// A text may come back in another field, as a struct in an any does, and a URL's path with a slash before it.
	moved := map[any]bool{}
	for _, p := range found.without(wanted) {
		if j.hidden[p.field] && !p.isAmongOthers {
			return true
		} else if text, ok := p.value.(string); ok {
			moved[text], moved[strings.TrimPrefix(text, "/")] = true, true
		}
	}
	return slices.ContainsFunc(wanted.without(found), func(p part) bool {
		if p.isAmongOthers {
			return j.hidden[p.field] && !j.old[p]
		}
		return j.hidden[p.field] || !j.old[p] && !moved[p.value]
	})
}

// A maskCheck looks at the values of the types that the user's code encodes.
type maskCheck struct {
	*editor
	types []reflect.Type
}

// visit calls f for each such value in v, in the order of the encoding. An error of f gets the value's path.
func (c maskCheck) visit(v any, f func(contents) error) error {
	_, err := c.emit(v, codable.Option(model.NewOption(func(config *model.Config) {
		for _, t := range c.types {
			config.AddFunc(&model.Func{GoType: t, Purpose: model.ForEncoding, Func: encode.Func(func(out *encode.Output, p mem.Ptr) error {
				if err := f(contentsOf(reflect.NewAt(t, p).Elem())); err != nil {
					return err
				}
				return out.Encode(struct{}{}) // which fits wherever the value stands, even if it is embedded
			})})
		}
	})))
	return c.withPath(err)
}

func (c maskCheck) contentsOf(v any) (all []contents) {
	// A value that could not be decoded may not be encoded either. It then lacks some contents.
	_ = c.visit(v, func(each contents) error {
		all = append(all, each)
		return nil
	})
	return all
}
