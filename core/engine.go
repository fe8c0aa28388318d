package core

import (
	"maps"

	"github.com/biplane-dag/biplane/core/internal/format/recordfile"
	"github.com/biplane-dag/biplane/core/internal/numaflow/sim"
	"github.com/biplane-dag/biplane/core/internal/tez/plan"
	"github.com/biplane-dag/biplane/core/manager"
	"github.com/biplane-dag/biplane/core/route"
)

// Options configure an Engine. The zero value suits a native program.
type Options struct {
	// Limits that are left at zero take their value from NativeLimits.
	Limits Limits
	// Routers and Managers are plugins, by the names that a DAG file's plugin keys give. They may be
	// called from several operations at once.
	Routers  map[string]route.Plugin
	Managers map[string]manager.Plugin
	// Progress stands in for a RunRequest's own, which Call cannot carry. For a pipeline it hears
	// hundredths of the run's time, and under a Mask nothing.
	Progress func(completed, tasks int)
	// Digest replaces SHA-256 as the hash in the handle that Load gives a file.
	Digest func(text string) string
}

// An Engine answers operations. It is safe for concurrent use.
//
// It remembers its recent plans and runs, so that asking for another task or another window of a
// trace does not do the work again. Results are shared with that memory: do not change them.
type Engine struct {
	limits   Limits
	plugins  plan.Plugins
	plans    recent[*planned]
	runs     recent[*executed]
	streams  recent[*sim.Run]
	tables   recent[*recordfile.File]
	files    store
	progress func(completed, tasks int)
	digest   func(text string) string
}

// New returns an Engine.
func New(options Options) *Engine {
	limits := options.Limits.orNative()
	if options.Digest == nil {
		options.Digest = sha256Digest
	}
	return &Engine{
		digest:   options.Digest,
		limits:   limits,
		progress: options.Progress,
		plugins:  plan.Plugins{Routers: maps.Clone(options.Routers), Managers: maps.Clone(options.Managers), RouterCalls: limits.RouterCalls},
		plans:    recent[*planned]{size: 4},
		runs:     recent[*executed]{size: 2},
		streams:  recent[*sim.Run]{size: 2},
		tables:   recent[*recordfile.File]{size: 4},
	}
}
