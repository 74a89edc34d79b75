package notation

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/gocodable/gocodable/internal/lib/formats"
	"github.com/gocodable/gocodable/storage"
)

// A DateOrder says what 03/04/2021 is.
type DateOrder uint8

// The orders.
const (
	UnknownOrder DateOrder = iota
	DayFirst
	MonthFirst
)

// The layouts are for text in upper case, in which dateSeparators have become spaces.
var (
	dateSeparators = strings.NewReplacer("/", " ", "-", " ", ". ", " ", ".", " ", ", ", " ")
	dateLayouts    = []string{
		"2006 1 2", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006",
		"Monday January 2 2006", "Monday 2 January 2006", "Mon Jan 2 2006", "Mon 2 Jan 2006",
	}
	clockLayouts = []string{"15:04:05", "15:04", "3:04:05PM", "3:04PM"}
	zoneLayouts  = []string{"", "Z07:00", "Z0700", "Z07"}
	// Newer systems put a narrow space before AM and PM.
	clockSpellings = strings.NewReplacer(" ", "", "\u202f", "", "UTC", "Z", "GMT", "Z")

	shortYear    = regexp.MustCompile(`^\d\d? \w+ \d\d$`)
	serialNumber = regexp.MustCompile(`^\d{5}([.,]\d+)?$`)
)

func (n *Notation) time(text string) (storage.Scalar, error) {
	dateText, clock := cutClock(strings.ToUpper(text))
	date, problem := n.date(dateText)
	if problem != "" {
		return refuse(problem)
	}
	location := cmp.Or(n.Location, time.UTC)
	if clock == "" {
		return storage.TimeScalar(time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, location)), nil
	}
	text = date.Format(time.DateOnly+" ") + clockSpellings.Replace(clock)
	for _, zone := range zoneLayouts {
		for _, layout := range clockLayouts {
			if t, err := time.ParseInLocation(time.DateOnly+" "+layout+zone, text, location); err == nil && formats.IsWithinADay(t) {
				return storage.TimeScalar(t), nil
			}
		}
	}
	return refuse("expected a time of day such as 15:04:05 or 3:04 PM, and a zone only as an offset")
}

// cutClock cuts text before the hour of its time of day, if it has one.
func cutClock(text string) (date, clock string) {
	beforeColon, _, hasClock := strings.Cut(text, ":")
	if !hasClock {
		return text, ""
	}
	date = strings.TrimRight(beforeColon, digits)
	return strings.TrimRight(date, "T, "), text[len(date):]
}

// date returns the date that text spells, or else what is wrong with it.
func (n *Notation) date(text string) (date time.Time, problem string) {
	if date, err := time.Parse(time.DateOnly, text); err == nil {
		return date, ""
	}
	spaced := dateSeparators.Replace(text)
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, spaced); err == nil {
			return date, ""
		}
	}
	dayFirst, dayErr := time.Parse("2 1 2006", spaced)
	monthFirst, monthErr := time.Parse("1 2 2006", spaced)
	switch {
	case dayErr == nil && monthErr == nil && n.DateOrder == UnknownOrder && !dayFirst.Equal(monthFirst):
		return date, "ambiguous date: the day or the month may come first; write the year first, as in 2021-12-25"
	case dayErr == nil && n.DateOrder != MonthFirst:
		return dayFirst, ""
	case monthErr == nil && n.DateOrder != DayFirst:
		return monthFirst, ""
	case dayErr == nil || monthErr == nil:
		return date, "the day and the month are not in the expected order; write the year first, as in 2021-12-25"
	case shortYear.MatchString(spaced):
		return date, "ambiguous date: the year has two digits; write all four"
	case serialNumber.MatchString(text):
		return date, "expected a date, found what may be a spreadsheet's serial number; format the column as dates"
	}
	return date, "expected a date such as 2006-01-02 or 2 January 2006, with or without a time of day"
}
