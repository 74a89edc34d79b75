package edit

import (
	"slices"
	"sort"

	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/splice"
)

const unmatched = -1

// An alignment says which old element of a list each new one is. It decides where comments
// and unknown keys end up.
type alignment struct {
	// from has the old index for each new element, and to the new index for each old one.
	from, to []int
	// isSame marks the new elements that are known to be unchanged, and hasMoved those that
	// are out of order with the rest.
	isSame, hasMoved []bool
	// guesses has the old elements that had only their place to go by, where the number of
	// elements in that place has changed.
	guesses []int
}

// align matches elements that are equal, then those that share a member which no others
// have, and last those that lie between the same neighbours.
func align(olds, news []splice.Value) alignment {
	a := alignment{
		from: slices.Repeat([]int{unmatched}, len(news)), to: slices.Repeat([]int{unmatched}, len(olds)),
		isSame: make([]bool, len(news)), hasMoved: make([]bool, len(news)),
	}
	a.matchInPlace(olds, news)
	oldDigests, newDigests := digestUnmatched(olds, a.to), digestUnmatched(news, a.from)
	a.matchEqual(oldDigests, newDigests)
	a.matchSimilar(oldDigests, newDigests)
	a.markMoves()
	a.matchGaps()
	return a
}

func (a *alignment) match(i, j int) { a.to[i], a.from[j] = j, i }

// matchInPlace matches the unchanged elements that it meets in one walk along both lists.
// Those are most, and they need no hash.
func (a *alignment) matchInPlace(olds, news []splice.Value) {
	try := func(i, j int) bool {
		if i >= len(olds) || j >= len(news) || !same(olds[i], news[j]) {
			return false
		}
		a.match(i, j)
		a.isSame[j] = true
		return true
	}
	start := 0
	for try(start, start) {
		start++
	}
	for min(len(olds), len(news)) > start && try(len(olds)-1, len(news)-1) {
		olds, news = olds[:len(olds)-1], news[:len(news)-1]
	}
	for i, j := start, start; i < len(olds) && j < len(news); i, j = i+1, j+1 {
		switch surplus := (len(olds) - i) - (len(news) - j); {
		case try(i, j):
		case surplus > 0 && try(i+1, j):
			i++
		case surplus < 0 && try(i, j+1):
			j++
		}
	}
}

func (a *alignment) matchEqual(olds, news []digest) {
	waiting := make(map[uint64][]int, len(olds))
	for _, old := range olds {
		waiting[old.whole] = append(waiting[old.whole], old.index)
	}
	for _, d := range news {
		if equals := waiting[d.whole]; len(equals) > 0 {
			a.match(equals[0], d.index)
			waiting[d.whole] = equals[1:]
		}
	}
}

// owners returns, by the hash of a child, the one element without a match that has it.
// For a child that several have, it gives unmatched.
func owners(elements []digest, matches []int) map[uint64]int {
	count := 0
	for _, element := range elements {
		count += len(element.children)
	}
	owners := make(map[uint64]int, count)
	for _, element := range elements {
		if matches[element.index] != unmatched {
			continue
		}
		for _, child := range element.children {
			if owner, ok := owners[child.hash]; !ok {
				owners[child.hash] = element.index
			} else if owner != element.index {
				owners[child.hash] = unmatched
			}
		}
	}
	return owners
}

// weights says how well a child of each kind tells which element it is in. A string is
// likely to be a name.
var weights = [...]int{storage.KindString: 3, storage.KindNumber: 1, storage.KindTime: 1, storage.KindArray: 1, storage.KindObject: 1}

func (a *alignment) matchSimilar(olds, news []digest) {
	oldOwners, newOwners := owners(olds, a.to), owners(news, a.from)
	type candidate struct{ i, j, score int }
	var candidates []candidate
	for _, element := range news {
		j := element.index
		if a.from[j] != unmatched {
			continue
		}
		best, scores := candidate{}, map[int]int{}
		for _, child := range element.children {
			if i, ok := oldOwners[child.hash]; ok && i != unmatched && newOwners[child.hash] == j {
				if scores[i] += weights[child.kind]; scores[i] > best.score || scores[i] == best.score && i == j {
					best = candidate{i, j, scores[i]}
				}
			}
		}
		if best.score > 0 {
			candidates = append(candidates, best)
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int { return y.score - x.score })
	for _, c := range candidates {
		if a.to[c.i] == unmatched {
			a.match(c.i, c.j)
		}
	}
}

// markMoves marks all matches but those of a longest increasing subsequence.
func (a *alignment) markMoves() {
	var ends []int // the new index at which the best subsequence of each length ends
	previous := slices.Repeat([]int{unmatched}, len(a.from))
	last := unmatched
	for j, i := range a.from {
		if a.hasMoved[j] = i != unmatched; !a.hasMoved[j] {
			continue
		}
		length := len(ends)
		if length > 0 && a.from[last] > i {
			length = sort.Search(length, func(k int) bool { return a.from[ends[k]] > i })
		}
		if length > 0 {
			previous[j] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, j)
		}
		ends[length] = j
		last = ends[len(ends)-1]
	}
	for j := last; j != unmatched; j = previous[j] {
		a.hasMoved[j] = false
	}
}

// matchGaps matches, in order, the elements that are left between two that stay.
func (a *alignment) matchGaps() {
	var olds, news []int
	i := 0
	for j := 0; j <= len(a.from); j++ {
		end := len(a.to)
		if j < len(a.from) {
			if end = a.from[j]; end == unmatched {
				news = append(news, j)
			}
			if end == unmatched || a.hasMoved[j] {
				continue
			}
		}
		for ; i < end; i++ {
			if a.to[i] == unmatched {
				olds = append(olds, i)
			}
		}
		for k := range min(len(olds), len(news)) {
			a.match(olds[k], news[k])
		}
		if len(news) > 0 && len(news) != len(olds) {
			a.guesses = append(a.guesses, olds...)
		}
		olds, news = olds[:0], news[:0]
	}
}

// doubt returns an old element whose unknown keys could end up with the wrong element.
func (a *alignment) doubt(texts, olds []splice.Value, hasUnknownKeys func(splice.Value) bool) (i int, ok bool) {
	doubts := a.guesses
	for i, j := range a.to {
		// isTwin reports whether element k could as well be the one that is gone.
		isTwin := func(k int) bool {
			return k >= 0 && k < len(olds) && a.to[k] != unmatched && same(olds[i], olds[k]) && !same(texts[i], texts[k])
		}
		switch {
		case j == unmatched && isTwin(i-1):
			doubts = append(doubts, i, i-1)
		case j == unmatched && isTwin(i+1):
			doubts = append(doubts, i, i+1)
		case j != unmatched && a.hasMoved[j] && olds[i].Len() < 2 && olds[i].Last().Kind() != storage.KindString:
			doubts = append(doubts, i) // two elements may as well have traded their values
		}
	}
	if k := slices.IndexFunc(doubts, func(i int) bool { return hasUnknownKeys(texts[i]) }); k >= 0 {
		return doubts[k], true
	}
	return 0, false
}
