// Package core is Biplane's engine. It verifies, plans and runs dataflow DAGs as Apache Tez and Hive
// do, and pipelines as Numaflow does, and gives the steps behind each number.
//
// Make an [Engine] with [New], and give it a [Document], from a file's [Text] or [FromDAG]:
//
//   - [Engine.Plan], [Engine.Task] and [Engine.Links] return a DAG's tasks and routes.
//   - [Engine.Run] executes it on a virtual clock, and [Engine.Trace] lists its attempts and events.
//     [Engine.Load] and [Engine.WriteOutput] read and write its records.
//   - [Engine.Pipeline] and [Engine.Stream] plan and run a Numaflow Pipeline.
//   - [Engine.Import], [Engine.Review] and [Engine.Tune] read and tune a real Hive job.
//   - [Engine.Deal] returns a variant of an exercise, and [Engine.Grade] grades an answer to it.
//
// [Engine.Call] runs any of the [Operations] from a JSON request. The same input gives the same bytes
// on every platform. An operation that rejects its input returns a [*diag.Error].
//
// To add an edge manager, implement [route.Rule]; for a vertex manager, [manager.Manager]. [Options] takes both.
package core

//go:generate go run ../tools/aliasgen
