package main

import (
	"mime/multipart"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
)

// A Book is both what a client sends and what it gets back.
type Book struct {
	ID        int      `codable:"id,readonly"`
	Title     string   `codable:"title,minlen=1,maxlen=200"`
	Binding   string   `codable:"binding,enum=paperback|hardcover|ebook,default=paperback"`
	Price     int      `codable:"price,min=0" doc:"In cents"`
	SalePrice *int     `codable:"sale_price,omitempty,min=0" doc:"In cents, and less than the price"`
	Tags      []string `codable:"tags,omitempty,maxitems=5,maxlen=20"`
	CoverSize int64    `codable:"cover_size,readonly,omitempty" doc:"In bytes"`
}

// ValidateDecoded has the rule that concerns two fields. After a PATCH it sees the whole book.
func (b *Book) ValidateDecoded(v codable.Validator) error {
	if b.SalePrice != nil && *b.SalePrice >= b.Price {
		return v.Errorf(&b.SalePrice, "must be less than the price")
	}
	return nil
}

// A Search comes from the query, as a GET has no body.
type Search struct {
	Text  string   `codable:"q,optional" doc:"A part of the title"`
	Tags  []string `codable:"tag,optional" doc:"A book must have all of these"`
	Limit int      `codable:"limit,default=20,min=1,max=100"`
}

// A PatchBook changes some fields of a book.
type PatchBook struct {
	ID     int                        `codable:"id,in=path"`
	Change httpcodec.MergePatch[Book] `codable:",in=body"`
}

// A PutCover is a form with a file.
type PutCover struct {
	ID    int                   `codable:"id,in=path"`
	Image *multipart.FileHeader `codable:"image,required,maxlen=5000000"`
}
