package yamlcodec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/internal/yaml/syntax"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
)

// An editor is copied for each collection, and so has the style of the innermost one.
type editor struct {
	outline
	style
	// start is where the document's text starts, with the comments before it.
	start int
}

// A place is where a value is written.
type place struct {
	entry
	// outer is the block collection that holds the value, or nil for the top value and in flow style.
	outer *block
}

// Edit implements [codable.EditingBackend].
func (backend) Edit(t *splice.Text, c *splice.Change) {
	start, end, _ := chosenDocument(t.Source, t.Settings) // Parse has found it
	e := editor{outline: outline{Text: t}, start: start}
	e.step, e.oneLine = cmp.Or(len(t.Settings.Indent), 2), t.Cautious
	e.listStep = e.step

	p := parsers.Get().(*syntax.Parser)
	defer release(p)
	budget := t.Settings.Budget(end)
	p.Reset(t.Source[:end], syntax.Limits{Depth: t.Settings.MaxDepth, Memory: budget.Left()})
	p.SkipTo(start)
	if _, hasContent := p.NextDocument(); !hasContent {
		if last := t.LineStart(end); syntax.HasMarker(t.Source[last:end], syntax.EndMarker) {
			end = last
		}
		t.Insert(end, e.blockText(c, c.New, nil)+"\n")
	} else if e.doc = p.Parse(); e.doc == nil {
		t.Refuse(nil, "the file must end with a line break")
	} else {
		e.followDocument()
		e.change(c, place{})
		if t.LacksFinalBreak && appends(c) {
			e.stripLastBlockScalar()
		}
	}
}

// appends reports whether c adds something after the document's last scalar, and keeps that scalar.
func appends(c *splice.Change) (adds bool) {
	for ; c != nil; c = c.Of(c.Old.Last()) {
		if c.Removed || c.Replaces() {
			return false
		}
		adds = adds || len(c.Added) > 0 && c.Added[len(c.Added)-1].Before == c.Old.Len()
	}
	return adds
}

// stripLastBlockScalar keeps a block scalar that ends the file from gaining the line break
// that is put after it.
func (e editor) stripLastBlockScalar() {
	n := len(e.doc.Events) - 1
	if e.doc.Events[n].Kind == syntax.Block && e.NextLine(e.end(n)) == len(e.Source) && e.end(n) > e.headerEnd(n) {
		header := e.Source[e.offset(n):e.headerEnd(n)]
		e.Replace(e.offset(n), e.headerEnd(n), strings.NewReplacer("+", "", "-", "").Replace(header)+"-")
	}
}

// change carries out c on the value at a place.
func (e editor) change(c *splice.Change, at place) {
	n := e.doc.Content(at.value)
	e.noteAnchors(at.value, n)
	switch {
	case e.doc.Events[n].Kind == syntax.Alias && e.mayFollowAnchor():
	case e.doc.Events[at.value].Kind == syntax.Plain && e.ReplaceNumber(c, func(int) int { return e.end(n) }):
	case c.Replaces():
		e.replace(c, c.New, at)
	case e.doc.Events[n].Kind == syntax.Alias:
		e.replace(c, e.copyOf(c, false), at)
	case !e.doc.IsCollection(n) || e.hasTagFunc(at.value):
		e.Refuse(c.Path(), "the value is made from its tag, so it cannot be changed in parts")
	case e.inFlow && !e.hasBrackets(n): // as in [a: 1]
		e.replace(c, e.Result(c, false), at)
	case c.Old.Len() == 0 && !e.inFlow && slices.ContainsFunc(c.Added, func(a splice.Addition) bool { return a.Len() > 0 }):
		// Empty brackets are the only way to write an empty collection, and so show no style.
		e.replace(c, e.Result(c, false), at)
	default:
		e.collection(c, at)
	}
}

// noteAnchors prepares the reason for a refusal, if an event from first up to end is an anchor.
func (e editor) noteAnchors(first, end int) {
	if e.doc.HasAliases && slices.ContainsFunc(e.doc.Events[first:end], func(event syntax.Event) bool { return event.Kind == syntax.Anchor }) {
		e.Risk = anchorRisk
	}
}

const anchorRisk = "an alias elsewhere refers to the anchor here"

// mayFollowAnchor reports whether to try leaving a shared value as it is, because the change
// to an anchor before it may be the very change that it needs.
func (e editor) mayFollowAnchor() bool { return e.Risk == anchorRisk && !e.Cautious }

func (e editor) hasTagFunc(n int) bool {
	return slices.ContainsFunc(e.Settings.Own, func(setting any) bool {
		f, ok := setting.(tagFunc)
		return ok && f.tag == e.doc.Property(n, syntax.Tag)
	})
}

// copyOf returns the changed value that is to stand in place of a shared one.
func (e editor) copyOf(c *splice.Change, isMember bool) splice.Value {
	if _, ok := storage.Setting[tagFunc](e.Settings); ok && !c.Replaces() {
		e.Refuse(c.Path(), "the value comes from an anchor, and a copy of it could hold what was looked up for a tag")
	}
	return e.Result(c, isMember)
}

// collection carries out the changes inside the collection at a place.
func (e editor) collection(c *splice.Change, at place) {
	n := e.doc.Content(at.value)
	entries := e.entries(n)
	e.followIndentation(n)
	e.inFlow = e.hasBrackets(n)
	var outer *block
	if !e.inFlow {
		outer = &block{isSequence: c.Old.Kind() == storage.KindArray, indent: e.column(e.offset(n))}
	}

	overrides := splice.Change{Old: c.Old, Added: slices.Clone(c.Added)}
	for i, child := range c.Old.Children() {
		inner := c.Of(child)
		if inner == nil {
			continue
		}
		isOwn := true
		if c.Old.Kind() == storage.KindObject {
			i, isOwn = slices.BinarySearchFunc(entries, child.KeyOffset(), func(each entry, offset int) int { return e.offset(each.key) - offset })
		}
		switch {
		case !isOwn && e.mayFollowAnchor():
		case !isOwn && inner.Removed:
			e.Refuse(inner.Path(), "the key comes from a merge with <<, so only its anchor can lose it")
		case !isOwn:
			overrides.Added = append(overrides.Added, splice.Addition{Value: e.copyOf(inner, true), Before: c.Old.Len()})
		case inner.Removed:
			entries[i].Removed = true
			e.noteAnchors(entries[i].value, e.doc.Next(entries[i].value))
			if len(entries) != c.Old.Len() && e.Risk == "" {
				e.Risk = "a merge with << also has the key"
			}
		default:
			e.change(inner, place{entries[i], outer})
		}
	}
	if len(overrides.Added) > 0 || c.AddsOrRemoves() {
		e.addAndRemove(&overrides, at, entries, outer)
	}
}

// addAndRemove adds the Additions of c to a collection, and removes the entries that are marked.
func (e editor) addAndRemove(c *splice.Change, at place, entries []entry, outer *block) {
	n, isMapping := e.doc.Content(at.value), c.Old.Kind() == storage.KindObject
	list := splice.List{Start: e.contentFloor(at)}
	var keys, values []int
	// isFlow says, by kind, whether the last neighbour that shows a style has brackets.
	isFlow := map[storage.Kind]bool{}
	for _, each := range entries {
		list.Entries, keys, values = append(list.Entries, each.Entry), append(keys, each.key), append(values, each.value)
		if value := e.doc.Content(each.value); e.doc.IsCollection(value) && e.doc.Events[value].Extent() > 1 {
			kind := storage.KindArray
			if e.doc.Events[value].Kind == syntax.Mapping {
				kind = storage.KindObject
			}
			isFlow[kind] = e.hasBrackets(value)
		}
	}
	if e.quote = e.commonQuote(values, isMapping); isMapping {
		e.keyQuote = e.commonQuote(keys, true)
	}

	flow := e.flowStyle(c)
	if outer == nil {
		list.Start = e.offset(n) + 1
		if flow = e.Follow(flow, &list); isMapping {
			list.Add(c, flow.Member)
		} else {
			list.Add(c, flow.Format)
		}
		e.EditBrackets(&list, flow)
		return
	}
	list.Add(c, func(v splice.Value) string {
		indicator := "-"
		if isMapping {
			indicator = e.key(v) + ":"
		}
		if isFlow[v.Kind()] {
			return indicator + " " + flow.Format(v)
		}
		return indicator + e.blockText(c, v, outer)
	})
	if len(list.Added) == 0 && !slices.ContainsFunc(entries, func(each entry) bool { return !each.Removed }) {
		// Without entries, a block collection would be null.
		empty := "[]"
		if isMapping {
			empty = "{}"
		}
		if at.outer != nil && e.BeginsLine(e.offset(n)) {
			e.Insert(list.Start, " "+empty)
		} else {
			list.Added = []splice.Insertion{{Text: empty}}
		}
	}
	e.EditLines(&list)
}

// contentFloor returns the end of the last token before the content of a value.
func (e editor) contentFloor(at place) int {
	if content := e.doc.Content(at.value); content > at.value {
		return e.eventEnd(content - 1)
	}
	return max(at.indicatorEnd, e.start)
}

// replace puts v in place of a value. An anchor stays, and a tag goes with the old value.
func (e editor) replace(c *splice.Change, v splice.Value, at place) {
	n := e.doc.Content(at.value)
	event, end := e.doc.Events[n], e.end(at.value)
	start := min(e.offset(at.value), end)
	e.noteAnchors(n, e.doc.Next(n))
	if v.IsContainer() && e.hasTagFunc(at.value) {
		e.Refuse(c.Path(), "the value is made from its tag, and the new one could hold what was looked up for that")
	}
	anchor := ""
	if name := e.doc.Property(at.value, syntax.Anchor); name != "" {
		anchor = " &" + name
	}
	if event.Kind == syntax.Quoted && !v.IsContainer() {
		e.quote = e.At(event.Offset())
	}
	if event.Kind != syntax.Block && !e.doc.IsCollection(n) && !v.IsContainer() {
		e.oneLine = true
	}

	switch {
	case e.inFlow || e.hasBrackets(n) && event.Extent() > 1 && v.IsContainer():
		text := anchor + " " + e.flowStyle(c).Format(v)
		if at.key != 0 && at.indicatorEnd == 0 {
			if text = ":" + text; e.At(at.Start) != '?' && e.NextLine(at.Start) <= start {
				e.Insert(at.Start, "? ") // some readers take a key of several lines only with it
			}
		} else if start < end {
			text = text[1:]
		}
		e.Replace(start, end, text)
	case at.outer == nil:
		text := e.blockText(c, v, nil)
		if !e.BeginsLine(start) && v.Len() > 0 { // after ---
			start, text = e.BlanksBefore(start), "\n"+text
		}
		e.Replace(start, end, splice.Indented(text, e.Indent(start)))
	case at.indicatorEnd == 0: // a key after ? that has no value
		indent := strings.Repeat(" ", at.outer.indent)
		e.Insert(e.NextLine(end), indent+splice.Indented(":"+e.blockText(c, v, at.outer), indent)+"\n")
	default:
		outer := at.outer
		if anchor != "" && outer.isSequence { // or the anchor would be that of the first key
			outer, e.listStep = &block{}, e.step
		}
		e.replaceInBlock(at, start, end, anchor+e.blockText(c, v, outer))
	}
}

// replaceInBlock replaces the value from start to end with text that follows a colon or a
// dash. The comment on the line of that indicator stays there.
func (e editor) replaceInBlock(at place, start, end int, text string) {
	n := e.doc.Content(at.value)
	head, rest, hasRest := strings.Cut(splice.Indented(text, strings.Repeat(" ", at.outer.indent)), "\n")
	isBlockCollection := e.doc.IsCollection(n) && !e.hasBrackets(n)
	floor := e.contentFloor(at)
	startsBelow := !e.doc.IsEmpty(n) && e.offset(n) >= e.NextLine(floor)
	headEnd := end
	switch {
	case startsBelow && n == at.value && !hasRest && !isBlockCollection && e.doc.Events[n].Kind != syntax.Block:
		e.Replace(start, end, head[1:])
		return
	case startsBelow:
		lead, _ := e.Lead(floor, e.offset(n))
		e.Replace(lead, e.NextLine(end), "")
		headEnd = floor
	case e.doc.Events[n].Kind == syntax.Block:
		headEnd = e.headerEnd(n)
		e.Replace(e.NextLine(headEnd), e.NextLine(end), "")
	}
	if head != "" && start < headEnd && e.SkipBlanks(at.indicatorEnd) == start && !isBlockCollection {
		e.Replace(start, headEnd, head[1:]) // which keeps values aligned
	} else {
		e.Replace(at.indicatorEnd, headEnd, head)
	}
	if hasRest {
		e.Insert(e.NextLine(headEnd), rest+"\n")
	}
}
