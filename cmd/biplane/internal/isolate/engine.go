// Package isolate keeps a script from taking the program down with it.
//
// The engine's sandbox counts steps and sizes, but Go can neither stop a goroutine nor recover from
// the end of memory. So work that may run a script goes to a child process of this same program,
// which can be ended, and all other work stays here. A server's Pool gives children all the work.
package isolate

import (
	"time"

	"github.com/biplane-dag/biplane/core"
)

// Limits bound one operation in the child.
type Limits struct {
	Time   time.Duration
	Memory int64 // in bytes
}

// An Engine is a core.Engine whose scripts run in a child. The child lives until Close, so it
// remembers plans and runs too. An Engine is not safe for concurrent use.
//
// An operation that can run a script needs a method in operations.go, a field in job and a case in job.do.
type Engine struct {
	*core.Engine
	limits Limits
	child  *child // nil until it is needed, and after it has ended
	shared bool   // it is one of a Pool's
}

// New returns an Engine with the native limits. The program must call ServeIfChild as it starts.
func New(limits Limits) *Engine { return &Engine{Engine: core.New(core.Options{}), limits: limits} }
