package docs_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/edit"
	"github.com/gocodable/gocodable/httpcodec"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/schema"
)

type Member struct {
	Email string `codable:"email,format=email"`
	Age   int    `codable:"age,min=18"`
	Role  string `codable:"role,enum=admin|editor|viewer,default=viewer"`
}

func Example_readme() {
	data := []byte(`[{"email": "ada@example.com", "age": "36"},
 {"age": 17, "role": "edtor"}]`)
	members, err := jsoncodec.Decode[[]Member](data) // or yamlcodec.Decode, csvcodec.Decode, ...
	fmt.Println(err)
	_ = members
	// Output:
	// [0].age: expected int, found string (line 1, column 38)
	// [1].email: key not found (line 2, column 2)
	// [1].age: must be at least 18 (line 2, column 10)
	// [1].role: invalid value: expected one of "admin", "editor", "viewer"; did you mean "editor"? (line 2, column 22)
}

func Example_readmeInYAML() {
	fmt.Println(yamlcodec.Decode[[]Member]([]byte("- {email: ada@example.com, age: 36}\n")))
	// Output: [{ada@example.com 36 viewer}] <nil>
}

func Example_readmeAPI() {
	type Invite struct {
		Team int `codable:"team,in=path"`
		Member
	}
	invite := func(_ context.Context, in Invite) (Member, error) { return in.Member, nil }
	mux := http.NewServeMux()
	mux.Handle("POST /teams/{team}/members", httpcodec.Handler(invite))

	response := httptest.NewRecorder()
	request := httptest.NewRequest(http.MethodPost, "/teams/1/members", strings.NewReader(`{"email": "ada", "age": 36}`))
	request.Header.Set("Content-Type", "application/json")
	mux.ServeHTTP(response, request)
	fmt.Println(response.Code, response.Body)
	// Output: 400 {"title":"Bad Request","status":400,"errors":[{"pointer":"/email","detail":"must be an email address","kind":"data_corrupted","cause":"constraint","rule":"format","limit":"email","source":"body","line":1,"column":11,"offset":10}]}
}

func Example_readmeConfig() {
	type Settings struct {
		Port    int           `codable:"port,min=1,default=8080"`
		Timeout time.Duration `codable:"timeout,default=30s"`
	}
	settings, err := config.Load[Settings](config.OptionalFile("app.yaml"), config.Env("APP_"))
	if err != nil {
		fmt.Print(config.Report(err))
	}
	fmt.Println(settings)

	folder, _ := os.MkdirTemp("", "readme")
	defer os.RemoveAll(folder) //nolint:errcheck // it is only tidying up
	name := filepath.Join(folder, "app.yaml")
	_ = os.WriteFile(name, []byte("port: 80 # behind the proxy\n"), 0o600)
	err = edit.File(name, func(s *Settings) error { s.Port = 9000; return nil })
	text, _ := os.ReadFile(name)
	fmt.Println(err)
	fmt.Print(string(text))
	// Output:
	// {8080 30s}
	// <nil>
	// port: 9000 # behind the proxy
}

func Example_readmeCSV() {
	export := strings.NewReader("Email;Age\nada@example.com;36\nbo@example.com;9\n")
	for member, err := range csvcodec.Stream[Member](export) {
		if err != nil {
			fmt.Println(err) // a bad row, with its line; the stream goes on
			continue
		}
		fmt.Println(member)
	}
	// Output:
	// {ada@example.com 36 viewer}
	// record 2: age: must be at least 18 (line 3, column 16)
}

func Example_readmeTool() {
	answer := io.MultiReader(strings.NewReader(`{"email": "ada@exa`), strings.NewReader(`mple.com", "age": 36, "role": "admin"}`))
	parameters, err := schema.For[Member](schema.Portable())
	fmt.Println(parameters.Get("required"), err)
	for soFar, err := range jsoncodec.Follow[Member](answer, schema.Portable()) {
		fmt.Println(soFar.Value.Email, soFar.Done, err)
	}
	// Output:
	// ["email","age","role"] <nil>
	// ada@exa false <nil>
	// ada@example.com false <nil>
	// ada@example.com true <nil>
}
