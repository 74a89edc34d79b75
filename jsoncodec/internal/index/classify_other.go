//go:build !amd64 || purego

package index

func classify(bytes, stops, marks []byte) { classifyPortably(bytes, stops, marks) }
