package xmltext

import (
	"encoding/xml"
	"regexp"
	"strings"
)

var (
	// A quoted text is matched too, so that what looks like a declaration inside one is passed over.
	entityDeclaration  = regexp.MustCompile(`"[^"]*"|'[^']*'|<!ENTITY\s+([^\s%"']+)\s+("[^"]*"|'[^']*')`)
	characterReference = regexp.MustCompile(`&#\w+;`)
	entityReference    = regexp.MustCompile(`&[^\s&#;<]+;`)
)

// copiesOfText is how often an entity's text lies in memory on its way to a Document.
const copiesOfText = 4

// entities works out the text of those that a DOCTYPE declares.
type entities struct {
	*Tokenizer
	// literals has the values as they were declared, until their expansion begins. So one that
	// refers to itself never gets a text.
	literals map[string]string
	texts    map[string]string
}

// DeclareEntities has the tokenizer expand the entities of the DOCTYPE that it has just read, and
// returns their texts. One that is external, holds elements or refers to itself stays unknown.
// Package xml expands without a limit, so all references are paid for here, before it meets any.
func (t *Tokenizer) DeclareEntities(doctype []byte) (texts map[string]string, err error) {
	e := entities{t, map[string]string{}, map[string]string{}}
	for _, match := range entityDeclaration.FindAllSubmatch(doctype, -1) {
		if _, isDeclared := e.literals[string(match[1])]; match[1] != nil && !isDeclared { // the first one counts
			e.literals[string(match[1])] = string(match[2][1 : len(match[2])-1])
		}
	}
	if t.decoder.Entity = e.texts; len(e.literals) == 0 {
		return nil, nil
	}
	return e.texts, e.expandAllIn(t.source[t.Offset():], 0)
}

func (e *entities) expandAllIn(text []byte, depth int) error {
	if depth > e.b.Settings().MaxDepth {
		return e.b.TooDeep(e.Offset())
	}
	for at := entityReference.FindIndex(text); at != nil; at = entityReference.FindIndex(text) {
		name := string(text[at[0]+len("&") : at[1]-len(";")])
		if err := e.expand(name, depth); err != nil {
			return err
		}
		if err := e.b.Spend(e.Offset(), copiesOfText*int64(len(e.texts[name]))); err != nil {
			return err
		}
		text = text[at[1]:]
	}
	return nil
}

func (e *entities) expand(name string, depth int) error {
	literal, isPending := e.literals[name]
	if !isPending {
		return nil
	}
	delete(e.literals, name)
	// XML replaces character references in the declaration, and reads the result again where it is used.
	literal = characterReference.ReplaceAllStringFunc(literal, func(reference string) string {
		if character, ok := e.unescape(reference); ok {
			return character
		}
		return reference
	})
	err := e.expandAllIn([]byte(literal), depth+1)
	if err == nil && !strings.Contains(literal, "<") {
		if text, ok := e.unescape(literal); ok {
			e.texts[name] = text
		}
	}
	return err
}

// unescape replaces the references in text, which has no markup.
func (e *entities) unescape(text string) (plain string, ok bool) {
	d := xml.NewDecoder(strings.NewReader(text))
	d.Entity = e.texts
	token, err := d.RawToken()
	data, _ := token.(xml.CharData)
	return string(data), err == nil || text == ""
}
