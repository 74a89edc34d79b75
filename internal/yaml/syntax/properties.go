package syntax

import (
	"net/url"
	"strings"
	"unicode/utf8"
)

const (
	wordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	tagPunctuation = ";/?:@&=+$.!~*'()%#"
	// ownPrefix starts the tags that YAML itself defines.
	ownPrefix = "tag:yaml.org,2002:"

	badTag = "a tag holds a character that is not allowed; quote a string that starts with !"
)

var (
	inWord     = setOf(wordCharacters)
	inTag      = setOf(wordCharacters + tagPunctuation)
	inURI      = setOf(wordCharacters + tagPunctuation + ",[]{}")
	anchorEnds = setOf(" \t\r\n,[]{}")
)

// properties parses the anchor and the tag that stand next on this line, if any,
// and the blanks after them.
func (p *Parser) properties() {
	for first := p.nextEvent(); ; p.checkProperties(first) {
		switch p.peek() {
		case '&':
			p.anchor()
		case '!':
			p.tag()
		default:
			return
		}
		p.skipBlanks()
	}
}

// checkProperties refuses a second anchor or tag, or an alias with either, in the
// node that starts with event n.
func (p *Parser) checkProperties(n int) {
	var has [Tag + 1]bool
	for i, e := range p.doc.Events[n:] {
		switch {
		case e.Kind == Alias && i > 0:
			p.fail(e.Offset(), aliasWithProperties)
		case has[e.Kind]:
			p.fail(e.Offset(), "a value can have only one anchor and one tag")
		}
		if e.Kind < Anchor || has[e.Kind] {
			return
		}
		has[e.Kind] = true
	}
	if p.peek() == '*' && (has[Anchor] || has[Tag]) {
		p.fail(p.pos, aliasWithProperties)
	}
}

const aliasWithProperties = "an alias cannot have an anchor or a tag"

// name moves past an & or * and the name after it, and returns the name.
func (p *Parser) name() string {
	start := p.pos + 1
	p.pos = anchorEnds.find(p.text, start)
	name := p.text[start:p.pos]
	if name == "" {
		p.fail(start, "an anchor or alias needs a name; quote a string that starts with & or *")
	}
	p.checkByteOrderMark(start)
	return name
}

func (p *Parser) anchor() {
	start := p.pos
	name := p.name()
	p.addText(Anchor, start, start+1, start+1+len(name))
	if strings.HasSuffix(name, ":") {
		if p.colonAnchors == nil {
			p.colonAnchors = map[string]bool{}
		}
		p.colonAnchors[name] = true
	}
	if !p.atPropertyEnd() {
		p.fail(p.pos, "a space must follow an anchor; quote a string that starts with &")
	}
}

// alias parses an alias. By the specification a colon at its end is part of its name.
// People write "*name: value" all the same, so if no anchor has the name with the
// colon, the colon ends a key.
func (p *Parser) alias() {
	start := p.pos
	name := p.name()
	if p.err == nil && len(name) > 1 && strings.HasSuffix(name, ":") && !p.colonAnchors[name] {
		name = name[:len(name)-1]
		p.pos--
	}
	p.addText(Alias, start, start+1, start+1+len(name))
	p.doc.HasAliases = true
}

func (p *Parser) atPropertyEnd() bool {
	c := p.peek()
	return isSeparator(c) || p.flowDepth > 0 && (c == ',' || c == ']' || c == '}')
}

// skipWhile moves past the members of a set, and returns them.
func (p *Parser) skipWhile(set *byteSet) string {
	start, end := p.pos, p.pos
	for set[p.at(end)] {
		end++
	}
	p.pos = end
	return p.text[start:end]
}

// tagHandle moves past a handle, which is !, !! or !name!, and returns it.
func (p *Parser) tagHandle() string {
	start := p.pos
	p.pos++
	if p.skipWhile(&inWord); p.peek() == '!' {
		p.pos++
	} else {
		p.pos = start + 1
	}
	return p.text[start:p.pos]
}

func (p *Parser) tag() {
	start := p.pos
	if p.at(start+1) == '<' {
		p.verbatimTag()
		return
	}
	handle := p.tagHandle()
	suffix := p.skipWhile(&inTag)
	prefix, isDeclared := p.directives.prefixes[handle]
	switch isDefault := handle == "!" || handle == "!!"; {
	case !p.atPropertyEnd():
		p.fail(p.pos, badTag)
	case suffix == "" && handle != "!":
		p.fail(p.pos, "a tag lacks its name; quote a string that starts with !")
	case isDeclared && suffix != "":
		p.addTag(start, prefix, suffix)
	case !isDefault:
		p.fail(start, "no %TAG directive declares this tag's handle; quote a string that starts with !")
	case strings.Contains(suffix, "%"):
		p.addTag(start, handle, suffix)
	default:
		p.addText(Tag, start, start, p.pos)
	}
}

// verbatimTag parses !<...>, which stands for exactly what is in its brackets.
func (p *Parser) verbatimTag() {
	start := p.pos
	p.pos += len("!<")
	uri := p.skipWhile(&inURI)
	if uri == "" || p.peek() != '>' {
		p.fail(p.pos, badTag)
		return
	}
	if p.pos++; !p.atPropertyEnd() {
		p.fail(p.pos, badTag)
	}
	p.addTag(start, "", uri)
}

// addTag adds the tag that is a prefix and a suffix with escapes such as %20.
func (p *Parser) addTag(offset int, prefix, suffix string) {
	const copies = 8 // the tags lie in a buffer that grows in small steps, and are copied from there
	if p.directives.added += int64(len(prefix)); copies*p.directives.added > p.limits.Memory {
		p.stop(&Error{Cause: TooLarge, Offset: offset, detail: "%TAG directives expand the document too far"})
		return
	}
	tag := prefix + p.unescapeURI(offset, suffix)
	// A tag that is only a number, as !<0> is, would pass for a tag of CBOR. It is read as the local tag !0.
	if strings.Trim(tag, "0123456789 ") == "" {
		tag = "!" + tag
	}
	rewrite := p.beginRewrite()
	if name, isOwn := strings.CutPrefix(tag, ownPrefix); isOwn && name != "" {
		tag = "!!" + name
	}
	p.write(tag)
	p.addRewritten(Tag, offset, rewrite)
}

func (p *Parser) unescapeURI(offset int, uri string) string {
	text, err := url.PathUnescape(uri)
	if err != nil || !utf8.ValidString(text) {
		p.fail(offset, "a tag has a malformed % escape; quote a string that starts with !")
	}
	return text
}
