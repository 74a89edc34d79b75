package jsoncodec_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/testsupport/seeded"
	"github.com/gocodable/gocodable/jsoncodec"
)

// plainTree and handTree read the same documents.
type plainTree struct {
	Size  int8                 `codable:"size"`
	List  []plainTree          `codable:"list,optional"`
	Named map[string]plainTree `codable:"named,optional"`
}

type handTree struct {
	size  int8
	list  []handTree
	named map[string]handTree
}

func (h *handTree) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Decode("size", &h.size), c.DecodeIfPresent("list", &h.list), c.DecodeIfPresent("named", &h.named))
}

// A treeWriter writes a random tree, and notes where each of its sizes stands.
type treeWriter struct {
	strings.Builder
	r     *rand.Rand
	sites []site
}

type site struct {
	path           codable.Path // of the tree
	object, member int          // offsets
}

const soundMember = `"size": 1`

func (w *treeWriter) token(text string) {
	w.WriteString(text + seeded.OneOf(w.r, "", " ", "\n", "\r\n\t", strings.Repeat(" ", 70)))
}

func (w *treeWriter) tree(path codable.Path) {
	object := w.Len()
	w.token("{")
	keys := []string{"size", "list", "named"}
	if len(path) >= 6 {
		keys = keys[:1]
	}
	w.r.Shuffle(len(keys), reflect.Swapper(keys))
	for i, key := range keys {
		if i > 0 {
			w.token(",")
		}
		if key == "size" {
			w.sites = append(w.sites, site{path, object, w.Len()})
			w.token(soundMember)
		} else {
			w.token(`"` + key + `":`)
			w.children(path.Key(key), key == "named")
		}
	}
	w.token("}")
}

func (w *treeWriter) children(path codable.Path, named bool) {
	opening, closing := "[", "]"
	if named {
		opening, closing = "{", "}"
	}
	w.token(opening)
	for i := range w.r.IntN(3) {
		if i > 0 {
			w.token(",")
		}
		child := path.Index(i)
		if named {
			name := seeded.OneOf(w.r, "", "a.b", "日本😀", "~/", "\"\n") + fmt.Sprint(i)
			w.token(fmt.Sprintf("%q:", name))
			child = path.Key(name)
		}
		w.tree(child)
	}
	w.token(closing)
}

// A plant replaces a sound member. A ^ marks its position, which is otherwise
// the object's.
type plant struct {
	member, key string
	want        error
}

var plants = []plant{
	{`"size": ^"1"`, "size", codable.ErrTypeMismatch},
	{`"size": ^[{}]`, "size", codable.ErrTypeMismatch},
	{`"size": ^null`, "size", codable.ErrValueNotFound},
	{`"size": ^128`, "size", codable.ErrRange},
	{`"size": 1, ^"size": 1`, "size", codable.ErrDuplicateKey},
	{`"size": 1, ^"é": 1`, "é", codable.ErrUnknownKey},
	{`"é": 1`, "size", codable.ErrKeyNotFound},
	{`"size": ^01`, "size", codable.ErrSyntax},
	{`"size" ^1`, "size", codable.ErrSyntax},
	{"\"size\": \"é^\xff\"", "size", codable.ErrSyntax},
	{`"size": ^123456`, "size", codable.ErrLimit},
}

func TestFaultPlantedAnywhereIsReportedJustThere(t *testing.T) {
	seeded.Repeat(t, 100, func(r *rand.Rand) {
		w := treeWriter{r: r}
		w.tree(nil)
		text, at := w.String(), seeded.OneOf(r, w.sites...)
		for _, p := range plants {
			before, after, marked := strings.Cut(text[:at.member]+p.member+text[at.member+len(soundMember):], "^")
			opts, position := []codable.Option{codable.MaxDigits(5), codable.RejectUnknownKeys()}, positionAfter(before)
			if !marked {
				opts, position = nil, positionAfter(text[:at.object])
			}
			for _, dst := range []any{new(plainTree), new(handTree)} {
				fault := soleFault(t, jsoncodec.Unmarshal([]byte(before+after), dst, opts...))
				require.ErrorIs(t, fault, p.want)
				require.Equal(t, at.path.Key(p.key), fault.Path, p.member)
				require.Equal(t, position, fault.Position, p.member)
			}
		}
	})
}
