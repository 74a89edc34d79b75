package frame

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestSkipPlainStopsAtEverySpecialByteAndNoOther(t *testing.T) {
	for c := range 256 {
		for at := range 16 {
			for _, plain := range []byte{' ', '!', '#', ']', 0x80, 0xff} {
				text := bytes.Repeat([]byte{plain}, 16)
				text[at] = byte(c)
				want := len(text)
				if c == '"' || c == '\\' || c < ' ' {
					want = at
				}
				require.Equal(t, want, skipPlain(text, 0), "%q", text)
			}
		}
	}
}
