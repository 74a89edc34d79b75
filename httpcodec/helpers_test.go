package httpcodec_test

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
)

// request returns a request with the headers, which are names and values in turn. A body is JSON
// unless they say otherwise.
func request(method, target, body string, headers ...string) *http.Request {
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	if body != "" && !slices.Contains(headers, "Content-Type") {
		r.Header.Set("Content-Type", "application/json")
	}
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Add(pair[0], pair[1])
	}
	return r
}

func withID(r *http.Request, id string) *http.Request {
	r.SetPathValue("id", id)
	return r
}

func formRequest(target, body string) *http.Request {
	return request("POST", target, body, "Content-Type", "application/x-www-form-urlencoded")
}

func decoded[T any](t *testing.T, r *http.Request, opts ...codable.Option) T {
	t.Helper()
	v, err := httpcodec.Decode[T](r, opts...)
	require.NoError(t, err)
	return v
}

// places returns the source and the pointer of each fault.
func places(err error) (list []string) {
	for _, e := range codable.Errors(err) {
		list = append(list, e.Source+" "+e.Path.Pointer())
	}
	return list
}

func faultsOf[T any](r *http.Request, opts ...codable.Option) []string {
	_, err := httpcodec.Decode[T](r, opts...)
	return places(err)
}

// statusOf returns the status with which a handler would answer, or 200.
func statusOf[T any](r *http.Request, opts ...codable.Option) int {
	w := httptest.NewRecorder()
	if _, err := httpcodec.Decode[T](r, opts...); err != nil {
		httpcodec.WriteError(w, r, err)
	}
	return w.Code
}

func serve(h http.Handler, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

func returning[In, Out any](out Out, opts ...codable.Option) *httpcodec.Endpoint {
	return httpcodec.Handler(func(context.Context, In) (Out, error) { return out, nil }, opts...)
}

// captureLog returns what package slog is given during the test.
func captureLog(t *testing.T) *bytes.Buffer {
	logged, before := new(bytes.Buffer), slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(logged, nil)))
	t.Cleanup(func() { slog.SetDefault(before) })
	return logged
}
