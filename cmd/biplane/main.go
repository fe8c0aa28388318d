// Command biplane is the engine's door for a terminal. It reads files, asks the engine and prints
// the answers: no rule of Tez lives here.
//
// Each command has a file of its own, and a line in newRoot.
package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/isolate"
	"github.com/biplane-dag/biplane/cmd/biplane/internal/term"
	"github.com/biplane-dag/biplane/core"
)

// The exit statuses.
const (
	exitDone   = 0
	exitFailed = 1 // invalid input, a failed run or a wrong answer
	exitUsage  = 2
)

// errReported ends a command with exitFailed when it has already said why.
var errReported = errors.New("already reported")

// A usageError is a mistake in the command line that only the command itself can see.
type usageError struct{ error }

// An app is all that the commands touch outside themselves.
type app struct {
	engine         *isolate.Engine
	limits         core.Limits
	site           fs.FS // nil in a build without the site
	stdin          io.Reader
	stdout, stderr *term.Printer

	stdoutIsTerminal, stderrIsTerminal bool
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	limits := core.NativeLimits()
	return &app{
		engine: isolate.New(isolate.Limits{Time: time.Minute, Memory: 4 << 30}),
		limits: limits,
		site:   embeddedSite(),
		stdin:  stdin,
		stdout: term.NewPrinter(stdout),
		stderr: term.NewPrinter(stderr),

		stdoutIsTerminal: isTerminal(stdout),
		stderrIsTerminal: isTerminal(stderr),
	}
}

// Ctrl-C keeps its default meaning, which also ends a read that is waiting for input.
// Serve catches it as the normal way to finish, and run while it has temporary files to remove.
func main() {
	// Pages that are never touched cost nothing, but count towards the heap, so the collector stops
	// running every few megabytes of a small job.
	ballast := make([]byte, 32<<20)
	isolate.ServeIfChild()
	status := newApp(os.Stdin, os.Stdout, os.Stderr).execute(context.Background(), os.Args[1:])
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

func (a *app) newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "biplane",
		Short: "See what a dataflow DAG really turns into",
		Long: `Biplane shows the two planes of a dataflow job: the logical DAG that you write,
and the tasks and connections that Apache Tez makes of it.`,
		Example: `  biplane plan examples/first.yaml --why
  biplane run examples/first.yaml
  biplane serve`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("biplane {{.Version}}\n")
	root.AddCommand(
		a.planCommand(),
		a.runCommand(),
		a.importCommand(),
		a.tuneCommand(),
		a.exportCommand(),
		a.exercisesCommand(),
		a.gradeCommand(),
		a.serveCommand(),
		a.callCommand(),
		a.schemaCommand(),
		a.versionCommand(),
	)
	a.complete(root)
	return root
}

// execute runs one command line and returns its exit status.
func (a *app) execute(ctx context.Context, args []string) int {
	defer a.engine.Close()
	root := a.newRoot()
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	started := false
	onStart(root, func() { started = true })
	addCompletionCommand(root)

	cmd, err := root.ExecuteContextC(ctx)
	if flushErr := a.stdout.Flush(); flushErr != nil {
		err, started = flushErr, true
	}
	defer a.stderr.Flush()

	if err == nil {
		return exitDone
	}
	if errors.Is(err, errReported) {
		return exitFailed
	}
	if _, usage := errors.AsType[usageError](err); started && !usage {
		a.stderr.Line("biplane: %v", err)
		return exitFailed
	}
	// Cobra lays out its suggestions with line breaks and tabs.
	for line := range strings.Lines("biplane: " + strings.TrimSpace(err.Error())) {
		a.stderr.Line("%s", strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "  "))
	}
	a.stderr.Line("Run '%s --help' for usage.", cmd.CommandPath())
	return exitUsage
}

// onStart has every command call started before its work. Cobra's errors have no type, but all
// that come before that moment are about the command line.
func onStart(cmd *cobra.Command, started func()) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			started()
			return run(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onStart(sub, started)
	}
}
