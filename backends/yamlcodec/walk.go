package yamlcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/yaml/syntax"
	"github.com/gocodable/gocodable/storage"
)

// A walker writes the nodes of a parsed document to a Builder, with aliases and
// merge keys expanded. A node goes by the index of its first event.
type walker struct {
	doc *syntax.Document
	b   *storage.Builder

	resolver           resolver
	rejectPlaceholders bool
	isConfigLayer      bool
	tags               tagRules
	faults             faultList
}

// build writes a document to b.
func build(doc *syntax.Document, b *storage.Builder) error {
	expanded := expansion{nodes: int64(len(doc.Events))}
	if err := b.Spend(0, expanded.nodes*syntax.EventBytes); err != nil {
		return err
	}
	if doc.HasAliases {
		l := linker{doc: doc, b: b, anchors: map[string]*anchor{}}
		var err error
		if expanded, err = l.link(0); err != nil {
			return err
		}
	}
	b.ShareSource(int(expanded.nodes), doc.RewrittenSize())

	tags, err := newTagRules(b)
	if err != nil {
		return err
	}
	w := walker{doc: doc, b: b, tags: tags}
	w.resolver.octal, _ = storage.Setting[octalLeadingZero](b.Settings())
	_, w.rejectPlaceholders = storage.Setting[rejectPlaceholders](b.Settings())
	_, w.isConfigLayer = storage.Setting[storage.ConfigLayer](b.Settings())
	return w.faults.result(w.value(0))
}

// target returns the node that n stands for, which differs if n is an alias.
func (w *walker) target(n int) int {
	if e := w.doc.Events[n]; e.Kind == syntax.Alias {
		return e.Target()
	}
	return n
}

// contentOf returns the index of the content of the node that n stands for.
func (w *walker) contentOf(n int) int { return w.doc.Content(w.target(n)) }

func (w *walker) offsetOf(n int) int { return w.doc.Events[n].Offset() }

// value writes node n. An alias stands where it is used, and what is inside it
// where that is written.
func (w *walker) value(n int) error {
	e := w.doc.Events[n]
	if e.Kind < syntax.Alias {
		return w.content(n, e.Offset())
	}
	n = w.target(n)
	if tag := w.doc.Property(n, syntax.Tag); tag != "" {
		return w.tagged(n, tag, e.Offset())
	}
	return w.content(w.doc.Content(n), e.Offset())
}

// content writes the scalar or collection that is event n, as if it had no tag.
func (w *walker) content(n, at int) error {
	switch e := w.doc.Events[n]; e.Kind {
	case syntax.Plain:
		return w.plain(w.doc.Text(e), at)
	case syntax.Sequence:
		return w.sequence(n, at)
	case syntax.Mapping:
		return w.mapping(n, at)
	default:
		return w.b.At(at).String(w.doc.Text(e))
	}
}

func (w *walker) sequence(n, at int) error {
	err := w.b.At(at).BeginArray()
	for element, end := n+1, n+w.doc.Events[n].Extent(); element < end && err == nil; {
		element, err = w.entry(element)
	}
	if err != nil {
		return err
	}
	return w.b.EndArray()
}

// entry is value for the loops over a collection, and also returns the node after n.
// It spares the usual nodes two calls.
func (w *walker) entry(n int) (next int, err error) {
	switch e := w.doc.Events[n]; e.Kind {
	case syntax.Plain:
		return n + 1, w.plain(w.doc.Text(e), e.Offset())
	case syntax.Quoted:
		return n + 1, w.b.At(e.Offset()).String(w.doc.Text(e))
	case syntax.Mapping:
		return n + e.Extent(), w.mapping(n, e.Offset())
	}
	return w.doc.Next(n), w.value(n)
}

func (w *walker) mapping(n, at int) error {
	events := w.doc.Events[:n+w.doc.Events[n].Extent()]
	if n+1 < len(events) && events[n+1].Kind == syntax.Mapping && w.isPlaceholder(n) {
		return w.placeholder(n, at)
	}
	err := w.b.At(at).BeginObject()
	for key := n + 1; key < len(events) && err == nil; {
		e, value, text := events[key], key+1, ""
		if e.Kind == syntax.Plain {
			text = w.doc.Text(e)
		}
		switch {
		case isOnlyText(text):
			err = w.b.At(e.Offset()).Key(text)
		case w.isMergeKey(key):
			if err := w.membersFrom(n, key, &keySet{}); err != nil {
				return err
			}
			return w.b.EndObject()
		default:
			value, err = w.doc.Next(key), w.key(key)
		}
		if err == nil {
			key, err = w.entry(value)
		}
	}
	if err != nil {
		return err
	}
	return w.b.EndObject()
}

func (w *walker) member(key, value int) error {
	if err := w.key(key); err != nil {
		return err
	}
	return w.value(value)
}

// isPlaceholder reports whether mapping n is {{ name }}, which a template has left
// behind. YAML reads that as one key, which is a mapping, and no value.
func (w *walker) isPlaceholder(n int) bool {
	events := w.doc.Events
	if n+1 == len(events) || events[n+1].Kind != syntax.Mapping || events[n+1].Offset() != events[n].Offset()+1 {
		return false
	}
	value := w.doc.Next(n + 1)
	return value == w.doc.Next(n)-1 && w.doc.IsEmpty(value)
}

// placeholder writes mapping n so that a target which it does not fit names the cause.
func (w *walker) placeholder(n, at int) error {
	if err := w.checkPlaceholder(n); err != nil {
		return err
	}
	// A Builder's first error sticks, so the last call returns it.
	_, _ = w.b.Hint(syntax.Placeholder), w.b.At(at).BeginObject()
	if err := w.key(n + 1); err != nil {
		return err
	}
	_, _ = w.b.Hint(syntax.Placeholder), w.value(w.doc.Next(n+1))
	return w.b.EndObject()
}

func (w *walker) checkPlaceholder(n int) error {
	if !w.rejectPlaceholders && !w.isConfigLayer {
		return nil
	}
	return w.report(n, codable.ErrInvalidValue, syntax.Placeholder)
}
