package jsoncodec

import (
	"github.com/gocodable/gocodable/internal/json/jsonedit"
	"github.com/gocodable/gocodable/storage/splice"
)

// Edit implements [codable.EditingBackend].
func (b backend) Edit(t *splice.Text, c *splice.Change) { jsonedit.Edit(b, t, c) }
