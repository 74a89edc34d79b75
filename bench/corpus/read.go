package corpus

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

func read(name string) ([]byte, error) {
	if dir := os.Getenv("CODABLE_TESTDATA"); dir != "" {
		return os.ReadFile(filepath.Join(dir, "corpus", name+".json"))
	}
	return readFromGoroot(name)
}

func readFromGoroot(name string) ([]byte, error) {
	root, err := goroot()
	if err != nil {
		return nil, fmt.Errorf("finding the Go installation: %w", err)
	}
	packed, err := os.ReadFile(filepath.Join(root, "src/encoding/json/internal/jsontest/testdata", name+".json.zst"))
	if err != nil {
		return nil, err
	}
	decoder, err := zstd.NewReader(nil)
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(packed, nil)
}

// goroot asks the go command, because runtime.GOROOT is wrong in a binary that
// was moved or built with -trimpath.
var goroot = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "env", "GOROOT").Output()
	return strings.TrimSpace(string(out)), err
})
