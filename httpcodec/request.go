package httpcodec

import (
	"bytes"
	"cmp"
	stderrors "errors"
	"fmt"
	"math"
	"mime/multipart"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/check"
	"github.com/gocodable/gocodable/internal/decode"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/internal/secret"
	"github.com/gocodable/gocodable/storage"
)

// A request is one that is being decoded. Its parts are merged into one document: an object with the
// parameters and the members of the body, each under the key of its field.
//
// A Builder's first error sticks and the engine reports it, so the calls here need no check.
type request struct {
	*http.Request
	codec *codec
	// body has the text for the codec's backend. It is what was sent, unless lacksPositions is set.
	body           bytes.Buffer
	lacksPositions bool
	files          map[string][]*multipart.FileHeader
	// ownForm is set if this call has stored the files.
	ownForm *multipart.Form

	// faults has those of the parts that could not be put into the document.
	faults errors.List
	// bodyFailed means that the body is among those parts.
	bodyFailed bool

	// These are scratch space.
	pairs  []pair
	parsed storage.Builder
}

var requests = sync.Pool{New: func() any { return new(request) }}

func (r *request) release() {
	const maxPooledBytes, maxPooledPairs = 2 * defaultMaxSize, 1 << 10
	if r.body.Cap() > maxPooledBytes || cap(r.pairs) > maxPooledPairs {
		return
	}
	r.body.Reset()
	r.parsed.Reset(nil, -1)
	clear(r.pairs[:cap(r.pairs)])
	r.pairs, r.faults, r.lacksPositions, r.bodyFailed = r.pairs[:0], nil, false, false
	r.Request, r.codec, r.files, r.ownForm = nil, nil, nil, nil
	requests.Put(r)
}

func (r *request) decodeInto(dst any) error {
	r.splitQuery()
	size := r.body.Len() + len(r.URL.RawQuery)
	config := withContext(r.Context(), r.codec.config())
	config.MaxSize = math.MaxInt // the body has been held to its limit
	config.MaxMemory = cmp.Or(config.MaxMemory, int(min(memoryFloor+memoryPerByte*int64(size), math.MaxInt)))
	config.Word = nil // the faults are not finished yet
	err := decode.Load(config, size, r.write, dst)
	// A handler does not expect its input to be nil, as a body of null would leave it.
	if t := r.codec.Type; err == nil && (t.Kind == model.Pointer || t.Union != nil) && reflect.ValueOf(dst).Elem().IsNil() {
		r.reject(check.NullBreach(), model.InBody, nil)
	}
	if err == nil && r.faults == nil {
		return nil
	}
	faults, others := errors.Split(err)
	if others != nil || err != nil && faults == nil {
		return err
	}
	if len(faults) > storage.MaxFaults && r.codec.parameters != nil {
		faults = append(r.parameterFaults(config, size), slices.DeleteFunc(faults, isInParameter)...)
	}
	return r.codec.config().AllWorded(r.allFaults(faults))
}

func isInParameter(e *errors.DecodingError) bool { return model.Source(e.Source).IsParameter() }

// parameterFaults decodes the request without its body. The parameters come last in the merged
// document, so the engine does not reach them if the body has too many faults.
func (r *request) parameterFaults(config *model.Config, size int) errors.List {
	bodiless := request{Request: r.Request, codec: r.codec, pairs: r.pairs, faults: errors.List{}} // with which no hook runs
	faults, _ := errors.Split(decode.Load(config, size, bodiless.write, reflect.New(r.codec.GoType).Interface()))
	return slices.DeleteFunc(faults, func(e *errors.DecodingError) bool { return !isInParameter(e) })
}

// write gives the engine the merged document.
func (r *request) write(b *storage.Builder) error {
	c := r.codec
	b.SetOrigin(c.originOfFaults)
	if c.parameters == nil && c.whole == nil && r.files == nil && (r.body.Len() > 0 || !c.TakesEmptyDocument()) {
		return c.config().Backend.Parse(r.body.Bytes(), b) // the body is all there is
	}
	body, mistake := r.parseBody(b)
	switch {
	case mistake != nil:
		return mistake
	case body == nil:
		_ = b.BeginObject()
	case c.whole != nil:
		_ = b.BeginObjectOver(body)
		_ = b.Key(c.whole.Key)
		_ = b.Take(body, 0)
	default:
		_ = b.BeginObjectOver(body)
		r.takeMembers(body, b)
	}
	for i := range c.parameters {
		r.writeParameter(&c.parameters[i], b)
	}
	if r.files != nil {
		r.writeFiles(b)
	}
	if err := b.EndObject(); err != nil || r.faults == nil {
		return err
	}
	// The other parts are decoded for their faults, but no hook runs, and a patch is undone.
	return &storage.Rejection{}
}

// parse returns the document of one part of the request, which lasts until the next call.
func (r *request) parse(backend model.Backend, text []byte, t *model.Type, merged *storage.Builder) (*storage.Document, error) {
	r.parsed.Reset(merged.Settings(), -1)
	r.parsed.SpendFrom(merged.Budget())
	r.parsed.SetTarget(r.codec.config().Target(t))
	if err := backend.Parse(text, &r.parsed); err != nil {
		return nil, err
	}
	return r.parsed.Finish()
}

// parseBody returns no document if the body is empty or at fault.
func (r *request) parseBody(merged *storage.Builder) (doc *storage.Document, mistake error) {
	if r.body.Len() == 0 {
		return nil, nil
	}
	c := r.codec
	doc, err := r.parse(c.config().Backend, r.body.Bytes(), c.bodyType(), merged)
	if err == nil && c.whole == nil && !doc.Is(0, storage.KindObject) {
		err = &errors.DecodingError{Kind: errors.ErrTypeMismatch, Expected: "object", Found: doc.Kind(0).String()}
	}
	if err == nil {
		return doc, nil
	}
	if mistake, ok := stderrors.AsType[*model.FieldError](err); ok {
		return nil, mistake
	}
	var at codable.Path
	if r.bodyFailed = true; c.whole != nil {
		at = c.whole.Steps
	}
	r.reject(err, c.bodySource(), at)
	return nil, nil
}

// takeMembers writes the members of the body, except those that would set a parameter's field.
func (r *request) takeMembers(doc *storage.Document, b *storage.Builder) {
	c := r.codec
	for key, value := range doc.Members(0) {
		switch {
		case c.find(c.taken, mem.View(doc.Text(key))) == nil:
			_ = b.Take(doc, key)
			_ = b.Take(doc, value)
		case c.Set.UnknownKeys == model.RejectUnknown && len(r.faults) <= storage.MaxFaults:
			unknown := &errors.DecodingError{Kind: errors.ErrDataCorrupted, Err: errors.ErrUnknownKey, Position: doc.Position(key)}
			r.reject(unknown, model.InBody, doc.Path(key))
		}
	}
}

// reject notes the faults of a part that lies at the given path of the merged document.
func (r *request) reject(err error, source model.Source, at codable.Path) {
	faults, _ := errors.Split(err)
	if faults == nil {
		faults = errors.List{{Kind: errors.ErrDataCorrupted, Err: fmt.Errorf("%w: %w", errors.ErrSyntax, err)}}
	}
	for _, fault := range faults {
		placed := *fault
		placed.Source, placed.Path = string(source), slices.Concat(at, fault.Path)
		r.faults = append(r.faults, secret.NewFilter(r.codec.Type, 0).Fault(&placed))
	}
}

// allFaults joins the engine's faults with those of the parts that it has not seen.
func (r *request) allFaults(decoded errors.List) errors.List {
	// To the engine such a part is absent, which is not what is wrong with it.
	decoded = slices.DeleteFunc(decoded, func(e *errors.DecodingError) bool {
		if len(e.Path) == 0 || r.codec.find(r.codec.taken, e.Path[0].Name) == nil {
			return r.bodyFailed
		}
		return slices.ContainsFunc(r.faults, func(own *errors.DecodingError) bool {
			return own.Source == e.Source && len(own.Path) > 0 && own.Path[0] == e.Path[0]
		})
	})
	all := slices.Concat(r.faults, decoded)
	var patchSecrets *secret.Filter // to the engine, a MergePatch is any value
	if patched := patchedBy(r.codec.whole); patched != nil {
		patchSecrets = secret.NewFilter(r.codec.whole.Type.For(patched), 0)
	}
	for i, e := range all {
		if all[i] = asSent(e, r.lacksPositions); !isInParameter(e) {
			all[i] = patchSecrets.Fault(all[i])
		}
	}
	order := []model.Source{model.InPath, model.InQuery, model.InHeader, model.InCookie, model.InBody}
	slices.SortStableFunc(all, func(a, b *errors.DecodingError) int {
		return cmp.Compare(slices.Index(order, model.Source(a.Source)), slices.Index(order, model.Source(b.Source)))
	})
	if r.codec.config().FailFast {
		return all[:1]
	}
	return storage.Capped(all)
}

// asSent returns a fault of the merged document with its place in the part that the client sent.
func asSent(e *errors.DecodingError, lacksPositions bool) *errors.DecodingError {
	sent, source := *e, model.Source(e.Source)
	if source.IsParameter() || lacksPositions {
		sent.Position, sent.Previous = errors.Position{}, errors.Position{}
	}
	if source.IsParameter() && e.Kind == errors.ErrKeyNotFound && e.Suggestion != "" && len(e.Path) == 1 {
		sent.Suggestion, sent.Expected = "", "" // the similar key is in the body
	}
	sent.Path = withoutPrefix(e.Path, source)
	return &sent
}

// withoutPrefix returns a path without the source's prefix, which a key has only in the merged document.
func withoutPrefix(path codable.Path, source model.Source) codable.Path {
	if len(path) == 0 {
		return path
	}
	switch name, hasPrefix := strings.CutPrefix(path[0].Name, source.Prefix()); {
	case hasPrefix && source.IsParameter():
		return slices.Concat(codable.Path{{Name: name}}, path[1:])
	case hasPrefix && name == "" && source == model.InBody:
		return path[1:]
	}
	return path
}
