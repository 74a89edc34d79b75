package encode

import (
	"encoding/base64"
	"reflect"
	"slices"

	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Nothing in the data names the case of an untagged union, so one case may be read
// back as another. Only decoding can tell. So the value is recorded and decoded before
// it is written. What was decoded is then encoded too, and must take the same cases.
// The outermost union does this once for all that it holds, which keeps the work linear.
// The formats in which all is text have more ways to mistake a case, and read their own output back too.

// A caseLog lists the cases of the untagged unions in one value, in the order of writing.
type caseLog struct {
	cases []*model.Case
	// isComparing is set while the value that was read back is encoded. Each of its
	// unions then takes the first of the cases off the list.
	isComparing bool
}

func (l *caseLog) visit(c *model.Case) error {
	if !l.isComparing {
		l.cases = append(l.cases, c)
		return nil
	}
	if len(l.cases) == 0 {
		return nil
	}
	written := l.cases[0]
	if l.cases = l.cases[1:]; written.GoType != c.GoType {
		return storage.Unsupported("this %v would be read back as %v, another case of its untagged union; reorder the cases, or give the union a tag", written.GoType, c.GoType)
	}
	return nil
}

// encodeUntagged has content write case c of the union of pl.
func (e *State) encodeUntagged(pl *plan, c *model.Case, content func() error) error {
	if e.caseLog != nil {
		if err := e.caseLog.visit(c); err != nil {
			return err
		}
		return content()
	}
	if e.Rules.RedactsSecrets || e.isOnlyCaseOfItsKind(pl.Union, c) {
		return content()
	}
	e.caseLog = &caseLog{cases: []*model.Case{c}}
	doc, err := e.record(content)
	if err == nil {
		err = e.compareCases(pl, doc)
	}
	if e.caseLog = nil; err != nil {
		return err
	}
	return e.document(doc, 0)
}

// notingCoercion returns the plan for a field that is tagged coerce. A union anywhere in it
// may read the string "5" as a case for numbers, so its trial must coerce too.
func notingCoercion(inner *plan) *plan {
	if inner.ScalarKind() != storage.KindInvalid {
		return inner
	}
	return inner.standIn(func(e *State, p mem.Ptr) error {
		outer := e.inCoercedField
		e.inCoercedField = true
		err := e.encode(inner, p)
		e.inCoercedField = outer
		return err
	})
}

// isOnlyCaseOfItsKind spares the usual union of a number and a string the trial.
func (e *State) isOnlyCaseOfItsKind(u *model.Union, c *model.Case) bool {
	kind := e.Of(c.GoType, model.Encoding).ScalarKind()
	mayReadIt := func(other model.Case) bool {
		otherKind := e.Of(other.GoType, model.Encoding).ScalarKind()
		return other.GoType != c.GoType && (otherKind == kind || otherKind == storage.KindInvalid)
	}
	return kind != storage.KindInvalid && !e.Coerce && !e.inCoercedField && !slices.ContainsFunc(u.Cases, mayReadIt)
}

// compareCases returns an error if doc is read back with other cases than those in the log.
func (e *State) compareCases(pl *plan, doc *storage.Document) error {
	var b storage.Builder
	b.Reset(&e.Settings, -1)
	if err := copyAsRead(&b, doc, 0, e.lacks); err != nil {
		return err
	}
	asRead, err := b.Finish()
	if err != nil {
		return err
	}
	config := e.Config()
	config.Patch, config.OnWarning, config.Coerce = false, nil, e.Coerce || e.inCoercedField
	model.Apply[model.Option](&config)
	readBack, trial := pl.memory.New(), config.Scope()
	// A value that is refused, as by a constraint, is at least not taken for another.
	if isRead := e.Caller.(caller).Decode(trial.Call, asRead, trial.Of(pl.GoType, model.Decoding), readBack) == nil; !isRead || pl.isNil(readBack) {
		return nil
	}
	v := pl.memory.Value(readBack).Interface()
	e.caseLog.isComparing = true
	if c := caseOf(pl.Union, reflect.TypeOf(v)); c != nil && len(e.caseLog.cases) == 1 {
		return e.caseLog.visit(c)
	}
	_, err = e.record(func() error { return e.encodeUnion(pl, v) })
	return err
}

// copyAsRead writes value n of doc as the reader of a format with these gaps would give it.
func copyAsRead(b *storage.Builder, doc *storage.Document, n int, lacks storage.Lacks) error {
	switch {
	case doc.Is(n, storage.KindArray):
		_ = b.BeginArray() // a Builder keeps its first error
		for _, element := range doc.Elements(n) {
			_ = copyAsRead(b, doc, element, lacks)
		}
		return b.EndArray()
	case doc.Is(n, storage.KindObject):
		_ = b.BeginObject()
		for key, value := range doc.Members(n) {
			if lacks&storage.LacksNull == 0 || !isNullNode(doc, value) {
				_ = doc.EmitKey(key, b)
				_ = copyAsRead(b, doc, value, lacks)
			}
		}
		return b.EndObject()
	}
	switch v, _ := doc.Scalar(n, storage.KindInvalid); { // without a scalar, the kind is invalid
	case v.Kind() == storage.KindBytes && lacks&storage.LacksBytes != 0:
		return b.String(base64.StdEncoding.EncodeToString(v.Text()))
	case v.Kind() == storage.KindTime && lacks&storage.LacksTimes != 0:
		text, _ := formats.AppendRFC3339(nil, v.Time()) // the writer reports a time that does not fit
		return b.String(string(text))
	}
	_, err := doc.Emit(n, b)
	return err
}
