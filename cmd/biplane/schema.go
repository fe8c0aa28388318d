package main

import (
	"github.com/spf13/cobra"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/isolate"
	"github.com/biplane-dag/biplane/core"
)

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of the DAG file, for an editor",
		Long: `Print the JSON Schema of the DAG file. An editor with yaml-language-server
completes and checks a file that starts with this line:

  # yaml-language-server: $schema=dag.schema.json`,
		Example: "  biplane schema > dag.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			reference, err := isolate.Do(cmd.Context(), a.engine, (*core.Engine).Reference, core.ReferenceRequest{})
			if err != nil {
				return err
			}
			return a.stdout.JSON(reference.Schema)
		},
	}
}
