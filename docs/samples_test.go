package docs_test

import (
	"fmt"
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
	goBlock     = regexp.MustCompile("(?s)```go\n(.*?)```")
	ellipsis    = regexp.MustCompile(`(?m)^\s*// \.\.\..*$`)
	codeBlock   = regexp.MustCompile("(?s)```.*?```")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
	pageInGo    = regexp.MustCompile(`\b(docs/[\w-]+\.md)(?:#([\w-]+))?`)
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

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) []string {
	var names []string
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if earlier := seen[name]; earlier > 0 {
			names = append(names, fmt.Sprintf("%s-%d", name, earlier))
		} else {
			names = append(names, name)
		}
		seen[name]++
	}
	return names
}

// Each link in a page, and each page that a Go file names, leads to a file and to
// the heading that its anchor names.
func TestLinksLeadSomewhere(t *testing.T) {
	pages := readAll(t, ".md")
	check := func(from, file, anchor string) {
		_, err := os.Stat(path.Join("..", file))
		if assert.NoError(t, err, "in %s", from) && anchor != "" {
			assert.Contains(t, anchors(pages[file]), anchor, "%s links to a heading that %s lacks", from, file)
		}
	}
	for name, page := range pages {
		prose := codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(page, ""), "")
		for _, target := range link.FindAllStringSubmatch(prose, -1) {
			file := name
			if target[1] != "" {
				file = path.Join(path.Dir(name), target[1])
			}
			check(name, file, target[2])
		}
	}
	for name, source := range readAll(t, ".go") {
		for _, target := range pageInGo.FindAllStringSubmatch(source, -1) {
			check(name, target[1], target[2])
		}
	}
}
