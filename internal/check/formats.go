package check

import (
	"net/netip"
	"net/url"
	"strings"
)

// stringFormats has a row for each of model.StringFormats. They mean what the formats
// of the same names do in JSON Schema.
var stringFormats = map[string]struct {
	description string
	matches     func(string) bool
}{
	"email":    {"an email address", isEmail},
	"uuid":     {"a UUID", isUUID},
	"uri":      {"a URI with a scheme, such as https://example.com/", isURI},
	"hostname": {"a host name", isHostname},
	"ipv4":     {"an IPv4 address", isIPv4},
	"ipv6":     {"an IPv6 address", isIPv6},
}

// A charSet is a set of ASCII characters.
type charSet [256]bool

func newCharSet(chars string) *charSet {
	var set charSet
	for i := range len(chars) {
		set[chars[i]] = true
	}
	return &set
}

func (set *charSet) covers(s string) bool {
	for i := range len(s) {
		if !set[s[i]] {
			return false
		}
	}
	return true
}

const alphanumerics = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

var (
	hexDigits  = newCharSet("0123456789abcdefABCDEF")
	labelChars = newCharSet(alphanumerics + "-")
	atomChars  = newCharSet(alphanumerics + "!#$%&'*+-/=?^_`{|}~")
	uriChars   = newCharSet(alphanumerics + "-._~:/?#[]@!$&'()*+,;=%")
)

// isEmail takes a mailbox of RFC 5321. Package net/mail would also take a display
// name and comments, and would link package net into every program.
func isEmail(s string) bool {
	const maxLength, maxLocalLength = 254, 64
	at := strings.LastIndexByte(s, '@')
	if at < 1 || at > maxLocalLength || len(s) > maxLength || !isLocalPart(s[:at]) {
		return false
	}
	domain := s[at+1:]
	literal, isLiteral := cutAround(domain, "[", "]")
	if !isLiteral {
		return isHostname(domain) && !strings.HasSuffix(domain, ".")
	}
	if address, ok := strings.CutPrefix(literal, "IPv6:"); ok {
		return isIPv6(address)
	}
	return isIPv4(literal)
}

func isLocalPart(s string) bool {
	if quoted, ok := cutAround(s, `"`, `"`); ok {
		return !strings.ContainsFunc(quoted, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' })
	}
	for atom := range strings.SplitSeq(s, ".") {
		if atom == "" || !atomChars.covers(atom) {
			return false
		}
	}
	return true
}

func cutAround(s, prefix, suffix string) (inner string, ok bool) {
	inner, hasPrefix := strings.CutPrefix(s, prefix)
	inner, hasSuffix := strings.CutSuffix(inner, suffix)
	return inner, hasPrefix && hasSuffix
}

// isHostname follows RFC 1123, and allows a final dot.
func isHostname(s string) bool {
	const maxLength, maxLabelLength = 253, 63
	s = strings.TrimSuffix(s, ".")
	for label := range strings.SplitSeq(s, ".") {
		if label == "" || len(label) > maxLabelLength || !labelChars.covers(label) || label[0] == '-' || label[len(label)-1] == '-' {
			return false
		}
	}
	return len(s) <= maxLength
}

func isUUID(s string) bool {
	if len(s) != 36 || s[8] != '-' || s[13] != '-' || s[18] != '-' || s[23] != '-' {
		return false
	}
	return hexDigits.covers(s[:8]) && hexDigits.covers(s[9:13]) && hexDigits.covers(s[14:18]) &&
		hexDigits.covers(s[19:23]) && hexDigits.covers(s[24:])
}

// isURI checks the characters itself, since url.Parse lets spaces and the like through.
func isURI(s string) bool {
	if !uriChars.covers(s) {
		return false
	}
	u, err := url.Parse(s)
	return err == nil && u.IsAbs()
}

func isIPv4(s string) bool {
	address, err := netip.ParseAddr(s)
	return err == nil && address.Is4()
}

func isIPv6(s string) bool {
	address, err := netip.ParseAddr(s)
	return err == nil && address.Is6() && address.Zone() == ""
}
