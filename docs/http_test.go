package docs_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/gocodable/gocodable/httpcodec"
	"github.com/gocodable/gocodable/jsoncodec"
)

type UpdateBook struct {
	ID     int    `codable:"id,in=path"`
	DryRun bool   `codable:"dry_run,in=query,optional"`
	Trace  string `codable:"X-Request-ID,in=header,optional"`
	Title  string `codable:"title,minlen=1"` // from the body
}

func Example_http() {
	type Book struct {
		ID    int    `codable:"id,readonly"`
		Title string `codable:"title"`
	}
	mux := http.NewServeMux()
	update := httpcodec.Handler(func(ctx context.Context, in UpdateBook) (Book, error) {
		return Book{ID: in.ID, Title: in.Title}, nil
	})
	mux.Handle("PUT /books/{id}", update)

	request, answer := httptest.NewRequest("PUT", "/books/x?dry_run=maybe", strings.NewReader(`{"title": ""}`)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	mux.ServeHTTP(answer, request)
	fmt.Println(jsoncodec.Decode[*httpcodec.Problem](answer.Body.Bytes()))

	document, err := httpcodec.OpenAPI("Books", "1.0", map[string]*httpcodec.Endpoint{"PUT /books/{id}": update})
	fmt.Println(document.Get("paths", "/books/{id}", "put", "parameters", 2), err)
	// Output:
	// 400 Bad Request
	// path: id: expected integer, found string
	// query: dry_run: expected true or false, found string
	// body: title: must have at least 1 character (line 1, column 11) <nil>
	// {"name":"X-Request-ID","in":"header","schema":{"type":"string"}} <nil>
}
