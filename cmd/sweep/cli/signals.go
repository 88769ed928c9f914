package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
)

// handleSignals returns a context that ends when the process is told to stop.
func handleSignals() context.Context {
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // to catch it would undo nohup
		stops = append(stops, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stops...)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C kills

	// A run must outlive the reader of its notes. The signal is caught rather than
	// ignored, since the commands that sweep starts would inherit the latter.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return ctx
}

// readerHasGone reports whether err is that of writing to a standard output that
// nobody reads any more, as in `sweep replay DIR | head`.
func readerHasGone(err error) bool {
	failed, ok := errors.AsType[*fs.PathError](err)
	return ok && failed.Path == os.Stdout.Name() && errors.Is(failed, syscall.EPIPE)
}
