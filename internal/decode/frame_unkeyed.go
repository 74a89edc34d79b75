package decode

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// An unkeyedView is the state of an unkeyed container.
type unkeyedView struct {
	isOpen bool
	// next is the node of the next element.
	next int32
	// last is the node of the element last read, and before the first that of the array.
	last          int32
	index, length int32
}

// OpenUnkeyed returns a Frame that stands before the first element of the array.
func (f *Frame) OpenUnkeyed() (*Frame, error) {
	if f.s == nil {
		return nil, model.ErrExpired
	}
	view := unkeyedView{isOpen: true, next: f.node + 1, last: f.node}
	switch s, n := f.s, int(f.node); {
	case s.doc.Is(n, storage.KindArray):
		view.length = int32(s.doc.Len(n))
	case s.isEmpty(n):
	case s.splitterOf(n) != nil:
		return s.openSplit(n)
	case s.wrapsItems(n):
		first, count := s.wrappedItems(n)
		view.next, view.length = int32(first), int32(count)
	case s.isListOfOne(n):
		view.next, view.length = f.node, 1
	default:
		return nil, f.Mismatch(storage.KindArray)
	}
	if f.unkeyed.isOpen { // each container has its own place
		f = f.s.pushFrame(int(f.node), int(f.firstRead))
	}
	f.unkeyed = view
	return f, nil
}

// Index returns the index of the next element.
func (f *Frame) Index() int { return int(f.unkeyed.index) }

// Len returns the number of elements.
func (f *Frame) Len() int { return int(f.unkeyed.length) }

// More is false after a fatal error, so that a loop does not run on in vain.
func (f *Frame) More() bool { return f.Index() < f.Len() && f.s.fatal == nil }

// advance returns the next element, or reports that there is none.
func (f *Frame) advance() (element int, ok bool) {
	view := &f.unkeyed
	if view.index++; f.Index() > f.Len() {
		f.s.missing(int(f.node), errors.Path{}.Index(f.Index()-1), nil)
		return 0, false
	}
	view.last, view.next = view.next, int32(f.s.doc.Next(int(view.next)))
	return int(view.last), true
}

// DecodeElement reads the next element into what dst points to.
func (f *Frame) DecodeElement(dst any) error {
	s := f.s
	if s == nil {
		return model.ErrExpired
	}
	start := s.mark()
	element, found := f.advance()
	if pl, p, ok := s.target(dst, byOwnCoding); ok && found && element == int(f.node) {
		s.asOnlyElement(element, func() { s.decodeElements(pl, element, p, 1, false) })
	} else if ok && found {
		s.decodeElements(pl, element, p, 1, false)
	}
	return s.errorSince(start)
}

// Element returns a Frame for the next element.
func (f *Frame) Element() (*Frame, error) {
	s := f.s
	if s == nil {
		return nil, model.ErrExpired
	}
	start := s.mark()
	element, ok := f.advance()
	if !ok {
		return nil, s.errorSince(start)
	}
	return s.pushFrame(element, len(s.reads)), nil
}

// CorruptElement returns a fault with the given cause at the element last read.
func (f *Frame) CorruptElement(cause error) error {
	return f.errorFor(corruptFault(int(f.unkeyed.last), cause, ""))
}
