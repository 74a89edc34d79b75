package config_test

import (
	"errors"
	"flag"
	"iter"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/backends/csvcodec"
	"github.com/gocodable/gocodable/backends/yamlcodec"
	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
	"github.com/gocodable/gocodable/jsoncodec"
	"github.com/gocodable/gocodable/mirror"
)

// TestSecretsStayHidden shows that nothing leaks. These tests show what is printed instead.

func TestNothingThatAMethodSaysOfASecretIsShown(t *testing.T) {
	type settings struct {
		Key    chattyKey      `codable:"key,secret"`
		Quotas map[string]int `codable:"quotas,secret"`
	}
	source := []byte(`{"key": "j-` + marker + `", "quotas": {"` + marker + `": true}}`)
	_, err := jsoncodec.Decode[settings](source)
	want := "a.json:1:9: key: invalid value: the reason is not shown, as it may repeat a secret\n" +
		"a.json:1:40: quotas[\"<secret>\"]: expected int, found bool\n"
	assert.Equal(t, want, codable.Report(err, "a.json", source))
	_, err = config.Load[settings](config.Bytes("a.json", source, nil))
	assert.Equal(t, want, config.Report(err))
}

func TestAReportShowsALineWholeOrNotAtAll(t *testing.T) {
	type settings struct {
		Port     int    `codable:"port"`
		Password string `codable:"password,secret,optional"`
	}
	for source, isShown := range map[string]bool{
		"{\"port\": \"high\",\n\"password\": \"hunter2\"}":    true,
		`{"port": "high", "password": "hunter2"}`:             false,
		`{"port": "high", "pasword": "hunter2"}`:              false,
		"{\"port\": \"hunter2\",\n\"password\": \"hunter2\"}": false,
		`{"port": 80, "password": hunter2}`:                   false,
	} {
		_, decodeErr := jsoncodec.Decode[settings]([]byte(source))
		_, loadErr := config.Load[settings](config.Bytes("a.json", []byte(source), nil))
		firstLine, _, _ := strings.Cut(source, "\n")
		for _, report := range []string{codable.Report(decodeErr, "a.json", []byte(source)), config.Report(loadErr)} {
			assert.Contains(t, report, "a.json:1:")
			assert.NotContains(t, report, "hunter2")
			assert.Equal(t, isShown, strings.Contains(report, " 1 | "), report)
			assert.Equal(t, isShown, strings.Contains(report, firstLine), report)
		}
	}
}

func TestADefaultWithASecretInAUnionIsNotPrinted(t *testing.T) {
	type settings struct {
		Logins []credential `codable:"logins,default='[{\"kind\":\"token\",\"token\":\"hunter2\"}]'"`
	}
	sample, err := config.Sample[settings](config.File("a.yaml"), credentialUnion)
	require.NoError(t, err)
	flags := flag.NewFlagSet("app", flag.ContinueOnError)
	require.NoError(t, config.DefineFlags[settings](flags, credentialUnion))
	var usage strings.Builder
	flags.SetOutput(&usage)
	flags.PrintDefaults()
	for _, text := range []string{string(sample), usage.String()} {
		assert.Contains(t, text, "logins")
		assert.NotContains(t, text, "hunter2")
	}
}

func TestATokenInAURLIsMaskedInPlainStrings(t *testing.T) {
	type settings struct {
		Remote  string         `codable:"remote"`
		Weights map[string]int `codable:"weights"`
	}
	source := `{"remote": "https://hunter2@host/repo", "weights": {"https://hunter2@host": 1}}`
	got, effective, err := config.Explain[settings](config.Bytes("a.json", []byte(source), nil))
	require.NoError(t, err)
	for _, text := range []string{effective.String(), mirror.Dump(got)} {
		assert.Contains(t, text, "https://xxxxx@host/repo")
		assert.NotContains(t, text, "hunter2")
	}
}

// A renamedLogin writes its secret under a key that no field has.
type renamedLogin struct {
	User string `codable:"user"`
	Pass string `codable:"pass,secret"`
}

func (l renamedLogin) EncodeTo(e codable.Encoder) error {
	c, err := e.Keyed()
	if err != nil {
		return err
	}
	return errors.Join(c.Encode("user", l.User), c.Encode("pw", l.Pass))
}

// An unexportedLogin writes a secret that only its method can reach.
type unexportedLogin struct {
	User string `codable:"user"`
	pass string `codable:",secret"`
}

func (l unexportedLogin) EncodeTo(e codable.Encoder) error {
	return renamedLogin{l.User, l.pass}.EncodeTo(e)
}

func TestAMethodCannotWriteASecretUnderAnotherKey(t *testing.T) {
	for _, v := range []any{renamedLogin{"ada", "hunter2"}, unexportedLogin{"ada", "hunter2"}} {
		redacted, err := jsoncodec.Marshal(v, codable.RedactSecrets())
		require.NoError(t, err)
		assert.JSONEq(t, `{"user": "ada", "pw": "<secret>"}`, string(redacted))
		assert.NotContains(t, mirror.Dump(v), "hunter2")
	}
}

func TestStreamsAndKeyPathsHideSecrets(t *testing.T) {
	type row struct {
		Key    chattyKey      `codable:"key,secret"`
		Quotas map[string]int `codable:"quotas,secret,optional"`
	}
	object := `{"key": "j-` + marker + `", "quotas": {"` + marker + `": true}}`
	table := "key,quotas." + marker + "\nj-" + marker + ",x\n"
	for source, records := range map[string]iter.Seq2[row, error]{
		object:             jsoncodec.Stream[row](strings.NewReader(object)),
		"[" + object + "]": jsoncodec.Elements[row](strings.NewReader("[" + object + "]")),
		"---\n" + object:   yamlcodec.Stream[row](strings.NewReader("---\n" + object)),
		table:              csvcodec.Stream[row](strings.NewReader(table)),
	} {
		o := &printout{t: t, about: source}
		for _, err := range records {
			o.checkError("a stream", err)
			o.check("its report", codable.Report(err, "file", []byte(source)))
		}
		assert.Equal(t, 2, o.faults, source)
	}

	o := &printout{t: t}
	o.checkError("Set", mirror.Set(new(row), "key", "j-"+marker))
	o.checkError("Set of an entry", mirror.Set(new(row), "quotas."+marker, "x"))
	assert.Equal(t, 2, o.faults)
}
