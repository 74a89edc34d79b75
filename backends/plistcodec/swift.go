package plistcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
)

// SwiftNull reads and writes the string "$null" as null, as Swift's property list
// coders do for a nil in an array or a dictionary. A string with that very text can
// then not be written. A nil slice or map is still written as an empty one.
func SwiftNull() codable.Option { return codable.BackendOption(swiftNull{}) }

type swiftNull struct{}

const swiftNullText = "$null"

// addString adds a string value, or the null that it stands for.
func addString(b *storage.Builder, text string) error {
	if text == swiftNullText {
		if _, ok := storage.Setting[swiftNull](b.Settings()); ok {
			return b.Null()
		}
	}
	return b.String(text)
}

// A swiftWriter gives a property list's writer the null of [SwiftNull].
type swiftWriter struct{ writer }

func (w swiftWriter) Lacks() storage.Lacks { return w.writer.Lacks() &^ storage.LacksNull }

func (w swiftWriter) Null() error { return w.writer.String(swiftNullText) }

func (w swiftWriter) String(v string) error {
	if v == swiftNullText {
		return storage.Unsupported("under SwiftNull, this string would be read back as null")
	}
	return w.writer.String(v)
}
