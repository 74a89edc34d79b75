package storage_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/transform"

	"github.com/gocodable/gocodable/storage"
)

func TestTextDecoderKeepsInvalidTextInvalid(t *testing.T) {
	for input, want := range map[string]string{
		"":                              "",
		"\xef\xbb":                      "\xef\xbb",
		"\xef\xbb\xbfé":                 "é",
		"\xff\xfea\x00\x3d\xd8\x00\xde": "a😀",
		"\xfe\xff\x00a\xd8\x3d\xde\x00": "a😀",
		"\xff\xfe\xfd\xff":              "\ufffd",
		"\xff\xfe\x3d\xd8a\x00":         "\xffa",
		"\xff\xfe\x00\xdea\x00":         "\xffa",
		"\xff\xfea\x00\x3d\xd8":         "a\xf0",
		"\xff\xfea\x00b":                "a\xf0",
	} {
		whole, _, err := transform.String(storage.TextDecoder(), input)
		require.NoError(t, err)
		assert.Equal(t, want, whole, "%q", input)

		inPieces, err := io.ReadAll(transform.NewReader(iotest.OneByteReader(strings.NewReader(input)), storage.TextDecoder()))
		require.NoError(t, err)
		assert.Equal(t, want, string(inPieces), "%q", input)
	}
}
