package secret

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/tree"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Mask is what output for people has in place of a secret.
const Mask = "<secret>"

// Texts are the secrets of some documents. They are masked wherever else they turn up, as in
// the message of a hook on the struct around them. The zero value has none.
type Texts struct {
	all map[string]bool
	// joined has them all in one piece, in which to look for parts of them.
	joined []byte
	// replacer is made when the first text is searched.
	replacer *strings.Replacer
}

// minSearched keeps a secret such as "1" from being found inside every word and number.
const minSearched = 4

// Collect adds the secrets in value n of a document, which stands at p.
func (t *Texts) Collect(p Place, doc *storage.Document, n int) {
	switch {
	case !p.Holds || p.isUnread || doc.IsBlank(n):
	case doc.Is(n, storage.KindObject):
		for key, value := range doc.Members(n) {
			name := string(doc.Text(key))
			inner, isNameSecret := p.Step(errors.CodingKey{Name: name})
			if isNameSecret {
				t.add(name)
			}
			t.Collect(inner, doc, value)
		}
	case doc.Is(n, storage.KindArray):
		for i, element := range doc.Elements(n) {
			inner, _ := p.Step(errors.CodingKey{Index: i, IsIndex: true})
			t.Collect(inner, doc, element)
		}
	case p.Secret || !p.hasPublicShorthand():
		text, _ := tree.Text(doc, n)
		t.add(text)
	}
}

func (p Place) hasPublicShorthand() bool {
	return slices.ContainsFunc(p.data.Members(), func(f model.Member) bool { return f.Field != nil && f.Field.Shorthand && !p.Field(f).Holds })
}

func (t *Texts) add(text string) {
	if text = strings.TrimSpace(text); text == "" || t.all[text] {
		return
	}
	if t.all == nil {
		t.all = map[string]bool{}
	}
	t.joined = append(append(t.joined, text...), '\n')
	quoted := strconv.Quote(text) // as %q prints it
	t.all[text], t.all[quoted[1:len(quoted)-1]], t.replacer = true, true, nil
}

// MaskInValue returns another value of the data without the secrets, such as a connection
// string that has the same password. It does not look for very short ones.
func (t *Texts) MaskInValue(text string) string {
	if t.replacer == nil {
		// Of two secrets that start alike, the longer must be tried first.
		var pairs []string
		for _, secret := range slices.SortedFunc(maps.Keys(t.all), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
			if len(secret) >= minSearched {
				pairs = append(pairs, secret, Mask)
			}
		}
		t.replacer = strings.NewReplacer(pairs...)
	}
	return WithoutCredentials(t.replacer.Replace(text))
}

// maskInMessage also masks the very short secrets, where they are words of their own.
func (t *Texts) maskInMessage(message string) string {
	message = t.MaskInValue(message)
	var b strings.Builder
	for i := 0; i < len(message); {
		length := t.shortSecretAt(message, i)
		if length > 0 {
			b.WriteString(Mask)
		} else {
			b.WriteByte(message[i])
		}
		i += max(length, 1)
	}
	return b.String()
}

var word = regexp.MustCompile(Mask + `|[\pL\pN]+`)

// maskParts masks each word that is a part of a secret. A method that was given the secret may
// repeat only the piece of it at which parsing stopped.
func (t *Texts) maskParts(message string) string {
	return word.ReplaceAllStringFunc(message, func(w string) string {
		if len(w) >= minSearched && bytes.Contains(t.joined, []byte(w)) {
			return Mask
		}
		return w
	})
}

func (t *Texts) shortSecretAt(message string, start int) (length int) {
	if before, _ := utf8.DecodeLastRuneInString(message[:start]); isInWord(before) {
		return 0
	}
	for end := min(start+minSearched-1, len(message)); end > start; end-- {
		if after, _ := utf8.DecodeRuneInString(message[end:]); t.all[message[start:end]] && !isInWord(after) {
			return end - start
		}
	}
	return 0
}

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
