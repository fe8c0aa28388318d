package isolate

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/biplane-dag/biplane/core"
)

// sharedOptions keep all the loaded files together small enough to fit in each child.
func sharedOptions() core.Options {
	return core.Options{Limits: core.Limits{InputBytes: 128 << 20}}
}

// A Pool answers a server's calls, each in a child, so that the limits hold for every call and not
// only for scripts. It is safe for concurrent use.
type Pool struct {
	files *core.Engine  // keeps the loaded files, which must outlive any child
	turns chan struct{} // holds a value for each Engine that is not idle

	mu   sync.Mutex
	idle []*Engine // a stack, since the one used last remembers the last run
}

// NewPool returns a Pool of size children, each of which starts when it is first needed.
func NewPool(size int, limits Limits) *Pool {
	p := &Pool{files: core.New(sharedOptions()), turns: make(chan struct{}, size)}
	for range size {
		p.idle = append(p.idle, &Engine{Engine: p.files, limits: limits, shared: true})
	}
	return p
}

// Call is core.Engine.Call. It waits until a child is free, and ends that child if ctx ends.
func (p *Pool) Call(ctx context.Context, request []byte) []byte {
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return encode(nil, errCanceled)
	}
	var r struct{ Op string }
	if json.Unmarshal(request, &r) == nil && r.Op == "load" {
		return p.files.Call(ctx, request)
	}
	e := p.take()
	defer p.putBack(e)
	answer, err := e.send(ctx, job{Line: request})
	if err != nil {
		return encode(nil, err)
	}
	return answer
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

// Close waits for the calls under way, and ends the children. A later call waits until its context ends.
func (p *Pool) Close() {
	for range cap(p.turns) {
		p.turns <- struct{}{}
	}
	for _, e := range p.idle {
		e.Close()
	}
}
