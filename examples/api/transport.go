package main

import (
	"errors"
	"io"
	"log/slog"
	"mime"
	"net/http"

	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

const (
	jsonType       = "application/json"
	mergePatchType = "application/merge-patch+json"
	formType       = "application/x-www-form-urlencoded"
	problemType    = "application/problem+json"

	maxBodySize = 1 << 20
)

var (
	// strict holds for all input, and for the schemas that describe it.
	strict = codable.RejectUnknownKeys()

	json   = codable.New(jsoncodec.Backend(), strict)
	forms  = codable.New(formcodec.Backend(), strict)
	codecs = map[string]*codable.Codec{jsonType: json, mergePatchType: json, formType: forms}
)

// readBody returns a request's body, and the codec for its content type.
func readBody(r *http.Request) (*codable.Codec, []byte, error) {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	codec := codecs[mediaType]
	if codec == nil {
		return nil, nil, statusError(http.StatusUnsupportedMediaType)
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, maxBodySize+1))
	switch {
	case err != nil:
		return nil, nil, statusError(http.StatusBadRequest)
	case len(body) > maxBodySize:
		return nil, nil, statusError(http.StatusRequestEntityTooLarge)
	}
	return codec, body, nil
}

// A statusError refuses a request for another reason than its data.
type statusError int

func (e statusError) Error() string { return http.StatusText(int(e)) }

// A Problem is the answer to a request that failed, as RFC 9457 has it.
type Problem struct {
	Title  string                   `codable:"title"`
	Status int                      `codable:"status"`
	Errors []*codable.DecodingError `codable:"errors,omitempty" doc:"Every fault in the data"`
}

func problemOf(err error) Problem {
	p := Problem{Status: http.StatusBadRequest, Errors: codable.Errors(err)}
	if status, ok := errors.AsType[statusError](err); ok {
		p.Status = int(status)
	} else if p.Errors == nil { // not the client's fault, and not for the client to see
		slog.Error("a request failed", "err", err)
		p.Status = http.StatusInternalServerError
	}
	p.Title = http.StatusText(p.Status)
	return p
}

// An endpoint returns the value to answer with, or an error.
type endpoint func(http.Header, *http.Request) (status int, answer any, err error)

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	status, answer, err := e(w.Header(), r)
	w.Header().Set("Content-Type", jsonType)
	if err != nil {
		problem := problemOf(err)
		status, answer = problem.Status, problem
		w.Header().Set("Content-Type", problemType)
	}
	w.WriteHeader(status)
	if err := json.Write(w, answer); err != nil {
		slog.Warn("answering failed", "err", err)
	}
}
