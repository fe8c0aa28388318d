package pipeline

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// Declared returns, for encoding/json, the keys of the resource that decide its plan or its run. The
// pipeline need not be valid. Layout, the units of times and keys that are set to nothing do not show.
func (f *File) Declared() (any, error) {
	r, _, err := f.decode()
	return r, err
}

// MarshalText writes seconds.
func (d duration) MarshalText() ([]byte, error) {
	return append(strconv.AppendFloat(nil, float64(d)/1e9, 'f', -1, 64), 's'), nil
}

// notes are labels or annotations, which are read only if they are Biplane's.
type notes map[string]*yamldoc.Node

// MarshalJSON writes the texts, without the white space around them.
func (n notes) MarshalJSON() ([]byte, error) {
	texts := map[string]string{}
	for key, node := range n {
		if node != nil {
			texts[key] = strings.TrimSpace(node.Text)
		}
	}
	return json.Marshal(texts)
}
