package decode

import (
	"github.com/goccy/go-json/jsontext"

	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/storage"
)

// splitterOf returns the function that writes the list inside scalar n, or nil if n
// cannot hold one. See storage.Splitter.
func (r *reader) splitterOf(n int) func(*storage.Builder) error {
	if unquoted, ok := r.doc.Box(n).(storage.Unquoted); ok {
		if splitter, ok := unquoted.Resolver.(storage.Splitter); ok {
			return func(b *storage.Builder) error { return splitter.Split(unquoted.Text, b) }
		}
	}
	return nil
}

// objectIn returns the function that writes the JSON object inside scalar n, or nil if n
// holds none. Text that can hold a list can also hold that.
func (r *reader) objectIn(n int) func(*storage.Builder) error {
	if !r.doc.Is(n, storage.KindString) || r.splitterOf(n) == nil {
		return nil
	}
	if text := jsontext.Value(r.doc.Text(n)); text.Kind() != '{' || !text.IsValid(jsontext.AllowDuplicateNames(true)) {
		return nil
	}
	return func(b *storage.Builder) error { return jsonevents.Parse(r.doc.Text(n), b) }
}

// A split is the list inside a scalar, while the user's code has a container for it.
type split struct {
	inner *State
	node  int
}

// openSplit returns an unkeyed container for the list inside scalar n. It lasts until
// the method that is at work returns.
func (s *State) openSplit(n int) (*Frame, error) {
	inner, err := s.nest(n, s.splitterOf(n))
	if err != nil {
		start := s.mark()
		s.unnest(inner, n, err)
		return nil, s.errorSince(start)
	}
	// The container's faults come back to s, which must know them for its own.
	inner.issued = s.issuedSoFar()
	s.splits = append(s.splits, split{inner, n})
	return inner.pushFrame(0, 0).OpenUnkeyed()
}

// closeSplits closes all but the first count.
func (s *State) closeSplits(count int) {
	for _, open := range s.splits[count:] {
		s.unnest(open.inner, open.node, nil)
	}
	clear(s.splits[count:])
	s.splits = s.splits[:count]
}

// closeFrames ends all the Decoders and containers of the call.
func (s *State) closeFrames() {
	s.frames.Close()
	for _, open := range s.splits { // there are some only after a panic
		open.inner.closeFrames()
	}
}
