package httpcodec_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
	"github.com/gocodable/gocodable/jsoncodec"
)

func written(t *testing.T, v any, accept string, opts ...codable.Option) *httptest.ResponseRecorder {
	t.Helper()
	w := httptest.NewRecorder()
	require.NoError(t, httpcodec.Write(w, request("GET", "/", "", "Accept", accept), 201, v, opts...))
	return w
}

func TestWriteNegotiates(t *testing.T) {
	for accept, want := range map[string]string{
		"": "json", "*/*": "json", "text/html": "json", "application/yaml": "yaml", "TEXT/YAML": "yaml", "*/*, application/yaml": "yaml",
		"application/yaml;q=0.5, application/json": "json", "application/json; q=0, */*": "yaml", "application/yaml;q=0": "json",
	} {
		w := written(t, note{"a"}, accept, httpcodec.Formats(yamlcodec.Backend()))
		assert.Equal(t, http.Header{"Content-Type": {"application/" + want}, "Vary": {"Accept"}, "X-Content-Type-Options": {"nosniff"}}, w.Header(), accept)
		assert.Equal(t, map[string]string{"json": `{"text":"a"}`, "yaml": "text: a\n"}[want], w.Body.String())
		assert.Equal(t, 201, w.Code)
	}
}

func TestWriteSendsNothingOnFailure(t *testing.T) {
	w := httptest.NewRecorder()
	require.Error(t, httpcodec.Write(w, request("GET", "/", ""), 201, []float64{1, math.NaN()}))
	require.Error(t, httpcodec.Write(w, request("GET", "/", ""), 0, 1))
	assert.Equal(t, httptest.NewRecorder(), w)
}

type selfWriting struct {
	Name string `json:"name"`
	Key  string `json:"key" codable:",secret"`
}

func (s selfWriting) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]string{"name": s.Name, "key": s.Key})
}

type withKind person

func (p withKind) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Encode("kind", "person"), codable.EncodeFields(e, &p))
}

func TestEncodeToKeepsItsOwnMembers(t *testing.T) {
	assert.JSONEq(t, `{"kind": "person", "name": "Ada", "is_admin": false}`, written(t, withKind{Name: "Ada", Password: "hunter2"}, "").Body.String())
}

func TestSecretsAreLeftOut(t *testing.T) {
	type account struct {
		Token  string         `codable:"token,secret,readonly"`
		People []person       `codable:"people"`
		Any    any            `codable:"any"`
		Own    selfWriting    `codable:"own"`
		Link   *url.URL       `codable:"link"`
		Rest   map[string]int `codable:",rest,secret"`
	}
	ada := person{"Ada", true, "hunter2"}
	v := account{"t0", []person{ada}, &ada, selfWriting{"n", "hunter2"}, &url.URL{Scheme: "ssh", User: url.User("git"), Host: "h"}, map[string]int{"hunter2": 1}}
	assert.JSONEq(t, `{"token": "t0", "people": [{"name": "Ada", "is_admin": true}], "any": {"name": "Ada", "is_admin": true},
		"own": {"name": "n"}, "link": "ssh://git@h"}`, written(t, v, "").Body.String())
	assert.NotContains(t, written(t, v, "text/yaml", httpcodec.Formats(yamlcodec.Backend())).Body.String(), "hunter2")
}

func TestThePasswordOfAURLIsMasked(t *testing.T) {
	type database struct {
		Link  *url.URL `codable:"link,readonly"`
		Any   any      `codable:"any"`
		Fresh *url.URL `codable:"fresh,secret,readonly"`
	}
	link := &url.URL{Scheme: "ssh", User: url.UserPassword("ada", "hunter2"), Host: "h"}
	v := database{link, url.URL{Scheme: "https", User: url.User("token"), Host: "h"}, link}
	assert.JSONEq(t, `{"link": "ssh://ada:xxxxx@h", "any": "https://xxxxx@h", "fresh": "ssh://ada:hunter2@h"}`, written(t, v, "").Body.String())
}

type (
	linkAsText struct{ link url.URL }
	linkAsJSON struct{ Link *url.URL }
	linkByHand url.URL
)

func (l linkAsText) MarshalText() ([]byte, error) { return []byte(l.link.String()), nil }

func (l linkAsJSON) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `{"links": [%q], "count": 1}`, l.Link), nil
}

func (l linkByHand) EncodeTo(e codable.Encoder) error {
	return e.SingleValue().Encode((*url.URL)(&l).String())
}

func TestAURLThatAMethodWritesIsMasked(t *testing.T) {
	link := url.URL{Scheme: "ssh", User: url.UserPassword("ada", "hunter2"), Host: "h"}
	public := url.URL{Scheme: "ssh", User: url.User("git"), Host: "h"}
	v := []any{linkAsText{link}, linkAsJSON{&link}, linkByHand(link), linkAsText{public}}
	assert.JSONEq(t, `["ssh://ada:xxxxx@h", {"links": ["ssh://ada:xxxxx@h"], "count": 1}, "ssh://ada:xxxxx@h", "ssh://git@h"]`, written(t, v, "").Body.String())

	type fresh struct {
		Link linkAsText `codable:"link,secret,readonly"`
	}
	assert.JSONEq(t, `{"link": "ssh://ada:hunter2@h"}`, written(t, fresh{linkAsText{link}}, "").Body.String())
}

type statusError int

func (e statusError) Error() string   { return "its own words" }
func (e statusError) StatusCode() int { return int(e) }

func errorAnswer(err error) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	httpcodec.WriteError(w, request("GET", "/", ""), err)
	return w
}

func TestWriteErrorRevealsOnlyWhatIsForTheClient(t *testing.T) {
	logged := captureLog(t)
	const hidden = `{"title": "Internal Server Error", "status": 500}`
	_, faults := httpcodec.Decode[note](request("POST", "/", `{"text": 1}`))
	for want, errs := range map[string][]error{
		hidden: {errors.New("hunter2"), errors.Join(faults, errors.New("disk")), statusError(200), statusError(500), nil},
		`{"title": "Not Found", "status": 404, "detail": "its own words"}`:    {fmt.Errorf("hunter2: %w", statusError(404))},
		`{"type": "urn:busy", "title": "Service Unavailable", "status": 503}`: {&httpcodec.Problem{Type: "urn:busy", Status: 503}},
	} {
		for _, err := range errs {
			w := errorAnswer(err)
			assert.JSONEq(t, want, w.Body.String())
			assert.Contains(t, want, strconv.Itoa(w.Code))
			assert.Equal(t, "application/problem+json", w.Header().Get("Content-Type"))
		}
	}
	assert.Contains(t, logged.String(), "error=hunter2")
	w := errorAnswer(fmt.Errorf("hunter2: %w", faults))
	assert.Equal(t, 400, w.Code)
	assert.NotContains(t, w.Body.String(), "hunter2")
}

func TestClientReadsTheFaultsBack(t *testing.T) {
	type in struct {
		Small   int8     `codable:"small,in=query"`
		Token   string   `codable:"X-Token,in=header"`
		Ratio   float32  `codable:"ratio"`
		Counts  []uint16 `codable:"a/b"`
		Level   level    `codable:"level"`
		Colour  string   `codable:"colour,enum=green|blue"`
		Minimum int      `codable:"minimum,min=18"`
	}
	_, err := httpcodec.Decode[in](request("POST", "/?small=300", `{"ratio": 1e99, "a/b": [true, 1.5], "level": "x", "colour": "gren", "minimum": 1}`))
	body := errorAnswer(err).Body.Bytes()
	assert.NotRegexp(t, `int\d|float\d|Go value`, string(body))

	var standard httpcodec.Problem
	require.NoError(t, json.Unmarshal(body, &standard))
	problem, err := jsoncodec.Decode[httpcodec.Problem](body)
	require.NoError(t, err)
	assert.Equal(t, standard, problem)
	require.ErrorIs(t, &problem, codable.ErrConstraint)
	require.ErrorIs(t, &problem, codable.ErrKeyNotFound)
	assert.Equal(t, `400 Bad Request
query: small: out of range: the field holds -128 to 127
header: X-Token: a value is required
body: ratio: out of range: too large for the field (line 1, column 11)
body: ["a/b"][0]: expected integer, found bool (line 1, column 25)
body: ["a/b"][1]: out of range: the field holds only whole numbers (line 1, column 31)
body: level: invalid value (line 1, column 46)
body: colour: invalid value: expected one of "green", "blue"; did you mean "green"? (line 1, column 61)
body: minimum: must be at least 18 (line 1, column 80)`, problem.Error())
}
