package config

import (
	stderrors "errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// Expand replaces references to variables in the string values of all files:
//
//	${NAME}           the variable's value; it is a fault if the variable is not set
//	${NAME:-default}  the default, if the variable is unset or empty
//	$${NAME}          the text ${NAME}
//
// Any other $ is text. The variables are those of the process, and then those of each
// [DotEnv]. Expansion follows parsing, so a variable cannot add a key or an element, and its
// value is not expanded again. The result is text that its field gives a type, so
// "port: ${PORT}" fills an int. A value that a later layer replaces needs no variables.
func Expand() Source { return Source{configure: func(l *loader) { l.expands = true }} }

type expander struct {
	variables map[string]string
	// budget is how many more bytes variables may add, since a small file can name a large
	// variable many times.
	budget int
}

const (
	maxExpandedBytes = 64 << 20
	maxNestedDefault = 16
)

func (l *loader) newExpander() *expander {
	e := &expander{variables: map[string]string{}, budget: min(l.config.MaxSize, maxExpandedBytes)}
	for _, y := range l.layers {
		for i := 0; y.kind == dotEnvLayer && i < len(y.variables); i++ {
			e.variables[y.variables[i].Name] = y.variables[i].Value
		}
	}
	for _, v := range l.environ {
		e.variables[v.Name] = v.Value
	}
	return e
}

func (e *expander) expandNode(value *node) {
	text := string(value.doc.Text(value.n))
	if !strings.Contains(text, "${") {
		return
	}
	var expanded strings.Builder
	if _, err := e.expand(&expanded, text, 0); err != nil {
		value.fault = value.origin.fault(errors.ErrInvalidValue, err.Error())
		return
	}
	value.replace(func(b *storage.Builder) error { return b.PlainText(expanded.String()) })
}

var (
	reference = regexp.MustCompile(`^\$\{([A-Za-z_][A-Za-z0-9_]*)(\}|:-)`)

	errBadReference = stderrors.New("expected ${NAME} or ${NAME:-default}; write $${ for the text ${")
	errExpandsFar   = stderrors.New("the variables expand too far")
)

// expand writes text to out, which is nil for a default that is not needed. Inside a default,
// at a depth above 0, it stops at the closing brace and returns the text after that.
func (e *expander) expand(out *strings.Builder, text string, depth int) (rest string, err error) {
	for text != "" && err == nil {
		switch {
		case depth > 0 && text[0] == '}':
			return text[1:], nil
		case strings.HasPrefix(text, "$${"):
			write(out, "${")
			text = text[len("$${"):]
		case strings.HasPrefix(text, "${"):
			text, err = e.expandReference(out, text, depth)
		default:
			write(out, text[:1])
			text = text[1:]
		}
	}
	if err == nil && depth > 0 {
		err = errBadReference
	}
	return "", err
}

func (e *expander) expandReference(out *strings.Builder, text string, depth int) (rest string, err error) {
	match := reference.FindStringSubmatch(text)
	if match == nil || depth == maxNestedDefault {
		return "", errBadReference
	}
	name, hasDefault, rest := match[1], match[2] == ":-", text[len(match[0]):]
	value, isSet := e.variables[name]
	switch {
	case hasDefault && value == "":
		return e.expand(out, rest, depth+1)
	case out != nil && !isSet:
		return "", fmt.Errorf("the variable %s is not set", name)
	case out != nil && len(value) > e.budget:
		return "", errExpandsFar
	case out != nil:
		e.budget -= len(value)
		out.WriteString(value)
	}
	if hasDefault {
		return e.expand(nil, rest, depth+1)
	}
	return rest, nil
}

func write(out *strings.Builder, text string) {
	if out != nil {
		out.WriteString(text)
	}
}
