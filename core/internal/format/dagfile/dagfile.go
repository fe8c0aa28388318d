// Package dagfile reads the DAG file. The types of package dag are its schema, and dag.Verify, not
// this package, judges whether the DAG makes sense.
package dagfile

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/diag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// CodeVersion is the code for a file of a format version that this release does not know.
const CodeVersion = "unknown-version"

// Limits bound a file. Zero means yamldoc's default for Bytes and Depth, and no limit on Vertices.
type Limits struct {
	Bytes, Depth, Vertices int
}

// A File is a DAG with the text that it came from, which gives it Range, Place, Within and Set.
type File struct {
	DAG      *dag.DAG
	Warnings diag.List
	*yamldoc.Document
}

// Read reads a DAG file in YAML or JSON. Its error is a *diag.Error with every problem in place.
func Read(text string, limits Limits) (*File, error) {
	document, err := yamldoc.Parse(text, yamldoc.Limits{Bytes: limits.Bytes, Depth: limits.Depth})
	if err != nil {
		return nil, err
	}
	if err := checkVersion(document); err != nil {
		return nil, err
	}
	file := &File{DAG: &dag.DAG{}, Document: document}
	if key, vertices := document.Root.Field("vertices"); vertices != nil && limits.Vertices > 0 && len(vertices.Items) > limits.Vertices {
		return nil, file.Place(diag.List{diag.Errorf(diag.CodeLimit, diag.At(key, limits.Vertices),
			"The file has %s vertices, and the limit is %s.", humanize.Number(len(vertices.Items)), humanize.Number(limits.Vertices))}).Err()
	}
	if file.Warnings, err = document.Decode(file.DAG, Options()); err != nil {
		return nil, err
	}
	return file, nil
}

// Options returns what yamldoc needs to decode the types of package dag, in any file.
func Options() yamldoc.Options {
	return yamldoc.Options{LoneNames: true, Hooks: []yamldoc.Hook{
		yamldoc.NewHook("a size such as 256MB", func(text string) (dag.Bytes, error) {
			n, err := humanize.ParseBytes(text)
			return dag.Bytes(n), err
		}),
		yamldoc.NewHook("a time such as 5s", func(text string) (dag.Seconds, error) {
			seconds, err := humanize.ParseSeconds(text)
			return dag.Seconds(seconds), err
		}),
	}}
}

// checkVersion comes before all else, since the keys of a newer format would only look misspelt.
func checkVersion(document *yamldoc.Document) error {
	key, value := document.Root.Field("version")
	if value == nil {
		return nil
	}
	var problems diag.List
	// Decode reports a version that is no number, along with the file's other problems.
	if version, err := humanize.ParseInteger(value.Text); err == nil && version > dag.FormatVersion {
		problems = append(problems, diag.Errorf(CodeVersion, diag.At(key),
			"The file is in version %d of the format, and this Biplane reads up to version %d; use a newer Biplane.", version, dag.FormatVersion))
	} else if err == nil && version < 1 {
		problems = append(problems, diag.Errorf(CodeVersion, diag.At(key), "There is no version %d of the format; write %d, or leave it out.", version, dag.FormatVersion))
	}
	return document.Place(problems).Err()
}
