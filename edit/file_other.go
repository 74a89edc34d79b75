//go:build !unix || aix || solaris

package edit

import (
	"io/fs"
	"os"
	"sync"
)

func copyOwner(*os.File, fs.FileInfo) error { return nil }

var renaming sync.Mutex

// inDirectory runs rename. These systems cannot lock a directory, so only the calls of File
// in this process take turns.
func inDirectory(_ string, rename func() error) error {
	renaming.Lock()
	defer renaming.Unlock()
	return rename()
}
