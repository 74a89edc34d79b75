package plistcodec_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gocodable/gocodable/backends/internal/packed/packedtest"
	"github.com/gocodable/gocodable/backends/plistcodec"
	"github.com/gocodable/gocodable/codable"
)

// xml returns a property list whose value starts on line 2.
func xml(value string) []byte { return []byte("<plist version=\"1.0\">\n" + value + "\n</plist>") }

var xmlReadings = []packedtest.Reading{
	{"bare value", []byte("<true></true>"), true},
	{"empty elements", xml("<array><string/><data/><dict/><array/></array>"), []any{"", []byte{}, map[string]any{}, []any{}}},
	{"text in pieces", xml("<string> a&amp;<!-- c --><![CDATA[<b>]]>&#13;&#x1F600; </string>"), " a&<b>\r😀 "},
	{"dashes in comments", xml("<array><!-- <string>--v</string> --><string>a<!------>b<![CDATA[<!-- -- -->]]></string></array>"), []any{"ab<!-- -- -->"}},
	{"replacement character", xml("<string>\ufffd<![CDATA[\ufffd&#xD800;]]></string>"), "\ufffd\ufffd&#xD800;"},
	{"integer with a leading zero", xml("<integer> +010 </integer>"), int64(10)},
	{"hexadecimal integer", xml("<integer>-0x1F</integer>"), int64(-31)},
	{"smallest integer", xml("<integer>-9223372036854775808</integer>"), int64(math.MinInt64)},
	{"largest integer", xml("<integer>18446744073709551615</integer>"), uint64(math.MaxUint64)},
	{"reals", xml("<array><real>3</real><real>.5</real><real>-07.</real><real>+1E2</real></array>"), []any{3.0, 0.5, -7.0, 100.0}},
	{"negative zero", xml("<real>-0</real>"), math.Copysign(0, -1)},
	{"not finite", xml("<array><real>NaN</real><real>+infinity</real><real>-inf</real></array>"), []any{math.NaN(), math.Inf(1), math.Inf(-1)}},
	{"date without a clock", xml("<date>2001-02-03Z</date>"), time.Date(2001, 2, 3, 0, 0, 0, 0, time.UTC)},
	{"date with an offset", xml("<date>1970-01-01T01:00:00+01:00</date>"), time.Unix(0, 0).UTC()},
	{"data over lines", xml("<data>\n\tAAEC\n\tAw==\n</data>"), []byte{0, 1, 2, 3}},
}

func TestReadXML(t *testing.T) { packedtest.Reads(t, plistcodec.Backend(), xmlReadings) }

var xmlRefusals = []packedtest.Refusal{
	{"OpenStep", []byte("\n{ a = b; }"), codable.ErrSyntax, "forms are not read (line 2, column 1)"},
	{"prolog alone", []byte(`<?xml version="1.0"?>`), codable.ErrSyntax, "date or data (line 1, column 22)"},
	{"XML 2.0", []byte(`<?xml version="2.0"?><true/>`), codable.ErrSyntax, "must be 1.0 or 1.1 (line 1, column 1)"},
	{"two values", xml("<true/><true/>"), codable.ErrSyntax, "expected </plist> (line 2, column 8)"},
	{"two lists", []byte("<plist><true/></plist><plist/>"), codable.ErrSyntax, "after the top value (line 1, column 23)"},
	{"unknown element", xml("<secret/>"), codable.ErrSyntax, "date or data (line 2, column 1)"},
	{"fault after dashes", xml("<!-- -- --><secret/>"), codable.ErrSyntax, "date or data (line 2, column 12)"},
	{"open comment", xml("<!-- --v <true/>"), codable.ErrSyntax, "a comment is not closed (line 2, column 9)"},
	{"wrong end", xml("<array></dict>"), codable.ErrSyntax, "expected </array> (line 2, column 8)"},
	{"key without a value", xml("<dict><key>é</key></dict>"), codable.ErrSyntax, "date or data (line 2, column 19)"},
	{"value without a key", xml("<dict><true/></dict>"), codable.ErrSyntax, "expected <key> or </dict> (line 2, column 7)"},
	{"stray text", xml("<array> secret</array>"), codable.ErrSyntax, "where an element belongs (line 2, column 9)"},
	{"element in a string", xml("<string>a<b/></string>"), codable.ErrSyntax, "expected </string> (line 2, column 10)"},
	{"text in a bool", xml("<true>no</true>"), codable.ErrSyntax, "must be empty (line 2, column 1)"},
	{"bare ampersand", xml("<string>a&secret;</string>"), codable.ErrSyntax, "such as &amp; (line 2, column 18)"},
	{"entity of its own", []byte(`<!DOCTYPE p [<!ENTITY a "b">]><string>&a;</string>`), codable.ErrSyntax, "such as &amp; (line 1, column 42)"},
	{"control character", xml("<string>\x1b</string>"), codable.ErrSyntax, "U+FFFF (line 2, column 10)"},
	{"surrogates", xml("<string>&#55357;&#xDE00;</string>"), codable.ErrSyntax, "surrogate pair (line 2, column 9)"},
	{"Latin-1", xml("<string>\xe9</string>"), codable.ErrSyntax, "save the file as UTF-8 (line 2, column 9)"},
	{"empty integer", xml("<integer/>"), codable.ErrSyntax, "malformed integer (line 2, column 1)"},
	{"two signs", xml("<integer>-+1</integer>"), codable.ErrSyntax, "malformed integer (line 2, column 1)"},
	{"integer too small", xml("<integer>-9223372036854775809</integer>"), codable.ErrRange, "fit 64 bits (line 2, column 1)"},
	{"integer too large", xml("<integer>18446744073709551616</integer>"), codable.ErrRange, "fit 64 bits (line 2, column 1)"},
	{"real without digits", xml("<real>.e1</real>"), codable.ErrSyntax, "malformed number (line 2, column 1)"},
	{"real with a comma", xml("<real>1,5</real>"), codable.ErrSyntax, "malformed number (line 2, column 1)"},
	{"real with an inner sign", xml("<real>0-1</real>"), codable.ErrSyntax, "malformed number (line 2, column 1)"},
	{"date without a zone", xml("<date>2001-02-03T04:05:06</date>"), codable.ErrSyntax, "05Z (line 2, column 1)"},
	{"bad base64", xml("<data>a?</data>"), codable.ErrSyntax, "malformed base64 (line 2, column 1)"},
}

func TestRefuseXML(t *testing.T) { packedtest.Refuses(t, plistcodec.Backend(), xmlRefusals) }

func TestXMLLimits(t *testing.T) {
	digits := strings.Repeat("7", 2e6)
	packedtest.Refuses(t, plistcodec.Backend(), []packedtest.Refusal{
		{"depth", xml(strings.Repeat("<array>", 1e6)), codable.ErrLimit, "1000 levels (line 2, column 7001)"},
		{"integer", xml("<integer>" + digits + "</integer>"), codable.ErrLimit, "10000 characters (line 2, column 1)"},
		{"real", xml("<real>" + digits + "</real>"), codable.ErrLimit, "10000 characters (line 2, column 1)"},
	})
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	const clean = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist>\n<dict>\n<key>ключ</key>\n<string>世\n界</string>\n</dict>\n</plist>\n"
	utf16 := func(order unicode.Endianness) []byte {
		data, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.Replace(clean, "UTF-8", "UTF-16", 1))
		require.NoError(t, err)
		return []byte(data)
	}
	want := map[string]any{"ключ": "世\n界"}
	packedtest.Reads(t, plistcodec.Backend(), []packedtest.Reading{
		{"BOM", []byte("\ufeff" + clean), want},
		{"UTF-16LE", utf16(unicode.LittleEndian), want},
		{"UTF-16BE", utf16(unicode.BigEndian), want},
		{"CRLF", []byte(strings.ReplaceAll(clean, "\n", "\r\n")), want},
		{"no final newline", []byte(strings.TrimSpace(clean)), want},
		{"blank lines", []byte("\n\n" + clean + "\n\n"), want},
	})
}

func TestBlankFileGivesDefaults(t *testing.T) {
	type config struct {
		Port int `codable:"port,default=80"`
	}
	for name, text := range map[string]string{"empty": "", "comment": "<!-- none -->\n", "no value": "<plist/>"} {
		t.Run(name, func(t *testing.T) {
			got, err := plistcodec.Decode[config]([]byte(text))
			require.NoError(t, err)
			assert.Equal(t, config{80}, got)
			_, err = plistcodec.Decode[struct{ Port int }]([]byte(text))
			assert.ErrorIs(t, err, codable.ErrKeyNotFound)
		})
	}
}

func TestRealIsRoundedOnce(t *testing.T) {
	got, err := plistcodec.Decode[float32](xml("<real>2.5000001192092896</real>"))
	require.NoError(t, err)
	assert.EqualValues(t, 0x40200001, math.Float32bits(got))
}

func TestControlCharacterNeedsBinary(t *testing.T) {
	for _, value := range []map[string]string{{"a": "\x00"}, {"\x1b": "a"}, {"a": "\uffff"}} {
		_, err := plistcodec.Marshal(value)
		assert.ErrorIs(t, err, codable.ErrUnsupported)
		data, err := plistcodec.Marshal(value, plistcodec.Binary())
		require.NoError(t, err)
		got, err := plistcodec.Decode[map[string]string](data)
		require.NoError(t, err)
		assert.Equal(t, value, got)
	}
}

func FuzzXML(f *testing.F) {
	for _, c := range xmlReadings {
		f.Add(c.Input)
	}
	for _, c := range xmlRefusals {
		f.Add(c.Input)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if !strings.HasPrefix(string(data), "bplist") {
			survives(t, data)
		}
	})
}
