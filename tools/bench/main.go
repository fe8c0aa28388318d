// Command bench runs the benchmarks that have a target, and prints each target beside what it
// measured. A missed target is reported and fails nothing, since the machine decides as much as the code.
//
// It runs from the repository's root, after "make dist site-inputs", with CHROME_PATH set.
package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"strings"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	var output bytes.Buffer
	for _, command := range commands {
		fmt.Fprintln(os.Stderr, strings.Join(command, " "))
		cmd := exec.CommandContext(context.Background(), command[0], command[1:]...)
		cmd.Stdout, cmd.Stderr = io.MultiWriter(&output, os.Stderr), os.Stderr
		if err := cmd.Run(); err != nil {
			log.Fatal(err)
		}
	}
	if err := report(os.Stdout, targets, readResults(output.String())); err != nil {
		log.Fatal(err)
	}
}
