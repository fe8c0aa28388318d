package charset

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUTF16(t *testing.T) {
	for name, data := range map[string]string{
		"little-endian":         "\xFF\xFEa\x00\xE9\x00\x3D\xD8\x00\xDE",
		"big-endian":            "\xFE\xFF\x00a\x00\xE9\xD8\x3D\xDE\x00",
		"little-endian, no BOM": "a\x00\xE9\x00\x3D\xD8\x00\xDE",
		"big-endian, no BOM":    "\x00a\x00\xE9\xD8\x3D\xDE\x00",
	} {
		assert.Nil(t, Identify(data), name)
		assert.Equal(t, "aé😀", Decode(data), name)
		streamed, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(data)), data))
		require.NoError(t, err, name)
		assert.Equal(t, "aé😀", string(streamed), name)
		assert.Equal(t, data+"b", Decode(data+"b"), "%s: a truncated file is not decoded", name)
	}
}

func TestOtherBytesPassThrough(t *testing.T) {
	const data = BOM + "\uFFFD caf\xE9"
	assert.Equal(t, "\uFFFD caf\xE9", Decode(data))
	assert.Equal(t, 7, IndexInvalid(Decode(data)))
	assert.Equal(t, -1, IndexInvalid("\uFFFD café"))
	assert.Zero(t, testing.AllocsPerRun(1, func() { Decode(data) }))
	r := strings.NewReader(data)
	assert.Same(t, r, NewReader(r, data))
}

func TestIdentify(t *testing.T) {
	for head, want := range map[string]Kind{
		"\x1F\x8B\x08":                Compressed,
		"\x89PNG\r\n":                 Document,
		"ORC\x00\x01\x02":             Columnar,
		"\uFFFD\uFFFDa\x00":           Garbled,
		"\x7FELF\x02\x01\x01\x00\x00": Unknown,
		"%PDF-1.7\x00\x01\x02":        Document,
	} {
		got := Identify(head)
		require.NotNil(t, got, "%q", head)
		assert.Equal(t, want, got.Kind, "%q", head)
		assert.False(t, got.MayBeText, "%q", head)
	}
	assert.True(t, Identify("%PDF- starts every PDF file").MayBeText)
	for _, text := range []string{"", "ORC is a file format", "\x1B[1m\x1B[31mFAILED\x1B[0m\a", "caf\xE9"} {
		assert.Nil(t, Identify(text), "%q", text)
	}
}
