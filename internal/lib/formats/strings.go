package formats

import (
	"net/netip"
	"strings"
)

// A String is a syntax that a string can be checked for.
type String struct {
	// Description completes "must be".
	Description string
	Matches     func(string) bool
}

// Strings has the formats of the tag option. All but ip and cidr mean what the formats of the
// same names do in JSON Schema.
var Strings = map[string]String{
	"email":    {"an email address", isEmail},
	"uuid":     {"a UUID", isUUID},
	"uri":      {"a URI with a scheme, such as https://example.com/", isURI},
	"hostname": {"a host name", isHostname},
	"ipv4":     {"an IPv4 address", isIPv4},
	"ipv6":     {"an IPv6 address", isIPv6},
	"ip":       {"an IP address", isIP},
	"cidr":     {"an IP network, such as 192.0.2.0/24", isCIDR},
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

// coversEscaped also takes a percent sign before two hexadecimal digits.
func (set *charSet) coversEscaped(s string) bool {
	for i := range len(s) {
		if !set[s[i]] && (s[i] != '%' || i+2 >= len(s) || !hexDigits.covers(s[i+1:i+3])) {
			return false
		}
	}
	return true
}

const (
	letters       = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	alphanumerics = letters + "0123456789"
	inAnyURIPart  = alphanumerics + "-._~!$&'()*+,;="
)

var (
	letterChars = newCharSet(letters)
	digitChars  = newCharSet("0123456789")
	hexDigits   = newCharSet("0123456789abcdefABCDEF")
	labelChars  = newCharSet(alphanumerics + "-")
	atomChars   = newCharSet(alphanumerics + "!#$%&'*+-/=?^_`{|}~")

	schemeChars = newCharSet(alphanumerics + "+-.")
	hostChars   = newCharSet(inAnyURIPart)
	userChars   = newCharSet(inAnyURIPart + ":")
	pathChars   = newCharSet(inAnyURIPart + ":@/?")
	// RFC 3986 has no brackets in a query, but a[]=1 is too common to refuse.
	queryChars = newCharSet(inAnyURIPart + ":@/?[]")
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
		return isQuotedText(quoted)
	}
	for atom := range strings.SplitSeq(s, ".") {
		if atom == "" || !atomChars.covers(atom) {
			return false
		}
	}
	return true
}

// isQuotedText takes printable ASCII in which a backslash stands before each quote and backslash.
func isQuotedText(s string) bool {
	isEscaped := false
	for _, r := range s {
		if r < ' ' || r > '~' || r == '"' && !isEscaped {
			return false
		}
		isEscaped = r == '\\' && !isEscaped
	}
	return !isEscaped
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

// isURI follows RFC 3986. url.Parse takes much that is no URI, and refuses an escape in a host.
func isURI(s string) bool {
	scheme, rest, hasScheme := strings.Cut(s, ":")
	if !hasScheme || scheme == "" || !letterChars[scheme[0]] || !schemeChars.covers(scheme) {
		return false
	}
	rest, fragment, _ := strings.Cut(rest, "#")
	path, query, _ := strings.Cut(rest, "?")
	if after, hasAuthority := strings.CutPrefix(path, "//"); hasAuthority {
		var authority string
		if authority, path, _ = strings.Cut(after, "/"); !isAuthority(authority) {
			return false
		}
	}
	return pathChars.coversEscaped(path) && queryChars.coversEscaped(query) && pathChars.coversEscaped(fragment)
}

func isAuthority(s string) bool {
	user, host, hasUser := strings.Cut(s, "@")
	if !hasUser {
		user, host = "", s
	}
	port := ""
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host, port = host[:colon], host[colon+1:]
	}
	isHost := hostChars.coversEscaped(host)
	if literal, ok := cutAround(host, "[", "]"); ok {
		address, zone, _ := strings.Cut(literal, "%25") // RFC 6874
		isHost = isIPv6(address) && hostChars.coversEscaped(zone)
	}
	return isHost && userChars.coversEscaped(user) && digitChars.covers(port)
}

func isIP(s string) bool {
	address, err := netip.ParseAddr(s)
	return err == nil && address.Zone() == ""
}

func isCIDR(s string) bool {
	_, err := netip.ParsePrefix(s)
	return err == nil
}

func isIPv4(s string) bool { return isIP(s) && !strings.Contains(s, ":") }

func isIPv6(s string) bool { return isIP(s) && strings.Contains(s, ":") }
