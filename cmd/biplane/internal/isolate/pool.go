package isolate

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/biplane-dag/biplane/core"
)

// poolOptions keep all the loaded files together small enough to fit in each child.
func poolOptions() core.Options {
	return core.Options{Limits: core.Limits{InputBytes: 128 << 20}}
}

// A Pool answers each of a server's calls in a child, so that the limits also apply to calls without
// a script. It is safe for concurrent use.
type Pool struct {
	files *core.Engine  // keeps the loaded files, which must outlive any child
	busy  chan struct{} // a semaphore, with a value for each Engine in use

	mu   sync.Mutex
	idle []*Engine // a stack, since the one used last has the last run cached
}

// NewPool returns a Pool of size children, each of which starts when it is first needed.
func NewPool(size int, limits Limits) *Pool {
	p := &Pool{files: core.New(poolOptions()), busy: make(chan struct{}, size)}
	for range size {
		p.idle = append(p.idle, &Engine{local: p.files, limits: limits, pooled: true})
	}
	return p
}

// Call is core.Engine.Call. It waits until a child is free, and kills that child if ctx is canceled.
func (p *Pool) Call(ctx context.Context, request []byte) []byte {
	select {
	case p.busy <- struct{}{}:
		defer func() { <-p.busy }()
	case <-ctx.Done():
		return encode(nil, errCanceled)
	}
	var r struct{ Op string }
	if json.Unmarshal(request, &r) == nil && r.Op == "load" {
		return p.files.Call(ctx, request)
	}
	e := p.take()
	defer p.putBack(e)
	return e.callChild(ctx, request)
}

func (p *Pool) take() *Engine {
	p.mu.Lock()
	defer p.mu.Unlock()
	e := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return e
}

func (p *Pool) putBack(e *Engine) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, e)
}

// Close waits for the calls in progress, and kills the children. A later call waits until its context ends.
func (p *Pool) Close() {
	for range cap(p.busy) {
		p.busy <- struct{}{}
	}
	for _, e := range p.idle {
		e.Close()
	}
}
