package edit_test

import (
	"bytes"
	"flag"
	"fmt"
	"hash/fnv"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/edit"
	"github.com/gocodable/gocodable/internal/testsupport/suites"
)

var (
	seed   = flag.Uint64("edit.seed", 1, "the seed of the random changes")
	rounds = flag.Int("edit.rounds", 2, "the number of sequences of changes for each form of a file")
)

func TestRealFiles(t *testing.T) {
	for _, folder := range []string{"samples/commented", "samples/yaml"} {
		t.Run(folder, func(t *testing.T) {
			count := changeFiles(t, folder, true)
			require.Less(t, 50*count.refused, count.changes, "2%% or more are refused")
		})
	}
}

func TestSuites(t *testing.T) {
	for _, folder := range []string{"suites/yaml", "suites/toml/valid", "suites/json5"} {
		t.Run(folder, func(t *testing.T) {
			count := changeFiles(t, folder, false)
			require.Less(t, 10*count.refused, count.changes, "10%% or more are refused")
		})
	}
}

// peerErrs has the files of the YAML suite in which go-yaml refuses or misreads valid results.
var peerErrs = map[string]bool{
	"/6XDY/in.yaml":    true, // it takes an empty document for the one that is meant
	"/DK95/05/in.yaml": true, // a line with only a tab
}

type tally struct{ files, changes, refused, readByPeer int }

// changeFiles changes each valid file below a folder: as it is, with CRLF, and without its
// final line break.
func changeFiles(t *testing.T, folder string, isReal bool) (count tally) {
	root := suites.Path(t, folder)
	require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		f := formatsByExtension[filepath.Ext(path)]
		if err != nil || f == nil || f == jsonFormat && folder != "suites/json5" { // elsewhere it has the expected values
			return err
		}
		data, err := os.ReadFile(path)
		name, before := strings.TrimPrefix(path, root), count.changes
		hash := fnv.New64a()
		_, _ = hash.Write([]byte(name))
		c := changer{rand.New(rand.NewPCG(*seed, hash.Sum64())), f}
		lf := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		for _, form := range [][]byte{data, bytes.ReplaceAll(lf, []byte("\n"), []byte("\r\n")), bytes.TrimSuffix(lf, []byte("\n"))} {
			for range *rounds {
				sequence{t: t, changer: c, name: name, count: &count, isReal: isReal, asksPeer: !peerErrs[filepath.ToSlash(name)]}.run(form)
			}
		}
		if count.changes > before {
			count.files++
		} else if isReal {
			t.Logf("%s does not decode", name)
		}
		return err
	}))
	t.Logf("%d files, %d changes, %d refused (%.2f%%), %d also read by the peer",
		count.files, count.changes, count.refused, 100*float64(count.refused)/float64(count.changes), count.readByPeer)
	return count
}

// A sequence is a few changes to one file, each to the result of the one before.
type sequence struct {
	t *testing.T
	changer
	name  string
	count *tally
	// isReal means that the file is laid out as people do, with one scalar on a line.
	isReal   bool
	asksPeer bool
}

func (s sequence) run(data []byte) {
	const length = 5
	document, opts := 0, []codable.Option{}
	if s.format == envFormat {
		opts = append(opts, codable.LastKeyWins())
	}
	decode := func(data []byte) (codable.Value, error) {
		return codable.Decode[codable.Value](codable.New(s.format.backend, opts...), data)
	}
	if _, err := decode(data); err != nil && s.format == yamlFormat {
		document = s.IntN(2)
		opts = append(opts, yamlcodec.Document(document))
	}
	v, err := decode(data)
	if err != nil || repeatsKey(v) {
		return
	}
	peerAgrees := func(data []byte, v codable.Value) bool {
		peer, err := s.format.peer(data, document)
		return err == nil && agrees(peer, v)
	}
	asksPeer := s.asksPeer && peerAgrees(data, v)

	unchanged, err := edit.Update(data, s.format.backend, func(*codable.Value) error { return nil }, opts...)
	require.NoError(s.t, err, s.name)
	require.Equal(s.t, string(data), string(unchanged), s.name)

	for range length {
		c := s.draw(v)
		require.NoError(s.t, c.want.Err())
		s.count.changes++
		result, err := c.apply(data, s.format.backend, opts...)
		if err != nil {
			require.ErrorIs(s.t, err, codable.ErrUnsupported, "%s: %s in %q", s.name, c.name, data)
			s.t.Logf("%s: %s: %v%s", s.name, c.name, err, excerpt(data, nil))
			s.count.refused++
			continue
		}
		got, err := decode(result)
		problem := s.layoutProblem(c, data, result)
		if err != nil || !got.Equal(c.want) {
			problem = "the value is wrong"
		} else if asksPeer && !peerAgrees(result, c.want) {
			problem = "the peer reads another value"
		}
		if problem != "" {
			s.t.Errorf("%s: %s: %s%s", s.name, c.name, problem, excerpt(data, result))
			return
		}
		if data, v = result, got; asksPeer {
			s.count.readByPeer++
		}
	}
}

// layoutProblem says how a change has disturbed the text, if it has.
func (s sequence) layoutProblem(c change, before, after []byte) string {
	hasOnlyCRLF := func(text []byte) bool { return bytes.Count(text, []byte("\n")) == bytes.Count(text, []byte("\r\n")) }
	if bytes.Contains(before, []byte("\n")) && hasOnlyCRLF(before) && !hasOnlyCRLF(after) && bytes.Count(before, []byte("\r")) == bytes.Count(before, []byte("\n")) {
		return "a line ends with LF alone"
	}
	if !s.isReal {
		return ""
	}
	for _, mark := range []string{"#", "//"} {
		if c.onlyRearranges && bytes.Count(after, []byte(mark)) < bytes.Count(before, []byte(mark)) {
			return "a comment is lost"
		}
	}
	removed, added := differingLines(before, after)
	switch {
	case c.onlyAdds && !isSubsequence(strings.Join(removed, "\n"), strings.Join(added, "\n")):
		return "an addition has removed text"
	case c.replaced.Err() == nil && len(removed) == 1 && len(added) != 1,
		c.replaced.Err() == nil && isOnOneLine(c.replaced, before) && (len(removed) > 1 || len(added) > 1):
		return "more than one line has changed"
	}
	return ""
}

// isOnOneLine reports whether the text of a scalar is all in the line where it starts.
func isOnOneLine(v codable.Value, data []byte) bool {
	line, _, _ := bytes.Cut(data[v.Position().Offset:], []byte("\n"))
	text := v.StringOr("")
	return text != "" && bytes.Contains(line, []byte(text)) && !bytes.ContainsAny(line[:1], "|>")
}

// differingLines returns what is left of two texts without the lines that both start and end with.
func differingLines(before, after []byte) (removed, added []string) {
	removed, added = strings.Split(string(before), "\n"), strings.Split(string(after), "\n")
	for len(removed) > 0 && len(added) > 0 && removed[0] == added[0] {
		removed, added = removed[1:], added[1:]
	}
	for len(removed) > 0 && len(added) > 0 && removed[len(removed)-1] == added[len(added)-1] {
		removed, added = removed[:len(removed)-1], added[:len(added)-1]
	}
	return removed, added
}

func isSubsequence(part, whole string) bool {
	for _, r := range part {
		var found bool
		if _, whole, found = strings.Cut(whole, string(r)); !found {
			return false
		}
	}
	return true
}

// repeatsKey reports whether an object in v has a key twice, so that a path does not name one value.
func repeatsKey(v codable.Value) bool {
	seen := map[string]bool{}
	for key, member := range v.Members() {
		if seen[key] || repeatsKey(member) {
			return true
		}
		seen[key] = true
	}
	for _, element := range v.Elements() {
		if repeatsKey(element) {
			return true
		}
	}
	return false
}

// excerpt shows a short text and its result whole, and of a long one the lines that differ.
func excerpt(before, after []byte) string {
	switch {
	case len(before) < 500:
		return fmt.Sprintf("\n%q\n%q", before, after)
	case after == nil:
		return ""
	}
	removed, added := differingLines(before, after)
	return fmt.Sprintf("\n%q\n%q", removed, added)
}
