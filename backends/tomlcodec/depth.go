package tomlcodec

import "bytes"

// harmlessDepth is nesting that costs little to parse. Up to there the Builder
// is left to enforce MaxDepth, since it is exact and knows the path.
const harmlessDepth = 1000

// findTooDeep finds nesting that is sure to be beyond maxDepth. It runs before
// the parser, which takes a dotted key of any length, at some hundred bytes a
// part. Not counting the root table makes up for the dot of a float or time.
func findTooDeep(text []byte, maxDepth int) (offset int, found bool) {
	if maxDepth = max(maxDepth, harmlessDepth); len(text) <= maxDepth {
		return 0, false
	}
	outer := make([]int, 0, 16) // the depth around each open bracket
	depth, dots := 0, 0
	for i := nextMark(text, 0); i < len(text); i = nextMark(text, i+1) {
		switch text[i] {
		case '"', '\'':
			i = stringEnd(text, i) - 1
		case '#':
			i = lineEnd(text, i) - 1
		case '.':
			dots++
		case '[', '{':
			outer, depth, dots = append(outer, depth), depth+dots+1, 0
		case ']', '}':
			if last := len(outer) - 1; last >= 0 {
				outer, depth = outer[:last], outer[last]
			}
			dots = 0
		default:
			dots = 0
		}
		if depth+dots > maxDepth {
			return i, true
		}
	}
	return 0, false
}

// nextMark returns the first offset from i that affects the depth, or the end
// of text. Its loop is apart so that it runs in registers.
func nextMark(text []byte, i int) int {
	for uint(i) < uint(len(text)) && !affectsDepth[text[i]] {
		i++
	}
	return i
}

var affectsDepth = [256]bool{
	'"': true, '\'': true, '#': true, '.': true, ',': true, '\n': true,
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
