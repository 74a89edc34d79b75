package typegen

import "github.com/gocodable/gocodable/codable"

// A callOption is an option of a call. Any of them may be given together.
type callOption struct {
	Features
	name   string
	option codable.Option
}

var callOptions = []callOption{
	{Presence, "AllowMissing", codable.AllowMissing()},
	{Lenient, "Coerce", codable.Coerce()},
	{Lenient, "LastKeyWins", codable.LastKeyWins()},
	{0, "ExactKeys", codable.ExactKeys()},
	{UnknownKeys, "RejectUnknownKeys", codable.RejectUnknownKeys()},
	{UnknownKeys, "WarnUnknownKeys", codable.WarnUnknownKeys()},
	{KeyStrategies, "SnakeCaseKeys", codable.SnakeCaseKeys()},
	{KeyStrategies, "CamelCaseKeys", codable.CamelCaseKeys()},
	{Formats, "TimeFormat(unixmilli)", codable.TimeFormat("unixmilli")},
	{Formats, "DurationFormat(ms)", codable.DurationFormat("ms")},
	{Formats, "BytesFormat(hex)", codable.BytesFormat("hex")},
	{Dialects, "LikeEncodingJSON", codable.LikeEncodingJSON()},
	{Layout, "StartAt(data.item)", codable.StartAt("data.item")},
	{Layout, "SortKeys", codable.SortKeys()},
	{Layout, "Indent", codable.Indent("  ")},
}

func (s *Scenario) drawOptions() {
	for _, option := range allowed(callOptions, s.features) {
		if s.oneIn(8) {
			s.options = append(s.options, option)
		}
	}
}
