package cborcodec

import (
	"strconv"

	"github.com/fxamacker/cbor/v2"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/lib/mem"
	"github.com/gocodable/gocodable/storage"
)

// maxOtherKey is the most bytes of a key that is neither text nor an integer.
// It bounds the depth and the numbers that the library is given to print.
const maxOtherKey = 4 << 10

var diagnostic, _ = cbor.DiagOptions{MaxNestedLevels: maxOtherKey}.DiagMode() // the options are valid

func (r *reader) key() error {
	at := r.Offset
	h, err := r.item()
	if err != nil {
		return err
	}
	b := r.B.At(at)
	switch {
	case h.major == majorText:
		name, err := r.content(h)
		if err != nil {
			return err
		}
		return b.Key(mem.View(name))
	case h.major == majorUnsigned:
		return b.IntKey(strconv.FormatUint(h.arg, 10))
	case h.major == majorNegative || h.isBignum():
		v, err := r.bigInteger(h)
		if err != nil {
			return err
		}
		return b.IntKey(v.String())
	}
	r.Offset = h.at
	if err := r.skipInKey(h.at); err != nil {
		return err
	}
	name, err := diagnostic.Diagnose(r.Data[h.at:r.Offset])
	if err != nil { // its text may quote the input
		return r.Malformed(at, "a key holds invalid UTF-8, or a tag with the wrong content")
	}
	if h.major == majorSimple || h.major == majorBytes && h.info != infoIndefinite {
		return b.UnquotedKey(storage.Unquoted{Text: name, Default: storage.KindString, Resolver: notation{}})
	}
	return b.Key(name)
}

// skipInKey passes over one item of the key that starts at an offset.
func (r *reader) skipInKey(key int) error {
	h, err := r.head()
	if err == nil && (h.major == majorBytes || h.major == majorText) {
		_, err = r.content(h)
	}
	if err == nil && r.Offset-key > maxOtherKey {
		err = r.B.Fault(key, codable.ErrLimit, "a key that is neither text nor an integer is longer than 4 KiB")
	}
	if err == nil && h.major == majorTag {
		return r.skipInKey(key)
	}
	if h.major == majorArray || h.major == majorMap {
		for i := uint64(0); err == nil && r.more(h, i); i++ {
			if err = r.skipInKey(key); err == nil && h.major == majorMap {
				err = r.skipInKey(key)
			}
		}
	}
	return err
}
