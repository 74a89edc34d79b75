package httpcodec_test

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
	"github.com/gocodable/gocodable/jsoncodec"
)

type created struct{ pet }

func (c *created) SetHeaders(h http.Header) { h.Set("Location", fmt.Sprint("/pets/", c.ID)) }

func TestHandler(t *testing.T) {
	h := httpcodec.Handler(func(_ context.Context, in pet) (created, error) {
		in.ID = 4
		return created{in}, nil
	}, httpcodec.Status(201))
	w := serve(h, request("POST", "/", `{"name": "Rex"}`))
	assert.Equal(t, `201 /pets/4 {"id":4,"name":"Rex","age":1}`, fmt.Sprint(w.Code, " ", w.Header().Get("Location"), " ", w.Body))
	assert.Equal(t, 400, serve(h, request("POST", "/", `{}`)).Code)

	w = serve(returning[struct{}](struct{}{}), request("DELETE", "/", ""))
	assert.Equal(t, "204 ", fmt.Sprint(w.Code, " ", w.Body))
	captureLog(t)
	assert.Equal(t, 500, serve(returning[struct{}](math.NaN()), request("GET", "/", "")).Code)
}

func TestFaultsOfOtherDataAreNotTheClients(t *testing.T) {
	captureLog(t)
	_, upstream := jsoncodec.Decode[pet]([]byte(`{}`))
	for want, err := range map[int]error{500: upstream, 400: codable.Validate(pet{})} {
		h := httpcodec.Handler(func(context.Context, struct{}) (int, error) { return 0, err })
		assert.Equal(t, want, serve(h, request("GET", "/", "")).Code)
	}
}

type readsJSON struct {
	ID int `codable:"id,in=path"`
}

func (*readsJSON) UnmarshalJSON([]byte) error { return nil }

type readsPerson struct{ Person person }

func (*readsPerson) UnmarshalJSON([]byte) error { return nil }

func mistakeOf[In, Out any](opts ...codable.Option) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	returning[In](*new(Out), opts...)
	return ""
}

func TestHandlerReportsMistakesAtOnce(t *testing.T) {
	type (
		badSource struct {
			A int `codable:"a,in=quarry"`
		}
		nested    struct{ Inner updateBook }
		ginNested struct {
			Inner struct {
				A int `header:"A"`
			}
		}
		beside struct {
			A []int `codable:",in=body"`
			B int
		}
		object struct {
			A note `codable:"a,in=header"`
		}
		twice struct {
			A int `codable:"a,in=query"`
			B int `codable:"a,in=query"`
		}
		badDefault struct {
			A int `codable:"a,in=query,default=x"`
		}
	)
	for want, got := range map[string]string{
		`not "quarry"`:                 mistakeOf[badSource, int](),
		"in= and files count only":     mistakeOf[nested, int](),
		"its header tag counts only":   mistakeOf[ginNested, int](),
		"field A has the whole body":   mistakeOf[beside, int](),
		"in=header is for one value":   mistakeOf[object, int](),
		"field A has the key":          mistakeOf[twice, int](),
		"default":                      mistakeOf[badDefault, int](),
		"can read only a body":         mistakeOf[readsJSON, int](),
		"would let a request set":      mistakeOf[[]readsPerson, int](),
		"fmt.Stringer is an interface": mistakeOf[[]fmt.Stringer, int](),
		"chan int":                     mistakeOf[note, struct{ C chan int }](),
		"StartAt does not go":          mistakeOf[updateBook, int](codable.StartAt("data")),
		"from 200 to 599":              mistakeOf[note, int](httpcodec.Status(42)),
		"MaxSize must be":              mistakeOf[note, int](codable.MaxSize(0)),
	} {
		assert.Contains(t, got, want)
	}
}
