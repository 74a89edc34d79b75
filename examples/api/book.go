package main

import (
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
)

// A Draft is what a client says about a book. It is both the body of a POST, and what a
// PATCH amends.
type Draft struct {
	Title     string   `codable:"title,minlen=1,maxlen=200"`
	Author    Author   `codable:"author"`
	Binding   string   `codable:"binding,enum=paperback|hardcover|ebook,default=paperback"`
	Price     int      `codable:"price,min=0" doc:"In cents"`
	SalePrice *int     `codable:"sale_price,omitempty,min=0" doc:"In cents, and less than the price"`
	Tags      []string `codable:"tags,omitempty,maxitems=5,maxlen=20"`
}

// An Author has written a book.
type Author struct {
	Name  string `codable:"name,minlen=1"`
	Email string `codable:"email,omitempty,format=email"`
}

// ValidateDecoded has the rule that concerns two fields. After a PATCH it sees the whole book.
func (d *Draft) ValidateDecoded(v codable.Validator) error {
	if d.SalePrice != nil && *d.SalePrice >= d.Price {
		return v.Errorf(&d.SalePrice, "must be less than the price")
	}
	return nil
}

// clone returns a Draft that shares no memory with d.
func (d Draft) clone() Draft {
	if d.Tags = slices.Clone(d.Tags); d.SalePrice != nil {
		d.SalePrice = new(*d.SalePrice)
	}
	return d
}

// A Book is a Draft that the catalog has taken. A client cannot set its ID.
type Book struct {
	ID int `codable:"id"`
	Draft
}

// A Search is the query string of a search.
type Search struct {
	Text   string     `codable:"q,optional" doc:"A part of the title or of the author's name"`
	Tags   []string   `codable:"tag,optional" doc:"A book must have all of these"`
	OnSale bool       `codable:"on_sale,optional"`
	Price  PriceRange `codable:"price,optional"`
	Limit  int        `codable:"limit,default=20,min=1,max=100"`
}

// A PriceRange is in cents, and includes its ends.
type PriceRange struct {
	Min int  `codable:"min,optional,min=0"`
	Max *int `codable:"max,min=0"`
}

func (s *Search) matches(b Book) bool {
	hasText := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(s.Text)) }
	lacksTag := func(tag string) bool { return !slices.Contains(b.Tags, tag) }
	inRange := b.Price >= s.Price.Min && (s.Price.Max == nil || b.Price <= *s.Price.Max)
	return (hasText(b.Title) || hasText(b.Author.Name)) && !slices.ContainsFunc(s.Tags, lacksTag) &&
		inRange && (!s.OnSale || b.SalePrice != nil)
}

// Results is the answer to a search.
type Results struct {
	Total int    `codable:"total" doc:"How many books match, whatever the limit"`
	Books []Book `codable:"books"`
}
