package envvars

import (
	"strings"
	"unicode"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// ParseDotEnv returns the assignments of a .env file, in order. It makes the file the
// source of b, and writes nothing to b. A fault quotes no text at all, since a line
// that is not an assignment is likely to be a part of a secret.
func ParseDotEnv(data []byte, b *storage.Builder) ([]Variable, error) {
	text, err := b.Text(data)
	if err != nil {
		return nil, err
	}
	p := parser{text: string(text), builder: b}
	most := min(strings.Count(p.text, "="), strings.Count(p.text, "\n")+strings.Count(p.text, "\r")+1)
	if err := b.Spend(0, int64(len(text))+int64(most)*variableBytes); err != nil {
		return nil, err
	}
	variables := make([]Variable, 0, most)
	for p.skip(unicode.IsSpace); p.at < len(p.text); p.skip(unicode.IsSpace) {
		if p.text[p.at] == '#' {
			p.skip(isInLine)
			continue
		}
		v, err := p.assignment()
		if err != nil {
			return nil, err
		}
		v.Name = strings.Clone(v.Name) // a fault that names it must not keep the file alive
		variables = append(variables, v)
	}
	return variables, nil
}

// variableBytes is about what a Variable takes, with a short name.
const variableBytes = 96

type parser struct {
	text    string
	at      int
	builder *storage.Builder
}

func isInLine(r rune) bool { return r != '\n' && r != '\r' }
func isBlank(r rune) bool  { return unicode.IsSpace(r) && isInLine(r) }

func isInName(r rune) bool {
	return r == '_' || r == '.' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// IsName reports whether a .env file can assign to name.
func IsName(name string) bool { return name != "" && strings.TrimLeftFunc(name, isInName) == "" }

// skip moves past the characters that pass the test, and returns them.
func (p *parser) skip(test func(rune) bool) string {
	start := p.at
	p.at = len(p.text) - len(strings.TrimLeftFunc(p.text[start:], test))
	return p.text[start:p.at]
}

func (p *parser) nextIs(c byte) bool { return p.at < len(p.text) && p.text[p.at] == c }

func (p *parser) assignment() (v Variable, err error) {
	v.NameAt = p.at
	v.Name = p.skip(isInName)
	if p.skip(isBlank); v.Name == "export" && !p.nextIs('=') {
		v.NameAt = p.at
		v.Name = p.skip(isInName)
		p.skip(isBlank)
	}
	if v.Name == "" || !p.nextIs('=') {
		return v, p.builder.Fault(p.at, errors.ErrSyntax, "expected NAME=value; a value of several lines goes in quotes")
	}
	p.at++
	afterSpace := p.skip(isBlank) != ""
	if v.ValueAt = p.at; !p.nextIs('"') && !p.nextIs('\'') {
		v.Value = withoutComment(p.skip(isInLine), afterSpace)
		return v, nil
	}
	if err = p.quoted(&v); err != nil {
		return v, err
	}
	p.skip(isBlank)
	if end := p.at; withoutComment(p.skip(isInLine), true) != "" {
		return v, p.builder.Fault(end, errors.ErrSyntax, "text follows a closing quote; a quote is missing before it, or needs a backslash")
	}
	return v, nil
}

// withoutComment cuts a line at the first # that follows a space. Any other # is text,
// as in a colour or a password.
func withoutComment(line string, afterSpace bool) string {
	for i, r := range line {
		if r == '#' && afterSpace {
			line = line[:i]
			break
		}
		afterSpace = isBlank(r)
	}
	return strings.TrimRightFunc(line, isBlank)
}

// escapes has what follows a backslash in double quotes. Any other backslash is text.
var escapes = map[byte]byte{'n': '\n', 'r': '\r', 't': '\t', '"': '"', '\\': '\\', '$': '$', '`': '`'}

func (p *parser) quoted(v *Variable) error {
	var value strings.Builder
	start, quote := p.at, p.text[p.at]
	for p.at++; p.at < len(p.text); {
		c := p.text[p.at]
		switch p.at++; {
		case c == quote:
			v.Value, v.IsLiteral = value.String(), quote == '\''
			return nil
		case c == '\r': // the file's line endings are not a part of the value
			if c = '\n'; p.nextIs('\n') {
				p.at++
			}
		case c == '\\' && quote == '"' && p.at < len(p.text) && escapes[p.text[p.at]] != 0:
			if c = escapes[p.text[p.at]]; c == '$' {
				v.EscapedDollars = append(v.EscapedDollars, value.Len())
			}
			p.at++
		}
		value.WriteByte(c)
	}
	return p.builder.CutOff(start, "a quote is not closed")
}

var escaper = strings.NewReplacer("\r", `\r`, `"`, `\"`, `\`, `\\`, "$", `\$`, "`", "\\`")

// Quote returns a value as it stands in a .env file. It uses quotes wherever a shell, or a
// library that expands variables, would otherwise change the value. A line feed stays as it
// is, since a shell has no escape for one. See also [IsPortable].
func Quote(value string) string {
	isSafe := func(r rune) bool { return isInName(r) || strings.ContainsRune("/:,@%+=", r) }
	switch {
	case strings.TrimLeftFunc(value, isSafe) == "":
		return value
	case fitsSingleQuotes(value):
		return "'" + value + "'"
	}
	return DoubleQuote(value)
}

// DoubleQuote returns a value in double quotes, and on one line.
func DoubleQuote(value string) string { return `"` + escaper.Replace(value) + `"` }

// fitsSingleQuotes is false for a final backslash, which to Docker Compose escapes the closing quote.
func fitsSingleQuotes(value string) bool {
	return !strings.ContainsAny(value, "'\r") && !strings.HasSuffix(value, `\`)
}

// IsPortable reports whether a shell and Docker Compose both read the value from what [Quote]
// returns. In double quotes, a shell does not know \r, and Compose does not know \`.
func IsPortable(value string) bool {
	return fitsSingleQuotes(value) || !strings.ContainsAny(value, "\r`")
}
