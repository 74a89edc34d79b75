package edit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gocodable/gocodable/backends/envcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/fileformat"
)

// ErrChanged is the cause of the error of [File] if another writer has changed the file
// meanwhile. Nothing has been written, so the call can be repeated.
var ErrChanged = errors.New("the file was changed by another writer")

// File is [Update] for a file. The name gives the format: it ends with .json, .jsonc, .json5,
// .yaml, .yml, .toml or .env, in any letter case, or is like .env.local. An error of Update is
// wrapped in one that names the file.
//
// File replaces the file atomically and durably, so a failure or a crash leaves the old one
// whole. It keeps the mode, and on Unix the owner. It follows a symbolic link, and writes
// nothing if nothing has changed. A missing file starts empty, and gets mode 0600.
//
// With [codable.AllowMissing], the file may be one layer of a configuration. Only the file
// is read, so no value of another layer or of the environment can end up in it.
func File[T any](name string, change func(*T) error, opts ...codable.Option) error {
	backend := fileformat.Backend(name)
	if base := strings.ToLower(filepath.Base(name)); backend == nil && (strings.HasSuffix(base, ".env") || strings.HasPrefix(base, ".env.")) {
		backend = envcodec.Backend()
	}
	if backend == nil {
		return fmt.Errorf("%s: %w: the name must end with .env, %s; for another name use edit.Update", name, codable.ErrUnsupported, fileformat.Extensions)
	}
	settings, err := codable.New(backend, opts...).Settings()
	if err != nil {
		return err
	}
	path, err := followLinks(name)
	if err != nil {
		return err
	}
	old, err := readSnapshot(path, settings.MaxSize)
	if err != nil {
		return err
	}
	data, err := Update(old.data, backend, change, opts...)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if bytes.Equal(data, old.data) {
		return nil
	}
	return replace(path, old, data)
}

// followLinks returns the path of the file that a name stands for, which need not exist.
func followLinks(name string) (string, error) {
	for {
		path, err := filepath.EvalSymlinks(name) // which also refuses a cycle
		if !errors.Is(err, fs.ErrNotExist) {
			return path, err
		}
		dir, base := filepath.Split(name)
		if dir, err = filepath.EvalSymlinks(dir + "."); err != nil {
			return "", err
		}
		if name, err = os.Readlink(name); err != nil {
			return filepath.Join(dir, base), nil
		} else if !filepath.IsAbs(name) {
			name = dir + string(filepath.Separator) + name
		}
	}
}

// A snapshot is a file at one moment. It is zero for a file that is missing.
type snapshot struct {
	data []byte
	info fs.FileInfo
}

// readSnapshot reads at most one byte beyond the limit.
func readSnapshot(path string, limit int) (s snapshot, err error) {
	switch s.info, err = os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return snapshot{}, nil
	case err != nil:
		return s, err
	case !s.info.Mode().IsRegular():
		return s, &fs.PathError{Op: "edit", Path: path, Err: errors.New("not a regular file")}
	}
	f, err := os.Open(path)
	if err != nil {
		return s, err
	}
	defer f.Close() //nolint:errcheck // it was only read
	s.data, err = io.ReadAll(io.LimitReader(f, int64(limit)+1))
	return s, err
}

// replace puts data in place of the file at path, if that is still as in the snapshot.
func replace(path string, old snapshot, data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".edit-*.tmp") // with mode 0600
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name()) //nolint:errcheck // after the rename it is gone
	if err := errors.Join(fill(temp, data, old.info), temp.Close()); err != nil {
		return err
	}
	return inDirectory(filepath.Dir(path), func() error {
		current, err := readSnapshot(path, len(old.data))
		if err != nil {
			return err
		}
		if !bytes.Equal(current.data, old.data) || (current.info == nil) != (old.info == nil) || old.info != nil && current.info.Mode() != old.info.Mode() {
			return &fs.PathError{Op: "edit", Path: path, Err: ErrChanged}
		}
		return os.Rename(temp.Name(), path)
	})
}

// fill writes a new file through to the disk, with the owner and mode of the old one, if any.
func fill(f *os.File, data []byte, old fs.FileInfo) error {
	if _, err := f.Write(data); err != nil {
		return err
	}
	if old != nil {
		if err := copyOwner(f, old); err != nil {
			return fmt.Errorf("cannot keep the owner of %s: %w", old.Name(), err)
		}
		if err := f.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	return f.Sync()
}
