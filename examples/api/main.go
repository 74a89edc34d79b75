// Api serves a small catalog of books. One set of types reads JSON bodies, form bodies
// and query strings, checks them, and gives the service its OpenAPI document. Bad data is
// answered with status 400 and every fault.
//
//	go run ./examples/api &
//	curl localhost:8080/books -d 'title=Emma&author.name=Jane+Austen&price=900&tags=novel'
//	curl localhost:8080/books/1 -X PATCH --json '{"sale_price": 700, "tags": null}'
//	curl 'localhost:8080/books?q=emma&price.max=1000'
//	curl localhost:8080/books --json '{"title": "", "price": -1, "tag": []}'
//	curl localhost:8080/openapi.json
//
// Start with book.go, which has the types. Then server.go has the endpoints, transport.go
// reads requests and writes answers, and openapi.go describes it all.
package main

import (
	"flag"
	"log"
	"log/slog"
	"net/http"
	"time"
)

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
