package httpcodec

import (
	"context"
	"errors"
	"slices"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/internal/model"
	"github.com/gocodable/gocodable/storage"
)

type (
	formatsSetting []format
	statusSetting  int
	summarySetting string
	tagsSetting    []string
)

// Formats reads and writes bodies in further formats, beside JSON. A backend named yaml serves
// application/yaml, text/yaml, application/x-yaml and any type that ends in +yaml.
func Formats(backends ...codable.Backend) codable.Option {
	return option(func(c *model.Config) {
		formats := slices.Clip(formatsIn(c))
		for _, b := range backends {
			if b == nil {
				c.Refuse(errors.New("httpcodec.Formats needs a Backend, not nil"))
				return
			}
			formats = append(formats, formatOf(b))
		}
		c.Own = append(slices.Clip(c.Own), formatsSetting(formats))
	})
}

// Status is the status with which a [Handler] answers if its function succeeds. The default is
// 200, or 204 if the function's result is a struct without fields.
func Status(code int) codable.Option { return codable.BackendOption(statusSetting(code)) }

// Summary says in a few words what a [Handler] does, for [OpenAPI].
func Summary(text string) codable.Option { return codable.BackendOption(summarySetting(text)) }

// Tags names the groups that a [Handler] belongs to, for [OpenAPI].
func Tags(names ...string) codable.Option {
	return codable.BackendOption(tagsSetting(slices.Clone(names)))
}

func option(change func(*model.Config)) codable.Option {
	return codable.Option(model.NewOption(change))
}

func configOf(codec *codable.Codec) *model.Config { return (*model.Codec)(codec).Config() }

func setting[T any](c *model.Config) T {
	value, _ := storage.Setting[T](&c.Settings)
	return value
}

func formatsIn(c *model.Config) []format { return setting[formatsSetting](c) }

// withContext returns the options for one request, whose context the hooks get unless an
// option has given them another.
func withContext(ctx context.Context, c *model.Config) *model.Config {
	own := *c
	if own.Context == context.Background() {
		own.Context = ctx
	}
	return &own
}
