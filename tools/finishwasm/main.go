// Command finishwasm prepares the module that Go's linker wrote for the browser: it caps the
// memory, and makes the download smaller by joining the data segments, stripping symbols and
// simplifying the code.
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
	joined, err := joinData(capped, stripSymbols)
	if err != nil {
		return err
	}
	finished, err := rewriteCode(joined, simplify)
	if err != nil {
		return err
	}
	return os.WriteFile(to, finished, 0o644)
}
