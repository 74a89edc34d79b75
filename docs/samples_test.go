package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	goBlock  = regexp.MustCompile("(?s)```go\n(.*?)```")
	ellipsis = regexp.MustCompile(`(?m)^\s*// \.\.\..*$`)
	link     = regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
)

// readAll returns the project's files with the given suffix, by their paths.
func readAll(t *testing.T, suffix string) map[string]string {
	files, root := map[string]string{}, os.DirFS("..")
	require.NoError(t, fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, suffix) {
			return err
		}
		data, err := fs.ReadFile(root, name)
		files[name] = strings.ReplaceAll(string(data), "\r\n", "\n")
		return err
	}))
	require.NotEmpty(t, files)
	return files
}

func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

// Each Go sample is an excerpt of compiled code, or several that blank lines or
// "// ..." keep apart.
func TestSamplesAreCompiled(t *testing.T) {
	var all strings.Builder
	for _, source := range readAll(t, ".go") {
		all.WriteString(squeeze(source))
	}
	for name, page := range readAll(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(page, -1) {
			for part := range strings.SplitSeq(ellipsis.ReplaceAllString(block[1], "\n"), "\n\n") {
				assert.True(t, strings.Contains(all.String(), squeeze(part)), "%s: no Go file holds:\n%s", name, part)
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for name, page := range readAll(t, ".md") {
		for _, target := range link.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1) {
			_, err := os.Stat(path.Join("..", path.Dir(name), target[1]))
			assert.NoError(t, err, "in %s", name)
		}
	}
}
