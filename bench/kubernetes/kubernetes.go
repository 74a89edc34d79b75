// Package kubernetes supplies the types of k8s.io/api with that module's own
// test data, which sets every field. The types embed structs, are full of
// pointers and omitempty, and have UnmarshalJSON methods for times and quantities.
package kubernetes

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	apps "k8s.io/api/apps/v1"
	core "k8s.io/api/core/v1"

	"github.com/gocodable/gocodable/bench/corpus"
)

// Inputs returns two objects of about 60 KB and two of a few KB.
func Inputs() ([]corpus.Input, error) {
	dir, err := moduleDir()
	if err != nil {
		return nil, fmt.Errorf("finding k8s.io/api, which needs the bench module as the working directory: %w", err)
	}
	var inputs []corpus.Input
	for _, object := range []struct {
		file  string
		input corpus.Input
	}{
		{"core.v1.Pod.json", corpus.NewInput[core.Pod]("k8s_pod", nil)},
		{"apps.v1.Deployment.json", corpus.NewInput[apps.Deployment]("k8s_deployment", nil)},
		{"core.v1.Node.json", corpus.NewInput[core.Node]("k8s_node", nil)},
		{"core.v1.Service.json", corpus.NewInput[core.Service]("k8s_service", nil)},
	} {
		if object.input.Data, err = os.ReadFile(filepath.Join(dir, "testdata", "HEAD", object.file)); err != nil {
			return nil, err
		}
		inputs = append(inputs, object.input)
	}
	return inputs, nil
}

// moduleDir asks the go command where k8s.io/api is in the module cache.
var moduleDir = sync.OnceValues(func() (string, error) {
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "k8s.io/api").Output()
	return strings.TrimSpace(string(out)), err
})
