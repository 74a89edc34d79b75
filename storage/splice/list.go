package splice

import (
	"strings"
	"unicode/utf8"
)

// A List is the members or elements of one container, as they stand in the text.
//
// A backend makes the changes inside the entries first, and then edits the List, so that
// text which is added at the end of an entry precedes text which is added after it.
type List struct {
	// Start is the end of the token before the first entry, such as a bracket.
	Start   int
	Entries []Entry
	Added   []Insertion
}

// An Entry is the text of a member or element, without comments and commas around it.
type Entry struct {
	Start, End int
	Removed    bool
}

// An Insertion is a new entry of a [List].
type Insertion struct {
	// Addition says where the entry goes. Its indexes count in the List's Entries.
	Addition
	// Text is not indented. An element that has moved keeps its own text and needs none.
	Text string
}

// Add adds the Additions of a change, with the text that spell gives each.
func (l *List) Add(c *Change, spell func(Value) string) {
	for _, a := range c.Added {
		insertion := Insertion{Addition: a}
		if a.Before == c.Old.Len() {
			insertion.Before = len(l.Entries) // not every child is one entry
		}
		if !a.HasMoved {
			insertion.Text = spell(a.Value)
		}
		l.Added = append(l.Added, insertion)
	}
}

// lead is [Text.Lead] for entry i.
func (t *Text) lead(l *List, i int) (lead int, beginsLine bool) {
	if i == 0 {
		return t.Lead(l.Start, l.Entries[0].Start)
	}
	return t.Lead(l.Entries[i-1].End, l.Entries[i].Start)
}

// Copy returns a part of the Source as text for [Text.Replace].
func (t *Text) Copy(start, end int) string {
	return strings.ReplaceAll(strings.ReplaceAll(t.Source[start:end], "\r\n", "\n"), "\r", "\n")
}

// EditLines edits a List that has at least one entry, each on lines of its own and all in
// one column. Only the first may follow other text in its line, as in YAML's "- a: 1".
func (t *Text) EditLines(l *List) {
	first := l.Entries[0]
	indent := strings.Repeat(" ", utf8.RuneCountInString(t.Source[t.LineStart(first.Start):first.Start]))
	top, beginsLine := t.lead(l, 0)
	losesPlace := !beginsLine && (first.Removed || len(l.Added) > 0 && l.Added[0].Before == 0)
	if losesPlace {
		t.replacements = append(t.replacements, replacement{start: top, end: top, joins: true})
	}
	for _, a := range l.Added {
		text := indent + Indented(a.Text, indent) + "\n"
		if a.HasMoved {
			lead, hasIndent := t.lead(l, a.From)
			if text = t.Copy(lead, t.NextLine(l.Entries[a.From].End)); !hasIndent {
				text = indent + text
			}
		}
		if a.Before == 0 {
			t.Insert(top, text)
		} else {
			t.Insert(t.lineAfter(l.Entries[a.Before-1].End, indent), text)
		}
	}
	if losesPlace && !first.Removed {
		t.Insert(top, indent)
	}
	for i, e := range l.Entries {
		if e.Removed {
			lead, _ := t.lead(l, i)
			t.Replace(lead, t.NextLine(e.End), "")
		}
	}
}
