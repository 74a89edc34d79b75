package tomlcodec

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// unfinishedToken matches the rest of an input that ends in the middle of a
// keyword, a number, an escape sequence or a CRLF, from where the parser points.
var unfinishedToken = regexp.MustCompile(`^(t|tr|tru|f|fa|fal|fals|[+-]?(in?|na?)?|0[xob]|_|\r|\\(x[[:xdigit:]]?|u[[:xdigit:]]{0,3}|U[[:xdigit:]]{0,7})?)$`)

// isCutOff reports whether the parser gave message, at an offset, only because
// the input ended.
func (r *reader) isCutOff(message string, at int) bool {
	followsValue := strings.HasPrefix(message, "expected newline") || strings.HasPrefix(message, "expected ','")
	if !followsValue && unfinishedToken.Match(r.source[at:]) {
		return true
	}
	if strings.HasPrefix(message, "expected ']]'") && string(r.source[at:]) == "]" {
		return true
	}
	if at < len(r.source)-1 {
		return false
	}
	// The parser points at the last byte both if that is wrong and if more must
	// follow. Only in the second case does it get further in a longer input.
	r.aside.Reset(slices.Concat(r.source, []byte("\n")))
	for r.aside.NextExpression() {
	}
	refusal, ok := errors.AsType[*unstable.ParserError](r.aside.Error())
	return !ok || int(r.aside.Range(refusal.Highlight).Offset) > at
}

// wholeTime matches the form of a date, a time or both, whatever their digits.
var wholeTime = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)?([Tt ]?\d\d:\d\d(:\d\d(\.\d+)?)?([Zz]|[+-]\d\d:\d\d)?)?$`)

// isUnfinishedTime reports whether text is only the start of a date or time.
func isUnfinishedTime(text string) bool {
	endings := []string{"0", "00", "-00", "0-00", "00-00", ":00", "0:00", "00:00"}
	return !wholeTime.MatchString(text) && slices.ContainsFunc(endings, func(ending string) bool {
		return wholeTime.MatchString(text + ending)
	})
}
