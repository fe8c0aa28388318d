// Package examples holds DAG files and Numaflow pipelines. The title of each is the question that it answers.
package examples

import "embed"

// FS holds the example files.
//
//go:embed *.yaml
var FS embed.FS
