package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
)

func TestCompletion(t *testing.T) {
	const wordcount = "../../examples/wordcount.yaml"
	odd := saved(t, `vertices: [{name: "$(x)", parallelism: 1}, {name: Map 1, parallelism: 1}]`)
	for _, c := range []struct {
		typed, words string
		directive    cobra.ShellCompDirective
	}{
		{"plan ", "yaml,yml,json", cobra.ShellCompDirectiveFilterFileExt},
		{"run a.yaml ", "", cobra.ShellCompDirectiveNoFileComp},
		{"grade a.json ", "", cobra.ShellCompDirectiveDefault},
		{"serve ", "", cobra.ShellCompDirectiveNoFileComp},
		{"exercises check ", "", cobra.ShellCompDirectiveFilterDirs},
		{"grade --exercises ", "", cobra.ShellCompDirectiveFilterDirs},
		{"run --output-format ", "csv,jsonl", cobra.ShellCompDirectiveNoFileComp},
		{"run " + wordcount + " --input ", "lines=", startOfWord},
		{"run " + wordcount + " --input lines=", "", cobra.ShellCompDirectiveDefault},
		{"plan " + wordcount + " --task ", "Split.,Count.", startOfWord},
		{"plan " + odd + " --task ", "Map 1.", startOfWord},
		{"plan - --task ", "", startOfWord},
	} {
		printed := invoke(t, nil, strings.Split(cobra.ShellCompRequestCmd+" "+c.typed, " ")...).stdout
		want := strings.TrimPrefix(fmt.Sprintf("%s,:%d,", c.words, c.directive), ",")
		assert.Equal(t, want, strings.ReplaceAll(printed, "\n", ","), c.typed)
	}
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		assert.Contains(t, invoke(t, nil, "completion", shell).stdout, cobra.ShellCompRequestCmd, shell)
	}
}
