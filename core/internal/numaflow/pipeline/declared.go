package pipeline

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"github.com/biplane-dag/biplane/core/internal/yamldoc"
)

// Declared returns the keys that affect a plan or a run, as a value for encoding/json. The pipeline
// need not be valid. The result does not depend on layout, duration units or keys with empty values.
func (f *File) Declared() (any, error) {
	r, _, err := f.decode()
	return r, err
}

// DeclaredType is the type of the result of Declared.
func DeclaredType() reflect.Type { return reflect.TypeFor[*resource]() }

// MarshalText writes the duration in seconds.
func (d duration) MarshalText() ([]byte, error) {
	return append(strconv.AppendFloat(nil, float64(d)/1e9, 'f', -1, 64), 's'), nil
}

// A stringMap holds labels or annotations. The values stay undecoded, since only Biplane's own are read.
type stringMap map[string]*yamldoc.Node

// MarshalJSON writes each value without surrounding white space.
func (n stringMap) MarshalJSON() ([]byte, error) {
	texts := map[string]string{}
	for key, node := range n {
		if node != nil {
			texts[key] = strings.TrimSpace(node.Text)
		}
	}
	return json.Marshal(texts)
}
