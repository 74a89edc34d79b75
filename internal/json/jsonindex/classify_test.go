package jsonindex

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzClassify holds the vector kernel and its portable twin to their definition.
func FuzzClassify(f *testing.F) {
	var everyByte []byte
	for c := range 256 {
		everyByte = append(everyByte, byte(c))
	}
	for shift := range block {
		f.Add(append(make([]byte, shift), everyByte...))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text := make([]byte, paddedSize(len(data)))
		copy(text, data)
		wantStops, wantMarks := make([]byte, len(text)/8), make([]byte, len(text)/8)
		for i, c := range text {
			if c < ' ' || c == '"' || c == '\\' {
				wantStops[i/8] |= 1 << (i % 8)
			}
			if strings.IndexByte(" \t\r\n", c) < 0 {
				wantMarks[i/8] |= 1 << (i % 8)
			}
		}
		for name, kernel := range map[string]func(to, bytes, stops, marks []byte) bool{"portable": classifyPortably, "chosen": classify} {
			stops, marks := make([]byte, len(wantStops)), make([]byte, len(wantMarks))
			copied := make([]byte, len(text))
			isASCII := kernel(copied, text, stops, marks)
			require.Equal(t, text, copied, name)
			require.Equal(t, !slices.ContainsFunc(text, func(c byte) bool { return c >= 0x80 }), isASCII, name)
			require.Equal(t, wantStops, stops, name)
			require.Equal(t, wantMarks, marks, name)
		}
	})
}
