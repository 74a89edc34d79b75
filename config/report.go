package config

import (
	stderrors "errors"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/report"
)

// Report returns an error of [Load] as text for a person, with each fault under the line
// of its own file:
//
//	app.yaml:3:9: server.port: expected int, found string
//	 3 |   port: eighty
//	   |         ^
//	APP_DEBUG: debug: expected bool, found string
//
// The lines are those that Load read, but none that may hold a secret. The error may have
// been wrapped or joined. The report ends with a newline, and is empty if err is nil.
func Report(err error) string {
	failures := loadErrorsIn(err)
	return report.OfExcerpts(err, func(fault *errors.DecodingError) report.Excerpt {
		for _, failure := range failures {
			if excerpt, ok := failure.excerpts[excerptKey{fault.Source, fault.Position}]; ok {
				return excerpt
			}
		}
		return report.Excerpt{}
	})
}

// A loadError is the faults of one call, with copies of the lines that may be shown. So the
// error does not keep a file's secrets alive, or let a dump show them.
type loadError struct {
	errors.List
	excerpts map[excerptKey]report.Excerpt
}

type excerptKey struct {
	source   string
	position errors.Position
}

// Unwrap lets errors.As find the codable.ErrorList.
func (e *loadError) Unwrap() error { return e.List }

func loadErrorsIn(err error) (found []*loadError) {
	switch err := err.(type) { //nolint:errorlint // it unwraps one layer at a time
	case nil:
	case *loadError:
		found = append(found, err)
	case interface{ Unwrap() []error }:
		for _, part := range err.Unwrap() {
			found = append(found, loadErrorsIn(part)...)
		}
	default:
		return loadErrorsIn(stderrors.Unwrap(err))
	}
	return found
}
