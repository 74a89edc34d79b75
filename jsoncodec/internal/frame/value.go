package frame

import (
	"bytes"
	"errors"
)

// ErrTooLarge means that a value or line is longer than the limit.
var ErrTooLarge = errors.New("frame: too large")

// Value reads until the next value has arrived, and returns it without taking
// it. A malformed one is returned as soon as it plainly cannot become a value,
// with the token that shows it, and so is one that nests deeper than maxDepth.
//
// A number or other bare word ends only where something else starts: that byte
// is in the result too, and not counted in length. If the stream ends or fails
// first, Value returns all that is left, with the error of [Reader.Peek].
func (r *Reader) Value(limit, maxDepth int) (text []byte, length int, err error) {
	s := scanner{maxDepth: maxDepth}
	for {
		text = r.window(limit + 1)
		switch seen, ended := s.scan(text); {
		case s.at > limit && len(text) > limit:
			return nil, 0, ErrTooLarge
		case ended:
			return text[:seen], s.at, nil
		case !r.fill():
			text = r.window(limit)
			return text, len(text), r.err
		}
	}
}

// Word returns up to limit bytes of the bare word that comes next, if one does.
func (r *Reader) Word(limit int) []byte {
	var s scanner
	for !s.scanWord(r.window(limit)) && s.at < limit && r.fill() {
	}
	return r.window(s.at)
}

// Line is [Reader.Value] for the rest of the line, without its LF or CRLF.
// A line that is too large is dropped, by the next [Reader.Peek].
func (r *Reader) Line(limit int) (text []byte, err error) {
	for searched := 0; ; searched = len(text) {
		text = r.window(limit + len("\r\n"))
		end := bytes.IndexByte(text[searched:], '\n')
		if end >= 0 {
			text = text[:searched+end]
		} else if len(text) < limit+len("\r\n") {
			if r.fill() {
				continue
			}
			text, err = r.window(len(text)), r.err
		}
		if text = bytes.TrimSuffix(text, []byte{'\r'}); len(text) > limit {
			r.inLongLine = true
			return nil, ErrTooLarge
		}
		return text, err
	}
}

func (r *Reader) skipLine() {
	r.inLongLine = false
	for {
		if end := bytes.IndexByte(r.buf[r.head:], '\n'); end >= 0 {
			r.head += end
			return
		}
		if r.head = len(r.buf); !r.fill() {
			return
		}
	}
}
