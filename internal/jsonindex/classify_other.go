//go:build !amd64 || purego

package jsonindex

func classify(bytes, stops, marks []byte) { classifyPortably(bytes, stops, marks) }
