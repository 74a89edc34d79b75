// Package cancelable ends a Read that would otherwise never end: one that is
// blocked when a context is done, or one that makes no progress.
package cancelable

import (
	"context"
	"io"
)

// Reader returns a reader of r that fails as soon as ctx is done. The Read that it
// then leaves behind may still write to its buffer, so neither is to be used again.
func Reader(ctx context.Context, r io.Reader) io.Reader {
	if ctx.Done() == nil {
		return r
	}
	return reader{ctx, r}
}

type reader struct {
	ctx context.Context
	r   io.Reader
}

func (c reader) Read(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	var (
		n        int
		err      error
		panicked = make(chan any, 1)
	)
	go func() {
		defer func() { panicked <- recover() }()
		n, err = c.r.Read(p)
	}()
	select {
	case v := <-panicked:
		if v != nil {
			panic(v) // the reader's, and only the caller's goroutine can recover it
		}
		return n, err
	case <-c.ctx.Done():
		return 0, c.ctx.Err()
	}
}
