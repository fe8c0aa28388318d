// Package core is Biplane's engine. It verifies, plans and runs dataflow DAGs as Apache Tez and Hive
// do, and pipelines as Numaflow does, and explains each number that it gives.
//
// Make an [Engine] with [New], and give it a file as a [Document]:
//
//   - [Engine.Plan], [Engine.Task] and [Engine.Links] say what a DAG turns into.
//   - [Engine.Run] executes it on a virtual clock, and [Engine.Trace] tells what happened. [Engine.Load]
//     and [Engine.WriteOutput] bring records in and out.
//   - [Engine.Pipeline] and [Engine.Stream] plan and run a Numaflow Pipeline.
//   - [Engine.Import], [Engine.Review] and [Engine.Tune] read and improve a real Hive job.
//   - [Engine.Deal] and [Engine.Grade] set and judge an exercise.
//
// [Engine.Call] reaches each operation through JSON. Operations are pure: the same input gives the
// same bytes on every platform. One that refuses its input returns a [*diag.Error].
//
// A router of your own is a [route.Rule], and a vertex manager a [manager.Manager]. [Options] takes both.
//
// Most results are aliases of internal types. "go doc" on the type that an alias names shows its fields.
package core
