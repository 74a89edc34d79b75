package cancelable

import "io"

// Insistent returns a reader of r that gives at least one byte or an error. If r
// keeps returning neither, the error is io.ErrNoProgress. A transform.Reader would
// otherwise spin for ever.
func Insistent(r io.Reader) io.Reader { return insistent{r} }

type insistent struct{ r io.Reader }

func (i insistent) Read(p []byte) (int, error) {
	const maxEmptyReads = 100
	for range maxEmptyReads {
		if n, err := i.r.Read(p); n > 0 || err != nil {
			return n, err
		}
	}
	return 0, io.ErrNoProgress
}
