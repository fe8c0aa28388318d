package dagfile_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/format/dagfile"
)

// Every recorded DAG, valid or not, reads as encoding/json reads it, by either parser.
func TestRecordedDAGsRead(t *testing.T) {
	for _, op := range []string{"verify", "run"} {
		lines, err := os.ReadFile("../../vectors/testdata/" + op + ".jsonl")
		require.NoError(t, err)
		require.NotEmpty(t, lines)
		for line := range strings.Lines(string(lines)) {
			var recorded struct{ Input struct{ DAG json.RawMessage } }
			require.NoError(t, json.Unmarshal([]byte(line), &recorded))
			var want dag.DAG
			require.NoError(t, json.Unmarshal(recorded.Input.DAG, &want))
			for _, prefix := range []string{"", "# now it is YAML\n"} {
				file, err := dagfile.Read(prefix+string(recorded.Input.DAG), dagfile.Limits{})
				require.NoError(t, err, line)
				require.Equal(t, &want, file.DAG)
			}
		}
	}
}
