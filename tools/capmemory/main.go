// Command capmemory writes a maximum into the memory section of a WebAssembly module.
//
//	capmemory -mib 1024 in.wasm out.wasm
//
// Go's linker declares no maximum, so a runaway call could take 4 GiB of a learner's machine.
// With one, the host refuses to grow the memory, the engine exits, and the page starts a new one.
package main

import (
	"flag"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("capmemory: ")
	mebibytes := flag.Uint64("mib", 0, "the most memory that the module may have, in MiB")
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: capmemory -mib N in.wasm out.wasm")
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
	return os.WriteFile(to, capped, 0o644)
}
