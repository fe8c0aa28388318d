package manager

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

// builtins has a constructor for each of Tez's and Hive's own vertex managers.
var builtins = map[dag.ManagerType]func(dag.Manager) Manager{
	dag.ImmediateStartManager: func(dag.Manager) Manager { return &immediateStart{} },
	dag.RootInputManager:      func(dag.Manager) Manager { return &rootInput{} },
	dag.InputReadyManager:     func(dag.Manager) Manager { return &inputReady{} },
	dag.ShuffleManager:        func(dag.Manager) Manager { return &shuffleBase{policy: &shuffle{}} },
	dag.FairShuffleManager:    func(dag.Manager) Manager { return &shuffleBase{policy: &fairShuffle{}} },
	dag.ConcurrentManager:     func(dag.Manager) Manager { return &concurrent{} },
	dag.CartesianManager:      func(d dag.Manager) Manager { return &cartesianManager{descriptor: d} },
	dag.FairCartesianManager:  func(dag.Manager) Manager { return &fairCartesian{} },
	dag.BucketManager:         func(dag.Manager) Manager { return &bucket{} },
}

// New returns the built-in manager that d describes.
func New(d dag.Manager) (Manager, error) {
	build, ok := builtins[d.Type]
	if !ok {
		return nil, diag.Refuse("unknown-manager", "There is no vertex manager of the type %q.", d.Type)
	}
	return build(d), nil
}
