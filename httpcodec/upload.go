package httpcodec

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// maxFilesInMemory is how many bytes of a request's files are kept in memory. The rest go to disk.
const maxFilesInMemory = 1 << 20

// receiveMultipart reads a form that may have files, unless middleware has.
func (r *request) receiveMultipart() error {
	if r.MultipartForm == nil {
		if err := r.parseMultipart(); err != nil {
			return err
		}
	}
	if len(r.MultipartForm.File) > 0 {
		r.files = r.MultipartForm.File
	}
	values := url.Values{}
	for key, texts := range r.MultipartForm.Value {
		// For a file input that was left empty, a browser sends an empty value.
		if m, _ := r.memberFor(key); !holdsFiles(m) || strings.Join(texts, "") != "" {
			values[key] = texts
		}
	}
	return r.useParsedForm(values)
}

func (r *request) parseMultipart() error {
	_, parameters, err := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if err != nil || parameters["boundary"] == "" {
		return bodyProblem(http.StatusBadRequest, codable.ErrSyntax, "the Content-Type has no boundary", err)
	}
	limit := defaultMaxSize
	if r.codec.hasFiles {
		limit = defaultMaxSizeWithFiles
	}
	body, err := r.limited(r.maxSize(limit))
	if err != nil {
		return err
	}
	form, err := multipart.NewReader(body, parameters["boundary"]).ReadForm(maxFilesInMemory) // which cleans up if it fails
	if _, isDiskError := errors.AsType[*fs.PathError](err); isDiskError {
		return fmt.Errorf("httpcodec: storing an upload: %w", err)
	} else if errors.Is(err, multipart.ErrMessageTooLarge) {
		return bodyProblem(http.StatusRequestEntityTooLarge, codable.ErrLimit, "the form has too many parts, or too much text", err)
	} else if err != nil {
		// A body that fails inside a part's header passes for a malformed one, so it is asked again.
		if _, readErr := body.Read(make([]byte, 1)); readErr != nil {
			err = readErr
		}
		return unreadable(err)
	}
	// The server removes the files of its own Request. Routers hand on a copy, and that takes the context.
	r.MultipartForm, r.ownForm = form, form
	context.AfterFunc(r.Context(), func() { _ = form.RemoveAll() })
	return nil
}

func (r *request) memberFor(formKey string) (model.Member, bool) {
	return r.codec.bodyType().Place().Member(strings.TrimSuffix(formKey, "[]"))
}

func holdsFiles(m model.Member) bool { return m.Field != nil && model.HoldsFiles(m.Field.Type.GoType) }

// writeFiles adds the files that were sent for a field to the open object.
func (r *request) writeFiles(b *storage.Builder) {
	for _, key := range slices.Sorted(maps.Keys(r.files)) {
		m, isKnown := r.memberFor(key)
		if !isKnown || m.Field != nil && m.Field.IsParameter {
			continue
		}
		if r.codec.whole != nil { // whose fields cannot be files
			r.bodyFailed = true
			fault := &codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: errFileForText}
			r.reject(fault, model.InBody, r.codec.whole.Steps.Key(m.Key))
			continue
		}
		isList := m.Place.Kind() == model.ListData
		if isList {
			_ = b.Key(m.Key)
			_ = b.BeginArray()
		}
		for _, file := range r.files[key] {
			if !isList {
				_ = b.Key(m.Key)
			}
			_, _ = b.Box(upload{file})
		}
		if isList {
			_ = b.EndArray()
		}
	}
}

// An upload is a file in a document. It is a [storage.Box], which no text of a client can spell.
type upload struct {
	file *multipart.FileHeader
}

func (upload) Kind() storage.Kind { return storage.KindBytes }

func (upload) Unbox(storage.Kind) (storage.Scalar, error) {
	return storage.Scalar{}, errFileForText
}

var errFileForText = errors.New("expected text, found a file")

var decodingFiles = codable.DecodeFunc(func(d codable.Decoder, dst *multipart.FileHeader) error {
	var u upload
	if d.Kind() != codable.KindBytes || d.SingleValue().Decode(&u) != nil || u.file == nil {
		return d.Errorf("expected a file, in a body of the type %s", multipartType)
	}
	*dst = *u.file
	return nil
})
