package codable

import "github.com/gocodable/gocodable/internal/model"

// RedactSecrets writes the string "<secret>" in place of each field that is tagged
// secret, whatever its type, and xxxxx in place of the password or token of a url.URL. The output is
// for logs and people, and may not read back. A secret that is nil stays null, and one
// without a key of its own, such as a rest field, is left out.
//
// It also covers what methods write. Of a struct that has a secret field and an EncodeTo,
// the members named like secret fields are masked; if one of those is missing, so are all
// that are named like no field. Of a type that holds a secret and has another library's
// method, such as MarshalJSON, only the members named like fields without secrets are kept.
// If either writes anything but an object or its tuple, that is masked whole.
func RedactSecrets() Option {
	return namedOption("RedactSecrets", func(c *model.Config) { c.Rules.RedactsSecrets = true })
}
