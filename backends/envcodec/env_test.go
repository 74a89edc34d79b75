package envcodec_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"net/netip"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/backendtest"
	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestConformance(t *testing.T) {
	backendtest.Run(t, envcodec.Backend(), backendtest.Traits{ObjectOnTop: true, NoNull: true, Untyped: true, Flat: true, OpenEnded: true})
}

var app = envcodec.Prefix("APP_")

// reads checks a file, the same variables in a process, and that the value survives writing.
func reads[T any](t *testing.T, file string, want T, opts ...codable.Option) {
	t.Helper()
	if got, err := envcodec.Decode[T]([]byte(file), opts...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%q: got %#v, %v; want %#v", file, got, err, want)
	}
	if got, err := envcodec.DecodeEnviron[T](strings.Split(file, "\n"), opts...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%q in a process: got %#v, %v; want %#v", file, got, err, want)
	}
	data, err := envcodec.Marshal(want, opts...)
	if err != nil {
		t.Fatalf("writing %#v: %v", want, err)
	}
	if got, err := envcodec.Decode[T](data, opts...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("written as %q: got %#v, %v; want %#v", data, got, err, want)
	}
}

func refuses[T any](t *testing.T, file, want string, opts ...codable.Option) {
	t.Helper()
	if _, err := envcodec.DecodeEnviron[T](strings.Split(file, "\n"), opts...); err == nil || err.Error() != want {
		t.Errorf("%q:\ngot  %v\nwant %s", file, err, want)
	}
}

type (
	database struct {
		Host    string
		MaxIdle int `codable:",default=2"`
	}
	service struct {
		DB    database
		Cache *database
	}
	one[T any] struct{ V T }
	chain      struct {
		N    int
		Next *chain
	}
)

func TestNames(t *testing.T) {
	reads(t, "APP_DB_MAX_IDLE=4\nAPP_DB_HOST=a\nDB_HOST=other", service{DB: database{"a", 4}}, app)
	reads(t, "db_host=a\nCACHE_HOST=b\ncache_host=c", service{database{"a", 2}, &database{"b", 2}})
	reads(t, "DB_HOST=a\nCACHE_DIR=/tmp", service{DB: database{"a", 2}})
	reads(t, "DB_HOST=a\nDB=unrelated", service{DB: database{"a", 2}})
	reads(t, "N=1\nNEXT_N=2\nNEXT_NEXT_N=3", chain{1, &chain{2, &chain{N: 3}}})
	reads(t, "DATA_DB_HOST=a", service{DB: database{"a", 2}}, codable.StartAt("data"))
	type tagged struct {
		database
		Debug  bool   `json:"debugMode"`
		Proxy  string `env:"https_proxy"`
		Bucket string `env:"K8S_BUCKET"`
		APIURL string
		Port   int     `codable:"listen-port,alias=port"`
		Lat    float64 `codable:",path=geo.lat"`
	}
	reads(t, "HOST=h\nDEBUG_MODE=on\nHTTPS_PROXY=x\nhttps_proxy=p\nK8S_BUCKET=b\nAPI_URL=u\nPORT=080\nGEO_LAT=.5",
		tagged{database{"h", 2}, true, "p", "b", "u", 80, 0.5})
	refuses[service](t, "db_host=a", "DB_HOST: DB.Host: key not found", codable.ExactKeys())
}

func TestTwoFieldsWithOneName(t *testing.T) {
	type clash struct {
		DB     *database
		DBHost string
	}
	_, readErr := envcodec.Decode[clash](nil)
	_, writeErr := envcodec.Marshal(clash{})
	for _, err := range []error{readErr, writeErr} {
		if err == nil || codable.Errors(err) != nil || !strings.Contains(err.Error(), "field DBHost: the variable DB_HOST is also that of DB.Host") {
			t.Errorf("got %v", err)
		}
	}
}

func TestValues(t *testing.T) {
	type lists struct {
		Ports []int
		Tags  []string `codable:",default=a|b"`
	}
	reads(t, "PORTS=80,443\nTAGS=", lists{[]int{80, 443}, []string{}})
	reads(t, "PORTS=080", lists{[]int{80}, []string{"a", "b"}})
	reads(t, "V=[::1]:80, [::2]:80", one[[]string]{[]string{"[::1]:80", "[::2]:80"}})
	reads(t, `V=["a,b",""," c"]`, one[[]string]{[]string{"a,b", "", " c"}})
	reads(t, "V=1,,3", one[[]*int]{[]*int{new(1), nil, new(3)}})
	reads(t, "V=1s,2m", one[[2]time.Duration]{[2]time.Duration{time.Second, 2 * time.Minute}})
	reads(t, `V=[{"host":"a"}]`, one[[]database]{[]database{{"a", 2}}})
	reads(t, `V={"a":1}`, one[string]{`{"a":1}`})
	reads(t, `V={"a":1}`+"\nV_Team=02", one[map[string]int]{map[string]int{"a": 1, "Team": 2}})
	reads(t, `DB={"host":"a"}`+"\nDB_MAX_IDLE=7", service{DB: database{"a", 7}})
	reads(t, `V={"db":{"host":"a"}}`+"\nV_CACHE_HOST=b", one[service]{service{database{"a", 2}, &database{"b", 2}}})
	reads(t, "DB_HOST=\nDB_MAX_IDLE=\nCACHE=", service{DB: database{"", 2}})
	reads(t, "V={}", one[*one[*int]]{&one[*int]{}})
	reads(t, "APP_a=1\nAPP_B=[1]\nC=3", map[string]any{"a": "1", "B": []any{int64(1)}}, app)
	type withRest struct {
		Port  int
		Other map[string]string `codable:",rest"`
	}
	reads(t, "APP_PORT=1\nAPP_X_Y=2", withRest{1, map[string]string{"X_Y": "2"}}, app)
	type image struct {
		Name string `codable:",shorthand"`
		Tag  string `codable:",default=latest"`
	}
	reads(t, "V=nginx", one[image]{image{"nginx", "latest"}})
	reads(t, "V=nginx\nV_TAG=1.10", one[image]{image{"nginx", "1.10"}})
}

type (
	store interface{ isStore() }
	disk  struct{ Path string }
	s3    struct {
		Bucket  string
		Retries int
	}
)

func (disk) isStore() {}
func (s3) isStore()   {}

func TestUnions(t *testing.T) {
	stores := codable.Union[store](codable.InternalTag("type"), codable.Case[disk]("disk"), codable.Case[s3]("s3"))
	reads(t, "V_TYPE=s3\nV_BUCKET=007\nV_RETRIES=03", one[store]{s3{"007", 3}}, stores)
	reads(t, `V={"type":"disk","path":"/"}`, one[store]{disk{"/"}}, stores)
	refuses[one[store]](t, "V_TYPE=disk", "V_PATH: V.Path: key not found", stores)
	refuses[one[store]](t, "V_PATH=/", "V_TYPE: V.type: key not found", stores)
	external := codable.Union[store](codable.ExternalTag(), codable.Case[disk]("disk"), codable.Case[s3]("s3"))
	reads(t, "V_DISK_PATH=/", one[store]{disk{"/"}}, external)
}

// A portSet is read from a list, which its structure does not tell.
type portSet map[int]bool

func (s *portSet) DecodeFrom(d codable.Decoder) error {
	list, err := d.Unkeyed()
	for *s = (portSet{}); err == nil && list.More(); {
		var port int
		err = list.Decode(&port)
		(*s)[port] = true
	}
	return err
}

func (s portSet) EncodeTo(e codable.Encoder) error {
	return e.SingleValue().Encode(slices.Sorted(maps.Keys(s)))
}

// A pool has no exported field to guess its keys from.
type pool struct {
	maxIdle int
	hosts   []string
}

func (p *pool) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("maxIdle", &p.maxIdle), c.Decode("hosts", &p.hosts))
}

func (p pool) EncodeTo(e codable.Encoder) error {
	return e.SingleValue().Encode(map[string]any{"maxIdle": p.maxIdle, "hosts": p.hosts})
}

func TestHandWrittenTypes(t *testing.T) {
	reads(t, "V=80,443", one[portSet]{portSet{80: true, 443: true}})
	reads(t, "V_MAX_IDLE=3\nV_HOSTS=a,b", one[pool]{pool{3, []string{"a", "b"}}})
	reads(t, "APP_MAX_IDLE=3\nAPP_HOSTS=a", pool{3, []string{"a"}}, app, codable.RejectUnknownKeys())
	refuses[one[portSet]](t, "V=80,x", "V: V[1]: expected int, found string")
	refuses[one[pool]](t, "V_HOSTS=a", "V_MAX_IDLE: V.maxIdle: key not found")
}

func TestFaultsNameTheVariable(t *testing.T) {
	refuses[service](t, "APP_DB_MAX_IDLE=hunter2",
		"APP_DB_HOST: DB.Host: key not found\nAPP_DB_MAX_IDLE: DB.MaxIdle: expected int, found string", app)
	refuses[one[service]](t, "", "V_DB_HOST: V.DB.Host: key not found")
	refuses[one[int]](t, "V=", "V: V: expected a value, found an empty one")
	refuses[one[[]int8]](t, "V=[300]", "V: V[0]: out of range: int8 holds -128 to 127")
	refuses[one[[]string]](t, `V=["a","b"`, "V: V: invalid value: a list is values without quotes between commas, or a valid JSON array")
	refuses[service](t, "DB={host: a}", "DB: DB: expected object, found string: the text must hold a valid JSON object")
	refuses[service](t, "APP_DB_HOST=a\nAPP_DB_MAX_IDEL=1",
		`APP_DB_MAX_IDEL: DB.MAX_IDEL: unknown key; did you mean "MaxIdle"?`, app, codable.RejectUnknownKeys())
	if _, err := envcodec.DecodeEnviron[service]([]string{"DB_HOST=a", "HOME=/\xff"}, codable.RejectUnknownKeys()); err != nil {
		t.Errorf("another program's variable gave %v", err)
	}
	_, err := envcodec.Decode[one[netip.Addr]]([]byte("\nV = hunter2"))
	if got := codable.Errors(err); len(got) != 1 || got[0].Source != "V" || got[0].Position.Column != 5 || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestFileSyntax(t *testing.T) {
	for file, want := range map[string]string{
		"V=pa$SWORD1":                      "pa$SWORD1",
		"V=${HOME}":                        "${HOME}",
		"# c\n\n  export V = a b  # c\n":   "a b",
		"V=x#y":                            "x#y",
		"V=#fff":                           "#fff",
		"V= # c":                           "",
		"V=a=b":                            "a=b",
		`V=it's "so"`:                      `it's "so"`,
		`V='a\n # "b"' # c`:                `a\n # "b"`,
		`V="a\n\"\\\$\d"`:                  "a\n\"\\$\\d",
		"\ufeffV=\"a\r\n#b\rc\"\r\nW=1\r":  "a\n#b\nc",
		"\xff\xfeV\x00=\x00\xe9\x00\n\x00": "é",
		"export=1\rV=2":                    "2",
	} {
		if got, err := envcodec.Decode[one[string]]([]byte(file)); err != nil || got.V != want {
			t.Errorf("%q: got %q, %v; want %q", file, got.V, err, want)
		}
	}
	for file, line := range map[string]int{
		"V=1\nhunter2": 2, "V=\"a\nW=hunter2": 1, "V=\"a\nW=\"hunter2\"": 2, "=hunter2": 1, "V: hunter2": 1, "export\nV=1": 1, "V=\xe9": 1,
	} {
		_, err := envcodec.Decode[one[string]]([]byte(file))
		if !errors.Is(err, codable.ErrSyntax) || codable.Errors(err)[0].Position.Line != line || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want a syntax error on line %d", file, err, line)
		}
	}
}

func TestRefusesWhatItCannotWrite(t *testing.T) {
	type withRest struct {
		Port  int
		Other map[string]int `codable:",rest"`
	}
	for _, v := range []any{
		map[string]int{"a b": 1}, map[string]*int{"A": nil}, one[string]{"a\x00"}, one[any]{"[1]"}, withRest{1, map[string]int{"PORT": 2}},
		struct {
			V *int `codable:",default=3"`
		}{},
		struct {
			V *int `codable:",required"`
		}{},
		struct {
			V []byte `codable:",default=YQ=="`
		}{},
		one[codable.Optional[int]]{codable.Null[int]()}, one[json.RawMessage]{}, one[*[]byte]{&[]byte{}}, one[*url.URL]{&url.URL{}},
	} {
		if data, err := envcodec.Marshal(v); err == nil {
			t.Errorf("%v: got %q", v, data)
		}
	}
}

func TestLimits(t *testing.T) {
	_, err := envcodec.Decode[chain]([]byte(strings.Repeat("NEXT_", 50)+"N=1"), codable.MaxDepth(20), codable.AllowMissing())
	if !errors.Is(err, codable.ErrLimit) {
		t.Errorf("got %v, want ErrLimit", err)
	}
	if _, err := envcodec.Decode[struct{}]([]byte(strings.Repeat("A=\n", 250_001)), codable.MaxMemory(16<<20)); !errors.Is(err, codable.ErrLimit) {
		t.Errorf("got %v, want ErrLimit", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		"export A=\"b\\n\"\n# c\nB='d'\r\n", "V_DB_HOST=a\nV={\"cache\":{}}\nL=1,2\nM_a=1\nNEXT_NEXT_N=1\nS=1,2\nP_HOSTS=a", "A=[1,{\"a\":null}]",
		"A=`'", "A=`\\", `A="\r"`,
	} {
		f.Add([]byte(seed))
	}
	type everything struct {
		chain
		V service
		L []int
		M map[string]*int
		S portSet
		P pool
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := envcodec.Decode[everything](data, codable.AllowMissing(), codable.RejectUnknownKeys()); err != nil && codable.Errors(err) == nil {
			t.Fatalf("an error that is not about the data: %v", err)
		}
		variables, err := envcodec.Decode[map[string]string](data)
		if err != nil || slices.Contains(data, 0) {
			return
		}
		environ, err := envcodec.MarshalEnviron(variables)
		if again, readErr := envcodec.DecodeEnviron[map[string]string](environ); err != nil || readErr != nil || !maps.Equal(again, variables) {
			t.Fatalf("%q became %q: %v, %v", variables, environ, err, readErr)
		}
		// A shell and Docker Compose agree on no spelling of these values, so a file cannot have them.
		hasNoSpelling := func(v string) bool {
			return strings.Contains(v, "\r") || strings.Contains(v, "`") && (strings.Contains(v, "'") || strings.HasSuffix(v, `\`))
		}
		written, err := envcodec.Marshal(variables)
		if slices.ContainsFunc(slices.Collect(maps.Values(variables)), hasNoSpelling) {
			require.ErrorIs(t, err, codable.ErrUnsupported)
		} else if again, readErr := envcodec.Decode[map[string]string](written); err != nil || readErr != nil || !maps.Equal(again, variables) {
			t.Fatalf("%q became %q: %v, %v", variables, written, err, readErr)
		}
	})
}

func TestBytesAsJSON(t *testing.T) {
	reads(t, "V=[1,2]", one[[2]byte]{[2]byte{1, 2}})
	reads(t, "V=AQI=", one[[]byte]{[]byte{1, 2}})
	reads(t, `V={"a":[1]}`, one[json.RawMessage]{json.RawMessage(`{"a":[1]}`)})
}

func TestQuotesInAList(t *testing.T) {
	refuses[one[[]string]](t, `V=a, "b,c"`,
		"V: V: invalid value: a list is values without quotes between commas, or a valid JSON array")
	reads(t, `V=["\"a\"", "'b"]`, one[[]string]{[]string{`"a"`, "'b"}})
	reads(t, `V=it's,5"`, one[[]string]{[]string{"it's", `5"`}})
}

func TestFileModesAreOctal(t *testing.T) {
	reads(t, "V=0644, 0o755, 420, 0", one[[]fs.FileMode]{[]fs.FileMode{0o644, 0o755, 0o644, 0}})
	reads(t, "V=0644", one[uint32]{644})
	refuses[one[fs.FileMode]](t, "V=0648", "V: V: invalid value: expected a file mode in octal, such as 0644")
}

func TestTheEndOfASecretIsNotNamed(t *testing.T) {
	type settings struct{ Key string }
	_, err := envcodec.Decode[settings]([]byte("KEY=c2Vj\ncmV0cw==\nOTHER=1\n"), codable.RejectUnknownKeys())
	assert.EqualError(t, err, `["<secret>"]: unknown key (line 2, column 1)
OTHER: OTHER: unknown key (line 3, column 1)`)
}

// A fork has 2^n paths through it, if it is nested n times.
type fork[T any] struct{ L, R *T }

type forks4[T any] = fork[fork[fork[fork[T]]]]

func TestATypeWithBillionsOfPaths(t *testing.T) {
	type forks32 = forks4[forks4[forks4[forks4[forks4[forks4[forks4[forks4[int]]]]]]]]
	line := strings.Repeat("R_", 31) + "L=7\n"
	v, err := envcodec.Decode[forks32]([]byte(line), codable.RejectUnknownKeys())
	require.NoError(t, err)
	data, err := envcodec.Marshal(v)
	require.NoError(t, err)
	assert.Equal(t, line, string(data))
}
