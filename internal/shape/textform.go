package shape

import (
	"encoding/hex"
	"io/fs"
	"net/netip"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/internal/lib/mem"
)

// A TextForm is the way in which people write a type of the standard library that
// has no text methods. Such a type is read from that text as well as by its structure.
type TextForm struct {
	// Expected describes the text, for the message about text that is not it.
	Expected string
	// Claims is set if only some text is meant as this form. Other text is read by the structure.
	Claims func(text string) bool
	// Parse stores the value of text at p, and reports whether text has one.
	Parse func(text string, p mem.Ptr) bool
	// Format is nil if the type is written by its structure, as encoding/json does.
	Format func(p mem.Ptr) string
}

// textFormOf knows the types of package net by name, because importing that package
// would link its resolver, and with it cgo, into every program.
func textFormOf(t reflect.Type) *TextForm {
	switch {
	case t.PkgPath() == "net" && t.Name() == "IPNet":
		return ipNetForm(t)
	case t.PkgPath() == "net" && t.Name() == "HardwareAddr":
		return &TextForm{Expected: "a hardware address such as 00:00:5e:00:53:01", Parse: parseHardwareAddr}
	case t == reflect.TypeFor[fs.FileMode]():
		return &TextForm{Expected: "a file mode in octal, such as 0644", Claims: hasLeadingZero, Parse: parseFileMode}
	case t == reflect.TypeFor[time.Location]():
		form := zoneForm(func(p mem.Ptr, zone *time.Location) { *mem.At[time.Location](p) = *zone })
		form.Format = func(p mem.Ptr) string { return formats.ZoneName(mem.At[time.Location](p)) }
		return form
	case t == reflect.TypeFor[*time.Location]():
		// The pointer is replaced. Writing through it could change time.UTC or time.Local.
		return zoneForm(func(p mem.Ptr, zone *time.Location) { *mem.At[*time.Location](p) = zone })
	}
	return nil
}

func hasLeadingZero(text string) bool {
	text = strings.TrimSpace(text)
	return len(text) > 1 && text[0] == '0'
}

// parseFileMode reads 0644 and 0o644 as octal. Any other number with a leading zero is decimal,
// but the mode 644 is never what its writer meant by 0644.
func parseFileMode(text string, p mem.Ptr) bool {
	mode, err := strconv.ParseUint(strings.TrimPrefix(strings.TrimSpace(text)[1:], "o"), 8, 32)
	if err == nil {
		*mem.At[fs.FileMode](p) = fs.FileMode(mode)
	}
	return err == nil
}

func zoneForm(store func(mem.Ptr, *time.Location)) *TextForm {
	parse := func(text string, p mem.Ptr) bool {
		zone, ok := formats.ParseZone(text)
		if ok {
			store(p, zone)
		}
		return ok
	}
	return &TextForm{Expected: "a known time zone such as Europe/Oslo, or an offset such as +01:00", Parse: parse}
}

// ipNetForm keeps the host's bits of an address such as 10.0.0.5/8, which
// net.ParseCIDR returns separately. IPNet.Contains ignores them.
func ipNetForm(t reflect.Type) *TextForm {
	parse := func(text string, p mem.Ptr) bool {
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return false
		}
		ip := prefix.Addr().AsSlice()
		mask := make([]byte, len(ip))
		for bit := range prefix.Bits() {
			mask[bit/8] |= 0x80 >> (bit % 8)
		}
		network := reflect.NewAt(t, p).Elem()
		network.FieldByName("IP").SetBytes(ip)
		network.FieldByName("Mask").SetBytes(mask)
		return true
	}
	return &TextForm{Expected: "a network such as 192.0.2.0/24", Parse: parse}
}

// parseHardwareAddr reads what net.ParseMAC does: 6, 8 or 20 bytes in hexadecimal, as
// single bytes between colons or hyphens, as pairs between dots, or without separators.
func parseHardwareAddr(text string, p mem.Ptr) bool {
	digits := text
	if i := strings.IndexAny(text, ":-."); i >= 0 {
		groups, size := strings.Split(text, text[i:i+1]), 2
		if text[i] == '.' {
			size = 4
		}
		if slices.ContainsFunc(groups, func(group string) bool { return len(group) != size }) {
			return false
		}
		digits = strings.Join(groups, "")
	}
	address, err := hex.DecodeString(digits)
	if err != nil || !slices.Contains([]int{6, 8, 20}, len(address)) {
		return false
	}
	*mem.At[[]byte](p) = address
	return true
}
