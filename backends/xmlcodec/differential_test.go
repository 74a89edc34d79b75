package xmlcodec_test

import (
	"encoding/xml"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/xmlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/suites"
)

type artifact struct {
	GroupID    string `xml:"groupId"`
	ArtifactID string `xml:"artifactId"`
	Version    string `xml:"version"`
}

// An anyElement holds all of an element.
type anyElement struct {
	XMLName  xml.Name
	Attrs    []xml.Attr   `xml:",any,attr"`
	Text     string       `xml:",chardata"`
	Comment  string       `xml:",comment"`
	Children []anyElement `xml:",any"`
}

type project struct {
	XMLName        xml.Name `xml:"http://maven.apache.org/POM/4.0.0 project"`
	SchemaLocation string   `xml:"schemaLocation,attr"`
	artifact
	Parent *struct {
		artifact
		RelativePath *string `xml:"relativePath"`
	} `xml:"parent"`
	Properties   pairs `xml:"properties"`
	Dependencies []struct {
		artifact
		Scope      string     `xml:"scope"`
		Optional   bool       `xml:"optional"`
		Exclusions []artifact `xml:"exclusions>exclusion"`
	} `xml:"dependencies>dependency"`
	Plugins []struct {
		artifact
		Goals         []string    `xml:"executions>execution>goals>goal"`
		Configuration *anyElement `xml:"configuration"`
	} `xml:"build>plugins>plugin"`
}

func readsAsEncodingXML[T any](t *testing.T, data []byte, opts ...codable.Option) T {
	t.Helper()
	var want T
	require.NoError(t, xml.Unmarshal(data, &want), "%s", data)
	got, err := xmlcodec.Decode[T](data, opts...)
	require.NoError(t, err, "%s", data)
	require.Equal(t, want, got, "%s", data)
	return got
}

func TestMavenSamples(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(suites.Path(t, "samples/xml"), "*.xml"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NotEmpty(t, readsAsEncodingXML[project](t, data, codable.AllowMissing()).Dependencies)
		readsAsEncodingXML[anyElement](t, data)
	}
}

// A sample has a field of each sort that both libraries write.
type sample struct {
	XMLName  xml.Name `xml:"urn:s sample"`
	ID       int32    `xml:"id,attr"`
	Title    string   `xml:"title,attr,omitempty"`
	Ref      *uint8   `xml:"urn:r ref,attr"`
	Shout    shout    `xml:"shout,attr"`
	Child    string   `xml:"id"`
	Ratio    float64  `xml:"ratio,omitempty"`
	Flag     *bool    `xml:"flag"`
	Raw      []byte   `xml:"raw,omitempty"`
	Other    []string `xml:"urn:o other"`
	Deep     []int    `xml:"a>b>c"`
	Beside   string   `xml:"a>d"`
	Lines    []Line   `xml:"line"`
	Comment  string   `xml:",comment"`
	Children []sample `xml:"children>sample"`
}

func listOf[T any](r *rand.Rand, most int, item func() T) (list []T) {
	for range r.IntN(most + 1) {
		list = append(list, item())
	}
	return list
}

func randomSample(r *rand.Rand, depth int) sample {
	pieces := []string{"a", "010", " ", "\n", "\t", "\r", "<", ">", "&", `"`, "'", "]]>", "é", "日", "😀", "&amp;"}
	text := func() string {
		return strings.Join(listOf(r, 4, func() string { return pieces[r.IntN(len(pieces))] }), "")
	}
	s := sample{
		XMLName: xml.Name{Space: "urn:s", Local: "sample"},
		ID:      int32(r.Uint32()), Title: text(), Shout: "x", Child: text(), Beside: text(),
		Other:    listOf(r, 3, text),
		Deep:     listOf(r, 3, r.Int),
		Lines:    listOf(r, 3, func() Line { return Line{uint8(1 + r.IntN(255)), text()} }),
		Children: listOf(r, depth, func() sample { return randomSample(r, depth-1) }),
	}
	if r.IntN(2) == 0 {
		s.Ref, s.Ratio, s.Flag, s.Raw, s.Comment = new(uint8(r.IntN(256))), r.NormFloat64(), new(r.IntN(2) == 0), []byte("x"+text()), " <a> "
	}
	return s
}

// Each library reads the value back from what either has written.
func TestAgainstEncodingXML(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 100 {
		v, indent := randomSample(r, 2), strings.Repeat(" ", i%3)
		theirs, err := xml.MarshalIndent(v, "", indent)
		require.NoError(t, err)
		ours, err := xmlcodec.Marshal(v, codable.Indent(indent))
		require.NoError(t, err)
		for _, data := range [][]byte{theirs, ours} {
			require.Equal(t, v, readsAsEncodingXML[sample](t, data, codable.RejectUnknownKeys()))
			readsAsEncodingXML[anyElement](t, data)
		}
	}
}
