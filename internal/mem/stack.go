package mem

// A Stack holds the frames through which hand-written code sees a call: one
// for each decoder, encoder or container that is open. Entering a type's own
// method pushes a frame, and its return pops that one and all that it opened.
//
// A frame never moves, so a pointer to it can be handed out. It is zeroed when
// popped and never reused after Close, so a pointer that is kept too long
// finds nothing rather than another call's data.
//
// The zero Stack is empty.
type Stack[Frame any] struct {
	frames []*Frame
	depth  int
}

// Push returns a new, zeroed frame.
func (s *Stack[Frame]) Push() *Frame {
	if s.depth == len(s.frames) {
		s.grow()
	}
	s.depth++
	return s.frames[s.depth-1]
}

func (s *Stack[Frame]) grow() {
	block := make([]Frame, max(4, len(s.frames)))
	for i := range block {
		s.frames = append(s.frames, &block[i])
	}
}

// Depth returns the number of frames.
func (s *Stack[Frame]) Depth() int { return s.depth }

// PopTo pops frames until depth are left.
func (s *Stack[Frame]) PopTo(depth int) {
	var zero Frame
	for ; s.depth > depth; s.depth-- {
		*s.frames[s.depth-1] = zero
	}
}

// Close ends a call. The Stack can then serve another.
func (s *Stack[Frame]) Close() {
	const maxPooledFrames = 1 << 10
	if len(s.frames) == 0 {
		return
	}
	s.PopTo(0)
	clear(s.frames)
	if s.frames = s.frames[:0]; cap(s.frames) > maxPooledFrames {
		s.frames = nil
	}
}
