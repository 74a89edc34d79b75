package secret

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const urlMask = "xxxxx"

// credentials matches what stands between the scheme of a URL and its host. It is not strict,
// because a password with a slash or another character that a URL forbids is still a password.
var credentials = regexp.MustCompile(`://([^\s/?#@:]*(?::\S*|@[^\s/?#]*)?)@`)

// HasCredentials reports whether a text has a URL with a user or a password in it.
func HasCredentials(text string) bool { return credentials.MatchString(text) }

// WithoutCredentials masks the credentials of each URL in a text.
func WithoutCredentials(text string) string {
	return credentials.ReplaceAllStringFunc(text, func(match string) string {
		user, password, _ := strings.Cut(match[len("://"):len(match)-len("@")], ":")
		if isToken(password) {
			return "://" + urlMask + "@"
		}
		return "://" + user + ":" + urlMask + "@"
	})
}

// schemesWithAddress are those in which a name without a password, as in ssh://git@host, is never a token.
var schemesWithAddress = []string{"ssh", "git+ssh", "sftp", "sip", "sips", "xmpp", "acct"}

// URL returns u as text, with its credentials masked.
func URL(u url.URL) string {
	password, hasPassword := u.User.Password()
	name, _, _ := strings.Cut(u.Opaque, "@")
	if !hasPassword && !strings.Contains(name, ":") && slices.Contains(schemesWithAddress, u.Scheme) {
		return u.String()
	}
	if u.User != nil && isToken(password) {
		u.User = url.User(urlMask)
	}
	// Without the slashes, user:password@host is parsed as a scheme and an opaque rest.
	if at := strings.LastIndexByte(u.Opaque, '@'); at >= 0 && u.Scheme != "mailto" {
		u.Opaque = urlMask + u.Opaque[at:]
	}
	return u.Redacted()
}

// isToken reports whether the user's name is itself the secret, as it is where a service
// wants no password beside it, or only a stand-in.
func isToken(password string) bool { return len(password) <= 1 || password == "x-oauth-basic" }
