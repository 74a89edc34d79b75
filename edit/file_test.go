//go:build unix

package edit_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/edit"
)

func newFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func content(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func stat(t *testing.T, path string) fs.FileInfo {
	info, err := os.Lstat(path)
	require.NoError(t, err)
	return info
}

func assertAlone(t *testing.T, path string) {
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func rename(s *settings) error {
	s.Name = "new"
	return nil
}

func TestFileKeepsModeOwnerAndLink(t *testing.T) {
	path := newFile(t, "real", "name: old # shop\n")
	require.NoError(t, os.Chmod(path, 0o664))
	if os.Getuid() == 0 {
		require.NoError(t, os.Chown(path, 12, 34))
	}
	owner := stat(t, path).Sys().(*syscall.Stat_t)
	link := filepath.Join(t.TempDir(), "app.YML")
	require.NoError(t, os.Symlink(path, link))

	require.NoError(t, edit.File(link, rename))
	assert.Equal(t, "name: new # shop\n", content(t, path))
	assert.Equal(t, fs.FileMode(0o664), stat(t, path).Mode())
	assert.Equal(t, owner.Uid, stat(t, path).Sys().(*syscall.Stat_t).Uid)
	assert.Equal(t, owner.Gid, stat(t, path).Sys().(*syscall.Stat_t).Gid)
	assert.Equal(t, fs.ModeSymlink, stat(t, link).Mode().Type())
	assertAlone(t, path)

	before := stat(t, path)
	require.NoError(t, edit.File(link, rename))
	assert.True(t, os.SameFile(before, stat(t, path)), "the file was written although nothing had changed")
}

func TestFileThatIsMissing(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, want := range map[string]string{
		"a.json": "{\n  \"name\": \"new\"\n}\n", "a.jsonc": "{\n  \"name\": \"new\"\n}\n", "a.yaml": "name: new\n",
		"a.toml": "name = \"new\"\n", ".env": "NAME=new\n", ".env.local": "NAME=new\n",
	} {
		require.NoError(t, edit.File(name, func(*settings) error { return nil }, codable.AllowMissing()))
		assert.NoFileExists(t, name)
		require.NoError(t, edit.File(name, rename))
		assert.Equal(t, want, content(t, name))
		assert.Equal(t, fs.FileMode(0o600), stat(t, name).Mode())
	}
	require.NoError(t, os.Symlink("target", "link.yaml"))
	require.NoError(t, edit.File("link.yaml", rename))
	assert.Equal(t, "name: new\n", content(t, "target"))

	assert.ErrorIs(t, edit.File("nowhere/a.yaml", rename), fs.ErrNotExist)
	assert.ErrorIs(t, edit.File("a.xml", rename), codable.ErrUnsupported)
	require.NoError(t, os.Mkdir("folder.yaml", 0o700))
	assert.ErrorContains(t, edit.File("folder.yaml", rename), "not a regular file")
}

func TestFileThatChangesMeanwhile(t *testing.T) {
	path := newFile(t, "app.yaml", "name: old\n")
	err := edit.File(path, func(s *settings) error {
		return errors.Join(rename(s), os.WriteFile(path, []byte("name: odd\n"), 0o600))
	})
	assert.ErrorIs(t, err, edit.ErrChanged)
	assert.Equal(t, "name: odd\n", content(t, path))
	assertAlone(t, path)
}

func TestFileIsNamedInErrors(t *testing.T) {
	path := newFile(t, "app.yaml", "name: []\n")
	err := edit.File(path, rename)
	assert.ErrorContains(t, err, path+": name: expected string")
	assert.Len(t, codable.Errors(err), 1)
}

func increment(counts *map[string]int) error {
	(*counts)["n"]++
	return nil
}

func TestFileLosesNoUpdate(t *testing.T) {
	path := newFile(t, "app.toml", "n = 0\n")
	var writers sync.WaitGroup
	for range 8 {
		writers.Go(func() {
			err := edit.ErrChanged
			for errors.Is(err, edit.ErrChanged) {
				err = edit.File(path, increment)
			}
			assert.NoError(t, err)
		})
	}
	writers.Wait()
	assert.Equal(t, "n = 8\n", content(t, path))
}

// The tests below run the test binary again, with the file to change in this variable.
const fileVariable = "EDIT_TEST_FILE"

var padding = strings.Repeat("# padding\n", 50_000)

func writer(t *testing.T, path string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), fileVariable+"="+path)
	return cmd
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	if path := os.Getenv(fileVariable); path != "" {
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100_000, Max: 100_000}))
		assert.ErrorIs(t, edit.File(path, increment), syscall.EFBIG)
		return
	}
	path := newFile(t, "app.toml", "n = 0\n"+padding)
	output, err := writer(t, path).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Equal(t, "n = 0\n"+padding, content(t, path))
	assertAlone(t, path)
}

func TestKilledWriteLeavesAWholeFile(t *testing.T) {
	if path := os.Getenv(fileVariable); path != "" {
		for range 10_000 {
			require.NoError(t, edit.File(path, increment))
		}
		return
	}
	path := newFile(t, "app.toml", "n = 0\n"+padding)
	for delay := range 5 {
		old, cmd := content(t, path), writer(t, path)
		require.NoError(t, cmd.Start())
		assert.Eventually(t, func() bool { return content(t, path) != old }, time.Minute, time.Millisecond)
		time.Sleep(time.Duration(delay) * time.Millisecond)
		require.NoError(t, cmd.Process.Kill())
		require.Error(t, cmd.Wait())
		first, rest, _ := strings.Cut(content(t, path), "\n")
		assert.Regexp(t, `^n = \d+$`, first)
		assert.True(t, rest == padding, "the file is cut short")
	}
}
