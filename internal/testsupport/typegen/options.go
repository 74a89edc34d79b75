package typegen

import (
	"slices"

	"github.com/gocodable/gocodable/codable"
)

// A callOption is an option of a call. Any of them may be given together.
type callOption struct {
	Features
	name    string
	options []codable.Option
}

func optionOf(needs Features, name string, options ...codable.Option) callOption {
	return callOption{needs, name, options}
}

var callOptions = []callOption{
	optionOf(Presence, "AllowMissing", codable.AllowMissing()),
	optionOf(Lenient, "Coerce", codable.Coerce()),
	optionOf(Lenient, "LastKeyWins", codable.LastKeyWins()),
	optionOf(0, "ExactKeys", codable.ExactKeys()),
	optionOf(UnknownKeys, "RejectUnknownKeys", codable.RejectUnknownKeys()),
	optionOf(UnknownKeys, "WarnUnknownKeys", codable.WarnUnknownKeys()),
	optionOf(KeyStrategies, "SnakeCaseKeys", codable.SnakeCaseKeys()),
	optionOf(KeyStrategies, "CamelCaseKeys", codable.CamelCaseKeys()),
	optionOf(Formats, "TimeFormat(unixmilli)", codable.TimeFormat("unixmilli")),
	optionOf(Formats, "DurationFormat(ms)", codable.DurationFormat("ms")),
	optionOf(Formats, "BytesFormat(hex)", codable.BytesFormat("hex")),
	optionOf(Dialects, "LikeEncodingJSON", codable.LikeEncodingJSON()),
	optionOf(Layout, "StartAt(data.item)", codable.StartAt("data.item")),
	optionOf(Layout, "SortKeys", codable.SortKeys()),
	optionOf(Layout, "Indent", codable.Indent("  ")),
	optionOf(Replacements, "ByStructure(Celsius)", codable.ByStructure[Celsius]()),
	optionOf(Replacements, "ByStructure(Login)", codable.ByStructure[Login]()),
	optionOf(Replacements, IntervalFuncs, codable.DecodeFunc(decodeExtent), codable.EncodeFunc(encodeExtent)),
}

// IntervalFuncs names the option that codes an [Interval] as an [Extent].
const IntervalFuncs = "functions for Interval"

// HasOption reports whether the scenario's calls have the option of that name.
func (s *Scenario) HasOption(name string) bool {
	return slices.ContainsFunc(s.options, func(o callOption) bool { return o.name == name })
}

func (s *Scenario) drawOptions() {
	for _, option := range allowed(callOptions, s.features) {
		if s.oneIn(8) {
			s.options = append(s.options, option)
		}
	}
}
