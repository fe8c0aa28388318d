// Command finishwasm prepares the module that Go's linker wrote for the browser: it caps the
// memory, and joins the data segments. Both rely only on the WebAssembly specification.
//
//	finishwasm -mib 1024 in.wasm out.wasm
package main

import (
	"flag"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("finishwasm: ")
	mebibytes := flag.Uint64("mib", 0, "the most memory that the module may have, in MiB")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: finishwasm -mib N in.wasm out.wasm")
	}
	if err := rewrite(flag.Arg(0), flag.Arg(1), *mebibytes*pagesPerMiB); err != nil {
		log.Fatal(err)
	}
}

func rewrite(from, to string, pages uint64) error {
	module, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	capped, err := capMemory(module, pages)
	if err != nil {
		return err
	}
	joined, err := joinData(capped)
	if err != nil {
		return err
	}
	return os.WriteFile(to, joined, 0o644)
}
