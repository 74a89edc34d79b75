package config_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/config"
)

type sampled struct {
	Server struct {
		Name  string         `codable:"name" doc:"Two\nlines"`
		Wait  time.Duration  `codable:"wait,default=30s"`
		Ports []int          `codable:"ports,default=80|443,max=999"`
		Words []string       `codable:"words,default='a,b|1.10'"`
		Text  string         `codable:"a text,default=007 # \"x\""`
		Sizes map[string]int `codable:"sizes,default={\"a\": 1}"`
	} `codable:"server"`
	Debug bool   `codable:"debug,default=true"`
	Token string `codable:"token,secret,default=hunter2"`
	TLS   *struct {
		Cert string `codable:"cert"`
	} `codable:"tls"`
	Peers []struct {
		URL string `codable:"url"`
	} `codable:"peers,optional"`
}

func TestSamplesLoadOnceFilledIn(t *testing.T) {
	want, err := config.Load[sampled](config.Set("server.name=x"))
	require.NoError(t, err)
	withDefault := regexp.MustCompile(`(?m)^( *)#([^ \n].*[:=] ?\S.*)$`)
	for name, fill := range map[string][2]string{"a.yaml": {" name:", " name: x"}, "a.toml": {"#name =", "name = 'x'"}, ".env": {"#APP_SERVER_NAME=", "APP_SERVER_NAME=x"}} {
		source := func(content string) config.Source {
			if name == ".env" {
				return config.DotEnv(writeFile(t, name, content), "APP_")
			}
			return config.File(writeFile(t, name, content))
		}
		data, err := config.Sample[sampled](source(""))
		require.NoError(t, err)
		assert.NotContains(t, string(data), "hunter")

		_, err = config.Load[sampled](source(string(data)))
		require.ErrorContains(t, err, "server.name: key not found", "%s", data)

		filled := strings.Replace(string(data), fill[0], fill[1], 1)
		loads(t, want, source(filled))
		switchedOn := withDefault.ReplaceAllString(filled, "$1$2")
		assert.Equal(t, 6, strings.Count(filled, "#")-strings.Count(switchedOn, "#"))
		loads(t, want, source(switchedOn))
	}
	_, err = config.Sample[sampled](config.File("a.json"))
	assert.Error(t, err)
}
