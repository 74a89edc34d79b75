//go:build !purego

package jsonindex

import "golang.org/x/sys/cpu"

func classify(to, bytes, stops, marks []byte) (isASCII bool) {
	if !cpu.X86.HasAVX2 {
		return classifyPortably(to, bytes, stops, marks)
	}
	return classifyAVX2(&bytes[0], len(bytes), &stops[0], &marks[0], &spaces, &to[0])
}

// spaces has each white space character at the index of its low nibble, so
// those alone are mapped to themselves.
var spaces = [16]byte{' ' % 16: ' ', '\t': '\t', '\n': '\n', '\r': '\r'}

//go:noescape
func classifyAVX2(bytes *byte, size int, stops, marks *byte, spaces *[16]byte, to *byte) (isASCII bool)
