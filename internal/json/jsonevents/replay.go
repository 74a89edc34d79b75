package jsonevents

import (
	"bytes"
	stderrors "errors"
	"io"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// Replay sends the one JSON value in text to w.
func Replay(text []byte, w storage.Writer) error {
	own, isOwn := w.(*Writer)
	switch {
	case isOwn && (isPlainString(text) || isPlainInteger(text) || string(text) == "null"):
		// Most methods return such a text, which takes less time to check than a parser to set up.
		return own.Number(mem.View(text)) // which copies any text as it is
	case isOwn && !own.Indents():
		buf, err := jsontext.AppendFormat(own.Buf, text, formatOptions[own.stops]...)
		if err != nil {
			return malformed(err)
		}
		own.Buf = append(buf, ',')
		return nil
	case isPlainString(text):
		return w.String(string(text[1 : len(text)-1]))
	}
	return sendTokens(jsontext.NewDecoder(bytes.NewBuffer(text)), w)
}

var formatOptions = [...][]jsontext.Options{stopAtHTML: {jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true)}}

// isPlainString reports whether text is a JSON string of ASCII that has no escapes and needs none.
func isPlainString(text []byte) bool {
	if len(text) < 2 || text[0] != '"' || text[len(text)-1] != '"' {
		return false
	}
	for _, c := range text[1 : len(text)-1] {
		if stopSets[stopAtHTML].has(c) {
			return false
		}
	}
	return true
}

// isPlainInteger reports whether text is a JSON integer without a sign.
func isPlainInteger(text []byte) bool {
	for _, c := range text {
		if c < '0' || c > '9' {
			return false
		}
	}
	return len(text) == 1 || len(text) > 1 && text[0] != '0'
}

// Parse writes the JSON that a string holds to b. Malformed text is an ErrInvalidValue,
// since the document around the string is well formed. Repeated keys are left for the
// engine to judge.
func Parse(text []byte, b *storage.Builder) error {
	err := sendTokens(jsontext.NewDecoder(bytes.NewReader(text), jsontext.AllowDuplicateNames(true)), b)
	if _, isMalformed := stderrors.AsType[*errors.EncodingError](err); isMalformed {
		return b.Fault(0, errors.ErrInvalidValue, "the string does not hold one JSON value")
	}
	return err
}

func sendTokens(dec *jsontext.Decoder, w storage.Writer) error {
	for first := true; first || dec.StackDepth() > 0; first = false {
		parent, count := dec.StackIndex(dec.StackDepth())
		token, err := dec.ReadToken()
		if err != nil {
			return malformed(err)
		}
		if err := send(w, token, parent == '{' && count%2 == 0); err != nil {
			return err
		}
	}
	if _, err := dec.ReadToken(); !stderrors.Is(err, io.EOF) {
		return malformed(err)
	}
	return nil
}

// FitsDepth reports whether text nests no deeper than levels.
func FitsDepth(text []byte, levels int) bool {
	if len(text) <= levels || bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) <= levels {
		return true
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	for dec.StackDepth() <= levels {
		if _, err := dec.ReadToken(); err != nil {
			return true
		}
	}
	return false
}

func malformed(err error) error {
	if stderrors.Is(err, jsontext.ErrDuplicateName) {
		return &errors.EncodingError{Err: errors.ErrDuplicateKey, Detail: "in the JSON text"}
	}
	return &errors.EncodingError{Err: errors.ErrSyntax, Detail: "the text is not one JSON value"}
}

func send(w storage.Writer, token jsontext.Token, isKey bool) error {
	switch kind := token.Kind(); kind {
	case 'n':
		return w.Null()
	case 't', 'f':
		return w.Bool(kind == 't')
	case '0':
		return w.Number(token.String())
	case '[':
		return w.BeginArray()
	case ']':
		return w.EndArray()
	case '{':
		return w.BeginObject()
	case '}':
		return w.EndObject()
	}
	if isKey {
		return w.Key(token.String())
	}
	return w.String(token.String())
}
