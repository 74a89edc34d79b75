package httpcodec

import (
	"cmp"
	"mime"
	"strconv"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/jsoncodec"
)

// A format is a backend with the media type that it is sent as.
type format struct {
	backend   codable.Backend
	mediaType string
}

const (
	jsonType      = "application/json"
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data"
	problemType   = "application/problem+json"
	patchType     = "application/merge-patch+json"
)

var jsonFormat = formatOf(jsoncodec.Backend())

var irregularTypes = map[string]string{"form": formType, "csv": "text/csv", "plist": "application/x-plist"}

func formatOf(b codable.Backend) format {
	return format{b, cmp.Or(irregularTypes[b.Name()], "application/"+b.Name())}
}

// serves reports whether a media type, in lower case and without parameters, names the format.
func (f format) serves(mediaType string) bool {
	if mediaType == f.mediaType {
		return true
	}
	name := f.backend.Name()
	top, subtype, _ := strings.Cut(mediaType, "/")
	if top != "application" && (top != "text" || f.mediaType == jsonType) {
		return false
	}
	return subtype == name || subtype == "x-"+name || subtype == "vnd."+name || strings.HasSuffix(subtype, "+"+name)
}

// negotiate returns the index of the format that an Accept header prefers. The first one takes a tie,
// and also serves a client that accepts none, which RFC 9110 allows.
func negotiate(accept []string, formats []format) (best int) {
	var bestRating rating
	for i, f := range formats {
		r := f.rate(accept)
		if r.quality > bestRating.quality || r.quality > 0 && r.quality == bestRating.quality && r.precision > bestRating.precision {
			best, bestRating = i, r
		}
	}
	return best
}

// A rating is the q of the most precise choice that covers a format.
type rating struct {
	quality   float64
	precision int
}

func (f format) rate(accept []string) (r rating) {
	top, _, _ := strings.Cut(f.mediaType, "/")
	for _, choice := range splitLists(accept) {
		mediaType, parameters, _ := mime.ParseMediaType(choice) // one with malformed parameters counts without them
		precision := 0
		switch {
		case f.serves(mediaType) && !strings.Contains(mediaType, "+"): // a browser's xhtml+xml does not ask for our XML
			precision = 3
		case mediaType == top+"/*":
			precision = 2
		case mediaType == "*/*":
			precision = 1
		}
		if precision > r.precision {
			quality, _ := strconv.ParseFloat(cmp.Or(parameters["q"], "1"), 64) // 0 refuses the choice
			r = rating{quality, precision}
		}
	}
	return r
}

// splitLists returns the elements of a header's lines. Commas part them, except in quotes.
func splitLists(lines []string) (elements []string) {
	for _, line := range lines {
		start, isQuoted := 0, false
		for i := 0; i <= len(line); i++ {
			switch {
			case i == len(line) || line[i] == ',' && !isQuoted:
				if element := strings.TrimSpace(line[start:i]); element != "" {
					elements = append(elements, element)
				}
				start = i + 1
			case line[i] == '"':
				isQuoted = !isQuoted
			}
		}
	}
	return elements
}
