package config

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/internal/envvars"
	"github.com/gocodable/gocodable/internal/lib/wording"
)

// reportUnread reports the variables with the prefix that no field reads. One that looks like a
// misspelling is a fault. Any other may be for another program, and is a warning.
func (l *loader) reportUnread(y *layer) {
	if len(y.tree.Unread) == 0 {
		return
	}
	// The prefix is left out, or it would make any two short names look alike.
	names := make([]string, len(y.tree.Names))
	for i, name := range y.tree.Names {
		names[i] = name[len(y.tree.Prefix):]
	}
	isSet := map[string]bool{}
	for _, v := range y.variables {
		isSet[strings.ToUpper(v.Name)] = true
	}
	for _, v := range y.tree.Unread {
		if y.tree.Prefix == "" && v.MayBeBase64() {
			v.Name = ""
		}
		unknown := y.unknownVariable(v.Name, v.NameAt)
		name := y.withoutPrefix(v.Name)
		if meant := closestVariable(name, names); meant != "" && !isFromKubernetes(v) {
			unknown.Suggestion = y.tree.Prefix + meant
		}
		if unknown.Suggestion != "" && !isSet[strings.ToUpper(unknown.Suggestion)] && l.rejectsUnknownKeys() {
			y.faults = append(y.faults, unknown)
		} else {
			y.warnings = append(y.warnings, unknown)
		}
	}
}

// dropUnknownVariables does the same for the variables that hand-written code has not read. It takes
// those that are no fault out of the tree.
func (l *loader) dropUnknownVariables(faults errors.List) (dropped bool) {
	for _, fault := range faults {
		at := l.follow(fault.Path)
		key := at.keyOrigin()
		if !isCause(fault, errors.ErrUnknownKey) || key.layer == nil || !key.layer.hasVariables() {
			continue
		}
		y, name := key.layer, cmp.Or(key.variable(), at.node.Data.spelling)
		if y.kind != envLayer || y.tree.Prefix != "" { // or else most variables are for other programs
			isLink := func(v envvars.Variable) bool { return v.Name == name && isFromKubernetes(v) }
			if fault.Suggestion != "" && l.rejectsUnknownKeys() && !slices.ContainsFunc(y.variables, isLink) {
				continue
			}
			y.warnings = append(y.warnings, y.unknownVariable(name, int(key.position().Offset)))
		}
		at.node.Data.isRemoved, dropped = true, true
	}
	return dropped
}

// withoutPrefix returns the name of a variable without the layer's prefix, in either of its forms.
func (y *layer) withoutPrefix(variable string) string {
	if len(variable) >= len(y.tree.Prefix) && strings.EqualFold(variable[:len(y.tree.Prefix)], y.tree.Prefix) {
		return variable[len(y.tree.Prefix):]
	}
	return variable[min(len(y.givenPrefix), len(variable)):]
}

func (y *layer) unknownVariable(name string, offset int) *errors.DecodingError {
	return y.faultInVariable(name, offset, errors.ErrUnknownKey, strings.TrimSpace("no setting has the variable "+name))
}

// closestVariable returns the one of names that name was meant to be, with any _FILE at its end, or "".
func closestVariable(name string, names []string) string {
	for some := range slices.Chunk(names, wording.MaxCandidates) {
		if meant := wording.Closest(name, slices.Values(some)); meant != "" {
			return meant
		}
	}
	if name, ok := envvars.CutFileSuffix(name); ok && len(name) <= wording.Longest {
		if meant := closestVariable(name, names); meant != "" {
			return meant + envvars.FileSuffix
		}
	}
	return ""
}

// serviceLink matches the assignments that Kubernetes adds for each service. For one that is
// named app-db, APP_DB_PORT=tcp://10.0.0.1:5432 is no misspelling of APP_DB_HOST.
var serviceLink = regexp.MustCompile(`^\w+_(SERVICE_(HOST|PORT\w*)=|PORT_\d+_(TCP|UDP|SCTP)\w*=|PORT=(tcp|udp|sctp)://)`)

func isFromKubernetes(v envvars.Variable) bool {
	return serviceLink.MatchString(v.Name + "=" + v.Value)
}
