package main

import (
	"fmt"
	"net/http"
	"strconv"
	"sync"

	"github.com/gocodable/gocodable/codable"
)

// A catalog keeps its books in memory. A book's ID is its place in the list, from 1.
type catalog struct {
	mu    sync.Mutex
	books []Book
}

func newHandler() (http.Handler, error) {
	document, err := openAPI()
	if err != nil {
		return nil, err
	}
	c, mux := new(catalog), http.NewServeMux()
	mux.Handle("POST /books", endpoint(c.create))
	mux.Handle("PATCH /books/{id}", endpoint(c.patch))
	mux.Handle("GET /books", endpoint(c.search))
	mux.Handle("GET /openapi.json", endpoint(func(http.Header, *http.Request) (int, any, error) {
		return http.StatusOK, document, nil
	}))
	return mux, nil
}

func (c *catalog) create(header http.Header, r *http.Request) (status int, answer any, err error) {
	codec, body, err := readBody(r)
	if err != nil {
		return 0, nil, err
	}
	draft, err := codable.Decode[Draft](codec, body)
	if err != nil {
		return 0, nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	book := Book{len(c.books) + 1, draft}
	c.books = append(c.books, book)
	header.Set("Location", fmt.Sprint("/books/", book.ID))
	return http.StatusCreated, book, nil
}

func (c *catalog) patch(_ http.Header, r *http.Request) (status int, answer any, err error) {
	codec, body, err := readBody(r)
	if err != nil {
		return 0, nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	id, err := strconv.Atoi(r.PathValue("id"))
	if err != nil || id < 1 || id > len(c.books) {
		return 0, nil, statusError(http.StatusNotFound)
	}
	// Answers are encoded after the lock is released, so what they share must not change.
	draft := c.books[id-1].clone()
	if err := codec.With(codable.Patch()).Unmarshal(body, &draft); err != nil {
		return 0, nil, err
	}
	c.books[id-1].Draft = draft
	return http.StatusOK, c.books[id-1], nil
}

func (c *catalog) search(_ http.Header, r *http.Request) (status int, answer any, err error) {
	search, err := codable.Decode[Search](forms, []byte(r.URL.RawQuery))
	if err != nil {
		return 0, nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	results := Results{Books: []Book{}}
	for _, book := range c.books {
		if !search.matches(book) {
			continue
		}
		if results.Total++; len(results.Books) < search.Limit {
			results.Books = append(results.Books, book)
		}
	}
	return http.StatusOK, results, nil
}
