package yamlcodec_test

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// tagsOf returns the tags in v by their paths.
func tagsOf(v codable.Value) map[string]string {
	tags := map[string]string{}
	if v.Tag() != "" {
		tags[v.CodingPath().String()] = v.Tag()
	}
	for _, element := range v.Elements() {
		maps.Copy(tags, tagsOf(element))
	}
	for _, member := range v.Members() {
		maps.Copy(tags, tagsOf(member))
	}
	return tags
}

func TestValueWritesTagsBack(t *testing.T) {
	for _, text := range []string{
		"a: !Ref Bucket\nb: !Ref 12\nc: !Ref \"12\"\nd: !reset null\n",
		"zones: !Fn::GetAZs\nlist:\n  - !a%20b\n",
		"!top\na: !Join\n  - !Sub |\n    text\n  - !If\n    b: !e []\n  - !l\n    - c\n",
		"!key a: !!str b\n!!int 0x1: !!binary aGk=\nc: !!set\n  d: null\n",
		"- !<tag:example.com,2000:a> b\n- !!timestamp 2001-12-14T00:00:00Z\n- !a%21b c\n",
		"!lone\n",
	} {
		v := decode[codable.Value](t, text)
		assert.Equal(t, text, marshal(t, v))
		assert.Equal(t, text, marshal(t, codable.ValueOf([]codable.Value{v}).Get(0)), "inside another Value")
	}
}

func TestTagsOfAValue(t *testing.T) {
	v := decode[codable.Value](t, "%TAG !e! tag:example.com,2000:\n---\n"+
		"a: &a !Ref x\nb: *a\nc: !e!app {d: !<tag:yaml.org,2002:str> 1}\ne: ! 1\n<<: {f: !m g}")
	want := map[string]string{"a": "!Ref", "b": "!Ref", "c": "tag:example.com,2000:app", "c.d": "!!str", "f": "!m"}
	assert.Equal(t, want, tagsOf(v))

	edited := v.Set(1, "c", "new").Delete("b").Merge(decode[codable.Value](t, "h: !i j"))
	delete(want, "b")
	want["h"] = "!i"
	assert.Equal(t, want, tagsOf(edited))
}

// A call is an intrinsic function of CloudFormation, or a constant.
type call struct {
	name     string
	argument any
}

func (c *call) DecodeFrom(d codable.Decoder) error {
	c.name = d.Tag()
	return d.SingleValue().Decode(&c.argument)
}

func TestDecoderSeesItsTag(t *testing.T) {
	assert.Equal(t, []call{{"!Ref", "a"}, {"!Join", list{"b"}}, {"!GetAZs", ""}, {"", "c"}},
		decode[[]call](t, "[!Ref a, !Join [b], !GetAZs, c]"))
}

func TestTagWithoutValue(t *testing.T) {
	const text = "name: a\npassword: !secret\n"
	assert.EqualError(t, fault[struct{ Password *string }](t, text),
		"password: invalid value: a tag is unknown; quote a string that starts with ! (line 2, column 11)")
	assert.EqualError(t, fault[struct{ Password *string }](t, text, codable.IgnoreTags()),
		"password: invalid value: a tag has no value; quote a string that starts with ! (line 2, column 11)")
	assert.Equal(t, named{"a"}, decode[named](t, text), "an ignored member may have one")
	assert.Equal(t, object{"a": nil, "b": "", "c": ""}, decode[any](t, "a: !reset null\nb: !GetAZs ''\nc: !GetAZs", codable.IgnoreTags()))

	asJSON, err := jsoncodec.Marshal(decode[codable.Value](t, "zones: !GetAZs"), codable.IgnoreTags())
	require.NoError(t, err)
	assert.JSONEq(t, `{"zones": ""}`, string(asJSON))
}

func TestATagThatWouldBeLostIsAFault(t *testing.T) {
	const text = "name: !secret db\nknown: [!!str 1, ! 2]\nlist:\n  - !hunter2\n  - !k a: b\n    <<: !m {}\n"
	assert.Equal(t, named{"db"}, decode[named](t, text, codable.IgnoreTags()))
	assert.Equal(t, named{"db"}, decode[named](t, text, yamlcodec.LikeGoYAML()))
	_, err := yamlcodec.Decode[any]([]byte(text))
	assert.EqualError(t, err, `name: invalid value: the tag "!secret" is unknown (line 1, column 7)
list[0]: invalid value: a tag is unknown; quote a string that starts with ! (line 4, column 5)
list[1].a: invalid value: the tag "!k" is unknown (line 5, column 5)
list[1]: invalid value: the tag "!m" is unknown (line 6, column 9)`)

	_, err = yamlcodec.Decode[any]([]byte(strings.Repeat("- !a b\n", 500)))
	require.Len(t, codable.Errors(err), 101)
	assert.ErrorIs(t, codable.Errors(err)[100], codable.ErrLimit)

	assert.Equal(t, []string{`record 1: name: invalid value: the tag "!x" is unknown (line 1, column 7)`, "b"},
		outcomes(strings.NewReader("name: !x a\n---\nname: b")))
}

var (
	errEmpty = errors.New("nothing to echo")
	echo     = yamlcodec.TagFunc("!echo", func(text string) (string, error) {
		if text == "" {
			return "", errEmpty
		}
		return text, nil
	})
	join  = yamlcodec.TagFunc("!join", func(parts []string) (string, error) { return strings.Join(parts, ""), nil })
	split = yamlcodec.TagFunc("!split", func(text string) ([]string, error) { return strings.Fields(text), nil })
)

func TestTagFunc(t *testing.T) {
	type settings struct {
		Port  int
		Debug bool
		Pin   string
		Any   any
		URL   string
		Words []string
	}
	const text = "port: !echo 80\ndebug: !echo true\npin: !echo 0042\nany: !echo 12\nurl: !join [a, !echo b]\nwords: !split c d\n"
	options := []codable.Option{echo, join, split}
	assert.Equal(t, settings{80, true, "0042", "12", "ab", []string{"c", "d"}}, decode[settings](t, text, options...))
	assert.Equal(t, "a: \"12\"\n", marshal(t, decode[codable.Value](t, "a: !echo 12", echo)), "the result has no tag")

	calls := 0
	count := yamlcodec.TagFunc("!echo", func(any) (int, error) { calls++; return calls, nil })
	assert.Equal(t, []int{1, 1, 2}, decode[[]int](t, "[&a !echo x, *a, !echo x]", echo, count))
}

func TestTagFuncFaults(t *testing.T) {
	const text = "a: !echo\nb: !join\n  - [c]\nd: !join [!echo '', !what e]\n!echo f: g\n"
	_, err := yamlcodec.Decode[any]([]byte(text), echo, join)
	assert.ErrorIs(t, err, errEmpty)
	assert.EqualError(t, err, `a: nothing to echo (line 1, column 4)
b[0]: expected string, found array (line 3, column 5)
d[0]: nothing to echo (line 4, column 11)
d[1]: invalid value: the tag "!what" is unknown (line 4, column 21)
invalid value: the function for !echo cannot replace a key or the value of a << (line 5, column 1)`)

	assert.EqualError(t, fault[map[string]int](t, "\na: !echo b", echo), "a: expected int, found string (line 2, column 4)")
	assert.Equal(t, []string{"a", "record 2: name[0]: expected string, found array (line 3, column 14)", "c"},
		outcomes(strings.NewReader("name: a\n---\nname: !join [[]]\n---\nname: c"), join))

	_, err = yamlcodec.Decode[any]([]byte("a"), yamlcodec.TagFunc("env", func(s string) (string, error) { return s, nil }))
	assert.ErrorContains(t, err, "TagFunc needs a tag")
}

func TestTagFaultsComeWithAllOthers(t *testing.T) {
	type settings struct {
		Port     int    `codable:"port"`
		Workers  int    `codable:"workers"`
		Threads  int    `codable:"threads"`
		Password string `codable:"password"`
		Retries  int    `codable:"retries,min=1"`
	}
	const text = "port: x\nworkers: &w !env UNSET\nthreads: *w\npassword: !abc\nretries: 0\n"
	opts := []codable.Option{
		yamlcodec.TagFunc("!env", func(string) (string, error) { return "", errors.New("it is not set") }),
	}
	paths := func(err error) (all []string) {
		for _, fault := range codable.Errors(err) {
			all = append(all, fault.Path.String())
		}
		return all
	}
	_, err := yamlcodec.Decode[settings]([]byte(text), opts...)
	assert.Equal(t, []string{"port", "workers", "password", "retries"}, paths(err))

	_, err = yamlcodec.Decode[settings]([]byte(text), append(opts, codable.FailFast())...)
	assert.Equal(t, []string{"port"}, paths(err))

	_, err = yamlcodec.Decode[any]([]byte(strings.Repeat("- !abc x\n", 200)), append(opts, codable.FailFast())...)
	assert.Equal(t, []string{"[0]"}, paths(err))
}

func TestTagFuncOnAKeyIsTheFirstFault(t *testing.T) {
	same := yamlcodec.TagFunc("!same", func(s string) (string, error) { return s, nil })
	_, err := yamlcodec.Decode[map[string]int]([]byte("!same a: 1\n"), same)
	assert.ErrorContains(t, err, "cannot replace a key")
}
