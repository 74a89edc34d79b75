package tomlcodec

import (
	"bytes"
	"math/bits"

	"github.com/gocodable/gocodable/storage"
)

// harmlessDepth is nesting that costs little to parse. Up to there the Builder
// is left to enforce MaxDepth, since it is exact and knows the path.
const harmlessDepth = 1000

// checkLimits runs before the parser, which knows no limits and holds one whole expression at a
// time, such as a dotted key or an array of any length. It refuses nesting that is sure to be
// beyond MaxDepth, and spends the memory for the longest expression.
//
// Not counting the root table towards the depth makes up for the dot of a float or time.
func checkLimits(text []byte, b *storage.Builder) error {
	maxDepth := max(b.Settings().MaxDepth, harmlessDepth)
	if len(text) <= maxDepth {
		return nil
	}
	outer := make([]int, 0, 16) // the depth around each open bracket
	depth, dots := 0, 0
	nodes, mostNodes, longestAt := 0, 0, 0 // of the parser
	for i := nextMark(text, 0); i < len(text); i = nextMark(text, i+1) {
		switch text[i] {
		case '"', '\'':
			i = stringEnd(text, i) - 1
		case '#':
			i = lineEnd(text, i) - 1
		case '.':
			dots++
		case '=':
			nodes += 2 + dots
		case ',':
			nodes, dots = nodes+1, 0
		case '[', '{':
			outer, depth, dots, nodes = append(outer, depth), depth+dots+1, 0, nodes+1
		case ']', '}':
			if last := len(outer) - 1; last >= 0 {
				outer, depth = outer[:last], outer[last]
			}
			dots = 0
		default:
			if dots = 0; len(outer) == 0 {
				nodes = 0
			}
		}
		if depth+dots > maxDepth {
			return b.TooDeep(i)
		}
		if nodes > mostNodes {
			mostNodes, longestAt = nodes, i
		}
	}
	// The parser doubles its room, and the last two sizes are in memory together.
	const nodeBytes = 56
	room := int64(1) << bits.Len(uint(mostNodes))
	return b.Spend(longestAt, (room+room/2)*nodeBytes)
}

// nextMark returns the first offset from i that checkLimits looks at, or the end
// of text. Its loop is apart so that it runs in registers.
func nextMark(text []byte, i int) int {
	for uint(i) < uint(len(text)) && !isMark[text[i]] {
		i++
	}
	return i
}

var isMark = [256]bool{
	'"': true, '\'': true, '#': true, '.': true, ',': true, '=': true, '\n': true,
	'[': true, ']': true, '{': true, '}': true,
}

// stringEnd returns the offset after the string that starts at i, or the end of
// text if it is not closed.
func stringEnd(text []byte, i int) int {
	quote, closing := text[i], 1
	if isMultiline(text[i:]) {
		closing = 3
	}
	for i += closing; ; {
		n := bytes.IndexByte(text[i:], quote)
		if n < 0 {
			return len(text)
		}
		backslashes := n - len(bytes.TrimRight(text[i:i+n], `\`))
		if i += n; quote == '"' && backslashes%2 == 1 {
			i++
			continue
		}
		if closing == 1 {
			return i + 1
		}
		start := i
		for i < len(text) && text[i] == quote {
			i++
		}
		if i-start >= closing {
			return i
		}
	}
}
