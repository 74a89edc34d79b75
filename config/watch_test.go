package config_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gocodable/gocodable/codable"
	"github.com/gocodable/gocodable/config"
)

// The tests run on the clock of package synctest, which also fails one that leaves a goroutine.

// watching returns a function that lets some time pass, and returns what has been yielded since its last call.
func watching(t *testing.T, sources ...config.Source) (after func(time.Duration) []string) {
	results := make(chan string, 100)
	go func() {
		for v, err := range config.Watch[listener](t.Context(), sources...) {
			results <- fmt.Sprint(v.Port, " ", err != nil)
		}
	}()
	return func(wait time.Duration) (yielded []string) {
		time.Sleep(wait)
		for synctest.Wait(); len(results) > 0; {
			yielded = append(yielded, <-results)
		}
		return yielded
	}
}

func save(t *testing.T, path, content string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

const longEnough = 2 * time.Second

func TestWatchYieldsEachChangeAndGoesOnAfterABadFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := writeFile(t, "a.yaml", "port: 1")
		after := watching(t, config.File(path))
		assert.Equal(t, []string{"1 false"}, after(longEnough))
		for _, step := range [][2]string{{"port: 2", "2 false"}, {"port: [", "0 true"}, {"port: 3", "3 false"}, {"", "80 false"}} {
			save(t, path, step[0])
			assert.Equal(t, []string{step[1]}, after(longEnough))
			save(t, path, step[0])
			assert.Empty(t, after(longEnough), "the content is the same")
		}
		require.NoError(t, os.Remove(path))
		assert.Equal(t, []string{"0 true"}, after(longEnough))
	})
}

func TestWatchWaitsForASaveToEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := writeFile(t, "a.yaml", "")
		after := watching(t, config.OptionalFile(path))
		assert.Empty(t, after(600*time.Millisecond), "the first load meets a save too")
		save(t, path, "port: 1")
		assert.Equal(t, []string{"1 false"}, after(longEnough))

		save(t, path, "")
		assert.Empty(t, after(900*time.Millisecond))
		for _, part := range []string{"port: 1", "port: 12", "port: 123", "port: 1234"} {
			save(t, path, part)
			assert.Empty(t, after(200*time.Millisecond))
		}
		assert.Equal(t, []string{"1234 false"}, after(longEnough))

		require.NoError(t, os.Rename(path, path+"~"))
		assert.Empty(t, after(900*time.Millisecond))
		save(t, path+".new", "port: 5")
		require.NoError(t, os.Rename(path+".new", path))
		assert.Equal(t, []string{"5 false"}, after(longEnough))
	})
}

func TestWatchFollowsTheLinksThatKubernetesSwaps(t *testing.T) {
	dir := t.TempDir()
	if os.Symlink("..data/port", filepath.Join(dir, "port")) != nil {
		t.Skip("the system has no symbolic links")
	}
	require.NoError(t, os.Symlink("..data/a.yaml", filepath.Join(dir, "a.yaml")))
	synctest.Test(t, func(t *testing.T) {
		mount := func(port string) {
			save(t, filepath.Join(dir, port, "a.yaml"), "port: "+port)
			save(t, filepath.Join(dir, port, "port"), port)
			require.NoError(t, os.Symlink(port, filepath.Join(dir, "..data_tmp")))
			require.NoError(t, os.Rename(filepath.Join(dir, "..data_tmp"), filepath.Join(dir, "..data")))
		}
		mount("1")
		file := watching(t, config.File(filepath.Join(dir, "a.yaml")))
		secret := watching(t, env, config.WithEnviron("APP_PORT_FILE="+filepath.Join(dir, "port")))
		assert.Equal(t, []string{"1 false", "1 false"}, append(file(longEnough), secret(0)...))
		mount("2")
		assert.Equal(t, []string{"2 false", "2 false"}, append(file(longEnough), secret(0)...))
	})
}

func TestWatchSeesAnOptionalFileAppear(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), ".env")
		after := watching(t, yaml("port: 1"), config.DotEnv(path, ""))
		assert.Equal(t, []string{"1 false"}, after(0))
		save(t, path, "PORT=2")
		assert.Equal(t, []string{"2 false"}, after(longEnough))
	})
}

func TestWatchGoesOnAfterAFilePastALimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := writeFile(t, "a.yaml", "port: ["+strings.Repeat("1,", 20_000)+"]")
		after := watching(t, config.File(path), config.Options(codable.MaxMemory(1<<20)))
		assert.Equal(t, []string{"0 true"}, after(longEnough))
		save(t, path, "port: 2")
		assert.Equal(t, []string{"2 false"}, after(longEnough))
	})
}

func TestWatchEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		count := 0
		for _, err := range config.Watch[listener](ctx) {
			require.NoError(t, err)
			count++
		}
		for _, err := range config.Watch[listener](ctx) {
			t.Error("the context was done", err)
		}
		for _, err := range config.Watch[listener](t.Context()) {
			require.NoError(t, err)
			break
		}
		for _, err := range config.Watch[listener](t.Context(), config.Flags(nil)) {
			require.ErrorContains(t, err, "the FlagSet is nil")
			count++
		}
		assert.Equal(t, 2, count)
	})
}
