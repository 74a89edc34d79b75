package tomlcodec

import (
	"slices"
	"strings"

	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
)

type editor struct {
	outline
	// equals is an equals sign with the spaces that the file puts around one.
	equals string
	// quote is that of the file's first string, or 0.
	quote byte
	// escapesBreaks is set in a file with CRLF, which most readers would keep in a string.
	escapesBreaks bool
	// newSections are inserted last, so that no pair that is added at the same offset falls
	// under their headers.
	newSections []newSection
}

type newSection struct {
	at   int
	text string
}

// Edit implements [codable.EditingBackend].
func (backend) Edit(t *splice.Text, c *splice.Change) {
	if c.Replaces() {
		t.Refuse(nil, "a TOML document is a table")
		return
	}
	e := editor{outline: newOutline(t), equals: " = ", escapesBreaks: strings.Contains(t.Source, "\r")}
	if i := slices.IndexFunc(e.statements, func(s splice.Entry) bool { return t.At(s.Start) != '[' }); i >= 0 {
		if sign := e.equalsSign(e.statements[i].Start); t.BlanksBefore(sign) == sign && t.SkipBlanks(sign+1) == sign+1 {
			e.equals = "="
		}
	}
	for n := 0; n < c.Old.Doc.Next(0) && e.quote == 0; n++ {
		if at := c.Old.At(n).Offset(); t.At(t.BlanksBefore(at)-1) == '=' && c.Old.At(n).Kind() == storage.KindString {
			e.quote = t.At(at)
		}
	}
	e.table(c, nil)
	for i, s := range e.newSections {
		if i == 0 && t.Source == "" && len(c.Added) == len(e.newSections) {
			s.text = s.text[len("\n"):] // it starts the file
		}
		t.Insert(s.at, s.text)
	}
}

// table carries out the changes inside a table that is not inline, and whose header would hold path.
func (e *editor) table(c *splice.Change, path []byte) {
	var added []splice.Value
	// prefersInline says, by kind, whether the last neighbour that could have had a header has none.
	prefersInline := map[storage.Kind]bool{}
	var lastInline splice.Value
	for _, child := range c.Old.Children() {
		if e.isInline(child) {
			lastInline = child
		}
		if canHaveHeader(child.Doc, child.Node) {
			prefersInline[child.Kind()] = e.isInline(child)
		}
		switch inner := c.Of(child); {
		case inner == nil:
		case inner.Removed:
			e.remove(child)
		case e.isInline(child):
			e.inline(inner)
		case e.needsRewriting(inner):
			if !inner.Replaces() && inner.Len() > 0 && e.hasComments(child) {
				e.Refuse(inner.Path(), "an array of tables can take another value only inline, which would lose its comments")
			}
			e.remove(child)
			added = append(added, e.Result(inner, true))
		case child.Kind() == storage.KindArray:
			e.tableArray(inner, path)
		default:
			e.table(inner, extended(path, child))
		}
	}
	for _, a := range c.Added {
		added = append(added, a.Value)
	}
	if len(added) == 0 {
		return
	}

	own := statementsOf(e.statements, c.Old)
	isDotted := c.Old.Node > 0 && !e.isHeader(entryAt(e.statements, c.Old.Offset()))
	if c.Old.Node == 0 {
		own = []int{len(e.statements) - 1}
	}
	var pairs []string
	var sections []splice.Value
	style := e.inlineStyle(c, lastInline)
	for _, member := range added {
		if isSection(member.Doc, member.Node-1, path) && !isDotted && !prefersInline[member.Kind()] {
			sections = append(sections, member)
		} else {
			pairs = append(pairs, e.pair(style, member))
		}
	}
	if len(pairs) > 0 {
		e.addPairs(c.Old, own, path, pairs)
	}
	for _, member := range sections {
		last := own[len(own)-1]
		e.addSectionAfter(last, e.sections(c, member, extended(path, member), e.layoutAt(last, len(path) == 0)))
	}
}

// extended returns a copy of path with the key of a member.
func extended(path []byte, member splice.Value) []byte {
	return appendStep(slices.Clip(path), []byte(member.Key()))
}

func (e *editor) hasOwnHeader(table splice.Value) bool {
	return e.At(e.SkipBlanks(e.keyEnd(table.Offset()))) == ']'
}

// needsRewriting reports whether the statements of a table or an array of tables cannot
// express a change to it.
func (e *editor) needsRewriting(c *splice.Change) bool {
	switch {
	case c.Replaces():
		return true
	case c.Old.Kind() == storage.KindObject:
		return c.Len() == 0 && !e.hasOwnHeader(c.Old) // nothing would imply the table any more
	}
	for element, inner := range c.Children() {
		if element.Kind() != storage.KindObject || inner != nil && inner.Replaces() {
			return true
		}
	}
	return c.Len() == 0
}

// tableArray carries out the changes to an array of tables, which is a member of the table at path.
func (e *editor) tableArray(c *splice.Change, path []byte) {
	var elements []splice.Value
	for _, element := range c.Old.Children() {
		elements = append(elements, element)
		if c.Removes(element) {
			e.remove(element)
		} else if inner := c.Of(element); inner != nil {
			e.table(inner, extended(path, c.Old))
		}
	}
	first := entryAt(e.statements, c.Old.Offset())
	for _, a := range c.Added {
		var text string
		if a.HasMoved {
			for _, run := range e.runs(a.Value) {
				text += e.Copy(run.Start, run.End)
			}
		} else {
			text = e.sections(c, a.At(0), extended(path, c.Old), e.layoutAt(min(first+1, len(e.statements)-1), false))
		}
		if a.Before == 0 {
			e.newSections = append(e.newSections, newSection{e.lead(first), text + "\n"})
		} else {
			e.addSectionAfter(slices.Max(statementsOf(e.statements, elements[a.Before-1])), text)
		}
	}
}

// runs returns the whole lines that define v, with their comments. One run has a header and
// all of v that directly follows it.
func (e *editor) runs(v splice.Value) (runs []splice.Entry) {
	previous, inSection := -1, false
	for _, i := range statementsOf(e.statements, v) {
		if !inSection || i != previous+1 {
			runs, inSection = append(runs, splice.Entry{Start: e.lead(i)}), e.isHeader(i)
		}
		runs[len(runs)-1].End, previous = e.NextLine(e.statements[i].End), i
	}
	return runs
}

// hasComments reports whether the lines that define v may have a comment.
func (e *editor) hasComments(v splice.Value) bool {
	return slices.ContainsFunc(e.runs(v), func(run splice.Entry) bool { return strings.Contains(e.Source[run.Start:run.End], "#") })
}

func (e *editor) remove(v splice.Value) {
	for _, run := range e.runs(v) {
		// The empty line above a section goes with it, if another sets off what follows.
		if e.At(e.SkipSpace(run.Start)) == '[' && (run.End == len(e.Source) || e.IsEmptyLine(run.End)) {
			run.Start = e.aboveEmptyLines(run.Start)
		}
		e.Replace(run.Start, run.End, "")
	}
}

// addSectionAfter adds a section after statement i, which is the last of its own section,
// and after the comments that do not belong to the next header.
func (e *editor) addSectionAfter(i int, text string) {
	e.newSections = append(e.newSections, newSection{e.aboveEmptyLines(e.lead(i + 1)), "\n" + text})
}

// addPairs adds pairs to a table, whose statements are own.
func (e *editor) addPairs(table splice.Value, own []int, path []byte, pairs []string) {
	last, prefix := -1, "" // the statement after which they go, and the start of their keys
	if table.Node > 0 {
		last = entryAt(e.statements, table.Offset())
	}
	switch {
	case table.Node > 0 && !e.isHeader(last): // it is made by dotted keys
		prefix = e.Source[e.statements[last].Start:e.keyEnd(table.Offset())] + "."
		for i := last; i < len(e.statements) && !e.isHeader(i); i++ {
			if _, isOwn := slices.BinarySearch(own, i); isOwn {
				last = i
			}
		}
	case table.Node > 0 && !e.hasOwnHeader(table):
		e.newSections = append(e.newSections, newSection{e.lead(own[0]), "[" + string(path) + "]\n" + strings.Join(pairs, "\n") + "\n\n"})
		return
	default:
		for last+1 < len(e.statements) && !e.isHeader(last+1) {
			last++
		}
	}
	switch {
	case last >= 0:
		prefix = e.Indent(e.statements[last].Start) + prefix
		e.Insert(e.NextLine(e.statements[last].End), prefix+strings.Join(pairs, "\n"+prefix)+"\n")
	case len(e.statements) > 0:
		e.Insert(e.lead(0), strings.Join(pairs, "\n")+"\n\n")
	default:
		e.Insert(e.aboveEmptyLines(len(e.Source)), strings.Join(pairs, "\n")+"\n")
	}
}

// A layout is the indentation of the header of a section, and that of its pairs.
type layout struct{ header, pair string }

// layoutAt returns the layout of the section that holds statement i, moved to the margin if isTop is set.
func (e *editor) layoutAt(i int, isTop bool) (l layout) {
	for header := i; header >= 0; header-- {
		if e.isHeader(header) {
			l = layout{e.Indent(e.statements[header].Start), e.Indent(e.statements[i].Start)}
			break
		}
	}
	if isTop {
		return layout{pair: strings.TrimPrefix(l.pair, l.header)}
	}
	return l
}

// sections returns the headers and pairs of a new table or array of tables, whose header holds path.
func (e *editor) sections(c *splice.Change, v splice.Value, path []byte, l layout) string {
	var texts []string
	style := e.inlineStyle(c, splice.Value{})
	add := func(header string, table splice.Value) {
		var pairs, inner []string
		for _, member := range table.Children() {
			if isSection(member.Doc, member.Node-1, path) {
				inner = append(inner, e.sections(c, member, extended(path, member), l))
			} else {
				pairs = append(pairs, l.pair+e.pair(style, member)+"\n")
			}
		}
		if len(pairs) > 0 || len(inner) == 0 || table != v { // or else the inner headers imply it
			texts = append(texts, l.header+header+"\n"+strings.Join(pairs, ""))
		}
		texts = append(texts, inner...)
	}
	if v.Kind() == storage.KindObject {
		add("["+string(path)+"]", v)
	} else {
		for _, element := range v.Children() {
			add("[["+string(path)+"]]", element)
		}
	}
	return strings.Join(texts, "\n")
}
