package tune_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"github.com/stretchr/testify/require"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

// TestAdvice reviews the DAG of each case. A case names the code that it is about, and fails unless
// "advise" finds that code and "quiet" does not. Each fix is then applied, and must end the advice.
func TestAdvice(t *testing.T) {
	engine := core.New(core.Options{})
	review := func(t *testing.T, text, code string) (found diag.List) {
		t.Helper()
		r, err := engine.Review(t.Context(), core.WhatIf{Document: core.Text(text)})
		require.NoError(t, err)
		for _, d := range r.Advice {
			require.NotContains(t, r.Diagnostics, d)
			if d.Code == code {
				found = append(found, d)
			}
		}
		return found
	}
	datadriven.Walk(t, "testdata", func(t *testing.T, path string) {
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			code := d.CmdArgs[0].Key
			found := review(t, d.Input, code)
			require.Equal(t, d.Cmd == "quiet", len(found) == 0, "%s: %v", d.Pos, found)
			var b strings.Builder
			for _, advice := range found {
				fmt.Fprintf(&b, "%d:%d: %s\n", advice.Range.Start.Line, advice.Range.Start.Column, advice.Message)
				for _, note := range advice.Notes {
					fmt.Fprintf(&b, "  note: %s\n", note.Message)
				}
				if advice.Fix != nil {
					fmt.Fprintf(&b, "  fix: %s\n", advice.Fix.Title)
					require.Less(t, len(review(t, apply(d.Input, advice.Fix.Edits), code)), len(found), d.Pos)
				}
			}
			return b.String()
		})
	})
}

// apply makes edits to an ASCII text.
func apply(text string, edits []diag.Edit) string {
	lines := strings.SplitAfter(text, "\n")
	offset := func(p diag.Position) int { return len(strings.Join(lines[:p.Line-1], "")) + p.Column - 1 }
	for _, e := range slices.Backward(edits) {
		text = text[:offset(e.Range.Start)] + e.Text + text[offset(e.Range.End):]
	}
	return text
}
