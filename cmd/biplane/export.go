package main

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/biplane-dag/biplane/core"
)

func (a *app) exportCommand() *cobra.Command {
	formats := []string{"dot", "mermaid", "text", "json"}
	var (
		to     string
		inputs pathsFlag
	)
	cmd := &cobra.Command{
		Use:   "export FILE --to FORMAT",
		Short: "Write a plan for Graphviz, Mermaid or another tool",
		Long: `Write the plan of a DAG file or a Numaflow pipeline to standard output.
A drawing has the logical plan and, while that is small, the physical one.`,
		Example: `  biplane export examples/first.yaml --to dot | dot -Tsvg > first.svg
  biplane export examples/first.yaml --to mermaid`,
		Args: oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			if to = strings.ToLower(to); !slices.Contains(formats, to) {
				return usageError{fmt.Errorf("export needs --to with one of %s", strings.Join(formats, ", "))}
			}
			src, err := a.read(args[0])
			if err != nil {
				return a.refuse(src, err, false)
			}
			if err := a.bind(cmd.Context(), &src, inputs, false); err != nil {
				return err
			}
			export, err := a.engine.Export(cmd.Context(), core.ExportRequest{Document: src.document(), To: to})
			if err != nil {
				return a.refuse(src, err, false)
			}
			defer a.report(src, export.Diagnostics)
			if to == "json" {
				return a.stdout.JSON(json.RawMessage(export.Text))
			}
			_, err = io.WriteString(a.stdout, export.Text) // The engine has spelt out control characters.
			return err
		},
	}
	cmd.Flags().StringVar(&to, "to", "", "the `FORMAT`: "+strings.Join(formats, ", "))
	cmd.Flags().Var(&inputs, "input", inputUsage)
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)) // The flag exists.
	return cmd
}
