package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/gin-gonic/gin"

	"github.com/gocodable/gocodable/httpcodec"
)

func init() {
	register(suite{
		name: "http", order: 4,
		about: "Binding and checking a request with a path value, a query, a header and a JSON body: our speed and " +
			"allocated bytes as multiples of those of gin's four calls, and of a huma handler.",
		run: runHTTP,
	})
}

// A boundUpdate is what each library must find in the request.
type boundUpdate struct {
	id, limit int
	dryRun    bool
	trace     string
	body      updateBody
}

type updateBody struct {
	Title  string   `json:"title"  binding:"required,min=1,max=200"              minLength:"1" maxLength:"200"`
	Email  string   `json:"email"  binding:"required,email"                      format:"email"`
	Price  int      `json:"price"  binding:"min=0"                               minimum:"0"`
	Format string   `json:"format" binding:"required,oneof=paperback hardcover"  enum:"paperback,hardcover"`
	Tags   []string `json:"tags"   binding:"max=5"                               maxItems:"5"`
}

type ourUpdate struct {
	ID     int      `codable:"id,in=path,min=1"`
	Limit  int      `codable:"limit,in=query,min=1,max=100"`
	DryRun bool     `codable:"dry_run,in=query"`
	Trace  string   `codable:"X-Request-ID,in=header,maxlen=64"`
	Title  string   `codable:"title,minlen=1,maxlen=200"`
	Email  string   `codable:"email,format=email"`
	Price  int      `codable:"price,min=0"`
	Format string   `codable:"format,enum=paperback|hardcover"`
	Tags   []string `codable:"tags,maxitems=5"`
}

func (u *ourUpdate) bound() boundUpdate {
	return boundUpdate{u.ID, u.Limit, u.DryRun, u.Trace, updateBody{u.Title, u.Email, u.Price, u.Format, u.Tags}}
}

// gin checks a whole struct after each call, so each part needs its own.
type (
	ginPath struct {
		ID int `uri:"id" binding:"min=1"`
	}
	ginQuery struct {
		Limit  int  `form:"limit" binding:"min=1,max=100"`
		DryRun bool `form:"dry_run"`
	}
	ginHeader struct {
		Trace string `header:"X-Request-ID" binding:"required,max=64"`
	}
)

type humaUpdate struct {
	ID     int    `path:"id" minimum:"1"`
	Limit  int    `query:"limit" minimum:"1" maximum:"100"`
	DryRun bool   `query:"dry_run"`
	Trace  string `header:"X-Request-ID" required:"true" maxLength:"64"`
	Body   updateBody
}

const updateJSON = `{"title":"Pride and Prejudice","email":"jane@example.com","price":1290,"format":"paperback","tags":["novel","classic"]}`

// A statusWriter keeps only the status of an answer.
type statusWriter struct {
	header http.Header
	status int
}

func (w *statusWriter) Header() http.Header            { return w.header }
func (w *statusWriter) Write(data []byte) (int, error) { return len(data), nil }
func (w *statusWriter) WriteHeader(status int)         { w.status = status }

// sending returns the op that has a router serve the request. It fails unless the handler has bound all of it.
func sending(router http.Handler, got *boundUpdate) (op, error) {
	body := strings.NewReader("")
	template := http.Request{
		Method: http.MethodPut, URL: &url.URL{Path: "/books/42", RawQuery: "limit=20&dry_run=true"},
		Body: io.NopCloser(body), ContentLength: int64(len(updateJSON)),
		Header: http.Header{
			"Content-Type": {"application/json"}, "Accept": {"*/*"}, "Accept-Encoding": {"gzip"},
			"User-Agent": {"bench/1.0"}, "X-Request-Id": {"7f3c9a1e"},
		},
	}
	r, w := new(http.Request), &statusWriter{header: http.Header{}}
	send := func() error {
		*r, w.status = template, 0
		body.Reset(updateJSON)
		if router.ServeHTTP(w, r); w.status != http.StatusNoContent {
			return fmt.Errorf("%T answered with status %d", router, w.status)
		}
		return nil
	}
	want := boundUpdate{42, 20, true, "7f3c9a1e", updateBody{"Pride and Prejudice", "jane@example.com", 1290, "paperback", []string{"novel", "classic"}}}
	*got = boundUpdate{}
	if err := send(); err != nil || !reflect.DeepEqual(*got, want) {
		return nil, errors.Join(err, fmt.Errorf("%T bound %+v", router, *got))
	}
	return send, nil
}

// ginWith returns a gin router whose one handler is bind.
func ginWith(bind func(*gin.Context) error) http.Handler {
	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	router.PUT("/books/:id", func(c *gin.Context) {
		if bind(c) == nil {
			c.Status(http.StatusNoContent)
		}
	})
	return router
}

// runHTTP gives both sides of a row the same router: gin's, or a ServeMux.
func runHTTP(h *harness) (*table, error) {
	var got boundUpdate
	oursInGin := ginWith(func(c *gin.Context) error {
		for _, p := range c.Params {
			c.Request.SetPathValue(p.Key, p.Value)
		}
		in, err := httpcodec.Decode[ourUpdate](c.Request)
		got = in.bound()
		return err
	})
	ginAlone := ginWith(func(c *gin.Context) error {
		path, query, header, body := ginPath{}, ginQuery{}, ginHeader{}, updateBody{}
		err := errors.Join(c.ShouldBindUri(&path), c.ShouldBindQuery(&query), c.ShouldBindHeader(&header), c.ShouldBindJSON(&body))
		got = boundUpdate{path.ID, query.Limit, query.DryRun, header.Trace, body}
		return err
	})
	ourMux, humaMux := http.NewServeMux(), http.NewServeMux()
	ourMux.Handle("PUT /books/{id}", httpcodec.Handler(func(_ context.Context, in ourUpdate) (struct{}, error) {
		got = in.bound()
		return struct{}{}, nil
	}))
	huma.Put(humago.New(humaMux, huma.DefaultConfig("Books", "1")), "/books/{id}", func(_ context.Context, in *humaUpdate) (*struct{}, error) {
		got = boundUpdate{in.ID, in.Limit, in.DryRun, in.Trace, in.Body}
		return nil, nil
	})

	t := newMatchupTable()
	for _, row := range []struct {
		name       string
		ours, peer http.Handler
	}{{"gin", oursInGin, ginAlone}, {"huma", ourMux, humaMux}} {
		if !h.filter.MatchString(row.name) {
			continue
		}
		ourOp, ourErr := sending(row.ours, &got)
		peerOp, peerErr := sending(row.peer, &got)
		if err := errors.Join(ourErr, peerErr); err != nil {
			return nil, err
		}
		if err := h.addMatchupRow(t, row.name, []op{ourOp, peerOp}); err != nil {
			return nil, err
		}
	}
	return t, nil
}
