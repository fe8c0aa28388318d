package main

import (
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/isolate"
	"github.com/biplane-dag/biplane/core"
)

// addCompletionCommand adds Cobra's own command, with an example. Call it after SetOut, whose writer it captures.
func addCompletionCommand(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	if cmd, _, err := root.Find([]string{"completion"}); err == nil {
		cmd.Example = "  source <(biplane completion bash)"
	}
}

// complete registers shell completion for the arguments and flags of cmd and its subcommands. A flag's
// name means the same in every command.
func (a *app) complete(cmd *cobra.Command) {
	switch {
	case strings.Contains(cmd.Use, "DIR"):
		cmd.ValidArgsFunction = folders
	case !strings.Contains(cmd.Use, " "):
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	case cmd.Name() == "plan" || cmd.Name() == "run" || cmd.Name() == "export":
		cmd.ValidArgsFunction = documents
	}
	for name, values := range map[string]cobra.CompletionFunc{
		"allow-host":    cobra.NoFileCompletions,
		"exercises":     folders,
		"follow":        a.vertexNames,
		"host":          oneOf("127.0.0.1", "0.0.0.0"),
		"input":         a.inputNames,
		"output-format": oneOf("csv", "jsonl"),
		"port":          cobra.NoFileCompletions,
		"rules":         oneOf("v1.8.3", "documented"),
		"task":          a.vertexNames,
	} {
		_ = cmd.RegisterFlagCompletionFunc(name, values) // It fails for a command without the flag.
	}
	for _, sub := range cmd.Commands() {
		a.complete(sub)
	}
}

func oneOf(values ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)
}

func folders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

func documents(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return []string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt
}

// startOfWord offers the first part of a word, such as "lines=", for the user to finish.
const startOfWord = cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp

// fileInArgs returns the DAG file on the command line so far, or an empty one. It never reads standard
// input or a pipe, which would block the shell.
func (a *app) fileInArgs(args []string) source {
	if len(args) == 0 || args[0] == "-" {
		return source{}
	}
	if info, err := os.Stat(args[0]); err != nil || !info.Mode().IsRegular() {
		return source{}
	}
	src, _ := a.read(args[0])
	return src
}

func (a *app) inputNames(cmd *cobra.Command, args []string, typed string) (words []string, _ cobra.ShellCompDirective) {
	if strings.Contains(typed, "=") {
		return nil, cobra.ShellCompDirectiveDefault
	}
	if inputs, err := isolate.Do(cmd.Context(), a.engine, (*core.Engine).Inputs, a.fileInArgs(args).document()); err == nil {
		for _, name := range inputs.Names {
			words = append(words, name+"=")
		}
	}
	return slices.DeleteFunc(words, unsafeInShell), startOfWord
}

func (a *app) vertexNames(cmd *cobra.Command, args []string, _ string) (words []string, _ cobra.ShellCompDirective) {
	if plan, err := isolate.Do(cmd.Context(), a.engine, (*core.Engine).Plan, a.fileInArgs(args).document()); err == nil {
		for _, v := range plan.Vertices {
			words = append(words, v.Name+".")
		}
	}
	return slices.DeleteFunc(words, unsafeInShell), startOfWord
}

// unsafeInShell reports whether a name from a file has shell syntax in it. Bash expands the completions
// that it is given.
func unsafeInShell(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" _-.=", r)
	})
}
