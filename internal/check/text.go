package check

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/internal/model"
)

// The constraints of a type such as a decimal or a UUID are about its text.

var decimalText = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// compileTextTest returns a test whose verdict may be that the text is no number.
func compileTextTest(c *model.Constraint) func(text string) (holds, isJudged bool) {
	rule, limit := comparisons[c.Rule], parseLiteral(c.Limit)
	return func(text string) (holds, isJudged bool) {
		switch {
		case c.Matches != nil:
			return c.Matches(text), true
		case c.Rule == "minlen":
			return utf8.RuneCountInString(text) >= c.Count, true
		case c.Rule == "maxlen":
			return utf8.RuneCountInString(text) <= c.Count, true
		case !decimalText.MatchString(text):
			return false, false
		}
		return [...]bool{rule.below, rule.equal, rule.above}[parseLiteral(strings.TrimPrefix(text, "+")).compare(limit)+1], true
	}
}
