//go:build unix && !aix && !solaris

package edit

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func copyOwner(f *os.File, old fs.FileInfo) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	has, wants := info.Sys().(*syscall.Stat_t), old.Sys().(*syscall.Stat_t)
	if has.Uid == wants.Uid && has.Gid == wants.Gid {
		return nil
	}
	return f.Chown(int(wants.Uid), int(wants.Gid))
}

// inDirectory runs rename, and then makes the directory's new entry durable. It holds a lock
// on the directory, so that two calls of File cannot both find a file unchanged.
func inDirectory(path string, rename func() error) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close() //nolint:errcheck // it was only read, and this ends the lock
	// A file system without locks gives another error, and has to do without.
	for errors.Is(syscall.Flock(int(dir.Fd()), syscall.LOCK_EX), syscall.EINTR) {
	}
	if err := rename(); err != nil {
		return err
	}
	if err := dir.Sync(); !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil // the file system does not sync directories
}
