package utf8check

import (
	"encoding/binary"
	"unicode/utf8"
)

// ValidString is utf8.ValidString for keys and values, most of which are short and ASCII. It reads
// those in a few loads that may overlap, where a loop over the last bytes would mispredict its end.
func ValidString(s string) bool {
	const longest, highBits = 64, 0x8080808080808080
	le := binary.LittleEndian
	var all uint64 // the bits of all the bytes
	switch size := len(s); {
	case size > longest:
		return utf8.ValidString(s)
	case size >= 8:
		all = le.Uint64([]byte(s[size-8:]))
		for rest := s; len(rest) > 8; rest = rest[8:] {
			all |= le.Uint64([]byte(rest[:8]))
		}
	case size >= 4:
		all = uint64(le.Uint32([]byte(s[:4])) | le.Uint32([]byte(s[size-4:])))
	case size > 0:
		all = uint64(s[0] | s[size/2] | s[size-1])
	}
	return all&highBits == 0 || utf8.ValidString(s)
}
