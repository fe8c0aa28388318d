package say_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/biplane-dag/biplane/core/internal/say"
)

func TestWords(t *testing.T) {
	for want, got := range map[string]string{
		"999":                         say.Number(999),
		"-100,000":                    say.Number(-100000),
		"1 task":                      say.Count(1, "task"),
		"1,009 tasks":                 say.Count(1009, "task"),
		"1,023 bytes":                 say.Bytes(1023),
		"104,857,600 bytes (100 MiB)": say.Bytes(100 << 20),
		"93.4 MiB":                    say.Size(97890789),
		"1.25 s":                      say.Seconds(1250),
		"a, b or c":                   say.List("or", "a", "b", "c"),
	} {
		assert.Equal(t, want, got)
	}
}
