package typegen

import (
	"reflect"
	"slices"
	"time"

	"github.com/gocodable/gocodable/codable"
)

// There is a union for each style.
type (
	// An InternalUnion has its tag among the members of its case.
	InternalUnion any
	// An AdjacentUnion has its tag beside its case.
	AdjacentUnion any
	// An ExternalUnion has its tag as its only key.
	ExternalUnion any
	// A NumberedUnion has an internal tag that is an integer, and a case without one.
	NumberedUnion any
	// An UntaggedUnion has no tag, and no fallback.
	UntaggedUnion any
	// An OverlappingUnion has no tag, and cases that can read each other's data.
	OverlappingUnion any
)

// These are cases of the unions.
type (
	// A Circle is a plain struct.
	Circle struct {
		Radius int `codable:"radius,required"`
	}
	// A Square is a case by its pointer, and has a default.
	Square struct {
		Side  int    `codable:"side,required"`
		Color string `codable:"color,default=red"`
	}
	// A Ring has the key of a Circle, and may have one more.
	Ring struct {
		Radius int              `codable:"radius,required"`
		Hole   OverlappingUnion `codable:"hole"`
	}
	// Stop has no fields.
	Stop struct{}
	// A Group holds more of the untagged union.
	Group struct {
		Items []UntaggedUnion `codable:"items,required"`
	}
	// A Row is a tuple with a lossy field.
	Row struct {
		_     struct{} `codable:",tuple"`
		Count int      `codable:",lossy,required"`
	}
	// Other is a fallback that keeps the data.
	Other struct{ codable.Value }
)

var unionOptions = []codable.Option{
	codable.Union[InternalUnion](codable.InternalTag("type"),
		codable.Case[Circle]("circle"), codable.Case[*Square]("square"), codable.Case[Stop]("stop"),
		codable.Case[ViaFields]("random"), codable.Fallback[Other]()),
	codable.Union[AdjacentUnion](codable.AdjacentTag("type", "data"),
		codable.Case[Circle]("circle"), codable.Case[Row]("row"), codable.Case[Stop]("stop"),
		codable.Case[ViaSingleValue]("random"), codable.Fallback[Other]()),
	codable.Union[ExternalUnion](codable.ExternalTag(),
		codable.Case[*Square]("square"), codable.Case[Span]("span"), codable.Case[Stop]("stop"),
		codable.Case[ViaKeyedBy]("random"), codable.Fallback[Other]()),
	codable.Union[NumberedUnion](codable.InternalTag("version"),
		codable.IntCase[*Square](2), codable.IntCase[Interval](300), codable.MissingTagCase[Circle]()),
	codable.Union[UntaggedUnion](codable.Untagged(),
		codable.Case[Circle](""), codable.Case[*Square](""), codable.Case[Group](""), codable.Case[Row](""),
		codable.Case[Level](""), codable.Case[int](""), codable.Case[ViaFields]("")),
	codable.Union[OverlappingUnion](codable.Untagged(),
		codable.Case[Circle](""), codable.Case[Ring](""), codable.Case[int](""), codable.Case[float64](""),
		codable.Case[string](""), codable.Case[[]byte](""), codable.Case[time.Time]("")),
}

// drawInternalCase draws a case that can share an object with other fields.
func drawInternalCase(s *Scenario) InternalUnion {
	return oneOf[InternalUnion](s, Circle{1}, &Square{2, "blue"}, Stop{})
}

func drawInternal(s *Scenario) InternalUnion {
	return caseOf[InternalUnion](s, drawInternalCase(s), drawInternalCase(s), ViaFields{s.behind(viaFields)}, unknownCase("type"))
}

func drawAdjacent(s *Scenario) AdjacentUnion {
	return caseOf[AdjacentUnion](s, Circle{1}, Row{Count: 2}, Stop{}, ViaSingleValue{s.behind(viaSingleValue)}, unknownCase("type"))
}

func drawExternal(s *Scenario) ExternalUnion {
	return caseOf[ExternalUnion](s, &Square{1, ""}, Span{2, 3}, Stop{}, ViaKeyedBy{s.behind(viaKeyedBy)}, unknownCase("new"))
}

func drawUntagged(s *Scenario) UntaggedUnion {
	if s.oneIn(4) {
		return Group{[]UntaggedUnion{drawUntagged(s), drawUntagged(s)}}
	}
	return caseOf[UntaggedUnion](s, Circle{1}, &Square{2, "blue"}, Row{Count: 3}, Level("low"), 4, ViaFields{s.behind(viaFields)})
}

func unknownCase(key string) Other { return Other{codable.ValueOf(map[string]string{key: "new"})} }

func drawOverlapping(s *Scenario) OverlappingUnion {
	if s.oneIn(4) {
		return Ring{2, drawOverlapping(s)}
	}
	return oneOf[OverlappingUnion](s, Circle{1}, Ring{Radius: 2}, 3, 4.0, 4.5, "a", "5", []byte{0xfb}, leapDay)
}

// caseOf returns one of the cases. A proxy needs Methods, and the fallback needs Dynamic.
func caseOf[U any](s *Scenario, cases ...U) U {
	return oneOf(s, slices.DeleteFunc(cases, func(c U) bool {
		t := reflect.TypeOf(c)
		return slices.Contains(proxyTypes, t) && !s.features.Has(Methods) || is[Other](t) && !s.features.Has(Dynamic)
	})...)
}
