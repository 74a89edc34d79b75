// Api serves a small catalog of books. One set of types binds the requests, checks them, and gives
// the service its OpenAPI document. A bad request is answered with status 400 and every fault.
//
//	go run ./examples/api &
//	curl localhost:8080/books --json '{"title": "Emma", "price": 900, "tags": ["novel"]}'
//	curl localhost:8080/books/1 -X PATCH --json '{"sale_price": 700, "tags": null}'
//	curl localhost:8080/books/1/cover -X PUT -F image=@README.md
//	curl 'localhost:8080/books?q=Emma&limit=5'
//	curl localhost:8080/books --json '{"title": "", "price": -1}'
//	curl localhost:8080/openapi.json
//
// book.go has the types, and catalog.go the functions.
package main

import (
	"flag"
	"log"
	"log/slog"
	"net/http"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
)

func newHandler() (http.Handler, error) {
	c := new(catalog)
	routes := map[string]*httpcodec.Endpoint{
		"POST /books":           httpcodec.Handler(c.create, httpcodec.Status(http.StatusCreated), httpcodec.Summary("Add a book")),
		"GET /books":            httpcodec.Handler(c.search, codable.NilAsEmpty()),
		"PATCH /books/{id}":     httpcodec.Handler(c.patch),
		"PUT /books/{id}/cover": httpcodec.Handler(c.putCover),
	}
	mux := http.NewServeMux()
	for pattern, endpoint := range routes {
		mux.Handle(pattern, endpoint)
	}
	document, err := httpcodec.OpenAPI("Books", "1.0", routes)
	mux.HandleFunc("GET /openapi.json", func(w http.ResponseWriter, r *http.Request) {
		_ = httpcodec.Write(w, r, http.StatusOK, document) // it fails only if the client has gone
	})
	return mux, err
}

func main() {
	addr := flag.String("addr", "localhost:8080", "the `address` to listen on")
	flag.Parse()
	handler, err := newHandler()
	if err != nil {
		log.Fatal(err)
	}
	server := http.Server{Addr: *addr, ReadTimeout: 10 * time.Second, Handler: handler}
	slog.Info("listening", "addr", *addr)
	log.Fatal(server.ListenAndServe())
}
