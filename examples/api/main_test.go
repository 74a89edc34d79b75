package main

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A client talks to a new service.
type client struct {
	t       *testing.T
	handler http.Handler
}

func newClient(t *testing.T) *client {
	handler, err := newHandler()
	if err != nil {
		t.Fatal(err)
	}
	return &client{t, handler}
}

func (c *client) send(request, mediaType, body string, wantStatus int) codable.Value {
	c.t.Helper()
	method, target, _ := strings.Cut(request, " ")
	r, answer := httptest.NewRequest(method, target, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Content-Type", mediaType)
	if c.handler.ServeHTTP(answer, r); answer.Code != wantStatus {
		c.t.Fatalf("%s: got %d %s, want %d", request, answer.Code, answer.Body, wantStatus)
	}
	v, err := jsoncodec.Decode[codable.Value](answer.Body.Bytes())
	if err != nil {
		c.t.Fatal(err)
	}
	return v
}

func expect(t *testing.T, got codable.Value, want string) {
	t.Helper()
	if text, err := jsoncodec.Marshal(got); err != nil || string(text) != want {
		t.Errorf("got  %s, %v\nwant %s", text, err, want)
	}
}

func expectFaults(t *testing.T, problem codable.Value, want ...string) {
	t.Helper()
	var got []string
	for _, e := range problem.Get("errors").Elements() {
		got = append(got, e.Get("pointer").StringOr("?")+" "+e.Get("detail").StringOr("?"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

const (
	emmaForm = "title=Emma&author.name=Jane+Austen&author.email=&binding=&price=900&sale_price=&tags=novel"
	emma     = `{"id":1,"title":"Emma","author":{"name":"Jane Austen"},"binding":"paperback","price":900,"tags":["novel"]}`
)

func TestCreate(t *testing.T) {
	expect(t, newClient(t).send("POST /books", formType, emmaForm, 201), emma)
	c := newClient(t)
	expect(t, c.send("POST /books", jsonType, `{"title":"Emma","author":{"name":"Jane Austen"},"price":900,"tags":["novel"]}`, 201), emma)
	expectFaults(t, c.send("POST /books", jsonType, `{"title":"","price":-1,"tag":[],"id":7}`, 400),
		"/author key not found", "/title must have at least 1 character", "/price must be at least 0",
		`/tag unknown key; did you mean "tags"?`, "/id unknown key")
	c.send("POST /books", "text/plain", "Emma", 415)
	c.send("POST /books", formType, strings.Repeat("a", maxBodySize+1), 413)
}

func TestPatch(t *testing.T) {
	c := newClient(t)
	c.send("POST /books", formType, emmaForm, 201)
	const onSale = `{"id":1,"title":"Emma","author":{"name":"Jane Austen","email":"jane@example.com"},"binding":"paperback","price":900,"sale_price":700}`
	expect(t, c.send("PATCH /books/1", jsonType, `{"sale_price":700,"tags":null,"author":{"email":"jane@example.com"}}`, 200), onSale)
	expectFaults(t, c.send("PATCH /books/1", formType, "title=Persuasion&sale_price=950", 400), "/sale_price must be less than the price")
	expect(t, c.send("GET /books", "", "", 200).Get("books", 0), onSale)
	c.send("PATCH /books/2", mergePatchType, "{}", 404)
}

func TestSearch(t *testing.T) {
	c := newClient(t)
	c.send("POST /books", formType, emmaForm, 201)
	c.send("POST /books", formType, "title=1984&author[name]=George+Orwell&price=1200&sale_price=800&tags[]=novel&tags[]=dystopia", 201)
	for query, want := range map[string]string{
		"": "2", "q=austen": "1", "q=1984": "1", "tag=novel": "2", "tag=novel&tag=dystopia": "1",
		"on_sale=on": "1", "price[max]=100": "0", "price.min=1000&price.max=": "1",
	} {
		expect(t, c.send("GET /books?"+query, "", "", 200).Get("total"), want)
	}
	expect(t, c.send("GET /books?limit=1", "", "", 200), `{"total":2,"books":[`+emma+"]}")
	expectFaults(t, c.send("GET /books?limit=500&price.min=low", "", "", 400), "/limit must be at most 100", "/price/min expected int, found string")
}
