package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestThePageIsUpToDate(t *testing.T) {
	want, err := page(t.Context())
	require.NoError(t, err)
	got, err := os.ReadFile("../../docs/settings.md")
	require.NoError(t, err)
	require.Equal(t, want, string(got), `run "make docs"`)
}
