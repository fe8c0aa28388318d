package core_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/biplane-dag/biplane/core"
)

func TestGroupEdgeCases(t *testing.T) {
	engine := core.New(core.Options{Limits: core.Limits{Splits: 3}})
	const three = `{"length":9,"hosts":["a"]},{"length":9,"hosts":["b"]},{"length":9,"hosts":["c"]}`
	for input, want := range map[string]string{
		`{"desired":1}`: `"code":"bad-request"`,
		`{"splits":[]}`: `"count":0,"groups":[]`,
		`{"splits":[` + three + `,{"length":9}]}`:              `"code":"limit","message":"The grouper takes at most 3 splits, not 4."`,
		`{"splits":[` + three + `],"racks":{"a":"/","b":"/"}}`: `{"splits":[0,1],"hosts":["a","b"],"rack":"","length":18}`,
	} {
		assert.Contains(t, string(engine.Call(t.Context(), []byte(`{"op":"group","input":`+input+`}`))), want)
	}
}
