package yamlcodec

import (
	"cmp"
	"fmt"
	"regexp"
	"time"

	"github.com/gocodable/gocodable/internal/lib/formats"
)

// timestamp matches YAML's !!timestamp: a date, perhaps a clock, perhaps a zone.
var timestamp = regexp.MustCompile(`^(\d{4})-(\d\d?)-(\d\d?)` +
	`(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d(?:\.\d+)?)` +
	`(?:[ \t]*(?:Z|([-+])(\d\d?)(?::(\d\d))?))?)?$`)

// parseTimestamp reads a time, which without a zone is in UTC.
func parseTimestamp(text string) (t time.Time, ok bool) {
	var standard formats.Time
	if t.UnmarshalText([]byte(text)) == nil {
		return standard.FromText([]byte(text))
	}
	m := timestamp.FindStringSubmatch(text)
	if m == nil {
		return t, false
	}
	zone := "Z"
	if m[7] != "" {
		zone = fmt.Sprintf("%s%02s:%02s", m[7], m[8], m[9])
	}
	rfc3339 := fmt.Appendf(nil, "%s-%02s-%02sT%02s:%02s:%s%s", m[1], m[2], m[3], m[4], m[5], cmp.Or(m[6], "00"), zone)
	return standard.FromText(rfc3339)
}
