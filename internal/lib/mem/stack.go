package mem

// A Stack holds the frames through which hand-written code sees a call: one
// for each decoder, encoder or container that is open. Entering a type's own
// method pushes a frame, and its return pops that one and all that it opened.
//
// Frames serve call after call, so the user's code gets only a handle, which is the
// address of a pointer to the frame. A handle serves one call, and then points to a zero
// frame for good. So one that is kept too long finds nothing rather than another call's data.
//
// The zero Stack is empty.
type Stack[Frame any] struct {
	frames  []*Frame
	handles []**Frame // of the first frames, as many as this call has used
	depth   int

	unused  []*Frame // room for further handles
	expired *Frame   // which must stay zero
}

// Push returns the handle of a new, zeroed frame.
func (s *Stack[Frame]) Push() **Frame {
	if s.depth == len(s.handles) {
		s.addHandle()
	}
	s.depth++
	return s.handles[s.depth-1]
}

func (s *Stack[Frame]) addHandle() {
	const handlesPerAllocation = 32
	if s.expired == nil {
		s.expired = new(Frame)
	}
	if s.depth == len(s.frames) {
		s.frames = append(s.frames, new(Frame))
	}
	if len(s.unused) == 0 {
		s.unused = make([]*Frame, handlesPerAllocation)
	}
	s.unused[0] = s.frames[s.depth]
	s.handles, s.unused = append(s.handles, &s.unused[0]), s.unused[1:]
}

// Depth returns the number of frames.
func (s *Stack[Frame]) Depth() int { return s.depth }

// PopTo pops and zeroes frames until depth are left.
func (s *Stack[Frame]) PopTo(depth int) {
	var zero Frame
	for ; s.depth > depth; s.depth-- {
		*s.frames[s.depth-1] = zero
	}
}

// Close ends a call. The Stack can then serve another.
func (s *Stack[Frame]) Close() {
	const maxPooledFrames = 256
	s.PopTo(0)
	for _, handle := range s.handles {
		*handle = s.expired
	}
	if s.handles = s.handles[:0]; len(s.frames) > maxPooledFrames {
		s.frames, s.handles = nil, nil
	}
}
