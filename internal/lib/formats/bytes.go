package formats

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"unicode/utf8"

	"github.com/gocodable/gocodable/storage"
)

// A Bytes is a format for bytes. The zero Bytes is the backend's native bytes,
// and base64 where it has none.
type Bytes string

// BytesAsText takes bytes for the UTF-8 text that they are, as encoding/xml does.
const BytesAsText Bytes = "text"

// ParseBytes returns the format with the given name.
func ParseBytes(name string) (Bytes, error) {
	if name != "base64" && name != "base64url" && name != "hex" {
		return "", fmt.Errorf("unknown bytes format %q: use base64, base64url or hex", name)
	}
	return Bytes(name), nil
}

// String returns the name of the text encoding.
func (f Bytes) String() string {
	if f == "" {
		return "base64"
	}
	return string(f)
}

// FromText decodes text into new bytes. The padding of base64 is optional.
func (f Bytes) FromText(text []byte) (data []byte, ok bool) {
	var err error
	if f == BytesAsText {
		return append([]byte{}, text...), true
	}
	if f == "hex" {
		data, err = hex.AppendDecode([]byte{}, text)
		return data, err == nil
	}
	encoding, unpadded := base64.StdEncoding, base64.RawStdEncoding
	if f == "base64url" {
		encoding, unpadded = base64.URLEncoding, base64.RawURLEncoding
	}
	if bytes.IndexByte(text, '=') < 0 {
		encoding = unpadded
	}
	data, err = encoding.AppendDecode([]byte{}, text)
	return data, err == nil
}

// Write sends data to w. It leaves base64url unpadded, as JOSE and WebAuthn require.
func (f Bytes) Write(w storage.Writer, data []byte) error {
	switch f {
	case BytesAsText:
		if !utf8.Valid(data) {
			return storage.Unsupported("the bytes are not UTF-8 text: give the field format=base64")
		}
		return w.String(string(data))
	case "base64":
		return w.String(base64.StdEncoding.EncodeToString(data))
	case "base64url":
		return w.String(base64.RawURLEncoding.EncodeToString(data))
	case "hex":
		return w.String(hex.EncodeToString(data))
	}
	return w.Bytes(data)
}
