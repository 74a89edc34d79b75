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

// One program is built twice, so that even the names of the types are the same. The output is
// edited, so that the library calls its methods.
func TestGeneratedCodeBehavesAsSynthesisDoes(t *testing.T) {
	t.Parallel()
	var synthesized, generated []string
	var both sync.WaitGroup
	both.Go(func() { synthesized = goRun(t, "testdata/specimen") })
	overlay := generateAside(t, "testdata/specimen", "-type "+specimenTypes, withoutHeader)
	generated = goRun(t, "testdata/specimen", overlay)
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

func TestTheModelLooksThroughGeneratedMethods(t *testing.T) {
	t.Parallel()
	const dir = "testdata/transparent"
	plain := goRun(t, dir)
	require.NotContains(t, strings.Join(plain, "\n"), "codable:", "a type is declared wrongly")
	require.Equal(t, plain, goRun(t, dir, generateAside(t, dir, "-type Row,List,NullTime,Part,Open,Stamp", strings.Clone)))
}

func TestGeneratedCodeHasExactSchemasUntilItIsEdited(t *testing.T) {
	t.Parallel()
	const dir, args = "testdata/unexported", "-unexported -type Pen,Size"
	require.Equal(t, []string{
		`{"size":1,"locked":true,"Name":"a"} <nil>`,
		`{"size":{"$ref":"#/$defs/Size"},"locked":{"type":["boolean","null"]},"Name":{"type":"string"}}`,
		`{"Size":{"type":"integer","enum":[1,2]}}`, "",
	}, goRun(t, dir, generateAside(t, dir, args, strings.Clone)))

	edited := goRun(t, dir, generateAside(t, dir, args, func(code string) string {
		return strings.Replace(code, "\t\tc.Encode(penKeyLocked, &v.locked),\n", "", 1)
	}))
	require.Equal(t, `{"size":1,"Name":"a"} <nil>`, edited[0])
}

func withoutHeader(code string) string { return strings.TrimPrefix(code, header+"\n") }

// generateAside leaves the package in dir as it is. It returns the flag with which the go command
// sees the edited output there.
func generateAside(t *testing.T, dir, args string, edit func(code string) string) (flag string) {
	dir, err := filepath.Abs(dir)
	require.NoError(t, err)
	r, err := parseArgs(append(strings.Fields(args), dir), nil)
	require.NoError(t, err)
	code, _, err := r.generate()
	require.NoError(t, err)

	scratch := t.TempDir()
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{r.output: filepath.Join(scratch, "output.go")}})
	require.NoError(t, err)
	writeFiles(t, scratch, files{"output.go": edit(string(code)), "overlay.json": string(overlay)})
	return "-overlay=" + filepath.Join(scratch, "overlay.json")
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
