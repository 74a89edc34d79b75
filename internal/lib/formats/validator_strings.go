package formats

import (
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// ValidatorStrings returns the formats of go-playground/validator that take code to test. Several
// differ from those of the same names in [Strings]: an email address needs a dot in its domain,
// but may have any letters, and a URI may be a bare path.
//
// A variable would be filled at the start of every program, and so link all of these functions.
func ValidatorStrings() map[string]String {
	return map[string]String{
		"email":            {"an email address", isValidatorEmail},
		"url":              {"a URL, such as https://example.com/", isURL},
		"http_url":         {"an http or https URL", isHTTPURL},
		"uri":              {"a URI or an absolute path", isRequestURI},
		"uuid":             {"a UUID", isUUID},
		"ip":               {"an IP address", isIP},
		"cidr":             {"an IP network, such as 192.0.2.0/24", isCIDR},
		"ipv4":             {"an IPv4 address", func(s string) bool { return isIP(s) && isOrHoldsIPv4(s) }},
		"ipv6":             {"an IPv6 address", func(s string) bool { return isIP(s) && !isOrHoldsIPv4(s) }},
		"hostname":         {"a host name that starts with a letter", func(s string) bool { return isLabels(s) && letterChars[s[0]] }},
		"hostname_rfc1123": {"a host name", isLabels},
		"fqdn":             {"a full domain name", isFullDomainName},
		"hostname_port":    {"a host name and a port, such as example.com:80", isHostAndPort},
		"lowercase":        {"in lower case", func(s string) bool { return s != "" && s == strings.ToLower(s) }},
		"uppercase":        {"in upper case", func(s string) bool { return s != "" && s == strings.ToUpper(s) }},
		"boolean":          {"true or false", func(s string) bool { _, err := strconv.ParseBool(s); return err == nil }},
		"timezone":         {"a time zone, such as Europe/Oslo", isZoneName},
	}
}

func isValidatorEmail(s string) bool {
	// Beyond ASCII, what is allowed is allowed wherever a letter is.
	return isASCIIEmail(s) || isASCIIEmail(strings.Map(func(r rune) rune {
		if 0xA0 <= r && r <= 0xD7FF || 0xF900 <= r && r <= 0xFDCF || 0xFDF0 <= r && r <= 0xFFEF {
			return 'a'
		}
		return r
	}, s))
}

func isASCIIEmail(s string) bool {
	at := strings.LastIndexByte(s, '@')
	return at > 0 && s[:at] != `""` && isLocalPart(s[:at]) && isMailDomain(s[at+1:])
}

var mailDomainChars = newCharSet(alphanumerics + "-.~")

// isMailDomain wants a last part that starts and ends with a letter, and another before it.
func isMailDomain(s string) bool {
	isAlphanumeric := func(c byte) bool { return letterChars[c] || digitChars[c] }
	if s == "" || !mailDomainChars.covers(s) || strings.Contains(s, "..") || !isAlphanumeric(s[0]) || !letterChars[s[len(s)-1]] {
		return false
	}
	for i := 1; i < len(s)-1; i++ {
		if s[i] == '.' && isAlphanumeric(s[i-1]) && letterChars[s[i+1]] {
			return true
		}
	}
	return false
}

func isURL(s string) bool {
	u, err := url.Parse(strings.ToLower(s))
	switch {
	case err != nil || u.Scheme == "":
		return false
	case u.Scheme == "file":
		return u.Path != "" && u.Path != "/"
	}
	return u.Host != "" || u.Fragment != "" || u.Opaque != ""
}

func isHTTPURL(s string) bool {
	u, err := url.Parse(strings.ToLower(s))
	return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}

func isRequestURI(s string) bool {
	s, _, _ = strings.Cut(s, "#")
	_, err := url.ParseRequestURI(s)
	return err == nil
}

// isOrHoldsIPv4 takes an address such as ::ffff:192.0.2.1 for IPv4, as package net does.
func isOrHoldsIPv4(s string) bool {
	address, _ := netip.ParseAddr(s)
	return address.Unmap().Is4()
}

// isLabels is isHostname without a final dot, and without a limit on the whole length.
func isLabels(s string) bool {
	for label := range strings.SplitSeq(s, ".") {
		if !isHostname(label) {
			return false
		}
	}
	return true
}

// isFullDomainName lets a label end with a hyphen, which isHostname does not.
func isFullDomainName(s string) bool {
	s = strings.TrimSuffix(s, ".")
	for label := range strings.SplitSeq(s, ".") {
		if len(label) > 63 || !isLabels(strings.TrimRight(label, "-")) {
			return false
		}
	}
	dot := strings.LastIndexByte(s, '.')
	return dot > 0 && letterChars[s[dot+1]] && len(s) <= 253
}

func isHostAndPort(s string) bool {
	host, port, _ := strings.Cut(s, ":")
	if inner, ok := cutAround(host, "[", "]"); ok {
		host = inner
	}
	number, err := strconv.Atoi(port)
	return err == nil && 1 <= number && number <= 65535 && (host == "" || isLabels(host))
}

func isZoneName(s string) bool {
	_, ok := loadZone(s)
	return ok && s != "" && !strings.EqualFold(s, "local")
}
