package main

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCatalog(t *testing.T) {
	handler, err := newHandler()
	require.NoError(t, err)
	const (
		asJSON, asUpload = "application/json", "multipart/form-data; boundary=b"
		cover            = "--b\r\nContent-Disposition: form-data; name=image; filename=a.png\r\n\r\nPNG\r\n--b--\r\n"
		emma             = `{"id":1,"title":"Emma","binding":"paperback","price":900`
	)
	for _, step := range []struct {
		request, mediaType, body string
		status                   int
		answer                   string
	}{
		{"POST /books", asJSON, `{"id": 7, "title": "Emma", "price": 900, "tags": ["novel"]}`, 201, emma + `,"tags":["novel"]}`},
		{"POST /books", asJSON, `{"title": "", "price": 1}`, 400, `"pointer":"/title"`},
		{"POST /books", "text/plain", "Emma", 415, "must be application/json"},
		{"GET /books?q=Em&tag=novel", "", "", 200, "[" + emma},
		{"GET /books?tag=novel&tag=poem", "", "", 200, "[]"},
		{"GET /books?limit=500", "", "", 400, "must be at most 100"},
		{"PATCH /books/1", asJSON, `{"sale_price": 700, "tags": null}`, 200, emma + `,"sale_price":700}`},
		{"PATCH /books/1", asJSON, `{"title": "Persuasion", "price": 600}`, 400, "must be less than the price"},
		{"PATCH /books/2", asJSON, `{}`, 404, "no such book"},
		{"PUT /books/1/cover", asUpload, cover, 200, emma + `,"sale_price":700,"cover_size":3}`},
		{"GET /openapi.json", "", "", 200, "BookPatch"},
	} {
		method, target, _ := strings.Cut(step.request, " ")
		r, w := httptest.NewRequest(method, target, strings.NewReader(step.body)), httptest.NewRecorder()
		r.Header.Set("Content-Type", step.mediaType)
		handler.ServeHTTP(w, r)
		assert.Equal(t, step.status, w.Code, step.request)
		assert.Contains(t, w.Body.String(), step.answer, step.request)
	}
}
