package jsonindex

import (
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
		for name, kernel := range map[string]func(bytes, stops, marks []byte){"portable": classifyPortably, "chosen": classify} {
			stops, marks := make([]byte, len(wantStops)), make([]byte, len(wantMarks))
			kernel(text, stops, marks)
			require.Equal(t, wantStops, stops, name)
			require.Equal(t, wantMarks, marks, name)
		}
	})
}
