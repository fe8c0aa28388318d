package core_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

const threeToTwo = `"text":"{vertices: [{name: A, parallelism: 3}, {name: B, parallelism: 2}], edges: [{from: A, to: B, movement: scatter-gather}]}"`

func refusal(ctx context.Context, t *testing.T, engine *core.Engine, request string) diag.Error {
	t.Helper()
	var answer struct{ Error diag.Error }
	require.NoError(t, json.Unmarshal(engine.Call(ctx, []byte(request)), &answer))
	return answer.Error
}

func TestCallRefusesWithACodeAndACause(t *testing.T) {
	for _, c := range []struct{ request, code, cause string }{
		{``, "bad-request", "cannot be read"},
		{`[]`, "bad-request", "must be an object"},
		{`{}`, "bad-request", `"op"`},
		{`{"op":"fly"}`, "unknown-op", `"fly"`},
		{`{"op":"plan"}`, "bad-request", "input is missing"},
		{`{"op":"verify","input":{}}`, "bad-request", `either "dag"`},
		{`{"op":"run","input":{"dag":3}}`, "bad-request", `either "dag"`},
		{`{"op":"plan","input":{"txt":""}}`, "bad-request", `"txt"`},
		{`{"op":"route","input":{"sources":1.5}}`, "bad-request", "sources must be a whole number"},
		{`{"op":"route","input":{"router":{"type":"ROUND"}}}`, "unknown-router", "ROUND"},
		{`{"op":"plan","input":{"text":""}}`, "empty-file", "empty"},
		{`{"op":"task","input":{` + threeToTwo + `,"vertex":"C"}}`, "unknown-vertex", "C"},
		{`{"op":"links","input":{` + threeToTwo + `,"windows":[{"edge":1}]}}`, "unknown-edge", "1 edge"},
		{`{"op":"trace","input":{` + threeToTwo + `,"from":2,"to":1}}`, "bad-request", "window"},
	} {
		got := refusal(t.Context(), t, core.New(core.Options{}), c.request)
		assert.Equal(t, c.code, got.Code, c.request)
		assert.Contains(t, got.Message, c.cause, c.request)
	}
}

func TestACanceledRunIsNotCached(t *testing.T) {
	engine, request := core.New(core.Options{}), `{"op":"run","input":{`+threeToTwo+`}}`
	stopped, stop := context.WithCancel(t.Context())
	stop()
	assert.Equal(t, "canceled", refusal(stopped, t, engine, request).Code)
	assert.Empty(t, refusal(t.Context(), t, engine, request).Code)
}

func TestTraceGivesOnlyItsWindow(t *testing.T) {
	engine := core.New(core.Options{})
	trace := func(window string) (answer struct{ Result core.Trace }) {
		require.NoError(t, json.Unmarshal(engine.Call(t.Context(), []byte(`{"op":"trace","input":{`+threeToTwo+`,`+window+`}}`)), &answer))
		return answer
	}
	// A launches for 1 s and works for 0.5 s. Then B works for 0.5 s in the same containers.
	assert.Len(t, trace(`"to":1499`).Result.Attempts, 3)
	assert.Len(t, trace(`"from":1501`).Result.Attempts, 2)
	assert.Len(t, trace(`"vertex":"A","tasks":{"first":1,"count":1}`).Result.Attempts, 1)
	assert.Equal(t, 3, trace(`"limit":2`).Result.MoreAttempts)
	assert.Equal(t, []core.Profile{
		{Vertex: "A", Waiting: []int{3, 3, 0, 0}, Working: []int{0, 0, 3, 0}},
		{Vertex: "B", Waiting: []int{0, 0, 0, 0}, Working: []int{0, 0, 0, 2}},
	}, trace(`"buckets":4`).Result.Profiles)
}
