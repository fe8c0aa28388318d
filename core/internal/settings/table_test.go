package settings_test

import (
	"embed"
	"io/fs"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/internal/settings"
)

//go:embed *.go
var sources embed.FS

func TestEveryKeyIsInTheTable(t *testing.T) {
	names, err := fs.Glob(sources, "*.go")
	require.NoError(t, err)
	outside := regexp.MustCompile(`(?m)^\s*(var )?\w+\s*= Key\{`)
	for _, name := range names {
		source, err := sources.ReadFile(name)
		require.NoError(t, err)
		assert.Empty(t, outside.FindAllString(string(source), -1), "%s: wrap each Key in define(), so that it joins the table", name)
	}
}

func TestTheTableIsConsistent(t *testing.T) {
	require.NotEmpty(t, settings.Table())
	for _, k := range settings.Table() {
		for _, name := range append([]string{k.Name}, k.Old...) {
			found, _ := settings.Lookup(name)
			assert.Equal(t, k, found, "%s names two keys", name)
		}
		assert.Regexp(t, `^\S.*\.$`, k.Meaning)
		if k.Default != "" {
			layer, warnings := settings.Normalize(map[string]string{k.Name: k.Default}, "")
			assert.Empty(t, warnings, k.Name)
			assert.Equal(t, k.Default, layer.Values[k.Name])
		}
	}
}

func TestReaderParsesAsHadoopDoes(t *testing.T) {
	read := func(k settings.Key, value string) *settings.Reader {
		return settings.NewReader(map[string]string{k.Name: value})
	}
	for value, want := range map[string]int{"\t12\n": 12, "+7": 7, "0x1F": 31, "-0X10": -16, "010": 10} {
		assert.Equal(t, want, read(settings.ShuffleMinTasks, value).Int(settings.ShuffleMinTasks), value)
	}
	for _, value := range []string{"", "2.5", "1_000", "2147483648", "1MB"} {
		r := read(settings.ShuffleMinTasks, value)
		r.Int(settings.ShuffleMinTasks)
		assert.ErrorContains(t, r.Err(), "whole number", value)
	}
	for value, want := range map[string]float32{".5": 0.5, "1f": 1, "2.5e-1d": 0.25, "0x1p-1": 0.5} {
		assert.InDelta(t, want, read(settings.ShuffleMinFraction, value).Float(settings.ShuffleMinFraction), 0, value)
	}
	for _, value := range []string{"half", "inf", "1_0", "50%"} {
		r := read(settings.ShuffleMinFraction, value)
		r.Float(settings.ShuffleMinFraction)
		assert.ErrorContains(t, r.Err(), "a number", value)
	}
}

// FuzzNormalize checks that Hadoop can parse any value that gets no warning.
func FuzzNormalize(f *testing.F) {
	for _, seed := range []string{"256MB", "1,000", " 0x1F", "0.5f", "yes", "NaN", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		for _, k := range settings.Table() {
			layer, warnings := settings.Normalize(map[string]string{k.Name: value}, "")
			r := settings.NewReader(layer.Values)
			switch k.Type {
			case settings.Size, settings.Count:
				r.Int64(k)
			case settings.Fraction:
				r.Float(k)
			case settings.Switch, settings.Choice:
			}
			assert.True(t, r.Err() == nil || len(warnings) > 0, "%s: %v", k.Name, r.Err())
		}
	})
}
