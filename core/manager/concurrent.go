package manager

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

// concurrent is VertexManagerWithConcurrentInput. Its tasks run at the same time as their sources'
// tasks, whatever the movement type.
type concurrent struct {
	Base
	// awaited counts the calls still to come: OnSourceConfigured for each source, and OnVertexStarted.
	awaited int
}

func (m *concurrent) Initialize(c Context) error {
	sources := c.Sources()
	m.Context, m.awaited = c, len(sources)+1
	if len(sources) == 0 {
		return diag.Refuse("no-concurrent-source", "%s has no in-edge, so its concurrent manager would wait forever for a source to be configured.", c.Name())
	}
	for _, source := range sources {
		if source.Scheduling != dag.Concurrent {
			// Tez throws before it has read the vertex's name.
			return diag.Errorf("sequential-edge", "", "%s has a concurrent manager, so its edge from %s needs CONCURRENT scheduling.", c.Name(), source.Name).
				WithUpstream("All input edges to vertex null  must be CONCURRENT.").Err()
		}
	}
	return nil
}

func (m *concurrent) OnVertexStarted() error       { return m.step() }
func (m *concurrent) OnSourceConfigured(int) error { return m.step() }

func (m *concurrent) step() error {
	m.awaited--
	if m.awaited > 0 {
		return nil
	}
	return m.schedule(upTo(m.Context.Tasks()))
}
