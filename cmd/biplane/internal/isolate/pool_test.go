package isolate

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
)

func newPool(t *testing.T, size int, limits Limits) *Pool {
	p := NewPool(size, limits)
	t.Cleanup(p.Close)
	return p
}

func TestEachCallerOfAPoolGetsItsOwnAnswer(t *testing.T) {
	p := newPool(t, 2, ample)
	var callers sync.WaitGroup
	for i := range 20 {
		callers.Go(func() {
			request := fmt.Appendf(nil, `{"op": "reducers", "input": {"bytes": %d000000000}}`, i+1)
			assert.Equal(t, string(core.New(core.Options{}).Call(t.Context(), request)), string(p.Call(t.Context(), request)))
		})
	}
	callers.Wait()
}

func TestALongCallBlocksNoOtherAndCanBeCanceled(t *testing.T) {
	p := newPool(t, 2, ample)
	ctx, leave := context.WithCancel(t.Context())
	long := make(chan []byte)
	go func() { long <- p.Call(ctx, planRequest(collisions)) }()
	require.Eventually(t, func() bool { return len(p.busy) == 1 }, time.Minute, time.Millisecond)
	assert.Contains(t, string(p.Call(t.Context(), planRequest(harmless))), `{"result":`)
	leave()
	assert.Contains(t, string(<-long), `"code":"canceled"`)
	assert.Contains(t, string(p.Call(t.Context(), planRequest(harmless))), `{"result":`)
}

func TestAPoolLimitsWorkWithoutAScriptToo(t *testing.T) {
	p := newPool(t, 1, Limits{Time: ample.Time, Memory: 48 << 20})
	assert.JSONEq(t, `{"error": {"code": "limit", "message": "The work was stopped at 48 MiB of memory, the limit for one call to a server."}}`,
		string(p.Call(t.Context(), []byte(`{"op": "run", "input": {"text": "vertices: [{name: A, parallelism: 1000000}]"}}`))))
	assert.Contains(t, string(p.Call(t.Context(), planRequest(harmless))), `{"result":`)
}

func TestAPoolsChildGetsTheFilesLoadedIntoThatPoolAlone(t *testing.T) {
	load := func(p *Pool, text string) string {
		var answer struct{ Result core.Binding }
		require.NoError(t, json.Unmarshal(p.Call(t.Context(), fmt.Appendf(nil, `{"op": "load", "input": {"text": %q}}`, text)), &answer))
		return answer.Result.Handle
	}
	const mine, sameCRC = "hhhhhhhhhhhhhhhhhhhhhhhh", "ljkkkjkhjjinjmkhhokjjhhh"
	p := newPool(t, 1, ample)
	handle := load(p, mine)
	assert.NotEqual(t, handle, load(p, sameCRC))
	output := func(binding string) string {
		return string(p.Call(t.Context(), fmt.Appendf(nil, `{"op": "output", "input": {"name": "o", "inputs": {"t": %s},
			"text": "{inputs: [{name: t}], vertices: [{name: A, input: t, output: o}]}"}}`, binding)))
	}
	assert.Contains(t, output(fmt.Sprintf(`{"text": %q}`, sameCRC)), sameCRC)
	assert.Contains(t, output(fmt.Sprintf(`{"handle": %q}`, handle)), mine)
	assert.Contains(t, output(fmt.Sprintf(`{"handle": %q}`, load(newPool(t, 1, ample), "another file"))), core.CodeUnknownHandle)
}
