package config

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/fileformat"
)

// A Source is one layer of settings, or an option for all layers. It reads nothing until
// [Load] is called, and can be used again and concurrently. The zero Source does nothing.
type Source struct {
	// read adds the Source's layers. It is nil for an option.
	read func(*loader)
	// configure is called for all Sources before any is read.
	configure func(*loader)

	// backend is the format of a file, and prefix that of the variables in a .env file.
	backend codable.Backend
	prefix  string
}

// File is a file that must exist. Its extension, in any letter case, gives the format:
// .json, .jsonc, .json5, .yaml, .yml or .toml.
func File(path string) Source { return fileSource(path, nil, false, openFile(path)) }

// OptionalFile is a [File] that may be missing. One that cannot be read is still an error.
func OptionalFile(path string) Source { return fileSource(path, nil, true, openFile(path)) }

// FS is a [File] in fsys, such as an [embed.FS]. If the backend is nil, the extension
// gives the format.
func FS(fsys fs.FS, path string, backend codable.Backend) Source {
	return fileSource(path, backend, false, func() (io.ReadCloser, error) {
		if fsys == nil {
			return nil, errors.New("the file system is nil")
		}
		return fsys.Open(path)
	})
}

// Bytes is a [File] that has been read already. Faults have the name as their Source. If
// the backend is nil, the name's extension gives the format.
func Bytes(name string, data []byte, backend codable.Backend) Source {
	text := string(data) // the caller may go on to change data
	return fileSource(name, backend, false, func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil })
}

// Options gives options of package codable to all layers, wherever it stands among them.
func Options(opts ...codable.Option) Source {
	opts = slices.Clone(opts)
	return Source{configure: func(l *loader) { l.options = append(l.options, opts...) }}
}

type opener func() (io.ReadCloser, error)

func openFile(path string) opener {
	return func() (io.ReadCloser, error) { return os.Open(path) } //nolint:gosec // the caller names the file
}

// A reading is what one attempt to read a file has given.
type reading struct {
	open  opener
	limit int

	data []byte
	err  error
	// modified is zero if the time is not known.
	modified time.Time
	isPipe   bool
}

// read returns the content, but stops one byte beyond the limit.
func (open opener) read(limit int) reading {
	r := reading{open: open, limit: limit}
	file, err := open()
	if r.err = err; err != nil {
		return r
	}
	defer file.Close() //nolint:errcheck // it was only read
	r.data, r.err = io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if file, ok := file.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			r.modified, r.isPipe = info.ModTime(), info.Mode()&fs.ModeNamedPipe != 0
		}
	}
	return r
}

// read returns the content of a file, and keeps the reading for Watch.
func (l *loader) read(open opener, limit int) ([]byte, error) {
	r := open.read(limit)
	if l.readings = append(l.readings, r); r.isPipe && l.isWatching {
		l.mistake = errors.New("config: Watch cannot read a pipe again; read it once, and give its content to config.Bytes")
	}
	return r.data, r.err
}

var errUnknownFormat = errors.New("the name must end with " + fileformat.Extensions)

func fileSource(name string, backend codable.Backend, isOptional bool, open opener) Source {
	if backend == nil {
		backend = fileformat.Backend(name)
	}
	return Source{backend: backend, read: func(l *loader) {
		if backend == nil {
			l.add(&layer{name: name}).fail(errUnknownFormat)
			return
		}
		file := l.newLayer(fileLayer, name, backend)
		if data, ok := l.readFile(file, open, isOptional); ok {
			l.parseFile(file, backend, data)
		}
	}}
}

// readFile adds the layer of a file and returns its content, if there is one to parse.
func (l *loader) readFile(file *layer, open opener, isOptional bool) (data []byte, ok bool) {
	data, err := l.read(open, file.config.MaxSize)
	if isOptional && errors.Is(err, fs.ErrNotExist) {
		return nil, false
	}
	if l.add(file); err != nil {
		file.fail(unreadable("cannot read the file", err))
	}
	return data, err == nil
}

// unreadable leaves the path out of the message. The fault's Source says which file it is.
func unreadable(what string, err error) error {
	cause := err
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		cause = pathErr.Err
	}
	return &reworded{what + ": " + cause.Error(), err}
}

// A reworded is an error with another message. errors.Is and errors.As find the original.
type reworded struct {
	message string
	err     error
}

func (e *reworded) Error() string { return e.message }
func (e *reworded) Unwrap() error { return e.err }
