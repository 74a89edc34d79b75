package yamlcodec

import (
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// A plain is an unquoted scalar that can be more than a string. Its kind is the
// one that YAML 1.2's core schema gives it.
type plain struct {
	text  string
	kind  storage.Kind
	octal octalLeadingZero
}

func (p plain) Kind() storage.Kind { return p.kind }

func (p plain) Unbox(want storage.Kind) (storage.Scalar, error) {
	switch want {
	case storage.KindString:
		return storage.StringScalar(p.text), nil
	case storage.KindBool:
		if word, ok := boolWords[p.text]; ok {
			return storage.BoolScalar(word.value), nil
		}
	case storage.KindNumber:
		v, ambiguous := parseNumber(p.text, p.octal)
		if ambiguous {
			return v, &codable.DecodingError{Kind: codable.ErrDataCorrupted, Err: codable.ErrInvalidValue, Detail: leadingZero}
		}
		if v.Kind() == want {
			return v, nil
		}
	case storage.KindTime:
		if v, ok := parseTimestamp(p.text); ok {
			return storage.TimeScalar(v), nil
		}
	}
	return p.Unbox(p.kind)
}

// plain writes an unquoted scalar that has no tag to say what it is.
func (w walker) plain(text string, at int) error {
	if isNull(text) {
		return w.b.Null()
	}
	kind, ok := resolve(text)
	long := len(text) > w.b.Settings().MaxDigits
	switch {
	case long && kind == storage.KindNumber:
		return w.b.TooLong(at)
	case !ok || long && isLegacyNumber(text):
		return w.b.String(text)
	}
	_, err := w.b.Box(plain{text, kind, w.octal()})
	return err
}

func (w walker) octal() octalLeadingZero {
	octal, _ := storage.Setting[octalLeadingZero](w.b.Settings())
	return octal
}

// resolve returns the kind of text, unless it is a string to every target.
func resolve(text string) (kind storage.Kind, ok bool) {
	if word, ok := boolWords[text]; ok {
		return word.kind, true
	}
	if !startsNumeric(text) {
		return storage.KindString, false
	}
	if isNumber(text) {
		return storage.KindNumber, true
	}
	return storage.KindString, isLegacyNumber(text) || timestamp.MatchString(text)
}

func startsNumeric(text string) bool {
	return text != "" && strings.IndexByte("0123456789+-.", text[0]) >= 0
}

func isNull(text string) bool {
	return text == "" || text == "~" || text == "null" || text == "Null" || text == "NULL"
}

type boolWord struct {
	value bool
	kind  storage.Kind // a string, if only YAML 1.1 has the word
}

var boolWords = func() map[string]boolWord {
	words := map[string]boolWord{}
	for spellings, word := range map[string]boolWord{
		"true True TRUE":           {true, storage.KindBool},
		"false False FALSE":        {false, storage.KindBool},
		"y Y yes Yes YES on On ON": {true, storage.KindString},
		"n N no No NO off Off OFF": {false, storage.KindString},
	} {
		for spelling := range strings.FieldsSeq(spellings) {
			words[spelling] = word
		}
	}
	return words
}()
