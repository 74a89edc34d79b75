package yamlcodec_test

import (
	"fmt"
	"strings"

	"github.com/gocodable/gocodable/backends/yamlcodec"
)

func ExampleDecode() {
	type Service struct {
		Country string
		Version string
		Debug   bool
		Mode    int
	}
	service, err := yamlcodec.Decode[Service]([]byte("country: NO\nversion: 1.10\ndebug: off\nmode: 0o644\n"))
	fmt.Printf("%+v %v\n", service, err)

	_, err = yamlcodec.Decode[Service]([]byte("country: NO\nversion: 1.10\ndebug: maybe\nmode: 0644\n"))
	fmt.Println(err)
	// Output:
	// {Country:NO Version:1.10 Debug:false Mode:420} <nil>
	// debug: expected bool, found string (line 3, column 8)
	// mode: invalid value: a leading zero is octal in YAML 1.1 but not in 1.2; for octal start with 0o, as in 0o644, and otherwise leave the zero out (line 4, column 7)
}

func ExampleMarshal() {
	type Job struct {
		Name      string   `yaml:"name"`
		Countries []string `yaml:"countries"`
		Script    string   `yaml:"script"`
	}
	data, err := yamlcodec.Marshal(Job{"deploy", []string{"SE", "NO"}, "make\nmake install\n"})
	if err != nil {
		fmt.Println(err)
	}
	fmt.Print(string(data))
	// Output:
	// name: deploy
	// countries:
	//   - SE
	//   - "NO"
	// script: |
	//   make
	//   make install
}

func ExampleStream() {
	type Resource struct {
		Kind     string `yaml:"kind"`
		Metadata struct {
			Name string `yaml:"name"`
		} `yaml:"metadata"`
	}
	manifests := strings.NewReader(`---
kind: Service
metadata: {name: web}
---
kind: Secret
metadata: {}
---
kind: Deployment
metadata: {name: web}
---
`)
	for resource, err := range yamlcodec.Stream[Resource](manifests) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(resource.Kind, resource.Metadata.Name)
	}
	// Output:
	// Service web
	// record 2: metadata.name: key not found (line 6, column 11)
	// Deployment web
}

func ExampleSkipEmpty() {
	type Resource struct{ Kind string }
	manifests := strings.NewReader("kind: Service\n---\n# Source: ingress.yaml\n---\nkind: Deployment\n")
	for resource, err := range yamlcodec.Stream[Resource](manifests, yamlcodec.SkipEmpty()) {
		fmt.Println(resource.Kind, err)
	}
	// Output:
	// Service <nil>
	// Deployment <nil>
}

func ExampleOctalLeadingZero() {
	type Volume struct{ DefaultMode int }
	fmt.Println(yamlcodec.Decode[Volume]([]byte("defaultMode: 0644"), yamlcodec.OctalLeadingZero()))
	// Output: {420} <nil>
}

func ExampleTagFunc() {
	environment := map[string]string{"PORT": "8080"}
	env := yamlcodec.TagFunc("!env", func(name string) (string, error) {
		if value, ok := environment[name]; ok {
			return value, nil
		}
		return "", fmt.Errorf("%s is not set", name)
	})
	type Server struct {
		Port int    `yaml:"port"`
		Host string `yaml:"host"`
	}
	fmt.Println(yamlcodec.Decode[Server]([]byte("port: !env PORT\nhost: localhost"), env))

	_, err := yamlcodec.Decode[Server]([]byte("port: !env PROT\nhost: !secret db_host"), env)
	fmt.Println(err)
	// Output:
	// {8080 localhost} <nil>
	// port: PROT is not set (line 1, column 7)
	// host: invalid value: the tag "!secret" is unknown (line 2, column 7)
}
