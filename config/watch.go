package config

import (
	"bytes"
	"context"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"time"

	"github.com/gocodable/gocodable/codable"
)

const (
	// pollInterval is how often the files are read. Reading by name, unlike a notice from the
	// system, needs no care for renames, links or network mounts.
	pollInterval = 250 * time.Millisecond
	// settleTime is how long the files must stay as they are. A save often begins by emptying
	// or removing its file, which would load as valid settings, so that state must last longer.
	settleTime, settleTimeIfEmptied = 250 * time.Millisecond, time.Second
)

// Watch yields what [Load] returns, and again whenever the content of a file has changed. That
// includes .env files, files that variables name, and optional files that come or go. A file may
// be rewritten, replaced by a rename, or lie behind a link that is swapped, as in Kubernetes.
//
// The files are read four times a second. A change counts once they have stayed the same for a
// quarter of a second, or for a second if one has become empty or is gone.
//
// A bad file yields its error with the zero T, and watching goes on. It ends when ctx is done or
// the loop is left, and after the error for a mistake in T or a source. It starts no goroutine.
func Watch[T any](ctx context.Context, sources ...Source) iter.Seq2[T, error] {
	sources = slices.Clone(sources)
	return func(yield func(T, error) bool) {
		var yielded []reading
		for isFirst := true; ctx.Err() == nil; {
			var v, zero T
			l := newLoader(reflect.TypeFor[T](), sources)
			l.isWatching = true
			err := l.readAndDecode(&v)
			if isMistake := err != nil && codable.Errors(err) == nil; isMistake {
				yield(zero, err)
				return
			}
			// The settings are from these very readings, so no save can slip in between a check and a load.
			isAtRest := isFirst && !slices.ContainsFunc(l.readings, reading.isRecent)
			if !isAtRest && !staySame(ctx, l.readings, timeToSettle(yielded, l.readings)) {
				continue
			}
			if isFirst || !slices.EqualFunc(yielded, l.readings, reading.hasSameContent) {
				if err == nil {
					err = l.result()
				}
				if err != nil {
					v = zero
				}
				if !yield(v, err) {
					return
				}
			}
			yielded, isFirst = l.readings, false
			for staySame(ctx, yielded, pollInterval) {
			}
		}
	}
}

func (r reading) isRecent() bool { return time.Since(r.modified) < settleTimeIfEmptied }

func (r reading) hasSameContent(other reading) bool {
	return bytes.Equal(r.data, other.data) && fmt.Sprint(r.err) == fmt.Sprint(other.err)
}

func timeToSettle(before, now []reading) time.Duration {
	for i, r := range now {
		isEmpty, hadContent := r.err == nil && len(r.data) == 0, i < len(before) && len(before[i].data) > 0
		if isEmpty && r.isRecent() || len(r.data) == 0 && hadContent {
			return settleTimeIfEmptied
		}
	}
	return settleTime
}

// staySame reports whether no file is touched for some time. It returns early if one is, or if ctx is done.
func staySame(ctx context.Context, readings []reading, wait time.Duration) bool {
	for ; wait > 0; wait -= pollInterval {
		select {
		case <-ctx.Done():
		case <-time.After(pollInterval):
		}
		if ctx.Err() != nil || slices.ContainsFunc(readings, reading.isOutdated) {
			return false
		}
	}
	return true
}

func (r reading) isOutdated() bool {
	again := r.open.read(r.limit)
	return !again.hasSameContent(r) || !again.modified.Equal(r.modified)
}
