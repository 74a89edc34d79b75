package httpcodec

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/jsoncodec"
)

// Write answers with the status, and with v in the format that the request's Accept header prefers:
// JSON, or one of the [Formats]. A status such as 204 gets no body.
//
// A field that is tagged secret is left out, unless it is also readonly, as a new token is. In any
// other field, the password of a url.URL is masked.
//
// If v cannot be encoded, Write sends nothing, so its error can go to [WriteError].
func Write(w http.ResponseWriter, r *http.Request, status int, v any, opts ...codable.Option) error {
	e := plainEncoder
	if len(opts) > 0 {
		e = newEncoder(opts)
	}
	a, err := e.encode(r, status, v)
	if err != nil {
		return err
	}
	return a.send(w, r)
}

// An encoder has a codec for each format that answers can have. The first is for JSON.
type encoder struct {
	formats []format
	codecs  []*codable.Codec
}

var (
	forResponse  = option(func(c *model.Config) { c.Rules.IsResponse, c.Rules.RedactsSecrets = true, true })
	jsonResponse = codable.New(jsoncodec.Backend(), forResponse)
	plainEncoder = newEncoder(nil)
)

func newEncoder(opts []codable.Option) *encoder {
	e := &encoder{[]format{jsonFormat}, []*codable.Codec{jsonResponse.With(opts...)}}
	for _, f := range formatsIn(configOf(e.codecs[0])) {
		if _, canEncode := f.backend.(codable.EncodingBackend); canEncode && f.mediaType != jsonType {
			e.formats, e.codecs = append(e.formats, f), append(e.codecs, codable.New(f.backend, forResponse).With(opts...))
		}
	}
	return e
}

// An answer is ready to be sent.
type answer struct {
	status int
	// mediaType is empty if there is no body.
	mediaType    string
	body         []byte
	isNegotiated bool
}

func hasBody(status int) bool {
	return status != http.StatusNoContent && status != http.StatusResetContent && status != http.StatusNotModified
}

func checkStatus(status int) error {
	if status < 200 || status > 599 {
		return fmt.Errorf("httpcodec: the status of an answer is from 200 to 599, not %d", status)
	}
	return nil
}

func (e *encoder) encode(r *http.Request, status int, v any) (answer, error) {
	a, chosen := answer{status: status, isNegotiated: len(e.formats) > 1}, 0
	if err := cmp.Or(checkStatus(status), configOf(e.codecs[0]).Err()); err != nil || !hasBody(status) {
		return a, err
	}
	if a.isNegotiated {
		chosen = negotiate(r.Header.Values("Accept"), e.formats)
	}
	body, err := encode.Marshal(withContext(r.Context(), configOf(e.codecs[chosen])), v)
	if a.body, a.mediaType = body, e.formats[chosen].mediaType; strings.HasPrefix(a.mediaType, "text/") {
		a.mediaType += "; charset=utf-8"
	}
	return a, err
}

func (a answer) send(w http.ResponseWriter, r *http.Request) error {
	h := w.Header()
	h.Set("X-Content-Type-Options", "nosniff")
	if a.isNegotiated {
		h.Add("Vary", "Accept")
	}
	if a.mediaType != "" {
		h.Set("Content-Type", a.mediaType)
		h.Del("Content-Length") // one that was meant for another body
	}
	if w.WriteHeader(a.status); a.mediaType == "" || r.Method == http.MethodHead {
		return nil
	}
	_, err := w.Write(a.body)
	return err
}
