package core

// The tests reach the page's own operations through these.
type (
	EditRequest     = editRequest
	RecordsRequest  = recordsRequest
	SnapshotRequest = snapshotRequest
	SplitsRequest   = splitsRequest
)

func Playground(e *Engine) playground { return e.playground }
