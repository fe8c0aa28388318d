package core_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

func TestDetectFindsJSONLinesWhateverTheirColumns(t *testing.T) {
	const dagFile = `{"vertices": [{"name": "A", "parallelism": 1}]}`
	for text, want := range map[string]core.Detection{
		"{\"line\": \"a\"}\n{\"line\": \"b\"}\n{\"li":              {Content: core.KindUnknown, Records: true},
		"\uFEFF{\"vertices\": 3}\r\n \r\n{\"vertices\": 4}\r\n":    {Content: core.KindUnknown, Records: true},
		"{\"kind\": \"cat\"}\r{\"kind\": \"dog\"}":                 {Content: core.KindUnknown, Records: true},
		"# exported\n{\"kind\": NaN}\n{\"kind\": 1}":               {Content: core.KindUnknown, Records: true},
		"[\n  {\n    \"kind\": 1\n  }\n]":                          {Content: core.KindUnknown, Records: true},
		"[INFO] {a}\n{b}":                                          {Content: core.KindUnknown},
		dagFile + "\n\n":                                           {Content: core.KindDAG},
		"{\"vertices\": [\n{\"name\": \"A\"}\n{\"name\": \"B\"}\n": {Content: core.KindDAG},
	} {
		got, err := core.New(core.Options{}).Detect(t.Context(), core.DetectRequest{Text: text})
		require.NoError(t, err)
		want.Kind = core.KindDAG
		assert.Equal(t, want, *got, text)
	}
}
