// Command enginetypes prints the TypeScript declarations of the engine's operations, so that the
// site is type-checked against the Go types themselves.
//
//	enginetypes ./core > engine.d.ts
//
// Reflection finds the types. It cannot see aliases, so those are read from core's source.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"reflect"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

const streamPackage = "github.com/biplane-dag/biplane/core/internal/numaflow/sim"

// pageNames names the types that only the page uses, which have no alias.
var pageNames = map[goName]string{
	{streamPackage, "Series"}:       "StreamSeries",
	{streamPackage, "VertexSeries"}: "StreamVertexSeries",
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("enginetypes: ")
	if len(os.Args) != 2 {
		log.Fatal("usage: enginetypes CORE-DIRECTORY")
	}
	aliases, err := readAliases(os.DirFS(os.Args[1]))
	if err != nil {
		log.Fatal(err)
	}
	maps.Copy(aliases, pageNames)
	text, err := declare(core.Operations(), aliases, reflect.TypeFor[diag.Error]())
	if err != nil {
		log.Fatal(err)
	}
	if _, err := fmt.Print(text); err != nil {
		log.Fatal(err)
	}
}
