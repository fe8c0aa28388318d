package main

import (
	"context"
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
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the playground on this machine",
		Long: `Serve the playground on 127.0.0.1 and print its URL. The site is inside this
program, and the engine runs in your browser. Ctrl-C stops the server.`,
		Example: `  biplane serve
  biplane serve --port 0`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if port < 0 || port > 65535 {
				return usageError{fmt.Errorf("--port must be from 0 to 65535, not %d", port)}
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return a.serve(ctx, port)
		},
	}
	cmd.Flags().IntVar(&port, "port", 8080, "the port to listen on; 0 picks a free one")
	return cmd
}

// serve answers requests until ctx ends.
func (a *app) serve(ctx context.Context, port int) error {
	if a.site == nil {
		return errors.New("this build has no site inside: run 'make serve', or 'make dist' for a dist/biplane that has")
	}
	handler, err := web.Handler(a.site)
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
