package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const specimenTypes = "Plain,Options,Defaults,Leaf,Rest,RestInside,RestShared,RestInYAML,Embeds,Tuple,Page,Stamp,Wrapped,Only,Empty,Shout,Wholes,Unions," +
	"Checked,Build,Prefixes,Range,Own,Travels"

// One program is built twice, so that even the names of the types are the same.
func TestGeneratedCodeBehavesAsSynthesisDoes(t *testing.T) {
	t.Parallel()
	dir, err := filepath.Abs("testdata/specimen")
	require.NoError(t, err)
	r, err := parseArgs([]string{"-type", specimenTypes, dir}, nil)
	require.NoError(t, err)
	code, _, err := r.generate()
	require.NoError(t, err)

	// The output lies elsewhere, and only the go command sees it in the package.
	scratch := t.TempDir()
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{r.output: filepath.Join(scratch, "output.go")}})
	require.NoError(t, err)
	writeFiles(t, scratch, files{"output.go": string(code), "overlay.json": string(overlay)})

	var synthesized, generated []string
	var both sync.WaitGroup
	both.Go(func() { synthesized = goRun(t, dir) })
	both.Go(func() { generated = goRun(t, dir, "-overlay="+filepath.Join(scratch, "overlay.json")) })
	both.Wait()

	require.Equal(t, "generated: false", synthesized[0])
	require.Equal(t, "generated: true", generated[0])
	require.Equal(t, len(synthesized), len(generated))
	all := strings.Join(synthesized, "\n")
	require.Greater(t, strings.Count(all, "=> value"), 1000)
	require.Greater(t, strings.Count(all, "=> error"), 1000)
	require.NotContains(t, all, `error "codable:`, "a specimen is declared wrongly")

	const maxShown = 10
	for i, differences := 1, 0; i < len(generated) && differences < maxShown; i++ {
		if !assert.Equal(t, synthesized[i], generated[i]) {
			differences++
		}
	}
}

// goRun returns the lines that the program in dir prints.
func goRun(t *testing.T, dir string, flags ...string) []string {
	cmd := exec.Command("go", append(append([]string{"run"}, flags...), ".")...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	assert.NoError(t, err, "%.2000s", out)
	return strings.Split(string(out), "\n")
}

// files maps names to contents.
type files map[string]string

func writeFiles(t *testing.T, dir string, contents files) {
	for name, content := range contents {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
}
