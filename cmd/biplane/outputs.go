package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/outfile"
	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
)

// A formatFlag is the format of the outputs, whatever their extensions.
type formatFlag dag.Format

func (f *formatFlag) Set(name string) error {
	format := dag.Format(strings.ToUpper(name))
	if format != dag.FormatCSV && format != dag.FormatJSONL {
		return errors.New("write csv or jsonl")
	}
	*f = formatFlag(format)
	return nil
}

func (f *formatFlag) String() string { return string(*f) }

func (*formatFlag) Type() string { return "csv|jsonl" }

// An output is one --output.
type output struct {
	namedPath
	file    *outfile.File // nil for standard output
	written *core.Output
}

func (o *output) streams() bool { return o.file == nil || o.file.Stream }

// checkOutputs finds, before any work, all that would keep an output from being written.
func (a *app) checkOutputs(src source, flags runFlags) (outputs []*output, err error) {
	for _, named := range flags.outputs {
		if err := a.engine.CheckOutput(src.document(), named.name); err != nil {
			return nil, a.refuse(src, err, flags.json)
		}
		o := &output{namedPath: named}
		if o.path != "-" && o.path != "/dev/stdout" {
			if o.file, err = outfile.Check(o.path); err != nil {
				return nil, a.refuse(source{name: o.path}, unwritable(err), flags.json)
			}
		}
		if err := o.clash(src, flags, outputs); err != nil {
			return nil, usageError{err}
		}
		outputs = append(outputs, o)
	}
	return outputs, nil
}

// clash refuses an output that would destroy, or be mixed with, something else of the same command.
func (o *output) clash(src source, flags runFlags, others []*output) error {
	switch {
	case o.file == nil && flags.json:
		return fmt.Errorf("standard output cannot hold both %s and the JSON", o.name)
	case o.streams():
		return nil
	case o.file.Is(src.name) || slices.ContainsFunc(flags.inputs, func(in namedPath) bool { return o.file.Is(in.path) }):
		return fmt.Errorf("%s would replace %s, which this run reads", o.name, o.path)
	case slices.ContainsFunc(others, func(other *output) bool { return other.file != nil && other.file.Path == o.file.Path }):
		return fmt.Errorf("two outputs would be written to %s", o.path)
	}
	return nil
}

func unwritable(err error) error {
	if _, refused := errors.AsType[*diag.Error](err); refused {
		return err
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // It may name the temporary file.
	}
	return diag.Refuse("unwritable-file", "The file cannot be written: %v.", err)
}

// writeOutputs replaces no file until all are written. Streams come first, since one may block or
// break, and Ctrl-C must then end the program at once with no temporary file about.
func (a *app) writeOutputs(ctx context.Context, src source, flags runFlags, outputs []*output) error {
	var files []*output
	for _, o := range outputs {
		if !o.streams() {
			files = append(files, o)
		} else if err := a.writeOutput(ctx, src, flags, o); err != nil {
			return err
		}
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	for _, o := range files {
		defer o.file.Discard()
		if err := a.writeOutput(ctx, src, flags, o); err != nil {
			return err
		}
	}
	for _, o := range files {
		if err := o.file.Commit(); err != nil {
			return a.refuse(source{name: o.path}, unwritable(err), flags.json)
		}
	}
	return nil
}

func (a *app) writeOutput(ctx context.Context, src source, flags runFlags, o *output) (err error) {
	fill := func(w io.Writer) (err error) {
		o.written, err = a.engine.WriteOutput(ctx, w, core.OutputRequest{
			Document: src.document(), Name: o.name, File: o.path, Format: dag.Format(flags.format), Spreadsheet: flags.spreadsheet,
		})
		return err
	}
	if o.file == nil {
		return a.printOutput(fill)
	}
	if err = o.file.Write(fill); ctx.Err() != nil {
		return errors.New("interrupted, so no file was written")
	} else if err != nil {
		return a.refuse(source{name: o.path}, unwritable(err), flags.json)
	}
	return nil
}

// printOutput gives a pipe the exact bytes, and a terminal escapes for its control characters.
func (a *app) printOutput(fill func(io.Writer) error) error {
	var text strings.Builder
	var to io.Writer = a.stdout
	if a.stdoutIsTerminal {
		to = &text
	}
	if err := fill(to); err != nil {
		return err
	}
	for line := range strings.Lines(text.String()) {
		a.stdout.Line("%s", strings.TrimSuffix(line, "\n"))
	}
	return a.stdout.Flush()
}
