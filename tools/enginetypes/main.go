// Command enginetypes prints the TypeScript declarations of the engine's operations, so that the
// site is type-checked against the Go types themselves.
//
//	enginetypes ./core > engine.d.ts
//
// Reflection finds the types. It cannot see aliases, so those are read from core/aliases.txt.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"reflect"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

const internalPrefix = "github.com/biplane-dag/biplane/core/internal/"

// pageNames names the types that only the page uses, which have no alias.
var pageNames = map[goName]string{
	{internalPrefix + "numaflow/sim", "Series"}:       "StreamSeries",
	{internalPrefix + "numaflow/sim", "VertexSeries"}: "StreamVertexSeries",
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("enginetypes: ")
	if len(os.Args) != 2 {
		log.Fatal("usage: enginetypes CORE-DIRECTORY")
	}
	list, err := os.ReadFile(filepath.Join(os.Args[1], "aliases.txt"))
	if err != nil {
		log.Fatal(err)
	}
	aliases := parseAliases(string(list))
	maps.Copy(aliases, pageNames)
	text, err := declare(core.Operations(), aliases, reflect.TypeFor[diag.Error]())
	if err != nil {
		log.Fatal(err)
	}
	if _, err := fmt.Print(text); err != nil {
		log.Fatal(err)
	}
}
