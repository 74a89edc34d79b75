package httpcodec_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/formcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
)

type album struct {
	Draft  bool                    `codable:"draft,in=query"`
	Title  string                  `codable:"title,minlen=1"`
	Cover  *multipart.FileHeader   `codable:"cover,required,maxlen=4000000"`
	Photos []*multipart.FileHeader `codable:"photos,optional,maxitems=2,maxlen=5"`
}

// multipartBody takes keys and contents in turn. A key that starts with @ is that of a file.
func multipartBody(parts ...string) (body, mediaType string) {
	var buffer bytes.Buffer
	w := multipart.NewWriter(&buffer)
	for pair := range slices.Chunk(parts, 2) {
		if key, isFile := strings.CutPrefix(pair[0], "@"); isFile {
			file, _ := w.CreateFormFile(key, key+".txt")
			_, _ = io.WriteString(file, pair[1])
		} else {
			_ = w.WriteField(key, pair[1])
		}
	}
	_ = w.Close()
	return buffer.String(), w.FormDataContentType()
}

func uploadRequest(parts ...string) *http.Request {
	body, mediaType := multipartBody(parts...)
	return request("POST", "/", body, "Content-Type", mediaType)
}

func contentOf(t *testing.T, header *multipart.FileHeader) string {
	file, err := header.Open()
	require.NoError(t, err)
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(file)
	require.NoError(t, err)
	return string(content)
}

func TestAFormMayBeMultipartWithoutFiles(t *testing.T) {
	type login struct {
		Name  string            `form:"name"`
		Extra map[string]string `form:"extra" codable:",optional"`
	}
	assert.Equal(t, login{"ada", map[string]string{"a": "b"}}, decoded[login](t, uploadRequest("name", "ada", "extra[a]", "b")))
	assert.Equal(t, []string{"body /name"}, faultsOf[login](uploadRequest("@name", "ada")))
	assert.Equal(t, 413, statusOf[login](uploadRequest("name", "ada", "@other", strings.Repeat("a", 1<<20))))

	type whole struct {
		Form login `codable:",in=body"`
	}
	assert.Equal(t, "ada", decoded[whole](t, uploadRequest("name", "ada", "@other", "x")).Form.Name)
	assert.Equal(t, []string{"body /name"}, faultsOf[whole](uploadRequest("@name", "ada")))

	forms := httpcodec.Formats(formcodec.Backend())
	assert.Equal(t, 415, statusOf[map[string]string](uploadRequest("a", "b")), "the type has not asked for forms")
	assert.Equal(t, map[string]string{"a": "b"}, decoded[map[string]string](t, uploadRequest("a", "b"), forms))
	assert.Equal(t, []string{"body /a"}, faultsOf[map[string]string](uploadRequest("@a", "b"), forms))
}

func TestUploads(t *testing.T) {
	got := decoded[album](t, uploadRequest("title", "Sea", "@cover", "c", "@photos[]", "1", "@photos[]", "2", "photos", "", "@other", "x", "@draft", "1"))
	assert.Equal(t, "Sea cover.txt c 2", strings.Join([]string{got.Title, got.Cover.Filename, contentOf(t, got.Cover), contentOf(t, got.Photos[1])}, " "))

	_, err := httpcodec.Decode[album](uploadRequest("@title", "Sea", "cover", "", "@photos", "1", "@photos", "too long", "@photos", "3"))
	assert.ElementsMatch(t, []string{"body /title", "body /cover", "body /photos", "body /photos/1"}, places(err))
	assert.ErrorContains(t, err, "photos[1]: must have at most 5 bytes")
	assert.Equal(t, []string{"body /cover"}, faultsOf[album](uploadRequest("title", "a", "@cover", "1", "@cover", "2")))

	r := uploadRequest("title", "Sea", "@cover", "c")
	require.NoError(t, r.ParseMultipartForm(1<<20))
	assert.Equal(t, "c", contentOf(t, decoded[album](t, r).Cover), "middleware has read the body")
}

func TestOnlyAnUploadMakesAFile(t *testing.T) {
	for _, cover := range []string{`{"Filename": "a", "Size": 1}`, `null`, `"YQ=="`, `{}`} {
		assert.Equal(t, []string{"body /cover"}, faultsOf[album](request("POST", "/", `{"title": "a", "cover": `+cover+`}`)), cover)
	}
	assert.Equal(t, []string{"body /cover"}, faultsOf[album](uploadRequest("title", "a", "cover.Filename", "a")))
}

func TestSizeLimitWithFiles(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	assert.Equal(t, 200, statusOf[album](uploadRequest("title", "a", "@cover", large)))
	assert.Equal(t, 413, statusOf[album](uploadRequest("title", large, "@cover", "c")), "only files may be large")
	assert.Equal(t, 413, statusOf[album](uploadRequest("title", "a", "@cover", large), codable.MaxSize(1<<20)))
	r := uploadRequest("title", "a")
	r.ContentLength = 32<<20 + 1
	assert.Equal(t, 413, statusOf[album](r))
}

// large does not stay in memory.
var large = strings.Repeat("x", 2<<20)

func TestRequestsLeaveNothingBehind(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
	captureLog(t)
	files := func() int {
		entries, _ := os.ReadDir(dir)
		return len(entries)
	}
	limit := codable.MaxSize(3 << 20)
	use := func(ctx context.Context, in album) (struct{}, error) {
		switch in.Title {
		case "wait":
			<-ctx.Done()
		case "panic":
			panic(http.ErrAbortHandler)
		}
		return struct{}{}, nil
	}
	byDecode := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if in, err := httpcodec.Decode[album](r, limit); err != nil {
			httpcodec.WriteError(w, r, err)
		} else {
			_, _ = use(r.Context(), in)
			w.WriteHeader(http.StatusNoContent)
		}
	})
	cases := []struct {
		name, title, cover string
		// withheld is how many bytes at the end are not sent. The client then hangs up, unless it awaits a status.
		withheld, status int
	}{
		{"good", "a", large, 0, 204}, {"faulty", "", large, 0, 400}, {"oversized", "a", large + large, 0, 413},
		{"slow", "a", large, 100, 408}, {"cut off", "a", large, 100, 0}, {"cancelled", "wait", large, 0, 0}, {"panic", "panic", large, 0, -1},
	}
	for kind, handler := range map[string]http.Handler{"Handler": httpcodec.Handler(use, limit), "Decode": byDecode} {
		for _, c := range cases {
			t.Run(kind+"/"+c.name, func(t *testing.T) {
				goroutines := runtime.NumGoroutine()
				server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
					if c.name == "slow" { // the deadline passes once the file is on disk
						go func() {
							await(t, func() bool { return files() > 0 })
							_ = http.NewResponseController(w).SetReadDeadline(time.Now())
						}()
					}
					handler.ServeHTTP(w, r.WithContext(r.Context())) // a router's copy, whose files the server does not know
				}))
				conn, err := net.Dial("tcp", server.Listener.Addr().String())
				require.NoError(t, err)
				body, mediaType := multipartBody("title", c.title, "@cover", c.cover)
				text := fmt.Sprintf("POST / HTTP/1.1\r\nHost: test\r\nContent-Type: %s\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", mediaType, len(body), body)
				go func() { _, _ = io.WriteString(conn, text[:len(text)-c.withheld]) }()
				if c.status == 0 {
					await(t, func() bool { return files() > 0 })
				} else if answer, err := http.ReadResponse(bufio.NewReader(conn), nil); c.status > 0 && assert.NoError(t, err) {
					assert.Equal(t, c.status, answer.StatusCode)
					_ = answer.Body.Close()
				}
				_ = conn.Close()
				server.Close()
				await(t, func() bool { return files() == 0 && runtime.NumGoroutine() <= goroutines })
			})
		}
	}
}

// await is assert.Eventually without goroutines of its own.
func await(t *testing.T, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Error("the condition never came to hold")
			return
		}
	}
}
