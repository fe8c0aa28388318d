package dagfile

import (
	"github.com/biplane-dag/biplane/core/dag"
	"github.com/biplane-dag/biplane/core/internal/humanize"
	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// ReadForEditing parses a DAG file that may be empty or have wrong keys and values. It fails on a syntax
// error, and on a version of the format that this release does not know.
func ReadForEditing(text string, limits yamldoc.Limits) (*yamldoc.Document, error) {
	document, err := yamldoc.ParseOrEmpty(text, limits)
	if err != nil {
		return nil, err
	}
	if key, value := document.Root.Field("version"); value != nil {
		version, err := humanize.ParseInteger(value.Text)
		if err == nil && version > dag.FormatVersion {
			return nil, document.Place(checkVersion(version, key)).Err()
		}
	}
	// Decoding lets a path find a shorthand, or a key in another spelling, even if it reports problems.
	_, _ = document.Decode(&dag.DAG{}, options)
	return document, nil
}
