package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"syscall"
)

// handleSignals returns a context that ends when the process is told to stop.
func handleSignals() context.Context {
	stops := []os.Signal{syscall.SIGTERM}
	// To catch a signal that was ignored at the start would undo nohup, or have a script's
	// Ctrl-C stop a run that it left in the background.
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			stops = append(stops, s)
		}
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
	return ok && failed.Path == os.Stdout.Name() && isClosedPipe(failed)
}

func isClosedPipe(err error) bool {
	if runtime.GOOS == "windows" {
		const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
		return errors.Is(err, brokenPipe) || errors.Is(err, noData)
	}
	return errors.Is(err, syscall.EPIPE)
}
