package xmlcodec

import (
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/foreign"
	"github.com/gocodable/gocodable/storage/policy"
)

// LikeEncodingXML reads and writes types as encoding/xml does:
//
//   - Every element and attribute may be absent, and its name is matched exactly. Only a field
//     that is tagged attr reads an attribute. The json tag and the JSON methods do not count.
//   - An empty element is zero or false, and xsi:nil means nothing. A nil is never written.
//   - Of several elements for one value the last wins, whatever its namespace. For a struct they
//     are merged. An attribute may be repeated too, and then fills a slice.
//   - The text of an element is all that stands directly in it, even between children.
//   - An XML method of an embedded field codes the whole struct. The UnmarshalXML of an
//     inline field is given the outer element.
//   - A struct is written under its XMLName, if it has one, and not under its field's name.
//   - A []byte is text, a duration is a number of nanoseconds, and infinity is +Inf.
//
// Errors are still this library's, and a codable tag still counts. These still differ:
//
//   - Text or a second element outside the root is a fault.
//   - A slice at the top or in another slice has an element of its own.
//   - A map, an any and a Go array are filled, and not refused or skipped.
//   - Under omitempty, the zeros in a slice are written.
//   - It is an error to write several items in one attribute, or two embedded structs that both
//     have XML methods. In reading, each of those methods is given the element.
//   - Output may spell floats, escapes and prefixes otherwise, and has no parents for an empty a>b.
func LikeEncodingXML() codable.Option { return likeEncodingXML }

var likeEncodingXML = foreign.Library{
	IgnoresBinaryMethods: true,
	Types:                policy.Types{IgnoresJSONTag: true, ExactXMLTags: true},
	Values:               policy.Values{BigNumbersAsStrings: true},
	Options: []codable.Option{
		codable.ExactKeys(), codable.LastKeyWins(), codable.DurationFormat("ns"), codable.FloatFormat("NaN|+Inf|-Inf"),
		codable.BackendOption(encodingXMLRules{}),
	},
}.Option()

// encodingXMLRules is the setting for those rules of the dialect that concern elements and not types.
type encodingXMLRules struct{}

func followsEncodingXML(settings *storage.Settings) bool {
	_, ok := storage.Setting[encodingXMLRules](settings)
	return ok
}
