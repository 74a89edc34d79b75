package httpcodec_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
)

// This file has one service, which the other tests run under each router and hold to its document.

type pet struct {
	ID       int      `codable:"id,readonly"`
	Name     string   `codable:"name,minlen=1"`
	Age      int      `codable:"age,default=1,min=0,deprecated"`
	Tags     []string `codable:"tags,omitempty,maxitems=2"`
	Toy      toy      `codable:"toy,omitempty"`
	Password string   `codable:"password,secret,optional"`
}

type (
	toy  interface{ isToy() }
	ball struct {
		Size int `codable:"size"`
	}
	bone struct {
		IsReal bool `codable:"real"`
	}
)

func (ball) isToy() {}
func (bone) isToy() {}

func (pet) CodingOptions() []codable.Option {
	return []codable.Option{codable.Union[toy](codable.InternalTag("kind"), codable.Case[ball]("ball"), codable.Case[bone]("bone"))}
}

type putPet struct {
	ID      int    `codable:"id,in=path,min=1"`
	Limit   int    `codable:"limit,in=query,default=20,max=100"`
	Trace   string `codable:"X-Request-ID,in=header,maxlen=8"`
	Session string `codable:"session,in=cookie,optional,minlen=2"`
	Pet     pet    `codable:",in=body"`
}

type patchPet struct {
	ID     int                       `codable:"id,in=path"`
	Change httpcodec.MergePatch[pet] `codable:",in=body"`
}

type search struct {
	Tags []string `codable:"tag,optional,maxitems=2"`
	Age  *struct {
		Min int `codable:"min,min=0"`
	} `codable:"age"`
}

type photo struct {
	ID      int                   `codable:"id,in=path"`
	Caption string                `codable:"caption,maxlen=5"`
	Image   *multipart.FileHeader `codable:"image,required"`
}

// A login has gin's tags.
type login struct {
	User     string `form:"user" json:"user" binding:"required,min=3"`
	Remember bool   `form:"remember" json:"remember"`
}

func routes() map[string]*httpcodec.Endpoint {
	return map[string]*httpcodec.Endpoint{
		"PUT /pets/{id}": httpcodec.Handler(func(_ context.Context, in putPet) (pet, error) {
			in.Pet.ID, in.Pet.Name = in.ID, fmt.Sprint(in.Pet.Name, " ", in.Limit, " ", in.Trace, " ", in.Session)
			return in.Pet, nil
		}, httpcodec.Summary("Replace a pet"), httpcodec.Tags("pets")),
		"PATCH /pets/{id}": httpcodec.Handler(func(_ context.Context, in patchPet) (pet, error) {
			if in.ID != 7 {
				return pet{}, &httpcodec.Problem{Status: http.StatusNotFound}
			}
			stored := pet{ID: 7, Name: "Rex", Age: 5, Tags: []string{"old"}, Password: "hunter2"}
			err := in.Change.Apply(&stored)
			return stored, err
		}),
		"GET /pets": httpcodec.Handler(func(_ context.Context, in search) ([]pet, error) {
			return []pet{{Name: "Rex", Age: in.Age.Min, Tags: in.Tags}}, nil
		}),
		"POST /pets/{id}/photos": httpcodec.Handler(func(_ context.Context, in photo) (string, error) {
			return fmt.Sprint(in.ID, " ", in.Caption, " ", in.Image.Size), nil
		}, httpcodec.Status(http.StatusCreated)),
		"POST /login": httpcodec.Handler(func(context.Context, login) (struct{}, error) { return struct{}{}, nil }),
	}
}

// An exchange is a request, and a part of its answer.
type exchange struct {
	request, body string
	header        http.Header
	status        int
	answer        string
}

func header(mediaType string, more ...string) http.Header {
	h := http.Header{"Content-Type": {mediaType}}
	for pair := range slices.Chunk(more, 2) {
		h.Set(pair[0], pair[1])
	}
	return h
}

var (
	asJSON   = header("application/json", "X-Request-ID", "abc")
	asPatch  = header("application/merge-patch+json")
	asForm   = header("application/x-www-form-urlencoded")
	asUpload = header("multipart/form-data; boundary=b")
)

const (
	captionPart = "--b\r\nContent-Disposition: form-data; name=\"caption\"\r\n\r\nSea\r\n"
	imagePart   = "--b\r\nContent-Disposition: form-data; name=\"image\"; filename=\"a.png\"\r\nContent-Type: application/octet-stream\r\n\r\nPNG\r\n"
	lastPart    = "--b--\r\n"
)

// Each of the bad requests has just one thing wrong, so that the document must have that rule to refuse it.
var exchanges = []exchange{
	{
		"PUT /pets/7?limit=5", `{"name": "Rex", "password": "p", "toy": {"kind": "ball", "size": 2}}`,
		header("application/json", "X-Request-ID", "abc", "Cookie", "session=s1"),
		200, `{"id":7,"name":"Rex 5 abc s1","age":1,"toy":{"kind":"ball","size":2}}`,
	},
	{"PUT /pets/7", `{"name": "Rex", "id": 9, "age": null}`, asJSON, 200, `{"id":7,"name":"Rex 20 abc ","age":1}`},
	{"PUT /pets/0", `{"name": "Rex"}`, asJSON, 400, `"source":"path"`},
	{"PUT /pets/7?limit=101", `{"name": "Rex"}`, asJSON, 400, `"source":"query"`},
	{"PUT /pets/7", `{"name": "Rex"}`, header("application/json"), 400, `"source":"header"`},
	{"PUT /pets/7", `{"name": "Rex"}`, header("application/json", "X-Request-ID", "a", "Cookie", "session=s"), 400, `"source":"cookie"`},
	{"PUT /pets/7", `{"name": ""}`, asJSON, 400, `"pointer":"/name"`},
	{"PUT /pets/7", `{"name": "Rex", "toy": {"kind": "bone", "size": 2}}`, asJSON, 400, `"pointer":"/toy/real"`},
	{"PUT /pets/7", ``, asJSON, 400, `"source":"body"`},
	{"PUT /pets/7", `name=Rex`, header("application/x-www-form-urlencoded", "X-Request-ID", "a"), 415, `application/json`},
	{"PATCH /pets/7", `{"tags": null, "age": 6}`, asPatch, 200, `{"id":7,"name":"Rex","age":6}`},
	{"PATCH /pets/7", `{"name": null}`, asPatch, 400, `"pointer":"/name"`},
	{"PATCH /pets/8", `{}`, asPatch, 404, `"Not Found"`},
	{"GET /pets?tag=a&tag=b&age[min]=3", ``, nil, 200, `"age":3,"tags":["a","b"]`},
	{"GET /pets?tag=a&tag=b&tag=c", ``, nil, 400, `"pointer":"/tag"`},
	{"GET /pets?age[min]=-1", ``, nil, 400, `"pointer":"/age/min"`},
	{"POST /pets/7/photos", captionPart + imagePart + lastPart, asUpload, 201, `"7 Sea 3"`},
	{"POST /pets/7/photos", captionPart + lastPart, asUpload, 400, `"pointer":"/image"`},
	{"POST /login", `user=ada&remember=true`, asForm, 204, ``},
	{"POST /login", `{"user": "ada"}`, asJSON, 204, ``},
	{"POST /login", `user=a`, asForm, 400, `"pointer":"/user"`},
	{"POST /login", `{}`, asJSON, 400, `"pointer":"/user"`},
}

func (e exchange) newRequest(t *testing.T, server *httptest.Server) *http.Request {
	method, target, _ := strings.Cut(e.request, " ")
	r, err := http.NewRequestWithContext(t.Context(), method, server.URL+target, strings.NewReader(e.body))
	require.NoError(t, err)
	maps.Copy(r.Header, e.header)
	return r
}

// run sends the request and checks the answer.
func (e exchange) run(t *testing.T, server *httptest.Server) (header http.Header, body []byte) {
	answer, err := server.Client().Do(e.newRequest(t, server))
	require.NoError(t, err)
	body, err = io.ReadAll(answer.Body)
	require.NoError(t, errors.Join(err, answer.Body.Close()))
	assert.Equal(t, e.status, answer.StatusCode, "%s %s", e.request, e.body)
	assert.Contains(t, string(body), e.answer, "%s %s", e.request, e.body)
	return answer.Header, body
}
