package examples_test

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// startAPI runs examples/api on a free port until the test ends, and returns its URL.
func startAPI(t *testing.T) string {
	program := filepath.Join(t.TempDir(), "api.exe")
	output, err := exec.Command("go", "build", "-o", program, "github.com/gocodable/gocodable/examples/api").CombinedOutput()
	require.NoError(t, err, "%s", output)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, free.Close())

	address := free.Addr().String()
	server := exec.CommandContext(t.Context(), program, "-addr", address)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // it has been killed
	require.Eventually(t, func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	}, time.Minute, 10*time.Millisecond)
	return "http://" + address
}

func send(t *testing.T, method, url, mediaType, body string) (status int, answerType string, answer []byte) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Content-Type", mediaType)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	answer, err = io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode, response.Header.Get("Content-Type"), answer
}

func TestTheAPIKeepsToItsOpenAPIDocument(t *testing.T) {
	url, schemas := startAPI(t), jsonschema.NewCompiler()
	parse := func(data []byte) any {
		v, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		require.NoError(t, err)
		return v
	}
	_, _, document := send(t, "GET", url+"/openapi.json", "", "")
	require.NoError(t, schemas.AddResource("urn:books", parse(document)))

	const json = "application/json"
	for _, c := range []struct {
		method, route, target, mediaType, body string
		status                                 int
	}{
		{"POST", "/books", "/books", json, `{"title":"Emma","price":900,"tags":["novel"]}`, 201},
		{"POST", "/books", "/books", json, `{"title":"","price":-1,"tag":[],"id":7}`, 400},
		{"POST", "/books", "/books", "text/plain", "Emma", 415},
		{"PATCH", "/books/{id}", "/books/1", json, `{"sale_price":700,"tags":null}`, 200},
		{"PATCH", "/books/{id}", "/books/1", json, `{"sale_price":950}`, 400},
		{"PATCH", "/books/{id}", "/books/3", json, "{}", 404},
		{"GET", "/books", "/books", "", "", 200},
		{"GET", "/books", "/books?tag=poem", "", "", 200},
		{"GET", "/books", "/books?limit=500", "", "", 400},
	} {
		fits := func(under, mediaType string, data []byte) error {
			escape := strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D").Replace
			operation := "urn:books#/paths/" + escape(c.route) + "/" + strings.ToLower(c.method)
			s, err := schemas.Compile(operation + "/" + under + "/content/" + escape(mediaType) + "/schema")
			require.NoError(t, err)
			return s.Validate(parse(data))
		}
		status, answerType, answer := send(t, c.method, url+c.target, c.mediaType, c.body)
		require.Equal(t, c.status, status, "%v: %s", c, answer)
		response := strconv.Itoa(status)
		if status > http.StatusBadRequest {
			response = "default"
		}
		assert.NoError(t, fits("responses/"+response, answerType, answer), "the answer to %v", c)
		if c.mediaType == json && status < http.StatusBadRequest {
			assert.NoError(t, fits("requestBody", json, []byte(c.body)), "the request %v", c)
		}
	}
}
