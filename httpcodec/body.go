package httpcodec

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
)

// The limits that hold unless an option sets them.
const (
	defaultMaxSize          = 1 << 20
	defaultMaxSizeWithFiles = 32 << 20
	// Decoding may take memoryFloor bytes, and memoryPerByte for each byte of the request.
	memoryFloor   = 4 << 20
	memoryPerByte = 64
)

// membersAreInQuery reports whether a request with the method has the body's members in its query.
func membersAreInQuery(method string) bool {
	switch method {
	case http.MethodGet, "", http.MethodHead, http.MethodDelete, http.MethodOptions, http.MethodTrace:
		return true
	}
	return false
}

// receive chooses the codec for the request, and reads its body.
func (r *request) receive(d *decoder) error {
	if r.codec = d.codec(asJSON); r.codec.mistake != nil {
		return r.codec.mistake
	}
	hasBody := r.Body != nil && r.Body != http.NoBody
	// A DELETE seldom has a body. But to pass over one could widen what it deletes.
	if membersAreInQuery(r.Method) && r.codec.whole == nil && (r.Method != http.MethodDelete || !hasBody || r.ContentLength == 0) {
		r.codec = d.codec(asQuery)
		return r.codec.mistake
	}
	mediaType, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	mediaType = strings.ToLower(strings.TrimSpace(mediaType))
	chosen, err := d.codecForMediaType(mediaType)
	switch {
	case err != nil:
		return err
	case chosen != nil && chosen.readsBody():
		r.codec = chosen
	case !r.codec.readsBody() && !d.codec(asForm).readsBody(), mediaType == "" && (!hasBody || isEmpty(r.Body)):
		return nil
	default:
		return &Problem{Status: http.StatusUnsupportedMediaType, Detail: "the Content-Type must be " + strings.Join(d.mediaTypes(), " or ")}
	}
	if coding := r.Header.Get("Content-Encoding"); coding != "" && !strings.EqualFold(coding, "identity") {
		return &Problem{Status: http.StatusUnsupportedMediaType, Detail: "the body must not have a Content-Encoding"}
	}
	switch {
	case !hasBody:
		return nil
	case mediaType == multipartType:
		return r.receiveMultipart()
	}
	if err := r.read(); err != nil || r.body.Len() > 0 || mediaType != formType {
		return err
	}
	return r.useParsedForm(r.PostForm) // in case middleware has called ParseForm
}

func isEmpty(body io.Reader) bool {
	_, err := io.ReadFull(body, make([]byte, 1))
	return errors.Is(err, io.EOF)
}

// codecForMediaType returns nil if the type takes no such body. A form needs the type's consent,
// because a page of any site can make a browser send one, along with the user's cookies.
func (d *decoder) codecForMediaType(mediaType string) (*codec, error) {
	switch mediaType {
	case jsonType:
		return d.codec(asJSON), nil
	case formType, multipartType:
		form := d.codec(asForm)
		if form.mistake != nil || form.hasFormTags || mediaType == multipartType && form.hasFiles {
			return form, form.mistake
		}
		mediaType = formType // which the Formats may have, for both encodings
	}
	for _, f := range formatsIn(d.codec(asJSON).config()) {
		if f.serves(mediaType) {
			c := d.codecOf(f)
			return c, c.mistake
		}
	}
	if jsonFormat.serves(mediaType) {
		return d.codec(asJSON), nil
	}
	return nil, nil
}

// mediaTypes lists one for each format that the type takes.
func (d *decoder) mediaTypes() (taken []string) {
	candidates := []string{jsonType, formType, multipartType}
	for _, f := range formatsIn(d.codec(asJSON).config()) {
		candidates = append(candidates, f.mediaType)
	}
	for _, mediaType := range candidates {
		if c, err := d.codecForMediaType(mediaType); c != nil && err == nil && c.readsBody() && !slices.Contains(taken, mediaType) {
			taken = append(taken, mediaType)
		}
	}
	return taken
}

// maxSize returns the limit of the MaxSize option, or else the given one.
func (r *request) maxSize(byDefault int) int64 {
	return int64(cmp.Or(r.codec.config().MaxSize, byDefault))
}

// limited returns a body that fails past the limit.
func (r *request) limited(limit int64) (io.Reader, error) {
	if r.ContentLength > limit {
		return nil, tooLarge(limit)
	}
	return http.MaxBytesReader(nil, r.Body, limit), nil
}

func (r *request) read() error {
	body, err := r.limited(r.maxSize(defaultMaxSize))
	if err != nil {
		return err
	}
	if _, err := r.body.ReadFrom(body); err != nil {
		return unreadable(err)
	}
	return nil
}

// useParsedForm makes the values of a form the body.
func (r *request) useParsedForm(values url.Values) error {
	size := 0
	for key, texts := range values {
		for _, text := range texts {
			size += len(key) + len(text)
		}
	}
	if limit := r.maxSize(defaultMaxSize); int64(size) > limit {
		return tooLarge(limit)
	}
	r.body.WriteString(values.Encode())
	r.lacksPositions = true
	return nil
}

func tooLarge(limit int64) error {
	detail := fmt.Sprintf("the body is larger than %d bytes", limit)
	return bodyProblem(http.StatusRequestEntityTooLarge, codable.ErrLimit, detail, nil)
}

// unreadable returns the error for a body that could not be read to its end.
func unreadable(err error) error {
	if limit, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge(limit.Limit)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, context.DeadlineExceeded) {
		return &Problem{Status: http.StatusRequestTimeout, Detail: "the body did not arrive in time", cause: err}
	}
	return bodyProblem(http.StatusBadRequest, codable.ErrSyntax, "the body is cut off or malformed", err)
}

func bodyProblem(status int, why error, detail string, cause error) error {
	fault := &codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: why, Detail: detail, Source: string(model.InBody)}
	return &Problem{Status: status, Detail: detail, Errors: codable.ErrorList{fault}, cause: cause}
}
