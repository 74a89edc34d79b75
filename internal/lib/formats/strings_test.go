package formats

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStrings(t *testing.T) {
	for name, c := range map[string]struct{ good, bad []string }{
		"uri": {
			[]string{"postgresql://%2Fvar%2Frun/db", "http://a/?x[]=1", "http://u:p%40@[::1]:80/a%20b#/c?d", "urn:a:b", "file:///a", "http://a:/", "http://[fe80::1%25eth0]"},
			[]string{"http://a/?q=100%", "http://a/#a#b", "http://a@b@c/", "http://a/%zz", "http://a/%4", "http://a/[b]", "http://a:b/", "http://[a]/", "http://::1/", "1a:b", "/a:b", "a"},
		},
		"email": {[]string{`"a\"b"@x.com`, `"a\\"@x.com`, `"a@b"@x.com`}, []string{`"a"b"@x.com`, `"a\"@x.com`, `"a\\"b"@x.com`}},
		"ip":    {[]string{"192.0.2.1", "::1"}, []string{"", "192.0.2.01", "fe80::1%eth0", "10.0.0.0/8"}},
		"cidr":  {[]string{"10.0.0.5/8", "2001:db8::/32"}, []string{"10.0.0.0", "10.0.0.0/33", "fe80::%eth0/64"}},
	} {
		for _, text := range c.good {
			assert.True(t, Strings[name].Matches(text), text)
		}
		for _, text := range c.bad {
			assert.False(t, Strings[name].Matches(text), text)
		}
	}
}
