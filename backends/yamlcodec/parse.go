package yamlcodec

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v4"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// parse checks the text of a frame, which is at offset base of b's text, and
// writes its value to b if it has content.
func parse(text []byte, base int, f frame, b *storage.Builder) error {
	if f.directives > 0 && (!f.hasDocument || !startsWithMarker(text[f.begin:])) {
		return b.Fault(base+f.begin, codable.ErrSyntax, "a directive must be followed by a line with ---")
	}
	if !f.hasContent && f.directives == 0 {
		return nil
	}
	// The parser searches the directives for every tag, and copies a prefix into it.
	if f.directives > 0 && int64(f.directives)*int64(bytes.Count(text, []byte("!"))) > allowance(len(text)) {
		return b.Fault(base, codable.ErrLimit, "%TAG directives expand the document too far")
	}
	src := newSource(text[:f.size-f.tail], base)
	s := survey{source: src, b: b, spare: allowance(len(text))}
	input := src.adapted()
	if needsStandIns(input) {
		if input, s.standIns = withStandIns(input); s.standIns == nil {
			return b.Fault(base, codable.ErrLimit, "the document uses too many different characters")
		}
	}
	limit := depthLimit{levels: b.Settings().MaxDepth}
	top, err := load(input, &limit)
	if err != nil {
		return explain(err, limit.passed, src, b)
	}
	if !f.hasContent {
		return nil
	}
	if _, err := s.visit(top); err != nil {
		return err
	}
	return walker{b}.value(top)
}

func startsWithMarker(text []byte) bool {
	return hasMarker(bytes.TrimPrefix(text[:lineEnd(text, 0)], []byte(byteOrderMark)), startMarker)
}

var errUnreadable = errors.New("the YAML parser cannot read the document")

// load returns the top node of the one document in input. It loads only nodes:
// the parser's own decoding is quadratic in the keys of a mapping.
func load(input []byte, limit *depthLimit) (top *yaml.Node, err error) {
	defer func() {
		if recover() != nil { // the parser panics on events that it does not expect
			top, err = nil, errUnreadable
		}
	}()
	loader, err := yaml.NewLoader(bytes.NewReader(input), yaml.WithPlugin(limit))
	if err != nil {
		return nil, err
	}
	var document, next yaml.Node
	if err := loader.Load(&document); err != nil {
		return nil, err
	}
	switch err := loader.Load(&next); {
	case err == nil:
		return nil, yaml.NewLoadError(yaml.ParserStage, trailingText, yaml.Mark{Line: next.Line, Column: next.Column}, nil)
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	return document.Content[0], nil
}

// A depthLimit stops the parser before it recurses far. The parser counts block
// and flow levels apart, so the exact limit is left to the Builder.
type depthLimit struct {
	levels int
	passed bool
}

func (l *depthLimit) CheckDepth(depth int, _ *yaml.DepthContext) error {
	if depth > l.levels {
		l.passed = true
		return codable.ErrLimit
	}
	return nil
}

// CheckAlias allows all, since loading nodes expands no alias.
func (*depthLimit) CheckAlias(_, _ int) error { return nil }
