package keytree_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/internal/lib/keytree"
)

type node = keytree.Node[int, int]

func TestRandomChangesAgreeWithSlices(t *testing.T) {
	var tree keytree.Tree[int, int]
	for seed := range uint64(20) {
		tree.Reset()
		random := rand.New(rand.NewPCG(seed, 0))
		objects, members := []*node{tree.NewRoot(), tree.NewRoot(), tree.NewRoot()}, map[*node][]*node{}
		for range 100 * seed {
			object, key := objects[random.IntN(len(objects))], strconv.Itoa(random.IntN(80))
			var last *node
			for _, member := range members[object] {
				if member.Key == key {
					last = member
				}
			}
			require.True(t, last == tree.Find(object, key), "seed %d", seed)

			switch random.IntN(200) {
			case 0:
				object.Clear()
				members[object] = nil
			case 1:
				child := tree.MoveDown(object, key)
				objects, members[child], members[object] = append(objects, child), members[object], []*node{child}
			default:
				added := tree.Add(object, key)
				require.Zero(t, added.Data+added.Len())
				added.Data, members[object] = 1, append(members[object], added)
				i := random.IntN(object.Len())
				require.Same(t, members[object][i], tree.Element(object, i))
			}
			require.True(t, slices.Equal(members[object], slices.Collect(tree.Children(object))), "seed %d", seed)
		}
	}
}
