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
	"os"
	"reflect"

	"github.com/biplane-dag/biplane/core"
	"github.com/biplane-dag/biplane/core/diag"
)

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
	text, err := declare(reflect.TypeFor[*core.Engine](), aliases, reflect.TypeFor[diag.Error]())
	if err != nil {
		log.Fatal(err)
	}
	if _, err := fmt.Print(text); err != nil {
		log.Fatal(err)
	}
}
