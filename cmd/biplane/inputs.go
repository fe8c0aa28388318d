package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/isolate"
	"github.com/biplane-dag/biplane/core"
)

// pathsFlag collects the NAME=PATH pairs of a flag that may be repeated.
type pathsFlag []namedPath

type namedPath struct{ name, path string }

func (f *pathsFlag) Set(pair string) error {
	name, path, _ := strings.Cut(pair, "=")
	switch {
	case name == "" || path == "":
		return errors.New("give a name from the DAG file and a path, as in lines=book.txt")
	case slices.ContainsFunc(*f, func(p namedPath) bool { return p.name == name }):
		return fmt.Errorf("%s already has a file", name)
	case path == "-" && f.hasDash():
		return errors.New("only one of them can be -")
	}
	*f = append(*f, namedPath{name, path})
	return nil
}

func (*pathsFlag) String() string { return "" }

func (*pathsFlag) Type() string { return "NAME=PATH" }

// hasDash reports whether one of the paths is "-", for standard input or output.
func (f *pathsFlag) hasDash() bool {
	return slices.ContainsFunc(*f, func(p namedPath) bool { return p.path == "-" })
}

const inputUsage = "read the input NAME from a file, or from - for standard input"

// bind loads the files of src's inputs. It prints its own errors.
func (a *app) bind(ctx context.Context, src *source, inputs pathsFlag, asJSON bool) error {
	if src.name == stdinName && inputs.hasDash() {
		return usageError{errors.New("standard input cannot hold both the DAG and one of its inputs")}
	}
	src.inputs = map[string]core.Binding{}
	for _, in := range inputs {
		binding, err := a.load(ctx, in.path)
		if err != nil {
			return a.refuse(source{name: displayName(in.path)}, err, asJSON)
		}
		src.inputs[in.name] = *binding
	}
	return nil
}

func (a *app) load(ctx context.Context, path string) (*core.Binding, error) {
	file, closeFile, err := a.open(path)
	if err != nil {
		return nil, err
	}
	defer closeFile()
	binding, err := isolate.Do(ctx, a.engine, (*core.Engine).Load, core.LoadRequest{Name: displayName(path), Reader: file})
	if _, failed := errors.AsType[*os.PathError](err); failed {
		err = unreadable(err)
	}
	return binding, err
}
