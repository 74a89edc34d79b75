package decode

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/storage"
)

// reach returns the value at path from n, which must be there.
func (k *keyReader) reach(n int, path errors.Path) (at int, ok bool) {
	at, left, ok := k.follow(n, path)
	if ok && len(left) > 0 && !k.isOpen(at) {
		if k.doc.Is(at, storage.KindNull) {
			k.report(k.mismatchFault(at, containerFor(left[0]).String()))
		} else {
			k.report(k.missingFault(at, left[:1], nil))
		}
	}
	// The keys beside the path are not unknown, since nothing is meant to read them.
	k.reads, k.absent = k.reads[:0], nil
	return at, ok && len(left) == 0
}

// follow walks from n along path. It stops at an absent step or in front of a
// null, and returns the steps that are left. It fails after reporting a value of
// the wrong kind or a duplicate key.
func (k *keyReader) follow(n int, path errors.Path) (at int, left errors.Path, ok bool) {
	for i, step := range path {
		want, next := containerFor(step), 0
		switch {
		case k.doc.Is(n, storage.KindNull) || k.isEmpty(n):
			return n, path[i:], true
		case !k.doc.Is(n, want):
			k.mismatch(n, want.String())
			return n, nil, false
		case k.refusesTags(n, n+1):
			return n, nil, false
		case step.IsIndex:
			next, _ = k.doc.Element(n, step.Index)
		default:
			k.openObject(n)
			if next, ok = k.member(n, step.Name); !ok {
				return n, nil, false
			}
		}
		if next == 0 {
			return n, path[i:], true
		}
		n = next
	}
	return n, nil, true
}

func containerFor(step errors.CodingKey) storage.Kind {
	if step.IsIndex {
		return storage.KindArray
	}
	return storage.KindObject
}
