package main

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// moduleOf returns a module with one function, whose locals and body are in hexadecimal.
func moduleOf(t *testing.T, code string) []byte {
	t.Helper()
	function, err := hex.DecodeString(strings.ReplaceAll(code, " ", ""))
	require.NoError(t, err)
	return append([]byte(preamble+string([]byte{codeSection, byte(len(function) + 2), 1, byte(len(function))})), function...)
}

// That the whole engine still answers alike is tested in package wasm.
func TestSimplify(t *testing.T) {
	const dispatch = "0340 0240 0240 0240 2000 0e02000102 0b " // a loop, and three blocks to resume after
	for name, c := range map[string]struct{ before, after string }{
		"a jump forward":                 {before: dispatch + "4102 2100 0c02 0b 0b 0b 0b", after: dispatch + "0c01 0b 0b 0b 0b"},
		"a jump forward from an if":      {before: dispatch + "0440 4101 2100 0c03 0b 0b 0b 0b 0b", after: dispatch + "0d00 0b 0b 0b 0b"},
		"a jump back":                    {before: dispatch + "4100 2100 0c02 0b 0b 0b 0b"},
		"a jump back from an if":         {before: dispatch + "0b 0440 4101 2100 0c02 0b 0b 0b 0b"},
		"a branch that sets another":     {before: dispatch + "4102 2101 0c02 0b 0b 0b 0b"},
		"a branch to the end of its if":  {before: "0440 0c00 0b 0b"},
		"a return":                       {before: "2001 4138 6a 2201 2400 2001 4108 6a 2201 2400 4100 0f 01 0b", after: "2001 41c000 6a 2201 2400 4100 0f 0b"},
		"an unwind":                      {before: "0240 0340 1005 0d01 0d00 0b 0b 4101 0b", after: "0240 0340 1005 0440 4101 0f 0b 0d00 0b 0b 4101 0b"},
		"a branch to an earlier block":   {before: "0240 1005 0d00 0b 0240 0b 4101 0b"},
		"a branch to a loop":             {before: "0340 1005 0d00 0b 4101 0b"},
		"a load":                         {before: "2001 ad 428001 7c a7 290308 0b", after: "2001 29038801 0b"},
		"a store of a load":              {before: "2001 ad 4208 7c a7 2001 ad 4210 7c a7 290300 370300 0b", after: "2001 2001 290310 370308 0b"},
		"a store of a sum":               {before: "2001 ad 4208 7c a7 2002 4201 7c 370300 0b", after: "2001 2002 4201 7c 370308 0b"},
		"a store of an address":          {before: "2002 2001 ad 4208 7c a7 360200 0b"},
		"a store of what a call returns": {before: "2001 ad 4208 7c a7 2002 1005 370300 0b"},
		"a negative offset":              {before: "2001 ad 4278 7c a7 290300 0b"},
		"after the least constant":       {before: "428080808080808080807f 2001 ad 4208 7c a7 290300 0b", after: "428080808080808080807f 2001 290308 0b"},
		"an unknown instruction":         {before: "fd0c 2001 ad 4208 7c a7 290300 0b"},
	} {
		t.Run(name, func(t *testing.T) {
			if c.after == "" {
				c.after = c.before
			}
			got, err := rewriteCode(moduleOf(t, "00"+c.before), simplify)
			require.NoError(t, err)
			assert.Equal(t, moduleOf(t, "00"+c.after), got)
		})
	}
}

func TestReturnAddressesShareALocal(t *testing.T) {
	const (
		call   = "370300 4100 1005 "
		before = "02 017f 027e  2300 2101 2202 2001 42818004 " + call + "2001 42c08004 " + call + "2003 0b"
		after  = "03 017f 017e 027e  42808004 2102 2300 2101 2203 2001 2002 4201 7c " + call + "2001 2002 42c000 7c " + call + "2004 0b"
		// The runtime's assembly has functions with other parameters.
		other = "01 017f  2300 2102 2002 42818004 " + call + "0b"
	)
	for code, want := range map[string]string{before: after, other: other} {
		got, err := rewriteCode(moduleOf(t, code), simplify)
		require.NoError(t, err)
		assert.Equal(t, moduleOf(t, want), got)
	}
}
