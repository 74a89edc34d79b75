package codable

import (
	stderrors "errors"

	"github.com/gocodable/gocodable/internal/encode"
	"github.com/gocodable/gocodable/internal/json/jsonevents"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

var (
	defaultConfig = withoutBackend("json", nil).config()
	displayConfig = withoutBackend("json", []Option{IgnoreTags()}).config()
)

// String returns the value as JSON without its tags, or its error in angle brackets.
func (v Value) String() string {
	text, err := v.asJSON(displayConfig)
	if err != nil {
		return "<" + err.Error() + ">"
	}
	return string(text)
}

// MarshalJSON serves encoding/json.
func (v Value) MarshalJSON() ([]byte, error) { return v.asJSON(defaultConfig) }

func (v Value) asJSON(c *model.Config) ([]byte, error) {
	if v.content.Err != nil {
		return nil, v.content.Err
	}
	var w jsonevents.Writer
	if err := encode.Emit(c, &w, v); err != nil {
		return nil, err
	}
	return w.Text(), nil
}

// UnmarshalJSON serves encoding/json. The Value has no positions.
func (v *Value) UnmarshalJSON(data []byte) error {
	doc, err := storage.Build(&defaultConfig.Settings, func(w storage.Writer) error { return jsonevents.Replay(data, w) })
	if e, ok := stderrors.AsType[*EncodingError](err); ok {
		return ErrorList{{Kind: ErrDataCorrupted, Err: e.Err, Detail: e.Detail}}
	} else if err == nil {
		*v = Value{model.Datum{Doc: doc, Scope: defaultConfig.Scope()}}
	}
	return err
}
