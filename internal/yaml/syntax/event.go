package syntax

import (
	"encoding/binary"
	"math"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

// A Kind says what an [Event] is.
type Kind uint8

// The kinds of event, with the scalars first. Anchor and Tag, the last two, are properties
// of the node whose content comes after them.
const (
	Plain  Kind = iota // a scalar without quotes, which may be empty
	Quoted             // a scalar in single or double quotes
	Block              // a scalar after | or >
	Sequence
	Mapping
	Alias
	Anchor
	Tag
)

// An Event is one property of a node, or its content. It takes 12 bytes, and
// holds no pointer.
type Event struct {
	offset uint32
	// value is the number of events in a collection, its own included. For other
	// kinds it is the length of the text, or where a rewritten text is kept.
	value uint32
	Kind  Kind
	// skip is the bytes between offset and the text, such as a quote, or rewritten.
	// A fifth field would keep the compiler from holding an Event in registers.
	skip uint8
}

// rewritten marks a text that differs from the input, as by escapes or folding.
const rewritten = 0xFF

// Offset returns where the event starts in the input.
func (e Event) Offset() int { return int(e.offset) }

// Extent returns the number of events in a Sequence or Mapping, its own included.
func (e Event) Extent() int { return int(e.value) }

// Link points an Alias at the node that it stands for. Its name is lost.
func (e *Event) Link(node int) { e.value = uint32(node) }

// Target returns the node that an Alias was linked to.
func (e Event) Target() int { return int(e.value) }

// A Document is the events of one YAML document, in the order of its text. A
// node is its properties, its content and, for a collection, the nodes inside.
// Those of a mapping are keys and values in turn. A node goes by the index of
// its first event, so the top node is 0.
type Document struct {
	Events []Event
	// HasAliases reports whether any event is an Alias.
	HasAliases bool

	text     string
	rewrites []byte // the texts that differ from the input, each after its length
}

const lengthSize = 4 // of the length before a rewritten text

// Text returns the value of a scalar, the name of an anchor or alias, or a tag.
// A tag has its handle expanded, and YAML's own tags are given as !!str is.
// The text is valid until the Parser is used again.
func (d *Document) Text(e Event) string {
	if e.skip == rewritten {
		kept := d.rewrites[e.value:]
		return mem.View(kept[lengthSize:][:binary.LittleEndian.Uint32(kept)])
	}
	return d.text[e.offset+uint32(e.skip):][:e.value]
}

// RewrittenSize returns about how many bytes of the texts are not in the input.
func (d *Document) RewrittenSize() int { return len(d.rewrites) }

// EndsText reports whether the input ends with the name of an Alias.
func (d *Document) EndsText(e Event) bool { return e.Offset()+int(e.skip)+int(e.value) == len(d.text) }

// Content returns the index of the content of node n.
func (d *Document) Content(n int) int {
	for d.Events[n].Kind >= Anchor {
		n++
	}
	return n
}

// Property returns the Anchor or Tag of node n, or "".
func (d *Document) Property(n int, kind Kind) string {
	for ; d.Events[n].Kind >= Anchor; n++ {
		if d.Events[n].Kind == kind {
			return d.Text(d.Events[n])
		}
	}
	return ""
}

// IsCollection reports whether event n is a Sequence or a Mapping.
func (d *Document) IsCollection(n int) bool {
	return d.Events[n].Kind == Sequence || d.Events[n].Kind == Mapping
}

// IsEmpty reports whether event n stands for a key or value that was left out.
func (d *Document) IsEmpty(n int) bool { return d.Events[n].Kind == Plain && d.Text(d.Events[n]) == "" }

// Next returns the index after node n and all that it holds.
func (d *Document) Next(n int) int {
	n = d.Content(n)
	if e := d.Events[n]; e.Kind == Sequence || e.Kind == Mapping {
		return n + int(e.value)
	}
	return n + 1
}

// EventBytes is the size of an Event.
const EventBytes = 12

// add appends an event.
func (p *Parser) add(e Event) {
	if len(p.doc.Events) == cap(p.doc.Events) {
		p.growEvents()
	}
	p.doc.Events = append(p.doc.Events, e)
}

// addText appends an event at offset whose text is the input from start to end.
func (p *Parser) addText(kind Kind, offset, start, end int) {
	p.add(Event{Kind: kind, offset: uint32(offset), skip: uint8(start - offset), value: uint32(end - start)})
}

// addEmpty appends the scalar that stands for a missing key or value.
func (p *Parser) addEmpty(offset int) { p.add(Event{Kind: Plain, offset: uint32(offset)}) }

// growEvents makes room for the rest of the text, if that is as dense as the part
// since the last growth. Growing in small steps would allocate five times the
// final size in all.
func (p *Parser) growEvents() {
	events := p.doc.Events
	density := float64(len(events)-p.grownAt.events) / float64(max(p.pos-p.grownAt.pos, 1))
	expected := int(1.1 * min(max(density, 1.0/32), 1.5) * float64(len(p.text)-p.pos))
	const minGrowth, minSample = 64, 4096
	if len(events) < minSample { // too few events to judge a long text by
		expected = min(expected, minSample)
	}
	most := int(min(p.limits.Memory/EventBytes, math.MaxInt32))
	if expected = min(expected, most-len(events)); len(events) > most && p.err == nil {
		// The caller is in the middle of a token, so stopping is left to the loops over entries.
		p.err = &Error{Cause: TooLarge, Offset: p.pos, detail: "the document has too many values"}
	}
	p.doc.Events = append(make([]Event, 0, len(events)+max(expected, len(events)/4, minGrowth)), events...)
	p.grownAt.events, p.grownAt.pos = len(events), p.pos
}

// beginRewrite starts a text that is appended to p.doc.rewrites piece by piece.
func (p *Parser) beginRewrite() (start int) {
	start = len(p.doc.rewrites)
	p.write("\x00\x00\x00\x00")
	return start
}

func (p *Parser) write(text string) {
	kept := p.doc.rewrites
	if len(text) > cap(kept)-len(kept) { // append would grow a large buffer by only a quarter
		kept = append(make([]byte, 0, 2*len(kept)+len(text)), kept...)
	}
	p.doc.rewrites = append(kept, text...)
}

func (p *Parser) writeBreaks(count int) {
	for range count {
		p.write("\n")
	}
}

// addRewritten appends an event whose text was written since beginRewrite returned start.
func (p *Parser) addRewritten(kind Kind, offset, start int) {
	kept := p.doc.rewrites[start:]
	binary.LittleEndian.PutUint32(kept, uint32(len(kept)-lengthSize))
	p.add(Event{Kind: kind, offset: uint32(offset), value: uint32(start), skip: rewritten})
}

// beginCollection adds a collection that starts at offset, as event n. The events
// from n on become its first key, since only the colon after a key shows that a
// mapping has begun.
func (p *Parser) beginCollection(kind Kind, offset, n int) {
	e := Event{Kind: kind, offset: uint32(offset)}
	p.add(e)
	moved := p.doc.Events[n:]
	for i := range moved {
		moved[i], e = e, moved[i]
	}
}

func (p *Parser) endCollection(n int) { p.doc.Events[n].value = uint32(len(p.doc.Events) - n) }

// nextEvent returns the index that the next event will have.
func (p *Parser) nextEvent() int { return len(p.doc.Events) }
