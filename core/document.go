package core

import "encoding/json"

// A Document is a DAG file. Exactly one of its fields is set.
type Document struct {
	// Text is the file's source, in YAML or JSON.
	Text *string `json:"text,omitempty"`
	// DAG is the same as a JSON value. Positions then refer to that JSON.
	DAG json.RawMessage `json:"dag,omitempty"`
}

// Text returns the Document with the given source.
func Text(source string) Document { return Document{Text: &source} }
