package main

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/codable"
)

func post(body io.Reader) (answer *httptest.ResponseRecorder, accepted []Event) {
	answer = httptest.NewRecorder()
	handler(func(e Event) { accepted = append(accepted, e) }).ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/webhook", body))
	return answer, accepted
}

func TestAccepts(t *testing.T) {
	envelope := Envelope{ID: "e1", Created: time.Unix(1700000000, 0).UTC()}
	tests := []struct {
		name, members string
		want          Event
	}{
		{"an order", `"customer":{"email":"a@example.com"},"items":{"sku":"K1"},"type":"order.placed"`,
			OrderPlaced{envelope, "a@example.com", "EUR", []Item{{"K1", 1}}}},
		{"a refund", `"type":"order.refunded","cents":"250","reason":null`, OrderRefunded{envelope, 250, codable.Null[string]()}},
		{"a newer event", `"type":"order.shipped","carrier":"post"`, Unknown{envelope, "order.shipped"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			answer, accepted := post(strings.NewReader(`{"id":"e1","created":1700000000,` + tt.members + `}`))
			assert.Equal(t, http.StatusNoContent, answer.Code, answer.Body.String())
			assert.Equal(t, []Event{tt.want}, accepted)
		})
	}
}

func TestAnswersWithEveryFault(t *testing.T) {
	answer, accepted := post(strings.NewReader(`{"type":"order.placed","id":7,"created":1,"customer":{},"items":[{"sku":"K1","qty":-1}]}`))
	assert.Empty(t, accepted)
	assert.Equal(t, http.StatusBadRequest, answer.Code)
	assert.Equal(t, "application/problem+json", answer.Header().Get("Content-Type"))
	assert.JSONEq(t, `{"title":"Bad Request","status":400,"errors":[
		{"pointer":"/id","detail":"expected string, found number","kind":"type_mismatch",
			"expected":"string","found":"number","line":1,"column":29,"offset":28},
		{"pointer":"/customer/email","detail":"key not found","kind":"key_not_found","line":1,"column":54,"offset":53},
		{"pointer":"/items/0/qty","detail":"out of range: uint16 holds 0 to 65535","kind":"data_corrupted",
			"cause":"range","line":1,"column":84,"offset":83}]}`, answer.Body.String())
}

func TestRefuses(t *testing.T) {
	tests := []struct {
		name   string
		body   io.Reader
		status int
		says   string
	}{
		{"bad syntax", strings.NewReader(`{"type":`), 400, `"cause":"syntax"`},
		{"null", strings.NewReader(`null`), 400, `"found":"null"`},
		{"no type", strings.NewReader(`{"id":"e1","created":1}`), 400, `"pointer":"/type"`},
		{"too large", strings.NewReader(strings.Repeat(" ", 2<<20)), 400, `"cause":"limit"`},
		{"a failed read", iotest.ErrReader(errors.New("reset")), 500, `{"title":"Internal Server Error","status":500}`},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			answer, accepted := post(tt.body)
			assert.Empty(t, accepted)
			assert.Equal(t, tt.status, answer.Code)
			assert.Contains(t, answer.Body.String(), tt.says)
		})
	}
}
