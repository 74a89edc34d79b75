package yamlcodec

import (
	"context"
	"io"
)

// A cancelable reader returns as soon as its context is done. The Read that it
// then leaves behind may still write to p, so it must not be read again.
type cancelable struct {
	ctx context.Context
	r   io.Reader
}

func (c cancelable) Read(p []byte) (int, error) {
	if c.ctx.Done() == nil {
		return c.r.Read(p)
	}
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
