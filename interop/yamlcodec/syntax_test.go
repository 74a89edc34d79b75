package yamlcodec_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/gocodable/gocodable/internal/yaml/syntax"
)

// describe returns the documents of text that have content, with a line for each node.
func describe(text string) (lines []string, err *syntax.Error) {
	var p syntax.Parser
	p.Reset(text, syntax.Limits{Depth: 1000, Memory: 8 << 20})
	for _, ok := p.NextDocument(); ok; _, ok = p.NextDocument() {
		if d := p.Parse(); d != nil {
			lines = describeNode(lines, text, d, 0)
		}
	}
	return lines, p.Err()
}

func describeNode(lines []string, text string, d *syntax.Document, n int) []string {
	content := d.Content(n)
	e, value := d.Events[content], ""
	if e.Kind != syntax.Sequence && e.Kind != syntax.Mapping {
		value = d.Text(e)
	}
	before := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text[:d.Events[n].Offset()])
	line, column := 1+strings.Count(before, "\n"), 1+utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	lines = append(lines, nodeLine(e.Kind, d.Property(n, syntax.Anchor), d.Property(n, syntax.Tag), value, line, column))
	for child := content + 1; child < d.Next(content); child = d.Next(child) {
		lines = describeNode(lines, text, d, child)
	}
	return append(lines, "end")
}

func nodeLine(kind syntax.Kind, anchor, tag, value string, line, column int) string {
	if kind == syntax.Plain && anchor+tag+value == "" {
		line, column = 0, 0 // what was left out has no place of its own
	}
	if tag == "tag:yaml.org,2002:" { // v4 shortens it even without a name
		tag = "!!"
	}
	return fmt.Sprintf("%d:%d kind %d &%s %s %q", line, column, kind, anchor, tag, value)
}

// describeByV4 is describe by go.yaml.in/yaml/v4.
func describeByV4(text string) (lines []string, err error) {
	defer func() {
		if v := recover(); v != nil {
			err = fmt.Errorf("yaml/v4 panics: %v", v)
		}
	}()
	loader, err := yaml.NewLoader(bytes.NewReader([]byte(text)))
	for err == nil {
		var document yaml.Node
		if err = loader.Load(&document); err != nil {
			break
		}
		if top := describeV4Node(nil, document.Content[0]); top[0] != nodeLine(syntax.Plain, "", "", "", 0, 0) {
			lines = append(lines, top...)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return lines, err
}

func describeV4Node(lines []string, n *yaml.Node) []string {
	kind := map[yaml.Kind]syntax.Kind{yaml.SequenceNode: syntax.Sequence, yaml.MappingNode: syntax.Mapping, yaml.AliasNode: syntax.Alias}[n.Kind]
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		kind = syntax.Quoted
	} else if n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		kind = syntax.Block
	}
	tag := ""
	if n.Style&yaml.TaggedStyle != 0 || n.Tag == "!" {
		tag = n.Tag
	}
	if tag != "" && strings.Trim(tag, "0123456789 ") == "" { // we make a local tag of a number
		tag = "!" + tag
	}
	lines = append(lines, nodeLine(kind, n.Anchor, tag, n.Value, n.Line, n.Column))
	for _, child := range n.Content {
		lines = describeV4Node(lines, child)
	}
	return append(lines, "end")
}

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

var (
	// The texts that the two parsers may read differently, or that only v4 reads.
	readOtherwise = anyOf(
		`[\x{85}\x{2028}\x{2029}]`,          // v4 takes these for line breaks, as YAML 1.1 did
		`\x{FEFF}`,                          // a byte-order mark may start only a document
		`[^\P{Zs} ]`,                        // we refuse a special space that looks like indentation
		`[&*][^\s,\[\]{}]*(:|[^\x00-\x7E])`, // an anchor's name may end with a colon, and need not be ASCII
		`[&*!][^\s]*(\s|#.*)+:[^\s]`,        // in flow style, a colon before text starts a scalar
		`[{\s]:[\[{]`,                       // a value may touch its colon only after a quote or a bracket
		`(?i)%(c[01]|e[0d]|f[04-7])`,        // the escapes of a tag must be valid UTF-8
		`(?s)[|>].*[\r\n](---|\.\.\.)`,      // a marker ends a block scalar that is not indented
	)
	// The texts that the specification allows and v4 refuses.
	refusedByV4 = anyOf(
		`\t`,          // a tab may separate wherever it does not indent
		`(?m)(^|\r)%`, // later versions and unknown directives
		`![^\s]*#`,    // # in a tag
		`\\u[dD]`,     // the surrogate pairs of JSON
		`\*`,          // whether an alias has an anchor is not a matter of syntax
	)
)

func FuzzAgainstV4(f *testing.F) {
	for _, seed := range []string{
		"a: &x {b: 1, c: [d, 'e''f', \"g\\n\\\n  h\"]}\ni:\n- *x\n- - j\n  - k: l\n    m:\n",
		"? [a]\n: - b\n? |+\n  c\n\n: >-\n  d\n   e\n\n  f\n# g\n!t h: !!str\n  i\n  j\n",
		"%TAG ! 0\n--- !0",
		"%TAG !e! tag:e,1:\n--- !e!a%20b\n[a: b, ? c, {d, \"e\":f}, !<u> g\n h, ]\n...\n---\r\n|2\r\n   i\r\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || len(text) > syntax.MaxKeyLength {
			return
		}
		got, fault := describe(text)
		if readOtherwise.MatchString(text) {
			return
		}
		switch want, err := describeByV4(text); {
		case err == nil && fault != nil:
			t.Fatalf("only v4 reads %q: %s", text, fault.Detail(func(int) int { return 0 }))
		case err == nil:
			require.Equal(t, want, got, "%q", text)
		case fault == nil && !refusedByV4.MatchString(text):
			t.Fatalf("only we read %q: %v", text, err)
		}
	})
}
