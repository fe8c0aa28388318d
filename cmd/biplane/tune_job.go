package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/biplane-dag/biplane/core"
)

// importedName is what messages call a DAG file that exists only in memory.
const importedName = "<imported>"

// readJob returns the DAG file that paths name, or else imports them. It prints its own errors.
func (a *app) readJob(ctx context.Context, paths []string, flags tuneFlags) (source, error) {
	if len(paths) == 1 {
		src := source{name: displayName(paths[0])}
		input, closeFile, err := a.open(paths[0])
		if err != nil {
			return src, a.refuse(src, err, flags.json)
		}
		defer closeFile()
		// A log may be far larger than any DAG file, so only its start is read here.
		if src.text, err = a.readStart(input); err != nil {
			return src, a.refuse(src, err, flags.json)
		}
		if a.meantAsDAG(ctx, src) {
			if flags.plan != 0 || len(flags.bind) > 0 {
				return src, usageError{errors.New("--plan and --bind are for files to import, and " + src.name + " is a DAG file")}
			}
			return src, a.bind(ctx, &src, flags.inputs, flags.json)
		}
		if info, err := os.Stat(paths[0]); paths[0] == "-" || err != nil || !info.Mode().IsRegular() {
			// A pipe cannot be reopened, so the import continues with it as standard input.
			paths, a.stdin = []string{"-"}, io.MultiReader(strings.NewReader(src.text), input)
		}
	}
	if len(flags.inputs) > 0 {
		return source{}, usageError{errors.New("--input is for a DAG file")}
	}
	job, err := a.importFiles(ctx, paths, core.ImportRequest{Plan: flags.plan, Bind: flags.bind}, flags.json)
	if err != nil {
		return source{}, err
	}
	a.reportImport(job)
	return source{name: importedName, text: job.Text}, nil
}

// meantAsDAG is also true of a broken DAG file, whose own errors help more than an import's would.
func (a *app) meantAsDAG(ctx context.Context, src source) bool {
	extension := strings.ToLower(filepath.Ext(src.name))
	return extension == ".yaml" || extension == ".yml" || a.detect(ctx, src).Content == core.KindDAG
}
