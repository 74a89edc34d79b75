package main

import (
	stderrors "errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/edit"
	"github.com/gocodable/gocodable/errors"
	"github.com/gocodable/gocodable/mirror"
)

// runCommand runs get, set or unset. A file is one layer, so it may lack any key.
func runCommand(args []string, out io.Writer) error {
	switch {
	case args[0] == "get" && len(args) == 3:
		return get(args[1], args[2], out)
	case args[0] == "set" && len(args) == 4:
		return set(args[1], args[2], args[3])
	case args[0] == "unset" && len(args) == 3:
		return unset(args[1], args[2])
	}
	return stderrors.New("usage: config get FILE PATH, config set FILE PATH VALUE or config unset FILE PATH")
}

// settingsAt returns what one file and the defaults give at a path and below it.
func settingsAt(file, path string) (config.Effective, error) {
	_, effective, err := config.Explain[Settings](config.OptionalFile(file), config.Options(codable.AllowMissing()))
	return slices.DeleteFunc(effective, func(s config.Setting) bool {
		rest, ok := strings.CutPrefix(s.Path.String(), path)
		return !ok || rest != "" && rest[0] != '.' && rest[0] != '['
	}), err
}

func get(file, path string, out io.Writer) error {
	found, err := settingsAt(file, path)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return fmt.Errorf("there is no setting %s", path)
	}
	_, err = io.WriteString(out, found.String())
	return err
}

func set(file, path, text string) error {
	var value any
	err := edit.File(file, func(s *Settings) (err error) {
		if err = mirror.Set(s, path, text); err == nil {
			value, err = mirror.Get(s, path)
		}
		return err
	}, codable.AllowMissing())
	if err != nil {
		return err
	}
	// A default is no change to the Settings. It must be written all the same, to overrule other layers.
	found, err := settingsAt(file, path)
	if err != nil || len(found) != 1 || found[0].Source != "" {
		return err
	}
	return edit.File(file, func(v *codable.Value) error {
		*v = v.Set(value, found[0].Path)
		return v.Err()
	})
}

// unset edits the file as a Value, since a field of Settings cannot be absent.
func unset(file, path string) error {
	steps, err := errors.ParsePath(path)
	if err != nil {
		return err
	}
	return edit.File(file, func(v *codable.Value) error {
		if err := v.Get(steps).Err(); err != nil {
			return err
		}
		*v = v.Delete(steps)
		return nil
	})
}
