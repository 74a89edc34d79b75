package yamlcodec

import (
	"sync"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/internal/yaml/syntax"
	"github.com/gocodable/gocodable/storage"
)

var parsers = sync.Pool{New: func() any { return new(syntax.Parser) }}

func release(p *syntax.Parser) {
	const maxPooledBytes = 16 << 20
	if p.Reset("", syntax.Limits{}); p.BufferSize() <= maxPooledBytes {
		parsers.Put(p)
	}
}

// parse checks b's text from start on, and writes the value of its one document that has
// content, if there is one. endsInput says that no more of a stream follows the text.
func parse(text []byte, start int, endsInput bool, b *storage.Builder) (hasContent bool, err error) {
	p := parsers.Get().(*syntax.Parser)
	// The view is safe because the Builder copies all text that it keeps.
	p.Reset(mem.View(text), syntax.Limits{Depth: b.Settings().MaxDepth, Memory: b.Budget().Left()})
	p.SkipTo(start)
	defer release(p)

	var doc *syntax.Document
	if _, hasContent = p.NextDocument(); hasContent {
		doc = p.Parse()
		if start, hasSecond := p.NextDocument(); hasSecond {
			return true, b.Fault(start, codable.ErrSyntax, "a second document starts here, but only one is expected")
		}
	}
	if p.Err() != nil {
		return hasContent, syntaxFault(p.Err(), endsInput, b)
	}
	if !hasContent {
		return false, nil
	}
	return true, build(doc, b)
}

func syntaxFault(e *syntax.Error, endsInput bool, b *storage.Builder) error {
	detail := e.Detail(func(offset int) int { return positionOf(b, offset).Line })
	switch {
	case e.Cause == syntax.TooDeep:
		return b.TooDeep(e.Offset)
	case e.Cause == syntax.TooLarge:
		return b.TooLarge(e.Offset)
	case e.Cause == syntax.CutOff && endsInput:
		return b.CutOff(e.Offset, detail)
	}
	return b.Fault(e.Offset, codable.ErrSyntax, detail)
}

func positionOf(b *storage.Builder, offset int) codable.Position {
	return b.Fault(offset, nil, "").Position
}
