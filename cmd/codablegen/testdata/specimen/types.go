package main

import (
	"net/url"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
)

// These take names that the generated code would like to have.
const errors, plainKeyName = 1, 2

type Plain struct {
	Name    string
	UserID  int
	Tagged  float64  `json:"tagged"`
	Exact   bool     `codable:"exact"`
	Other   string   `json:"in_json" yaml:"in_yaml"`
	YAML    int      `json:"-" yaml:"only_yaml"`
	Skipped chan int `json:"-"`
	Never   func()   `codable:"-"`
	Dash    int      `json:"-,"`
	Größe   *int
	Any     any
	Maybe   codable.Optional[int]
	Raw     codable.Value `json:"raw,omitzero"`
	private int
	// In JSON the key "Renamed" is the second field's.
	Renamed int `json:"-" yaml:"renamed_in_yaml,omitempty"`
	Usurper int `json:"Renamed,omitempty"`
}

type Options struct {
	Port     int           `codable:"port,default=8080"`
	Host     string        `codable:"host,alias=server|address,secret"`
	Note     string        `codable:"note,optional,omitempty"`
	Must     *int          `codable:"must,required"`
	Count    int           `codable:"count,string,omitzero"`
	Loose    int           `codable:"loose,coerce"`
	Level    string        `codable:"level,enum=low|high,default=low"`
	Some     []int         `codable:"some,lossy"`
	Whole    int           `codable:"whole,lossy,default=3"`
	Leaves   []Leaf        `codable:"leaves,lossy"`
	Many     []string      `codable:"many,oneormany"`
	When     time.Time     `codable:"when,format=unix"`
	Wait     time.Duration `codable:"wait,format=ms"`
	Key      []byte        `codable:"key,format=hex"`
	Link     url.URL       `codable:"link"`
	Deep     string        `codable:",path=a.b[1]"`
	Near     int           `codable:",path=a.c,default=1"`
	Defaults Defaults      `codable:"defaults,optional"`
}

type Defaults struct {
	Retries int `codable:"retries,default=2"`
}

type Leaf struct {
	X int `json:"x"`
	Y int `json:"y"`
}

type Rest struct {
	Extra map[string]int `codable:",rest"`
	ID    string         `json:"id"`
	Deep  int            `codable:",path=a.b"`
}

type RestInside struct {
	extras
	Deep int `codable:",path=a.b"`
}

type extras struct {
	Extra map[string]int `codable:",rest"`
	Near  int            `codable:",path=c.d,optional"`
}

type RestShared struct {
	Open
	Deep int `codable:",path=a.b"`
}

type Open struct {
	Extra map[string]int `codable:",rest"`
}

func (o *Open) DecodeFrom(d codable.Decoder) error { return codable.DecodeFields(d, o) }

type RestInYAML struct {
	Extra map[string]int `json:"extra,omitempty" yaml:",inline"`
	Deep  int            `codable:",path=a.b"`
}

// Embeds has parts with generated methods, and without.
type Embeds struct {
	Leaf
	audit
	*Section
	time.Time `json:"at"`
	Inline    Defaults `codable:",inline"`
	By        int      `json:"by"`
}

type audit struct {
	By      string `json:"by"`
	Version int    `json:"version"`
}

type Section struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Bystander gets no methods, but has those of Leaf promoted to it.
type Bystander struct {
	Leaf
	Z int `json:"z"`
}

type Tuple struct {
	_     struct{} `codable:",tuple"`
	Name  string
	Leaf  Leaf
	Score int `codable:",omitzero"`
}

type Page[K comparable, v any] struct {
	Leaf
	Items []v         `json:"items"`
	Index map[K]int   `json:"index,omitempty"`
	Next  *Page[K, v] `json:"next"`
}

type (
	Stamp   time.Time
	Wrapped struct{ time.Time }
	Only    struct{ Leaf }
	Empty   struct{}
)

// Shout keeps its own encoding.
type Shout struct{ Text string }

func (s Shout) MarshalText() ([]byte, error) { return []byte(strings.ToUpper(s.Text)), nil }

type Wholes struct {
	Stamp   Stamp
	Wrapped Wrapped
	Only    Only
	Empty   Empty
	Shout   Shout
	Leaves  map[string]Leaf
}

type (
	Tagged   interface{}
	Untagged interface{}
)

type Unions struct {
	Tagged   []Tagged
	Untagged []Untagged
}

var unions = []codable.Option{
	codable.Union[Tagged](codable.InternalTag("type"), codable.Case[Leaf]("leaf"), codable.Case[Rest]("rest")),
	codable.Union[Untagged](codable.Untagged(), codable.Case[Leaf](""), codable.Case[Tuple](""), codable.Case[string]("")),
}

type Checked struct {
	Age    int                   `codable:"age,min=1,max=9"`
	Tags   []int                 `codable:"tags,unique,maxitems=2,lossy"`
	Must   *int                  `codable:"must,nonnull"`
	Inside *Leaf                 `codable:"inside,format=json"`
	Builds []Build               `codable:"builds"`
	Maybe  codable.Optional[int] `codable:"maybe,min=1,default=2"`
}

type Build struct {
	Context string `codable:"context,shorthand,minlen=1"`
	Target  string `codable:"target,default=all"`
}

// Prefixes declares its fields in the reverse of the order in which they are read.
type Prefixes struct {
	All    map[string]int    `codable:",rest"`
	Vendor map[string]string `codable:",rest=x-"`
	Own    map[string]bool   `codable:",rest=x-own-"`
	Deep   int               `codable:",path=x-a.b"`
}

// Range has a hook of its own, and one in an embedded struct.
type Range struct {
	Step
	From, To int
}

func (r *Range) ValidateDecoded(v codable.Validator) error {
	if r.From >= r.To {
		return v.Errorf(&r.To, "must be after the start")
	}
	return nil
}

type Step struct {
	By int `codable:"by,optional"`
}

func (s *Step) ValidateDecoded(v codable.Validator) error {
	if s.By == 0 {
		return v.Errorf(&s.By, "must not be zero")
	}
	return nil
}

type Own struct {
	WaitFor time.Duration
}

func (Own) CodingOptions() []codable.Option {
	return []codable.Option{codable.SnakeCaseKeys(), codable.DurationFormat("ms")}
}

type Travels struct {
	*Own
	Other Own
	Wait  time.Duration
}

var specimens = []specimen{
	of[Checked](`{"age":1,"tags":[1,2],"must":3,"inside":"{\"x\":1,\"y\":2}","builds":["./a",{"context":"b"}]}`),
	of[Prefixes](`{"one":1,"x-two":"2","x-own-three":true,"x-a":{"b":4}}`),
	of[Range](`{"by":1,"from":2,"to":3}`),
	of[Range](`{"by":0,"from":3,"to":2}`),
	of[Travels](`{"wait_for":1,"other":{"wait_for":2},"wait":"3s"}`),
	of[Plain](`{"name":"n","user_id":1,"tagged":1.5,"exact":true,"in_json":"j","in_yaml":"y","only_yaml":2,"-":3,"größe":4,"any":[1],"maybe":5,"raw":{"k":1},"Renamed":6,"renamed_in_yaml":7}`),
	of[Options](`{"port":1,"server":"h","note":"n","must":2,"count":"3","loose":"4","level":"high","some":[1,2],"whole":5,"leaves":[{"x":1,"y":2}],
		"many":"m","when":1700000000,"wait":1500,"key":"c0de","link":"https://example.com/","a":{"b":["p","q"],"c":6},"defaults":{"retries":7}}`),
	of[Rest](`{"one":1,"id":"i","a":{"b":2}}`),
	of[RestInside](`{"one":1,"a":{"b":2},"c":{"d":3}}`),
	of[RestShared](`{"one":1,"a":{"b":2}}`),
	of[RestInYAML](`{"one":1,"a":{"b":2}}`),
	of[Embeds](`{"x":1,"y":2,"version":3,"from":4,"to":5,"at":"2024-01-02T03:04:05Z","retries":6,"by":7}`),
	of[Embeds](`{"x":1,"y":2,"version":3,"at":"2024-01-02T03:04:05Z","by":7}`),
	of[Bystander](`{"z":3,"x":1,"y":2}`),
	of[Tuple](`["n",{"x":1,"y":2},3]`),
	of[Page[int, Leaf]](`{"x":1,"y":2,"items":[{"x":3,"y":4}],"index":{"5":6},"next":{"x":7,"y":8,"items":[]}}`),
	of[Wholes](`{"stamp":"2024-01-02T03:04:05Z","wrapped":"2024-01-02T03:04:05Z","only":{"x":1,"y":2},"empty":{},"shout":{"text":"t"},"leaves":{"l":{"x":3,"y":4}}}`),
	of[Unions](`{"tagged":[{"x":1,"y":2,"type":"leaf"},{"type":"rest","id":"i","a":{"b":2},"one":1}],"untagged":[{"x":1,"y":2},["n",{"x":1,"y":2}],"s"]}`),
}
