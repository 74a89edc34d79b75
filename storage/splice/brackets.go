package splice

import "strings"

// EditBrackets edits a List that stands between brackets and has commas. It keeps a comma
// after the last entry if there is one, and otherwise leaves none.
func (t *Text) EditBrackets(l *List, style Style) {
	if len(l.Entries) == 0 {
		t.fillBrackets(l, style)
		return
	}
	b := brackets{Text: t, List: l, space: style.Space}
	_, b.hasTrailingComma = b.comma(len(l.Entries) - 1)
	b.remaining = len(l.Added)
	for _, e := range l.Entries {
		if !e.Removed {
			b.remaining++
		}
	}
	if b.remaining > 0 || !b.clear() {
		b.edit()
	}
}

// fillBrackets adds the first entries to brackets that hold at most comments.
func (t *Text) fillBrackets(l *List, style Style) {
	var texts []string
	for _, a := range l.Added {
		texts = append(texts, a.Text)
	}
	end := t.SkipSpace(l.Start)
	if style.Step == "" && t.BeginsLine(end) {
		style.Step = t.Step()
	}
	text := style.join(texts, t.At(end) == '}')
	if style.Step != "" {
		text = Indented(text, t.Indent(l.Start)) + t.Indent(l.Start)
	}
	t.Replace(l.Start+len(strings.TrimRight(t.Source[l.Start:end], " \t\r\n")), end, text)
}

// brackets is one call of [Text.EditBrackets].
type brackets struct {
	*Text
	*List
	space            string // after a comma, within a line
	hasTrailingComma bool
	remaining        int // how many of the final entries are still to come
}

// comma returns the offset of the comma after entry i, if it has one.
func (b *brackets) comma(i int) (at int, ok bool) {
	at = b.SkipSpace(b.Entries[i].End)
	return at, b.At(at) == ','
}

// tail returns the end of entry i with the comma in its line, and the end of the comments
// after that.
func (b *brackets) tail(i int) (end, commentsEnd int, endsLine bool) {
	end, endsLine = b.trail(b.Entries[i].End)
	if comma, ok := b.comma(i); ok && !endsLine {
		end = comma + 1
	}
	commentsEnd, endsLine = b.trail(end)
	return end, commentsEnd, endsLine
}

// nextComma counts one of the final entries, and returns the comma that must follow it.
func (b *brackets) nextComma() string {
	if b.remaining--; b.remaining > 0 || b.hasTrailingComma {
		return ","
	}
	return ""
}

// clear leaves nothing between the brackets, unless a comment would be lost.
func (b *brackets) clear() bool {
	at := b.Start
	for _, e := range b.Entries {
		if strings.Trim(b.Source[at:e.Start], ", \t\r\n") != "" {
			return false
		}
		at = e.End
	}
	end := len(b.Source) - len(strings.TrimLeft(b.Source[at:], ", \t\r\n"))
	if b.commentEnd(end) > end {
		return false
	}
	b.Replace(b.Start, end, "")
	return true
}

func (b *brackets) edit() {
	added, lastKept := b.Added, -1
	for i := 0; i <= len(b.Entries); i++ {
		for ; len(added) > 0 && added[0].Before == i; added = added[1:] {
			b.insert(added[0], lastKept)
		}
		switch {
		case i == len(b.Entries):
		case !b.Entries[i].Removed:
			lastKept = i
			b.keep(i)
		default:
			b.remove(i, lastKept >= 0)
		}
	}
}

func (b *brackets) keep(i int) {
	at, hasComma := b.comma(i)
	if comma := b.nextComma(); !hasComma {
		b.Insert(b.Entries[i].End, comma)
	} else if comma == "" {
		b.Replace(at, at+1, "")
	}
}

// insert adds an entry after the given one, or for -1 in front of all.
func (b *brackets) insert(a Insertion, after int) {
	neighbour := max(after, 0)
	at, onOwnLine := b.lead(b.List, neighbour)
	if after >= 0 {
		end, commentsEnd, endsLine := b.tail(after)
		// Within the line, the new entry would take over a comment at its end.
		hasComment := strings.Trim(b.Source[b.Entries[after].End:commentsEnd], ", \t") != ""
		if at, onOwnLine = end, endsLine && (onOwnLine || hasComment); onOwnLine {
			at = commentsEnd
		}
	}
	text, above, comment := a.Text, "", ""
	if a.HasMoved {
		text, above, comment = b.moved(a.From, onOwnLine)
	} else if strings.Contains(text, "\n") {
		text = Indented(text, b.Indent(b.Entries[neighbour].Start))
	}
	text += b.nextComma()
	switch {
	case onOwnLine:
		indent := b.Indent(b.Entries[neighbour].Start)
		if after >= 0 {
			at = b.lineAfter(at, indent)
		}
		b.Insert(at, above+indent+text+comment+"\n")
	case after >= 0:
		b.Insert(at, b.space+text)
	case b.remaining > 0:
		b.Insert(at, text+b.space)
	default:
		b.Insert(at, text)
	}
}

// moved returns the text of entry i. If it gets a line of its own and had one, its
// comments come along.
func (b *brackets) moved(i int, onOwnLine bool) (text, above, comment string) {
	e := b.Entries[i]
	lead, beginsLine := b.lead(b.List, i)
	if end, commentsEnd, endsLine := b.tail(i); onOwnLine && beginsLine && endsLine {
		above = b.Copy(lead, b.LineStart(e.Start))
		comment = strings.Replace(b.Copy(e.End, end), ",", "", 1) + b.Copy(end, commentsEnd)
	}
	return b.Copy(e.Start, e.End), above, comment
}

func (b *brackets) remove(i int, followsKept bool) {
	if comma, ok := b.comma(i); ok {
		b.Replace(comma, comma+1, "")
	}
	start := b.Entries[i].Start
	end, commentsEnd, endsLine := b.tail(i)
	// The line goes with its last entry if all that begin in it are removed.
	first := i
	lead, beginsLine := b.lead(b.List, first)
	for ; endsLine && !beginsLine && first > 0 && b.Entries[first-1].Removed; first-- {
		lead, beginsLine = b.lead(b.List, first-1)
	}
	isLast := i == len(b.Entries)-1
	switch {
	case beginsLine && endsLine:
		b.Replace(lead, b.NextLine(commentsEnd), "")
	case endsLine || followsKept && !b.BeginsLine(start):
		b.Replace(b.BlanksBefore(start), end, "")
	case isLast:
		b.Replace(start, end, "")
	default:
		b.Replace(start, b.SkipBlanks(end), "")
	}
}
