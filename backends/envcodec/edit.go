package envcodec

import (
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
	"github.com/gocodable/gocodable/storage/target"
)

type editor struct {
	*splice.Text
	variables []envvars.Variable
	// declared is that of a flattener.
	declared map[string]bool
}

// Edit implements [codable.EditingBackend].
func (backend) Edit(t *splice.Text, c *splice.Change) {
	if c.Replaces() {
		t.Refuse(nil, "environment variables are the members of an object")
		return
	}
	var b storage.Builder
	b.Reset(t.Settings, len(t.Source))
	root := target.Of(c.Old.Doc.Target())
	prefix := envvars.FullPrefix(root, prefixIn(t.Settings))
	e := editor{Text: t}
	// Parse has done both without an error.
	e.variables, _ = envvars.ParseDotEnv([]byte(t.Source), &b)
	names, _ := envvars.Names(root, prefix)
	e.declared = envvars.InUpperCase(names)
	e.object(c, root, prefix)
}

// variableAt returns the index of the variable that has its value at an offset, if one has.
func (e *editor) variableAt(offset int) (i int, ok bool) {
	return slices.BinarySearchFunc(e.variables, offset, func(v envvars.Variable, offset int) int { return v.ValueAt - offset })
}

// variablesIn returns the indexes of the variables that make up v.
func (e *editor) variablesIn(v splice.Value) (indexes []int) {
	for n := v.Node; n < v.Doc.Next(v.Node); n++ {
		if i, ok := e.variableAt(v.At(n).Offset()); ok {
			indexes = append(indexes, i)
		}
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}

// object carries out the changes inside an object whose members have variables of their own.
func (e *editor) object(c *splice.Change, s target.Shape, prefix string) {
	var added []splice.Value
	for _, child := range c.Old.Children() {
		inner := c.Of(child)
		if inner == nil {
			continue
		}
		field, _ := s.Member(child.Key())
		i, isOneVariable := e.variableAt(child.Offset())
		switch _, isInJSON := e.variableAt(child.KeyOffset()); {
		case isInJSON:
			e.Refuse(inner.Path(), "the value is part of the JSON in one variable, while others add to that object")
		case inner.Removed:
			e.remove(child)
		case isOneVariable && inner.New.Kind() != storage.KindNull:
			result := e.Result(inner, false)
			f := flattener{doc: result.Doc, to: toFile}
			text, err := f.value(result.Node, field)
			e.Fail(inner.Path(), err)
			e.assign(e.variables[i], text)
		case inner.Replaces() || field.Shape.Kind() == target.List || inner.Len() == 0 && (field.Shape.Kind() != target.Struct || field.Shape.Nullable()):
			e.remove(child)
			added = append(added, e.Result(inner, true))
		default:
			e.object(inner, field.Shape, prefix+envvars.PrefixOf(field, envvars.NameUnder(field, child.Key())))
		}
	}
	for _, a := range c.Added {
		added = append(added, a.Value)
	}
	if len(added) > 0 {
		e.add(c, added, s, prefix)
	}
}

// add assigns the variables of new members, after the last variable of their object.
func (e *editor) add(c *splice.Change, members []splice.Value, s target.Shape, prefix string) {
	at, start := len(e.Source), "" // the start of each line, such as "export "
	equals, quote := "=", byte(0)
	if len(e.variables) > 0 {
		last := e.variables[len(e.variables)-1]
		if own := e.variablesIn(c.Old); c.Old.Node > 0 && len(own) > 0 {
			last = e.variables[own[len(own)-1]]
			at = e.NextLine(e.end(last))
		}
		start = e.Source[e.LineStart(last.NameAt):last.NameAt]
		if strings.HasPrefix(e.Source[last.NameAt+len(last.Name):], " = ") {
			equals = " = "
		}
		if envvars.Quote(last.Value) == last.Value { // so any quotes are a matter of style
			quote = e.At(last.ValueAt)
		}
	}
	for _, member := range members {
		f := flattener{doc: member.Doc, to: toFile, declared: e.declared}
		e.FailAt(c, member, f.members(0, s, prefix))
		for _, v := range f.variables {
			e.Insert(at, start+v.Name+equals+quoted(v.Value, quote)+"\n")
		}
	}
}

func (e *editor) remove(v splice.Value) {
	for _, i := range e.variablesIn(v) {
		floor := 0
		if i > 0 {
			floor = e.end(e.variables[i-1])
		}
		lead, _ := e.Lead(floor, e.SkipBlanks(e.LineStart(e.variables[i].NameAt)))
		e.Replace(lead, e.NextLine(e.end(e.variables[i])), "")
	}
}

func (e *editor) assign(v envvars.Variable, value string) {
	start, end := v.ValueAt, e.end(v)
	if start == end && e.At(start) == '#' { // the space before a comment must stay
		start = e.BlanksBefore(start)
		end = start
	}
	e.Replace(start, end, quoted(value, e.At(v.ValueAt)))
}

// end returns the end of a variable's value.
func (e *editor) end(v envvars.Variable) int {
	if quote := e.At(v.ValueAt); quote == '"' || quote == '\'' {
		return e.QuotedEnd(v.ValueAt, quote == '"')
	}
	return v.ValueAt + len(v.Value)
}

// quoted returns a value with the given quote if that is one and suits it, and if possible on one line.
func quoted(value string, quote byte) string {
	switch {
	// Readers disagree on some escapes, so single quotes are better if they save any.
	case quote == '"' && !strings.ContainsAny(value, "\"\\`$") || strings.Contains(value, "\n") && !strings.Contains(value, "`"):
		return envvars.DoubleQuote(value)
	case quote == '\'' && !strings.ContainsAny(value, `'\`):
		return "'" + value + "'"
	}
	return envvars.Quote(value)
}
