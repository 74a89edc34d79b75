package yamlcodec

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/yaml/syntax"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// TagFunc replaces each value that has the tag, such as "!env", with what f
// returns for it. The value is decoded into an In, by the default options, and
// the Out is encoded in its place and has no tag. An Out of type string also fills
// a number or a bool that it spells, so "port: !env PORT" can fill an int.
//
// f is called once for each value that has the tag, before decoding starts, and so
// also for members that nothing reads. Its errors become faults at their values,
// which are reported with all other faults. A key, or the value of a <<, cannot be
// replaced.
//
// Tags inside the value are replaced first. A later TagFunc for the same tag wins.
func TagFunc[In, Out any](tag string, f func(In) (Out, error)) codable.Option {
	if f == nil {
		return codable.BackendOption(tagFunc{tag: tag})
	}
	return codable.BackendOption(tagFunc{
		tag:   tag,
		newIn: func() any { return new(In) },
		call:  func(in any) (any, error) { return f(*in.(*In)) },
	})
}

type tagFunc struct {
	tag   string
	newIn func() any
	call  func(in any) (out any, err error)
}

// tagRules is what the options say about tags.
type tagRules struct {
	ignoresTags bool // see codable.IgnoreTags
	funcs       map[string]tagFunc
	results     map[int]any // by node, so that an alias calls no function again
}

func newTagRules(b *storage.Builder) (rules tagRules, err error) {
	rules.ignoresTags = target.OptionsAt(b.Target(), target.Shape{}).IgnoreTags
	for _, setting := range b.Settings().Own {
		f, ok := setting.(tagFunc)
		if !ok {
			continue
		}
		// A tag is local, or else a URI.
		if f.call == nil || !strings.HasPrefix(f.tag, "!") && !strings.Contains(f.tag, ":") {
			return rules, errors.New("yamlcodec: TagFunc needs a tag, such as !env, and a function")
		}
		if rules.funcs == nil {
			rules.funcs, rules.results = map[string]tagFunc{}, map[int]any{}
		}
		rules.funcs[f.tag] = f
	}
	return rules, nil
}

// checkUnreplacedTag checks any tag of node n, which is in a key or is merged. Unless isKept, the
// Document has no place for the tag, so the engine could not notice its loss.
func (w *walker) checkUnreplacedTag(n int, isKept bool) error {
	tag := w.doc.Property(n, syntax.Tag)
	switch _, hasFunc := w.tags.funcs[tag]; {
	case hasFunc:
		w.faults.markStandIn(positionOf(w.b, w.offsetOf(n))) // or the engine would call the tag unknown
		return w.report(n, codable.ErrInvalidValue, "the function for "+tag+" cannot replace a key or the value of a <<")
	case tag == "" || isKept || w.tags.ignoresTags || isKnownTag(tag):
		return nil
	}
	return w.report(n, codable.ErrInvalidValue, fmt.Sprintf("the tag %.64q is unknown", tag))
}

// replace writes what f returns for node n. After a fault it writes null, so that
// the walk can go on.
func (w *walker) replace(n int, f tagFunc, at int) error {
	out, isKnown := w.tags.results[n]
	if !isKnown {
		var err error
		if out, err = w.call(n, f); err != nil {
			return err
		}
		if w.doc.HasAliases {
			w.tags.results[n] = out
		}
	}
	if slices.Contains(w.faults.reported, n) {
		w.faults.markStandIn(positionOf(w.b, at))
	}
	if text, ok := out.(string); ok && utf8.ValidString(text) {
		_, err := w.b.At(at).Box(storage.Untyped(text))
		return err
	}
	err := codec.With(codable.IgnoreTags()).Emit(w.b.At(at), out)
	if err != nil && codable.Errors(err) == nil {
		return w.b.Fault(at, err, "the result of the function for "+f.tag+" cannot be encoded")
	}
	return err
}

// call returns what f returns for node n, or nil if it has reported a fault.
func (w *walker) call(n int, f tagFunc) (out any, err error) {
	in := f.newIn()
	if err := w.decodeContent(n, in); err != nil {
		faults := codable.Errors(err)
		if faults == nil { // In is a type that cannot be decoded
			return nil, w.b.Fault(w.offsetOf(n), err, "")
		}
		return nil, w.faults.add(n, faults...)
	}
	if out, err = f.call(in); err != nil {
		return nil, w.report(n, err, "")
	}
	return out, nil
}

// decodeContent decodes node n without its tag into dst. Its faults have their
// paths and positions in the whole document.
func (w *walker) decodeContent(n int, dst any) error {
	at, content, settings := w.offsetOf(n), w.doc.Content(n), w.b.Settings()
	c := codec.With(codable.MaxDepth(settings.MaxDepth), codable.MaxDigits(settings.MaxDigits), codable.WithContext(settings.Context))
	if w.tags.ignoresTags {
		c = c.With(codable.IgnoreTags())
	}
	err := c.Load(-1, func(b *storage.Builder) error {
		if w.doc.IsEmpty(content) {
			return b.At(at).String("")
		}
		inner := *w
		inner.b, inner.faults = b, faultList{}
		return inner.faults.result(inner.content(content, at))
	}, dst)
	// The inner Builder knows only offsets, and paths from node n.
	for _, fault := range codable.Errors(err) {
		outer := w.b.Fault(int(fault.Position.Offset), nil, "")
		fault.Path, fault.Position, fault.Record = append(outer.Path, fault.Path...), outer.Position, outer.Record
		if fault.Previous != (codable.Position{}) {
			fault.Previous = positionOf(w.b, int(fault.Previous.Offset))
		}
	}
	return err
}
