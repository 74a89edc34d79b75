package handwritten

import (
	"errors"

	"github.com/gocodable/gocodable/codable"
)

// Source is the twin of corpus.Source.
type Source struct {
	Tree     SourceNode
	Username string
}

// DecodeFrom implements codable.Decodable.
func (s *Source) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("tree", &s.Tree),
		c.Decode("username", &s.Username),
	)
}

// SourceNode is the twin of corpus.SourceNode.
type SourceNode struct {
	Name     string
	Kids     []SourceNode
	CLWeight float64
	Touches  int
	MinT     int64
	MaxT     int64
	MeanT    int64
}

// DecodeFrom implements codable.Decodable.
func (n *SourceNode) DecodeFrom(d codable.Decoder) error {
	c, err := d.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(
		c.Decode("name", &n.Name),
		c.Decode("kids", &n.Kids),
		c.Decode("cl_weight", &n.CLWeight),
		c.Decode("touches", &n.Touches),
		c.Decode("min_t", &n.MinT),
		c.Decode("max_t", &n.MaxT),
		c.Decode("mean_t", &n.MeanT),
	)
}
