package main

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/gocodable/gocodable/httpcodec"
)

// A catalog keeps its books in memory. A book's ID is its place in the list, from 1.
type catalog struct {
	mu    sync.Mutex
	books []Book
}

func (c *catalog) create(_ context.Context, book Book) (Book, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	book.ID = len(c.books) + 1
	c.books = append(c.books, book)
	return book, nil
}

func (c *catalog) search(_ context.Context, s Search) (found []Book, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, book := range c.books {
		lacksTag := func(tag string) bool { return !slices.Contains(book.Tags, tag) }
		if len(found) < s.Limit && strings.Contains(book.Title, s.Text) && !slices.ContainsFunc(s.Tags, lacksTag) {
			found = append(found, book)
		}
	}
	return found, nil
}

func (c *catalog) patch(_ context.Context, in PatchBook) (Book, error) {
	return c.change(in.ID, in.Change.Apply)
}

// putCover notes only the size. A real service would store what in.Image.Open gives.
func (c *catalog) putCover(_ context.Context, in PutCover) (Book, error) {
	return c.change(in.ID, func(book *Book) error {
		book.CoverSize = in.Image.Size
		return nil
	})
}

func (c *catalog) change(id int, apply func(*Book) error) (Book, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if id < 1 || id > len(c.books) {
		return Book{}, &httpcodec.Problem{Status: http.StatusNotFound, Detail: "there is no such book"}
	}
	book := &c.books[id-1]
	if book.SalePrice != nil { // an earlier answer may still be reading it
		book.SalePrice = new(*book.SalePrice)
	}
	err := apply(book)
	return *book, err
}
