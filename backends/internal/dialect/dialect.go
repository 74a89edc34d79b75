// Package dialect holds what the backends share to call the methods that types have for
// another library, and to act as that library does.
package dialect

import "github.com/gocodable/gocodable/storage"

// IntIfFits returns an int64 as an int, and any other value as it is.
func IntIfFits(v any) any {
	if i, ok := v.(int64); ok && int64(int(i)) == i {
		return int(i)
	}
	return v
}

// HasIntKey reports whether a key of object n was written as an integer.
func HasIntKey(doc *storage.Document, n int) bool {
	for key := range doc.Members(n) {
		if doc.IsIntKey(key) {
			return true
		}
	}
	return false
}
