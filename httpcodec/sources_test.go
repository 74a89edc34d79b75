package httpcodec_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/httpcodec"
	"github.com/gocodable/gocodable/jsoncodec"
)

type updateBook struct {
	ID      int    `codable:"id,in=path"`
	DryRun  bool   `codable:"dry_run,in=query,optional"`
	Limit   int    `codable:"limit,in=query,default=20,max=100"`
	Trace   string `codable:"X-Request-ID,in=header,optional,maxlen=8"`
	Session string `codable:"session,in=cookie,optional,minlen=2"`
	Title   string `codable:"title,minlen=1"`
}

func TestEachFieldHasItsSource(t *testing.T) {
	r := withID(request("PUT", "/?dry_run=1&limit=", `{"title": "Emma"}`, "x-request-id", "abc", "Cookie", "a=b; session=s1; session=s2"), "7")
	assert.Equal(t, updateBook{7, true, 20, "abc", "s1", "Emma"}, decoded[updateBook](t, r))

	r = withID(request("PUT", "/", `{"title": "Emma"}`), "7")
	r.Header["x-REQUEST-id"] = []string{"raw"}
	assert.Equal(t, "raw", decoded[*updateBook](t, r).Trace)
}

func TestNoSourceSetsTheFieldOfAnother(t *testing.T) {
	const body = `{"title": "Emma", "id": 9, "dry_run": true, "X-Request-ID": "b", "session": "bb", "limit": 1}`
	newRequest := func() *http.Request {
		return withID(request("PUT", "/?id=8&title=q&X-Request-ID=q&session=qq", body, "limit", "3", "title", "h", "Cookie", "limit=4"), "7")
	}
	assert.Equal(t, updateBook{ID: 7, Limit: 20, Title: "Emma"}, decoded[updateBook](t, newRequest()))
	assert.Len(t, faultsOf[updateBook](newRequest(), codable.RejectUnknownKeys()), 5)

	r := withID(request("GET", "/?title=Emma&id=%zz&X-Request-ID=q&session=qq", ""), "7")
	assert.Equal(t, updateBook{ID: 7, Limit: 20, Title: "Emma"}, decoded[updateBook](t, r))
}

func TestOneNameInSeveralSources(t *testing.T) {
	type in struct {
		Path  int `codable:"id,in=path"`
		Query int `codable:"id,in=query,optional"`
		ID    int
	}
	assert.Equal(t, in{1, 2, 3}, decoded[in](t, withID(request("PUT", "/?id=2", `{"id": 3}`), "1")))
	assert.Equal(t, in{1, 0, 3}, decoded[in](t, withID(request("PUT", "/", `{"id": 3, "query:id": 4}`), "1")))
	assert.Equal(t, []string{"path /id", "query /id", "body /id"}, faultsOf[in](withID(request("PUT", "/?id=b", `{"id": "c"}`), "a")))
}

func TestFaultsOfAllPartsComeTogether(t *testing.T) {
	parameters := []string{"path /id", "query /dry_run", "query /limit", "header /X-Request-ID", "cookie /session"}
	for body, want := range map[string]string{`{"title": ""}`: "body /title", ``: "body /title", `{"title": `: "body /title", `[]`: "body ", `nonsense`: "body "} {
		r := withID(request("PUT", "/?dry_run=%zz&limit=101", body, "X-Request-ID", "far too long", "Cookie", "session=s"), "x")
		assert.Equal(t, append(slices.Clip(parameters), want), faultsOf[updateBook](r), body)
	}
	_, err := httpcodec.Decode[updateBook](withID(request("PUT", "/?limit=1&limit=2", "{\n\"title\": 1}"), "1"))
	require.EqualError(t, err, "query: limit: duplicate key\nbody: title: expected string, found number (line 2, column 10)")
	assert.Len(t, faultsOf[updateBook](request("PUT", "/?limit=%", `{}`), codable.FailFast()), 1)
}

func TestBodyStaysTypedBesideParameters(t *testing.T) {
	type in struct {
		Tags  []string `codable:"tag,in=query"`
		Count int      `codable:"count"`
		Names []string `codable:"names"`
		Flag  bool     `codable:"flag"`
	}
	assert.ElementsMatch(t, []string{"body /count", "body /names", "body /flag"}, faultsOf[in](request("POST", "/?tag=a", `{"count": "1", "names": "a"}`)))
}

func TestUnreadParametersCannotFail(t *testing.T) {
	const junk = "utm=%zz&%=1&x=%ff&a[=1&a[0]=1&a[5]=2&a=3&rows[].n=1&limit.x=1&title.x=%&&=&"
	for _, r := range []*http.Request{
		request("PUT", "/?"+junk+strings.Repeat("[a]", 2000), `{"title": "a"}`, "X-Other", "\xff", "Cookie", `bad"; =;`),
		request("GET", "/?"+junk+"title=a&z"+strings.Repeat("[a]", 2000), "ignored", "Content-Type", "text/plain"),
	} {
		assert.Equal(t, updateBook{ID: 1, Limit: 20, Title: "a"}, decoded[updateBook](t, withID(r, "1"), codable.RejectUnknownKeys()))
	}
}

// A level reads itself as JSON, and must be given its own text and not a piece of the body.
type level int

func (l *level) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, (*int)(l)) }

func TestKindsOfParameters(t *testing.T) {
	type filter struct {
		Min  int      `form:"from"`
		Tags []string `codable:"tags,optional"`
	}
	type in struct {
		IDs    []int          `codable:"ids,in=query"`
		Tags   []string       `codable:"tag,in=query,alias=label"`
		Filter *filter        `codable:"filter,in=query"`
		Labels map[string]int `codable:"labels,in=query"`
		Mode   string         `codable:"hub.mode,in=query"`
		Level  level          `codable:"level,in=query"`
		Absent *int           `codable:"absent,in=query"`
		Day    time.Time      `codable:"day,in=query"`
		Since  time.Time      `codable:"If-Modified-Since,in=header"`
		Match  []string       `codable:"If-Match,in=header"`
		Host   string         `codable:"host,in=header"`
		Note   string         `codable:"note"`
	}
	r := request("POST", "/?ids[]=1&ids[]=2&label=a,b&filter.from=3&filter[tags]=x&filter.other=1&labels[k]=4&hub.mode=on&level=5&absent=&day=2024-06-03",
		`{"note": "n"}`, "If-Modified-Since", "Mon, 03 Jun 2024 00:00:00 GMT", "If-Match", `"a,b", "c"`, "If-Match", `"d"`)
	day := time.Date(2024, 6, 3, 0, 0, 0, 0, time.UTC)
	assert.Equal(t, in{
		[]int{1, 2}, []string{"a,b"}, &filter{3, []string{"x"}}, map[string]int{"k": 4}, "on", 5, nil, day, day,
		[]string{`"a,b"`, `"c"`, `"d"`}, "example.com", "n",
	}, decoded[in](t, r, codable.RejectUnknownKeys()))
}

func TestRawBodyIsAsSent(t *testing.T) {
	type in struct {
		Level level           `codable:"level,in=query"`
		Raw   json.RawMessage `codable:",in=body"`
	}
	const body = `{"a":  [1.50, 1e3, "\u0041"]}`
	assert.Equal(t, in{5, json.RawMessage(body)}, decoded[in](t, request("POST", "/?level=5", body)))
}

func TestMethodDecidesWhereMembersLie(t *testing.T) {
	type in struct {
		Name string `codable:"name,optional"`
	}
	assert.Equal(t, in{"q"}, decoded[in](t, request("DELETE", "/?name=q", "")))
	assert.Equal(t, in{"b"}, decoded[in](t, request("DELETE", "/?name=q", `{"name": "b"}`)))
	assert.Equal(t, in{}, decoded[in](t, request("POST", "/?name=q", "")))
	assert.Equal(t, map[string]string{"a.b": "c"}, decoded[map[string]string](t, request("GET", "/?a.b=c&d=%", "")))
	assert.Equal(t, []string{"query /title"}, faultsOf[updateBook](withID(request("GET", "/?title=", ""), "1")))
}

func TestFieldWithTheWholeBody(t *testing.T) {
	type in struct {
		ID     int   `codable:"id,in=path"`
		Scores []int `codable:"scores,in=body,max=9"`
	}
	assert.Equal(t, in{1, []int{2, 3}}, decoded[in](t, withID(request("PUT", "/", `[2, 3]`), "1")))
	for body, want := range map[string]string{`[2, 30]`: "body /1", `[2, x`: "body /1", ``: "body ", `{}`: "body "} {
		assert.Equal(t, []string{"path /id", want}, faultsOf[in](request("PUT", "/", body)), body)
	}
	assert.Equal(t, []int{1}, decoded[[]int](t, request("PUT", "/", `[1]`)))
	assert.Equal(t, 400, statusOf[[]int](request("PUT", "/", ``)))
	assert.Equal(t, 400, statusOf[*note](request("PUT", "/", `null`)))
}

type window struct {
	From int `codable:"from,in=query"`
	To   int `codable:"to"`
}

type userKey struct{}

func (w *window) ValidateDecoded(v codable.Validator) error {
	if w.From > w.To {
		return v.Errorf(&w.From, "is too late for %v", v.Context().Value(userKey{}))
	}
	return nil
}

type byHand struct {
	From int `codable:"from,in=query"`
	sum  int
}

func (h *byHand) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	err = errors.Join(c.Decode("from", &h.From), c.Decode("to", &h.sum))
	h.sum += h.From
	return err
}

func TestHooksAndMethodsSeeTheWholeRequest(t *testing.T) {
	r := request("POST", "/?from=5", `{"to": 4}`)
	_, err := httpcodec.Decode[window](r.WithContext(context.WithValue(t.Context(), userKey{}, "ada")))
	require.EqualError(t, err, "query: from: is too late for ada")
	assert.Equal(t, []string{"body /to"}, faultsOf[window](request("POST", "/?from=5", `{"to": `)))
	assert.Equal(t, byHand{5, 9}, decoded[byHand](t, request("POST", "/?from=5", `{"to": 4, "from": 100}`)))
}

func TestEmbeddedStructs(t *testing.T) {
	type Paging struct{ Page, PerPage int }
	type in struct {
		Paging `codable:",in=query,optional"`
		byHand
	}
	assert.Equal(t, in{Paging{0, 2}, byHand{5, 9}}, decoded[in](t, request("POST", "/?per_page=2&from=5", `{"to": 4, "Page": 3, "from": 1}`)))
}

func TestTagsOfFrameworks(t *testing.T) {
	type gin struct {
		ID    int    `uri:"id" json:"-" binding:"required"`
		Page  int    `form:"page,default=1" binding:"min=1"`
		Token string `header:"X-Token" binding:"required"`
		Name  string `json:"name" binding:"required,max=4"`
		Note  string `json:"note"`
	}
	assert.Equal(t, gin{7, 2, "t", "ada", ""}, decoded[gin](t, withID(request("POST", "/?page=2", `{"name": "ada", "Token": "x"}`, "X-Token", "t"), "7")))
	assert.Equal(t, []string{"path /id", "query /page", "header /X-Token", "body /name"}, faultsOf[gin](request("POST", "/?page=0", `{"name": "too long"}`)))
	assert.Equal(t, 415, statusOf[gin](formRequest("/", "name=ada")))

	type ginQuery struct {
		Page int    `form:"page"`
		Sort string `form:"sort"`
	}
	assert.Equal(t, ginQuery{Page: 2}, decoded[ginQuery](t, request("GET", "/?page=2", "")))

	type echo struct {
		ID   int    `param:"id" json:"id"`
		Lang string `query:"lang"`
		Name string `query:"n" json:"name"`
	}
	assert.Equal(t, echo{7, "en", "b"}, decoded[echo](t, withID(request("POST", "/?lang=en&n=q", `{"id": 9, "name": "b"}`), "7")))
	assert.Equal(t, echo{7, "", "q"}, decoded[echo](t, withID(request("GET", "/?n=q", ""), "7")))

	type huma struct {
		ID    int    `path:"id" minimum:"1"`
		Limit int    `query:"limit" default:"20"`
		User  string `cookie:"user" required:"true"`
		Body  struct {
			ID   int    `json:"id" readOnly:"true"`
			Kind string `json:"kind" enum:"a,b"`
		}
	}
	got := decoded[huma](t, withID(request("POST", "/", `{"id": 9, "kind": "a"}`, "Cookie", "user=u"), "7"))
	assert.Equal(t, "{7 20 u {0 a}}", fmt.Sprint(got))
	assert.Equal(t, []string{"path /id", "cookie /user", "body /kind"}, faultsOf[huma](withID(request("POST", "/", `{"kind": "c"}`), "0")))
}

type pet struct {
	ID    int     `codable:"id,readonly"`
	Name  string  `codable:"name,minlen=1"`
	Age   int     `codable:"age,default=1,deprecated"`
	Owner *person `codable:"owner,omitempty"`
}

type person struct {
	Name     string `codable:"name"`
	IsAdmin  bool   `codable:"is_admin,readonly"`
	Password string `codable:"password,secret,optional"`
}

func TestReadOnlyFieldsAreNeverRead(t *testing.T) {
	want := pet{Name: "Rex", Age: 1, Owner: &person{Name: "Ada"}}
	assert.Equal(t, want, decoded[pet](t, request("POST", "/", `{"id": 9, "name": "Rex", "owner": {"name": "Ada", "is_admin": true}}`)))
	assert.Equal(t, want, decoded[pet](t, request("GET", "/?id=9&name=Rex&owner.name=Ada&owner.is_admin=1", "")))

	stored, err := jsoncodec.Decode[pet]([]byte(`{"id": 9, "name": "Rex"}`))
	require.NoError(t, err)
	assert.Equal(t, 9, stored.ID)
}

func TestReadOnlyKeysArePassedOver(t *testing.T) {
	type open struct {
		ID      int `codable:"id,readonly,alias=uid"`
		Created int `codable:",readonly"`
		Version int `codable:",readonly,path=meta.version"`
		Name    string
		Rest    map[string]any `codable:",rest"`
	}
	got := decoded[open](t, request("POST", "/", `{"id": 1, "uid": 1, "created": 2, "meta": {"version": 3}, "Name": "a", "x": "y"}`))
	assert.Equal(t, open{Name: "a", Rest: map[string]any{"x": "y"}}, got)
	assert.Equal(t, open{Name: "a"}, decoded[open](t, request("GET", "/?id=1&Name=a", "")))

	type put struct {
		Which int `codable:"id,in=path"`
		pet
	}
	strict, sent := codable.RejectUnknownKeys(), pet{9, "Rex", 5, &person{Name: "Ada", IsAdmin: true}}
	body, want := written(t, sent, "").Body.String(), pet{0, "Rex", 5, &person{Name: "Ada"}}
	assert.Equal(t, want, decoded[pet](t, request("PUT", "/", body), strict))
	assert.Equal(t, put{7, want}, decoded[put](t, withID(request("PUT", "/", body), "7"), strict))
	require.NoError(t, decoded[patchPet](t, withID(request("PATCH", "/", body), "9"), strict).Change.Apply(&sent))
	assert.Equal(t, []string{"body /x"}, faultsOf[pet](request("PUT", "/", `{"id": 1, "x": 1, "name": "a"}`), strict))
}

type kite struct {
	Serial int `codable:"serial,readonly"`
	Span   int `codable:"span"`
}

func (kite) isToy() {}

func TestReadOnlyKeysOfInlineValuesArePassedOver(t *testing.T) {
	strict := codable.RejectUnknownKeys()
	toys := codable.Union[toy](codable.InternalTag("kind"), codable.Case[kite]("kite"), codable.Case[ball]("ball"))
	const body = `{"name": "a", "kind": "kite", "serial": 1, "span": 2}`
	type open struct {
		Name string `codable:"name"`
		Toy  toy    `codable:",inline"`
	}
	assert.Equal(t, open{"a", kite{Span: 2}}, decoded[open](t, request("PUT", "/", body), toys, strict))

	type fixed struct {
		Name  string         `codable:"name"`
		Toy   toy            `codable:",inline,readonly"`
		Notes map[string]int `codable:",rest=x-,readonly"`
	}
	assert.Equal(t, fixed{Name: "a"}, decoded[fixed](t, request("PUT", "/", body), toys, strict))
	assert.Equal(t, []string{"body /y"}, faultsOf[fixed](request("PUT", "/", `{"name": "a", "x-a": 1, "y": 1}`), toys, strict))
}

func TestReadOnlyFieldHidesAnEmbeddedOne(t *testing.T) {
	type row struct {
		Role string `codable:"role,optional"`
	}
	type user struct {
		row
		Role string `codable:"role,readonly"`
	}
	assert.Zero(t, decoded[user](t, request("POST", "/", `{"role": "admin"}`)))
}

func TestReadOnlyEmbeddedStruct(t *testing.T) {
	type onlyEmbedded struct {
		person `codable:",readonly"`
	}
	assert.Zero(t, decoded[onlyEmbedded](t, request("POST", "/", `{"name": "Ada"}`), codable.RejectUnknownKeys()))

	type stamp struct {
		time.Time `codable:",readonly"`
	}
	_, err := httpcodec.Decode[[]stamp](request("POST", "/", `["2020-01-01T00:00:00Z"]`))
	require.ErrorIs(t, err, codable.ErrTypeMismatch)
}

func TestParameterFaultsSurviveAFullList(t *testing.T) {
	type input struct {
		Limit int   `codable:"limit,in=query"`
		Page  int   `codable:"page,in=query"`
		Items []int `codable:"items"`
	}
	got := faultsOf[input](request("POST", "/?limit=x", `{"items": [`+strings.Repeat(`"a",`, 200)+`1]}`))
	require.Len(t, got, 101)
	assert.ElementsMatch(t, []string{"query /limit", "query /page", "body /items/0"}, got[:3])
}

func TestMergePatchFaultsHideSecrets(t *testing.T) {
	_, err := httpcodec.Decode[patchPet](withID(request("PATCH", "/", `{"owner": {"password": {"hunter2": 1, "hunter2": 2}}}`), "9"))
	require.ErrorIs(t, err, codable.ErrDuplicateKey)
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestMergePatch(t *testing.T) {
	const body, mediaType = `{"id": 1, "name": "Max", "owner": null}`, "application/merge-patch+json"
	stored := pet{9, "Rex", 5, &person{Name: "Ada"}}
	require.NoError(t, httpcodec.Unmarshal(request("PATCH", "/", body, "Content-Type", mediaType), &stored, codable.Patch()))
	assert.Equal(t, pet{9, "Max", 5, nil}, stored)

	type guarded struct {
		Version string `codable:"If-Match,in=header"`
		Limit   int    `codable:"limit,in=query,default=3"`
		pet
	}
	target := guarded{pet: stored}
	assert.Equal(t, []string{"header /If-Match"}, places(httpcodec.Unmarshal(request("PATCH", "/", `{"age": 6}`), &target, codable.Patch())))
	assert.Equal(t, []string{"query /limit"}, places(httpcodec.Unmarshal(request("PATCH", "/?limit=%", `{"age": 6}`, "If-Match", "1"), &target, codable.Patch())))
	assert.Equal(t, guarded{pet: stored}, target)

	in := decoded[patchPet](t, withID(request("PATCH", "/", `{"id": 1, "age": 6}`), "9"))
	require.NoError(t, in.Change.Apply(&stored))
	assert.Equal(t, pet{9, "Max", 6, nil}, stored)
	in = decoded[patchPet](t, withID(request("PATCH", "/", `{"name": "", "age": 7}`), "9"))
	assert.Equal(t, []string{"body /name"}, places(in.Change.Apply(&stored)))
	assert.Equal(t, pet{9, "Max", 6, nil}, stored)
}

type patchPet struct {
	ID     int                       `codable:"id,in=path"`
	Change httpcodec.MergePatch[pet] `codable:",in=body"`
}

func TestMessagesSeeEveryFaultAsSent(t *testing.T) {
	word := codable.Messages(func(e *codable.DecodingError) string { return "bad " + e.Source })
	_, err := httpcodec.Decode[updateBook](request("PUT", "/?limit=%", `{"title": "a"}`), word)
	require.EqualError(t, err, "path: id: bad path\nquery: limit: bad query")
}
