//go:build !amd64 || purego

package jsonindex

func classify(to, bytes, stops, marks []byte) (isASCII bool) {
	return classifyPortably(to, bytes, stops, marks)
}
