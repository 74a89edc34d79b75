// Package suites finds the public test data that the project does not carry.
package suites

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns a file or folder under $CODABLE_TESTDATA, such as "suites/json"
// or "corpus". Without that variable it skips the test.
func Path(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("CODABLE_TESTDATA")
	if root == "" {
		t.Skipf("skipping %s: CODABLE_TESTDATA is not set", name)
	}
	return filepath.Join(root, filepath.FromSlash(name))
}
