package core

import (
	"context"

	"github.com/biplane-dag/biplane/core/internal/hive/estimate"
	"github.com/biplane-dag/biplane/core/why"
)

// A ReducersRequest is the data size that Hive's optimizer expects a reducer to get.
type ReducersRequest struct {
	Bytes int64 `json:"bytes"`
	// Settings are parsed as strictly as Hive parses them: a size has no unit.
	Settings map[string]string `json:"settings,omitempty"`
}

// A ReducerEstimate is Hive's count of reducers, after the cap and before auto-reduce.
type ReducerEstimate struct {
	Estimate int       `json:"estimate"`
	Why      why.Steps `json:"why"`
}

// Reducers returns what Hive's Utilities.estimateReducers does.
func (*Engine) Reducers(_ context.Context, r ReducersRequest) (*ReducerEstimate, error) {
	e, err := estimate.FromSize(r.Bytes, r.Settings)
	if err != nil {
		return nil, err
	}
	return &ReducerEstimate{Estimate: e.Count, Why: e.Why}, nil
}
