package config

import (
	"cmp"
	stderrors "errors"
	"log/slog"
	"math"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/lib/wording"
	"github.com/gocodable/gocodable/internal/report"
	"github.com/gocodable/gocodable/storage"
	"github.com/gocodable/gocodable/storage/target"
)

// A finding is a fault or a warning, with the layer that it is about.
type finding struct {
	*errors.DecodingError
	// layer is nil if no layer is to blame, as when there is none.
	layer *layer
	// shape is the type in which the fault's path counts.
	shape target.Shape
	// isMissing means that a required key is in no layer. The Detail then says where to set it.
	isMissing bool
}

// traceAll gathers what the layers have found, and what decoding the tree has.
func (l *loader) traceAll(faults, warnings errors.List) {
	l.Walk(l.root, func(n *node) {
		if faultOf(n) != nil {
			n.Origin.layer.faults = append(n.Origin.layer.faults, expansionFault(n))
		}
	})
	type spot struct {
		source   string
		position errors.Position
		path     string
	}
	isFaulty := map[spot]bool{}
	for _, y := range l.layers {
		for _, fault := range y.faults {
			found := y.finding(fault)
			l.faults = append(l.faults, found)
			isFaulty[spot{found.Source, found.Position, found.Path.String()}] = true
		}
		for _, warning := range y.warnings {
			l.warnings = append(l.warnings, y.finding(warning))
		}
	}
	isPartial := slices.ContainsFunc(l.layers, func(y *layer) bool { return y.doc == nil || y.isIncomplete })
	for _, fault := range faults {
		at := l.follow(fault.Path)
		// What a layer that could not be read would have added to an object is not known.
		isAboutWhole := isObject(at.node) && !isCause(fault, errors.ErrUnknownKey) && fault.Kind != errors.ErrTypeMismatch
		if isPartial && (isAboutWhole || fault.Kind == errors.ErrKeyNotFound) {
			continue
		}
		// One fault for each value is enough: an unknown tag explains why its value does not fit.
		if found := l.trace(fault, at); faultOf(at.node) == nil && !isFaulty[spot{found.Source, found.Position, found.Path.String()}] {
			l.faults = append(l.faults, found)
		}
	}
	for _, warning := range warnings {
		if count, isCount := stderrors.AsType[storage.MoreWarnings](warning.Err); isCount {
			l.moreWarnings += int(count)
			continue
		}
		l.warnings = append(l.warnings, l.trace(warning, l.follow(warning.Path)))
	}
}

// finding completes a fault that was found in the layer alone.
func (y *layer) finding(fault *errors.DecodingError) finding {
	own := *fault
	if y.kind != envLayer || own.Source == "" {
		own.Source = y.name
	} else {
		own.Source = y.tree.Shown(own.Source)
	}
	if y.text == nil {
		own.Position = errors.Position{}
	}
	return finding{DecodingError: &own, layer: y, shape: y.shape}
}

// trace turns a fault in the merged tree into one in the layer that it comes from.
func (l *loader) trace(fault *errors.DecodingError, at place) finding {
	own, from := *fault, at.nearest
	if m := at.node; at.keyOrigin().layer != nil && isAboutKey(fault, m) {
		from = m.KeyOrigin
		if isCause(fault, errors.ErrUnknownKey) {
			own.Suggestion = cmp.Or(closestKey(m.Data.spelling, m.Data.holder.shape), own.Suggestion)
		}
	}
	own.Source, own.Position, own.Previous = from.source(), from.position(), errors.Position{}
	if isVariableForPartOfEntry(fault, at) {
		own.Detail = "the variable names no field of an entry, so it must hold a whole entry as a JSON object"
	}
	found := finding{DecodingError: &own, layer: from.layer, shape: l.shape}
	switch {
	case fault.Kind == errors.ErrKeyNotFound && fault.Found == "":
		l.placeMissing(&found)
	case from.layer != nil && from.layer.kind == fileLayer && at.node.Origin.layer != nil:
		own.Path, found.shape = append(from.layer.doc.Path(from.n), at.rest...), from.layer.shape
	}
	return found
}

// isVariableForPartOfEntry finds a variable such as APP_SERVICES_DB_IMGE, in which all of DB_IMGE is the key.
func isVariableForPartOfEntry(fault *errors.DecodingError, at place) bool {
	y, m := at.keyOrigin().layer, at.node
	return fault.Kind == errors.ErrTypeMismatch && y != nil && y.hasVariables() &&
		m.Data.holder.shape.Kind() == target.Map && isSection(shapeOf(m)) && strings.Contains(m.Key, "_")
}

func isAboutKey(fault *errors.DecodingError, m *node) bool {
	return isCause(fault, errors.ErrUnknownKey) || isCause(fault, errors.ErrDuplicateKey) ||
		fault.Position.Line > 0 && fault.Position == m.KeyOrigin.position() && fault.Position != m.Origin.position()
}

// closestKey returns the key of s that a misspelt one was meant to be, or "".
func closestKey(key string, s target.Shape) string {
	var known []string
	for _, f := range s.Fields() {
		known = append(append(known, f.Key), f.Aliases...)
	}
	return wording.Closest(key, slices.Values(known))
}

// placeMissing says where a missing key could be set: in the last file that has the object
// around it or else the last file, as a variable and as a flag.
func (l *loader) placeMissing(found *finding) {
	file, variables := found.layer, l.lastLayer((*layer).hasVariables)
	if file == nil || file.kind != fileLayer {
		file = l.lastLayer(func(y *layer) bool { return y.kind == fileLayer })
	}
	var ways []string
	if key, ok := l.keyIn(file, found.Path); ok {
		ways = append(ways, key+" in "+file.name)
	}
	variable, nearMiss := l.variableIn(variables, found.Path)
	if variable != "" {
		ways = append(ways, "the variable "+variable)
	}
	if flag := l.flagOf[found.Path.String()]; flag != "" {
		ways = append(ways, "the flag "+flag)
	}
	if ways == nil {
		ways = []string{"the key in one of the sources"}
	}
	found.Detail, found.isMissing = "set "+strings.Join(ways, ", or "), true
	if nearMiss != "" {
		found.Detail += "; " + nearMiss
	}
	// A misspelling is a fault of its own, with the better suggestion.
	if l.rejectsUnknownKeys() {
		found.Suggestion, found.Expected = "", ""
	}
	isBlameless := found.layer == nil || found.layer.hasVariables() || found.layer.kind == defaultsLayer
	switch {
	case isBlameless && file != nil:
		found.Source, found.Position, found.layer = file.name, errors.Position{}, file
	case isBlameless && variables != nil:
		found.Source, found.Position, found.layer = cmp.Or(variable, variables.name), errors.Position{}, variables
	}
}

func (l *loader) lastLayer(is func(*layer) bool) *layer {
	for _, y := range slices.Backward(l.layers) {
		if y.doc != nil && is(y) {
			return y
		}
	}
	return nil
}

// keyIn returns a path of the merged view as a file would have it.
func (l *loader) keyIn(file *layer, path errors.Path) (key string, ok bool) {
	if file == nil {
		return "", false
	}
	if slices.ContainsFunc(path, func(step errors.CodingKey) bool { return step.IsIndex }) {
		return "it", true
	}
	fields, ok := fieldsAlong(path, l.shape, file.shape)
	var own errors.Path
	for _, f := range fields {
		if !f.Declared { // the key of a map may be a secret
			return "it", true
		}
		own = own.Key(f.Key)
	}
	return own.String(), ok
}

// variableIn returns the variable for a path of the merged view, or "" if it has none, and a
// remark on one that is set in its place.
func (l *loader) variableIn(variables *layer, path errors.Path) (name, nearMiss string) {
	if variables == nil {
		return "", ""
	}
	fields, _ := fieldsAlong(path, l.shape, variables.shape)
	return variables.tree.Missing(fields)
}

// maxLoggedWarnings keeps a large file from flooding the log.
const maxLoggedWarnings = 100

// result delivers the warnings, and returns the error of the whole call.
func (l *loader) result() error {
	if len(l.faults) == 0 && len(l.warnings) == 0 {
		return nil
	}
	secrets := l.findSecrets()
	l.deliverWarnings(secrets)
	if len(l.faults) == 0 {
		return nil
	}
	limit := storage.MaxFaults + 1 // Capped turns the last one into a note
	if l.config.FailFast {
		limit = 1
	}
	failure := &loadError{excerpts: map[excerptKey]report.Excerpt{}}
	for _, fault := range inOrder(l.faults)[:min(limit, len(l.faults))] {
		shown := l.config.Worded(secrets.hideIn(fault))
		failure.List = append(failure.List, shown)
		if y := fault.layer; y != nil && fault.Position.Line > 0 {
			excerpt := report.Excerpt{Filename: y.name}
			if !shown.Sensitive {
				excerpt = report.LineAt(y.name, y.text, int(fault.Position.Offset))
			}
			failure.excerpts[excerptKey{fault.Source, fault.Position}] = excerpt
		}
	}
	failure.List = storage.Capped(failure.List)
	return failure
}

func (l *loader) deliverWarnings(secrets *secrets) {
	deliver, limit := l.config.OnWarning, storage.MaxWarnings
	if deliver == nil {
		limit = maxLoggedWarnings
		deliver = func(w *errors.DecodingError) { slog.Warn("config: a source has a problem", "warning", w.Error()) }
	}
	limit = min(limit, len(l.warnings))
	for _, warning := range inOrder(l.warnings)[:limit] {
		deliver(l.config.Worded(secrets.hideIn(warning)))
	}
	switch more := l.moreWarnings + len(l.warnings) - limit; {
	case more > 0 && l.config.OnWarning == nil:
		slog.Warn("config: further warnings are not logged", "count", more)
	case more > 0:
		deliver(l.config.Worded(storage.MoreWarnings(more).Warning()))
	}
}

// inOrder sorts by layer, and then by position. The note that decoding has stopped comes last.
func inOrder(findings []finding) []finding {
	rank := func(f finding) int {
		if f.layer == nil || isCause(f.DecodingError, errors.ErrLimit) && f.layer.doc != nil {
			return math.MaxInt
		}
		return f.layer.index
	}
	slices.SortStableFunc(findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Position.Offset, b.Position.Offset))
	})
	return findings
}
