package httpcodec_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers/legacy"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/httpcodec"
)

// kin-openapi must accept the document and every answer, and refuse just the requests that the service refuses.
func TestServiceKeepsToItsDocument(t *testing.T) {
	mux, endpoints := http.NewServeMux(), routes()
	for pattern, endpoint := range endpoints {
		mux.Handle(pattern, endpoint)
	}
	server := httptest.NewServer(mux)
	defer server.Close()

	value, err := httpcodec.OpenAPI("Pets", "1.0", endpoints)
	require.NoError(t, err)
	doc, err := openapi3.NewLoader().LoadFromData([]byte(value.String()))
	require.NoError(t, err)
	require.NoError(t, doc.Validate(t.Context()))
	router, err := legacy.NewRouter(doc)
	require.NoError(t, err)

	for _, e := range exchanges {
		r := e.newRequest(t, server)
		route, pathValues, err := router.FindRoute(r)
		require.NoError(t, err, e.request)
		options := &openapi3filter.Options{IncludeResponseStatus: true, SkipSettingDefaults: true}
		input := &openapi3filter.RequestValidationInput{Request: r, PathParams: pathValues, Route: route, Options: options}
		err = openapi3filter.ValidateRequest(t.Context(), input)
		isRefused := e.status == http.StatusBadRequest || e.status == http.StatusUnsupportedMediaType
		assert.Equal(t, isRefused, err != nil, "%s %s: %v", e.request, e.body, err)

		header, body := e.run(t, server)
		answer := &openapi3filter.ResponseValidationInput{RequestValidationInput: input, Status: e.status, Header: header, Options: options}
		assert.NoError(t, openapi3filter.ValidateResponse(t.Context(), answer.SetBodyBytes(body)), "%s %s", e.request, e.body)
	}
}
