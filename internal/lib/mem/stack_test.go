package mem_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gocodable/gocodable/internal/lib/mem"
)

func TestStackFramesStayPutAndDieZeroed(t *testing.T) {
	var stack mem.Stack[int]
	var frames []**int
	for i := range 100 {
		frames = append(frames, stack.Push())
		**frames[i] = i + 1
	}
	stack.PopTo(2)
	assert.Equal(t, 2, stack.Depth())
	assert.Equal(t, []int{1, 2, 0, 0}, []int{**frames[0], **frames[1], **frames[2], **frames[99]})

	stack.Close()
	for range frames {
		**stack.Push() = -1
	}
	for _, frame := range frames {
		assert.Zero(t, **frame, "a handle does not serve the next call")
	}
}
