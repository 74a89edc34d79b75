package httpcodec_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
)

type note struct {
	Text string `codable:"text,optional"`
}

type signup struct {
	Name string `form:"name" json:"name"`
	News bool   `form:"news" json:"news"`
}

func TestMediaTypes(t *testing.T) {
	for mediaType, want := range map[string]int{
		"application/json": 200, "Application/JSON; charset=utf-8": 200, "application/vnd.api+json": 200,
		"": 415, "text/plain": 415, "text/plain; x=application/json": 415, "text/json": 415, "application/yaml": 415,
		"application/x-www-form-urlencoded": 415, "multipart/form-data; boundary=b": 415,
	} {
		assert.Equal(t, want, statusOf[note](request("POST", "/", `{"text": "a"}`, "Content-Type", mediaType)), mediaType)
	}
	assert.Equal(t, 415, statusOf[note](formRequest("/", "")), "a cross-site form without inputs")
	assert.Equal(t, 415, statusOf[note](request("POST", "/", `{}`, "Content-Encoding", "gzip")))
	assert.Equal(t, 200, statusOf[struct{}](formRequest("/", "a=b")), "a type that reads no body")
}

func TestFormsNeedFormTags(t *testing.T) {
	assert.Equal(t, signup{Name: "ada"}, decoded[signup](t, formRequest("/?news=1", "name=ada")))
	assert.Equal(t, note{"a"}, decoded[note](t, formRequest("/", "text=a"), httpcodec.Formats(formcodec.Backend())))

	r := formRequest("/?news=1", "name=ada")
	require.NoError(t, r.ParseForm())
	assert.Equal(t, signup{Name: "ada"}, decoded[signup](t, r), "middleware has read the body")
}

func TestFurtherFormats(t *testing.T) {
	formats := httpcodec.Formats(yamlcodec.Backend(), xmlcodec.Backend())
	for mediaType, body := range map[string]string{
		"application/yaml": "title: Emma\nid: 9", "text/x-yaml": "a: &a {title: Emma, id: 9}\n<<: *a", "application/json": `{"title": "Emma"}`,
		"application/atom+xml": `<book id="9"><title>Emma</title><limit>1</limit></book>`,
	} {
		r := withID(request("PUT", "/?dry_run=yes", body, "Content-Type", mediaType), "7")
		assert.Equal(t, updateBook{ID: 7, DryRun: true, Limit: 20, Title: "Emma"}, decoded[updateBook](t, r, formats), mediaType)
	}
}

// An endless is a body that counts how much of it is read.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = ' '
	}
	e.read += len(p)
	return len(p), nil
}

func TestSizeLimit(t *testing.T) {
	padded := func(size int) *http.Request { return request("POST", "/", "{}"+strings.Repeat(" ", size-2)) }
	assert.Equal(t, 200, statusOf[note](padded(1<<20)))
	assert.Equal(t, 413, statusOf[note](padded(1<<20+1)))
	assert.Equal(t, 200, statusOf[note](padded(1<<20+1), codable.MaxSize(2<<20)))
	assert.Equal(t, 413, statusOf[note](padded(11), codable.MaxSize(10)))

	for declared, mayRead := range map[int64]int{-1: 1<<20 + 1, 1 << 30: 0} {
		body, r := new(endless), request("POST", "/", "{}")
		r.Body, r.ContentLength = io.NopCloser(body), declared
		_, err := httpcodec.Decode[note](r)
		require.ErrorIs(t, err, codable.ErrLimit)
		assert.Equal(t, mayRead, body.read)
	}
}

func TestMemoryLimit(t *testing.T) {
	type wide struct {
		Cells *[128]int64
		Pad   [1024]byte `codable:"-"`
	}
	type in struct {
		Page int `codable:"page,in=query,optional"`
		Rows []wide
	}
	body := `{"Rows": [{}` + strings.Repeat(",{}", 20_000) + "]}"
	_, err := httpcodec.Decode[in](request("POST", "/", body))
	require.ErrorIs(t, err, codable.ErrLimit)
	assert.Contains(t, errorAnswer(err).Body.String(), "the request has too many values")
	assert.Len(t, decoded[in](t, request("POST", "/", body), codable.MaxMemory(64<<20)).Rows, 20_001)

	type dense struct {
		Page    int `codable:"page,in=query,optional"`
		Numbers []int
	}
	assert.Len(t, decoded[dense](t, request("POST", "/", `{"Numbers": [0`+strings.Repeat(",0", 500_000)+"]}")).Numbers, 500_001)
}
