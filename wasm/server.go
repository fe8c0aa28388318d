//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"log"
	"strings"

	"github.com/biplane-dag/biplane/core"
)

const scriptRefusal = `{"error":{"code":"no-scripts","message":"This server runs no scripts and no exercises. Use the playground, or the biplane command."}}`

// serverHandler gives each call a new engine, so that no caller sees another's files or cached results.
// It refuses scripts, since its host has no way to stop one.
func serverHandler(limits string) handler {
	options := core.Options{Limits: core.BrowserLimits()}
	decoder := json.NewDecoder(strings.NewReader(limits))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&options.Limits); err != nil {
		log.Fatalf("cannot read the server's limits: %v", err)
	}
	return func(ctx context.Context, request []byte) []byte {
		engine := core.New(options)
		if engine.MayRunScript(request) {
			return []byte(scriptRefusal)
		}
		return engine.Call(ctx, request)
	}
}
