package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/biplane-dag/biplane/cmd/biplane/internal/web"
)

// windowsAddressInUse is WSAEADDRINUSE, which package syscall does not match with EADDRINUSE.
const windowsAddressInUse = syscall.Errno(10048)

func (a *app) serveCommand() *cobra.Command {
	var port int
	var folder string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the playground on this machine",
		Long: `Serve the playground on 127.0.0.1 and print its URL. The site is inside this
program, and the engine runs in your browser. Ctrl-C stops the server.`,
		Example: `  biplane serve
  biplane serve --port 0
  biplane serve --exercises my-course`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if port < 0 || port > 65535 {
				return usageError{fmt.Errorf("--port must be from 0 to 65535, not %d", port)}
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return a.serve(ctx, port, folder)
		},
	}
	cmd.Flags().IntVar(&port, "port", 8080, "the port to listen on; 0 picks a free one")
	cmd.Flags().StringVar(&folder, "exercises", "", "serve the course in this `folder`, not the built-in one")
	return cmd
}

// serve answers requests until ctx ends.
func (a *app) serve(ctx context.Context, port int, folder string) error {
	if a.site == nil {
		return errors.New("this build has no site inside: run 'make serve', or 'make dist' for a dist/biplane that has")
	}
	replaced, err := a.courseFile(ctx, folder)
	if err != nil {
		return err
	}
	handler, err := web.Handler(a.site, replaced)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return fmt.Errorf("port %d is taken: choose another with --port N (or 'make serve PORT=N'), or 0 for any free one", port)
	}
	if err != nil {
		return err
	}
	defer listener.Close()

	a.stdout.Line("Biplane is at http://%s/ (Ctrl-C stops it)", listener.Addr())
	if err := a.stdout.Flush(); err != nil {
		return err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// courseFile returns the file that puts the course in folder, if one is named, into the site.
func (a *app) courseFile(ctx context.Context, folder string) (map[string][]byte, error) {
	if folder == "" {
		return map[string][]byte{}, nil
	}
	c, err := a.readCourse(ctx, folder, false)
	if err != nil {
		return nil, err
	}
	bundle, err := json.Marshal(c.Course)
	return map[string][]byte{"course.json": bundle}, err
}
