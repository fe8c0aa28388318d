// Package examples holds DAG files and Numaflow pipelines, each named by the question that it answers.
package examples

import "embed"

// FS holds the example files.
//
//go:embed *.yaml
var FS embed.FS
