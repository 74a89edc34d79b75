package check

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/gocodable/gocodable/internal/model"
)

// The constraints of a type such as a decimal or a UUID are about its text.

var decimalText = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// compileTextTest returns a test whose verdict may be that the text is no number.
func compileTextTest(c *model.Constraint) func(text string) (holds, isJudged bool) {
	rule, limit := c.Comparison(), parseLiteral(c.Limit)
	return func(text string) (holds, isJudged bool) {
		switch {
		case c.Matches != nil:
			return c.Matches(text), true
		case c.Rule == "minlen" || c.Rule == "maxlen":
			return rule.Allows(cmp.Compare(utf8.RuneCountInString(text), c.Count)), true
		case !decimalText.MatchString(text):
			return false, false
		}
		return rule.Allows(parseLiteral(strings.TrimPrefix(text, "+")).compare(limit)), true
	}
}
