package yamlcodec_test

import (
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"
	"pgregory.net/rapid"

	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line is parsed later, and wins
	os.Exit(m.Run())
}

func marshal(t require.TestingT, v any, opts ...codable.Option) string {
	data, err := yamlcodec.Marshal(v, opts...)
	require.NoError(t, err)
	return string(data)
}

func TestAwkwardValuesComeBack(t *testing.T) {
	pieces := strings.Split("a|no|null|0|1|7|e|x|_|.|-|+|:|,|#|?| | |\n|\n|\t|\r|'|\"|\\|[|}|&|*|!|%|>|<<|---|...|é|😀|\u00a0|\u0085|\u2028|\uFEFF|\\ud83d\\ude00|2001-12-14", "|")
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(append(pieces, "|")), 0, 5), func(s []string) string { return strings.Join(s, "") })
	var tree func(depth int) *rapid.Generator[any]
	tree = func(depth int) *rapid.Generator[any] {
		if depth == 0 {
			return text.AsAny()
		}
		child := tree(depth - 1)
		return rapid.OneOf(text.AsAny(), rapid.SliceOfN(child, 0, 6).AsAny(), rapid.MapOfN(text, child, 0, 6).AsAny())
	}
	rapid.Check(t, func(t *rapid.T) {
		want := tree(4).Draw(t, "value")
		indent := codable.Indent(strings.Repeat(" ", rapid.IntRange(1, 4).Draw(t, "indent")))
		ours := []byte(marshal(t, want, indent))
		asJSON, err := json.MarshalIndent(want, "", "\t")
		require.NoError(t, err)
		for _, data := range [][]byte{ours, asJSON} {
			got, err := yamlcodec.Decode[any](data)
			require.NoError(t, err, "%q", data)
			require.Equal(t, want, got, "%q", data)
		}
		var theirs any
		require.NoError(t, yaml.Load(ours, &theirs), "%q", ours)
		require.Equal(t, want, theirs, "yaml/v4 resolves %q otherwise", ours)
	})
}
