package jsonevents

import (
	"bytes"
	stderrors "errors"
	"io"

	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// Replay sends the one JSON value in text to w.
func Replay(text []byte, w storage.Writer) error {
	if own, ok := w.(*Writer); ok {
		buf, err := jsontext.AppendFormat(own.buf, text)
		if err != nil {
			return malformed(err)
		}
		own.buf = append(buf, ',')
		return nil
	}
	return sendTokens(jsontext.NewDecoder(bytes.NewBuffer(text)), w)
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
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) <= levels {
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
