package httpcodec_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	"github.com/labstack/echo/v5"
)

// withPathValues is the middleware that gives net/http the path values which gin has found.
func withPathValues(c *gin.Context) {
	for _, p := range c.Params {
		c.Request.SetPathValue(p.Key, p.Value)
	}
}

func TestSameHandlersUnderEachRouter(t *testing.T) {
	gin.SetMode(gin.TestMode)
	mux, chiRouter, ginRouter, echoRouter := http.NewServeMux(), chi.NewRouter(), gin.New(), echo.New()
	ginRouter.Use(withPathValues)
	for pattern, endpoint := range routes() {
		method, path, _ := strings.Cut(pattern, " ")
		withColons := strings.NewReplacer("{", ":", "}", "").Replace(path)

		mux.Handle(pattern, endpoint)
		chiRouter.Method(method, path, endpoint)
		echoRouter.Add(method, withColons, echo.WrapHandler(endpoint))
		ginRouter.Handle(method, withColons, gin.WrapH(endpoint))
	}
	for name, router := range map[string]http.Handler{"ServeMux": mux, "chi": chiRouter, "gin": ginRouter, "echo": echoRouter} {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(router)
			defer server.Close()
			for _, e := range exchanges {
				e.run(t, server)
			}
		})
	}
}
