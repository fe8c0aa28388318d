package core_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

const copyDAG = "{inputs: [{name: in}], vertices: [{name: A, input: in, output: out}]}"

func copied(t *testing.T, e *core.Engine, b core.Binding) (string, error) {
	t.Helper()
	d := core.Text(copyDAG)
	d.Inputs = map[string]core.Binding{"in": b}
	output, err := e.Output(t.Context(), core.OutputRequest{Document: d, Name: "out", Format: "jsonl"})
	if err != nil {
		return "", err
	}
	return output.Text, nil
}

func load(t *testing.T, e *core.Engine, name, text string) core.Binding {
	t.Helper()
	b, err := e.Load(t.Context(), core.LoadRequest{Name: name, Reader: strings.NewReader(text)})
	require.NoError(t, err)
	return *b
}

func assertRefused(t *testing.T, code string, err error) {
	t.Helper()
	var refusal *diag.Error
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, code, refusal.Code, refusal.Message)
}

func TestOneDAGReadsEachBoundFile(t *testing.T) {
	e := core.New(core.Options{})
	for want, b := range map[string]core.Binding{
		`{"n":1}`:                              load(t, e, "a.csv", "n\n1\n"),
		`{"n":2}`:                              load(t, e, "a.csv", "n\n2\n"),
		`{"n":3}`:                              {Name: "a.CSV", Text: new("n\n3\n")},
		`{"line":"n"}` + "\n" + `{"line":"1"}`: load(t, e, "a.txt", "n\n1\n"),
	} {
		got, err := copied(t, e, b)
		require.NoError(t, err)
		assert.Equal(t, want+"\n", got)
	}
}

func TestAnEvictedFileCanBeLoadedAgain(t *testing.T) {
	e := core.New(core.Options{Limits: core.Limits{InputBytes: 10}})
	first := load(t, e, "a", "first")
	second := load(t, e, "b", "second")
	_, err := copied(t, e, first)
	assertRefused(t, core.CodeUnknownHandle, err)

	assert.Equal(t, first, load(t, e, "a", "first"))
	_, err = copied(t, e, first)
	require.NoError(t, err)

	// These two never fit in the cache together, so the error must not ask for another load.
	both := core.Text(copyDAG)
	both.Inputs = map[string]core.Binding{"in": first, "other": second}
	_, err = e.Plan(t.Context(), both)
	assertRefused(t, diag.CodeLimit, err)
}

type repeated byte

func (r repeated) Read(b []byte) (int, error) {
	for i := range b {
		b[i] = byte(r)
	}
	return len(b), nil
}

func TestLoadGivesUpOnAnEndlessFile(t *testing.T) {
	e := core.New(core.Options{Limits: core.Limits{InputBytes: 1 << 20}})
	_, err := e.Load(t.Context(), core.LoadRequest{Reader: repeated('a')})
	assertRefused(t, diag.CodeLimit, err)
	_, err = e.Load(t.Context(), core.LoadRequest{Reader: repeated(0)})
	assertRefused(t, "bad-encoding", err)
}

func TestAFailedRunHasNoOutput(t *testing.T) {
	d := core.Text("{inputs: [{name: in, text: a}], vertices: [{name: A, input: in, output: out}], faults: [{vertex: A, task: 0, fail: 4}]}")
	_, err := core.New(core.Options{}).Output(t.Context(), core.OutputRequest{Document: d, Name: "out"})
	assertRefused(t, "run-failed", err)
}
