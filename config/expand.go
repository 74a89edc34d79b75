package config

import (
	stderrors "errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/storage"
)

// Expand replaces references to variables in the string values of all files, also of a [DotEnv]:
//
//	${NAME}           the variable's value; it is a fault if the variable is not set
//	${NAME:-default}  the default, if the variable is unset or empty
//	$${NAME}          the text ${NAME}
//
// Any other $ is text. The variables are those of the process, and then those of each
// [DotEnv]. Expansion follows parsing, so a variable cannot add a key or an element, and its
// value is not expanded again. The result is text that its field gives a type, so
// "port: ${PORT}" fills an int. A value that a later layer replaces needs no variables.
//
// In a .env file, a reference is to the lines above it, and $ is text in single quotes or after a backslash.
func Expand() Source { return Source{configure: func(l *loader) { l.expands = true }} }

type expander struct {
	variables map[string]string
	// isOfProcess marks the variables that a .env file does not replace.
	isOfProcess map[string]bool
	// unexpanded has the variables of .env files whose own references could not be expanded.
	unexpanded map[string]error
	// escaped marks the dollar signs that are text in the value at hand, by their distance from its end.
	escaped map[int]bool
	budget  *storage.Budget
}

const maxNestedDefault = 16

func (l *loader) newExpander() *expander {
	e := &expander{
		variables: map[string]string{}, isOfProcess: map[string]bool{}, unexpanded: map[string]error{},
		budget: &l.budget,
	}
	for _, v := range l.environ {
		e.variables[v.Name], e.isOfProcess[v.Name] = v.Value, true
	}
	return e
}

// expandVariables expands the values of a .env file, and learns them. One that cannot be
// expanded is a fault only where it is used, as the file may serve other programs too.
func (e *expander) expandVariables(y *layer) {
	y.unexpanded = map[string]error{}
	for i := range y.variables {
		v := &y.variables[i]
		err := e.expandVariable(v)
		if err != nil {
			y.unexpanded[v.Name] = err
		}
		if !e.isOfProcess[v.Name] {
			e.variables[v.Name], e.unexpanded[v.Name] = v.Value, err
		}
	}
}

func (e *expander) expandVariable(v *envvars.Variable) error {
	if v.IsLiteral || !strings.Contains(v.Value, "${") {
		return nil
	}
	e.escaped = map[int]bool{}
	defer clear(e.escaped)
	for _, offset := range v.EscapedDollars {
		e.escaped[len(v.Value)-offset] = true
	}
	var expanded strings.Builder
	_, err := e.expand(&expanded, v.Value, 0)
	if err == nil {
		v.Value = expanded.String()
	}
	return err
}

// expandValue returns what a string in a file becomes, or nil if it has no reference.
func (e *expander) expandValue(value origin) *replacement {
	text := string(value.layer.doc.Text(value.n))
	if !strings.Contains(text, "${") {
		return nil
	}
	const documentBytes = 800
	e.budget.Spend(documentBytes + envvars.ExpansionCost(text))
	var expanded strings.Builder
	if _, err := e.expand(&expanded, text, 0); err != nil {
		return &replacement{fault: value.fault(errors.ErrInvalidValue, err.Error())}
	}
	doc, err := storage.Build(new(storage.DefaultSettings()), func(w storage.Writer) error {
		b := w.(*storage.Builder)
		if tag := value.layer.doc.Tag(value.n); tag != "" {
			_ = b.Tag(tag) // a Builder's first error sticks
		}
		return b.PlainText(expanded.String())
	})
	if err != nil {
		return &replacement{fault: value.fault(errors.ErrInvalidValue, "the value of a variable is not valid UTF-8")}
	}
	return &replacement{doc: doc}
}

var (
	reference = regexp.MustCompile(`^\$\{([A-Za-z_][A-Za-z0-9_]*)(\}|:-)`)

	errBadReference = stderrors.New("expected ${NAME} or ${NAME:-default}; write $${ for the text ${")
	errExpandsFar   = stderrors.New("the variables expand too far")
)

// expand writes text to out, which is nil for a default that is not needed. Inside a default,
// at a depth above 0, it stops at the brace that closes the reference, and returns the text after that.
func (e *expander) expand(out *strings.Builder, text string, depth int) (rest string, err error) {
	openBraces := 0
	for text != "" && err == nil {
		switch isEscaped := e.escaped[len(text)]; {
		case depth > 0 && text[0] == '}' && openBraces == 0:
			return text[1:], nil
		case strings.HasPrefix(text, "$${") && !isEscaped:
			write(out, "$")
			text = text[len("$$"):]
		case strings.HasPrefix(text, "${") && !isEscaped:
			text, err = e.expandReference(out, text, depth)
		default:
			openBraces += strings.Count(text[:1], "{") - strings.Count(text[:1], "}")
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
	case out != nil && e.unexpanded[name] != nil:
		return "", e.unexpanded[name]
	case hasDefault && value == "":
		return e.expand(out, rest, depth+1)
	case out != nil && !isSet:
		return "", fmt.Errorf("the variable %s is not set", name)
	case out != nil && !e.budget.Spend(envvars.ExpansionCost(value)):
		return "", errExpandsFar
	case out != nil:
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
