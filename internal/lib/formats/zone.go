package formats

import (
	"io/fs"
	"strings"
	"sync"
	"time"
)

// The layouts of a zone's offset from UTC.
const (
	offsetLayout            = "-07:00"
	offsetLayoutWithSeconds = "-07:00:00"
)

// ParseZone returns the time zone with a name such as Europe/Oslo, or the fixed one
// with an offset such as +01:00. Names need the system's database, or package time/tzdata.
func ParseZone(text string) (zone *time.Location, ok bool) {
	for _, layout := range []string{offsetLayout, offsetLayoutWithSeconds} {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil && IsWithinADay(t) {
			_, offset := t.Zone()
			return time.FixedZone(text, offset), true
		}
	}
	return loadZone(text)
}

// zones saves reading a file for each value. Its keys are in lower case, so that
// input cannot fill it with spellings that a file system takes for the same name.
var zones sync.Map // string to *time.Location

func loadZone(name string) (zone *time.Location, ok bool) {
	if !fs.ValidPath(name) || strings.Contains(name, `\`) {
		return nil, false
	}
	key := strings.ToLower(name)
	if known, ok := zones.Load(key); ok && known.(*time.Location).String() == name {
		return known.(*time.Location), true
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, false
	}
	// Asking time.Local for its name fills it in, so that it can be copied.
	if zone.String() == name {
		zones.Store(key, zone)
	}
	return zone, true
}

// ZoneName returns the text that [ParseZone] reads as the zone. That is its name, except
// for a zone from time.FixedZone, whose name may be anything or that of another zone.
func ZoneName(zone *time.Location) string {
	offset, isFixed := fixedOffset(zone)
	if !isFixed {
		return zone.String()
	}
	if named, ok := loadZone(zone.String()); ok {
		if namedOffset, namedIsFixed := fixedOffset(named); namedIsFixed && namedOffset == offset {
			return zone.String()
		}
	}
	switch t := time.Unix(0, 0).In(zone); {
	case offset == 0 && zone.String() == "":
		return "UTC" // the zero Location
	case offset%60 != 0:
		return t.Format(offsetLayoutWithSeconds)
	default:
		return t.Format(offsetLayout)
	}
}

// fixedOffset reports whether a zone has always had one offset, and returns that in seconds.
func fixedOffset(zone *time.Location) (offset int, isFixed bool) {
	t := time.Unix(0, 0).In(zone)
	_, offset = t.Zone()
	start, end := t.ZoneBounds()
	return offset, start.IsZero() && end.IsZero()
}
