package yamlcodec

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

const trailingText = "text follows the document's value"

// explain turns an error of the parser into a fault. The parser's messages that
// quote the input, or that hide a common slip, are replaced.
func explain(err error, tooDeep bool, src *source, b *storage.Builder) error {
	e, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return b.Fault(src.base, codable.ErrSyntax, errUnreadable.Error())
	}
	at, context := src.offset(e.Mark.Line, e.Mark.Column), src.offset(e.ContextMark.Line, e.ContextMark.Column)
	found, _ := utf8.DecodeRune(src.from(at))
	nearby, start := src.around(e.Mark.Line)
	noBreakSpace := bytes.Index(nearby, []byte(":\u00A0"))
	indent := findFalseIndent(nearby)
	detail := e.Message
	switch {
	case tooDeep:
		return b.TooDeep(at)
	case e.Stage == yaml.ReaderStage:
		at, detail = forbiddenCharacter(src)
	case strings.HasPrefix(detail, "unknown anchor"):
		detail = "an alias has no anchor before it; quote a string that starts with *"
	case strings.HasSuffix(detail, "not allowed in a YAML tag"):
		detail = "a tag holds a character that is not allowed; quote a string that starts with !"
	case strings.HasSuffix(detail, "alphabetic or numeric character"):
		detail = "an anchor or alias needs a name in ASCII; quote a string that starts with & or *"
	case strings.HasSuffix(detail, "hexadecimal number"), strings.HasSuffix(detail, "unknown escape character"):
		detail = "an escape is malformed; for plain backslashes use 'single quotes'"
	case indent >= 0:
		at, detail = start+indent, falseIndent
	case noBreakSpace >= 0:
		at, detail = start+noBreakSpace+len(":"), "a no-break space follows a colon; use an ordinary space"
	case found == '\t' || strings.HasPrefix(detail, "found a tab"):
		detail = "a tab cannot indent; use spaces"
	case strings.HasSuffix(detail, "cannot start any token"):
		detail = "a value cannot start with this character; quote it"
	case strings.HasPrefix(detail, "mapping values are not allowed"):
		detail = "a key cannot end here; check the indentation, or quote a string that holds a colon"
	case strings.HasSuffix(detail, "incompatible YAML document"):
		detail = "only YAML 1.x is supported"
	case strings.HasSuffix(detail, "expected <document start>"):
		detail = trailingText
	case e.ContextMsg == "while parsing a block mapping", e.ContextMsg == "while parsing a block collection":
		detail = fmt.Sprintf("this is not an entry of the collection that starts on line %d; check the indentation and the quotes",
			positionOf(b, context).Line)
	case e.ContextMsg == "while scanning a simple key":
		at, detail = context, "a key lacks its colon, or the space after it"
	case strings.HasSuffix(detail, "unexpected end of stream"):
		at, detail = context, "a quoted string is not closed"
	case e.ContextMsg != "" && e.ContextMark.Line != e.Mark.Line:
		detail = fmt.Sprintf("%s %s that starts on line %d", detail, e.ContextMsg, positionOf(b, context).Line)
	case e.ContextMsg != "":
		detail += " " + e.ContextMsg
	}
	return b.Fault(at, codable.ErrSyntax, detail)
}

func positionOf(b *storage.Builder, offset int) codable.Position {
	return b.Fault(offset, nil, "").Position
}

// forbiddenCharacter finds what the parser's reader refused, which gives no line.
func forbiddenCharacter(src *source) (offset int, detail string) {
	i := max(0, bytes.IndexFunc(src.text, func(r rune) bool {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF
	}))
	if src.text[i] == 0 {
		return src.base + i, "a NUL character is not allowed; UTF-16 needs a byte-order mark"
	}
	return src.base + i, "a control character must be escaped, inside double quotes"
}
