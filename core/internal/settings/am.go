package settings

// The keys of the application master.
var (
	MaxFailedAttempts = define(Key{
		Name: "tez.am.task.max.failed.attempts", Type: Count, Default: "4",
		Meaning: "How many failed attempts of one task fail its vertex and the DAG.",
	})
	OneToOneOnDemand = define(Key{
		Name: "tez.am.one-to-one.routing.use.on-demand-routing", Type: Switch, Default: "false",
		Meaning: "Whether one-to-one edges use the on-demand routing calls in place of the legacy ones.",
	})
)
