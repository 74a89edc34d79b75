package target

import (
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

// Options are those of a call that a backend must heed where it does a part of the decoder's work,
// as in checking the header of a table. Each stands for the option of that name in package codable.
type Options struct {
	Patch, FailFast, LastKeyWins, IgnoreTags bool
	RejectUnknownKeys                        bool
	// WarnUnknownKey, unless nil, is to be given the fault of each unknown key.
	WarnUnknownKey func(*errors.DecodingError)
}

// OptionsAt returns the options in force at a part of t. For the zero Shape, they are those at its top.
func OptionsAt(t storage.Target, part Shape) Options {
	call, _ := t.Call.(*model.Call)
	top, _ := t.Model.(*model.Type)
	if call == nil || top == nil {
		return Options{}
	}
	set := &top.Set.Options
	if near := part.place.Nearest(); near != nil {
		set = &near.Set.Options
	}
	options := Options{
		Patch: call.Patch, FailFast: call.FailFast, LastKeyWins: set.LastKeyWins, IgnoreTags: set.IgnoreTags,
		RejectUnknownKeys: set.UnknownKeys == model.RejectUnknown,
	}
	if set.UnknownKeys == model.WarnUnknown {
		options.WarnUnknownKey = call.OnWarning
	}
	return options
}
