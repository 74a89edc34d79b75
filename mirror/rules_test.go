package mirror_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/mirror"
)

type build struct {
	Context string `codable:"context,shorthand"`
	Target  string `codable:"target,default=all"`
}

type service struct {
	Replicas int               `codable:"replicas,min=1,lossy"`
	Owner    *string           `codable:"owner,format=email"`
	Limit    *int              `codable:"limit,nonnull"`
	Ports    []int             `codable:"ports,minitems=3,maxitems=3,unique,max=9999"`
	Groups   [][]string        `codable:"groups,unique"`
	Labels   map[string]string `codable:"labels,maxitems=1,maxlen=3"`
	Build    *build            `codable:"build"`
	Args     *build            `codable:"args,format=json"`
	Vendor   map[string]int    `codable:",rest=x-,maxitems=1"`
	Special  map[string]string `codable:",rest=x-own-"`
}

func newService() *service {
	return &service{
		Replicas: 1, Limit: new(1), Ports: []int{1, 2, 3}, Groups: [][]string{{"a"}, {"b"}},
		Labels: map[string]string{"a": "b"}, Vendor: map[string]int{"x-a": 1},
	}
}

func TestSetChecksConstraintsAndChangesNothing(t *testing.T) {
	for _, c := range []struct{ path, text, rule, at string }{
		{"replicas", "0", "min", "replicas"},
		{"owner", "nobody", "format", "owner"},
		{"limit", "null", "nonnull", "limit"},
		{"ports", "1|2", "minitems", "ports"},
		{"ports[0]", "10000", "max", "ports[0]"},
		{"ports[0]", "2", "unique", "ports"},
		{"ports[3]", "4", "maxitems", "ports"},
		{"groups[1][0]", "a", "unique", "groups"},
		{"labels.a", "long", "maxlen", "labels.a"},
		{"labels.b", "c", "maxitems", "labels"},
		{"x-b", "2", "maxitems", ""},
	} {
		t.Run(c.path+"="+c.text, func(t *testing.T) {
			got := newService()
			faults := codable.Errors(mirror.Set(got, c.path, c.text))
			require.Len(t, faults, 1)
			assert.ErrorIs(t, faults[0], codable.ErrConstraint)
			assert.Equal(t, c.rule, faults[0].Rule)
			assert.Equal(t, c.at, faults[0].Path.String())
			assert.Equal(t, newService(), got)
		})
	}
}

func TestSetFollowsTheShapeOfTheData(t *testing.T) {
	var got service
	for _, assignment := range []string{"ports[0]=80", "build=./dir", `args={"context":"c"}`, "args.target=t", "x-a=1", "x-own-b=2"} {
		path, text, _ := strings.Cut(assignment, "=")
		require.NoError(t, mirror.Set(&got, path, text, codable.Patch()), assignment)
	}
	assert.Equal(t, service{
		Ports: []int{80}, Build: &build{"./dir", "all"}, Args: &build{"c", "t"},
		Vendor: map[string]int{"x-a": 1}, Special: map[string]string{"x-own-b": "2"},
	}, got)
	assert.ErrorIs(t, mirror.Set(&got, "y-a", "1"), codable.ErrUnknownKey)
}

// A drawing brings its own union, format and keys.
type drawing struct {
	Layer struct {
		Shape   shape
		FadeOut time.Duration
	}
}

func (drawing) CodingOptions() []codable.Option {
	return []codable.Option{shapes, codable.DurationFormat("ms"), codable.KeysFunc(func(name string) string { return "my" + name })}
}

func TestCodingOptionsHoldInsideTheirType(t *testing.T) {
	var got struct {
		Drawing *drawing
		Wait    time.Duration
	}
	require.NoError(t, mirror.Set(&got, "Drawing.myLayer.myShape", `{"type":"square","mySide":2}`))
	require.NoError(t, mirror.Set(&got, "Drawing.Layer.FadeOut", "250"))
	assert.Equal(t, square{2}, got.Drawing.Layer.Shape)
	assert.Equal(t, 250*time.Millisecond, got.Drawing.Layer.FadeOut)
	assert.Error(t, mirror.Set(&got, "Wait", "250"))

	assert.Contains(t, mirror.Dump(got), "myFadeOut: 250ms")
	fields, err := mirror.Describe(reflect.TypeFor[drawing]())
	require.NoError(t, err)
	assert.Equal(t, "myLayer", fields[0].Key)
}

type words []string

func (w *words) DecodeFrom(d codable.Decoder) error {
	var text string
	err := d.SingleValue().Decode(&text)
	*w = strings.Fields(text)
	return err
}

func TestAListThatReadsOneStringGetsTheTextWhole(t *testing.T) {
	var got struct {
		Patterns []string `codable:",oneormany"`
		Ports    []int    `codable:",oneormany"`
		Words    words
		Groups   [][]string `codable:",oneormany"`
	}
	require.NoError(t, mirror.Set(&got, "Patterns", "a|b"))
	require.NoError(t, mirror.Set(&got, "Ports", "1|2"))
	require.NoError(t, mirror.Set(&got, "Words", "a|b c"))
	require.NoError(t, mirror.Set(&got, "Groups[0]", "a|b"))
	assert.Equal(t, [][]string{{"a|b"}}, got.Groups)
	assert.Equal(t, []string{"a|b"}, got.Patterns)
	assert.Equal(t, []int{1, 2}, got.Ports)
	assert.Equal(t, words{"a|b", "c"}, got.Words)
}

func TestTextThatLooksLikeANumberIsReadAsItsDefaultIs(t *testing.T) {
	for _, c := range []struct {
		options, text string
		want          any
	}{
		{"", "0", time.Duration(0)},
		{"", "1", true},
		{",format=hex", "1234", []byte{0x12, 0x34}},
		{",format=2006", "2024", time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)},
		{",enum=1|2", "2", "2"},
	} {
		holder := holderOf(reflect.TypeOf(c.want), `codable:"v`+c.options+`"`)
		assert.NoError(t, mirror.Set(holder.Interface(), "v", c.text))
		assert.Equal(t, c.want, holder.Elem().Field(0).Interface())
	}
}
