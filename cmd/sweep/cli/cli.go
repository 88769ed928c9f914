// Package cli is the sweep command, for any set of games. A program that adds
// its own needs nothing more than:
//
//	func main() { cli.Main(sim.Bind(mygame.Game, mygame.Cautious)) }
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/replay"
	"sweep/sim"
)

// Main runs the command line of this process, and exits.
func Main(games ...*sim.Binding) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C kills
	os.Exit(Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr, games...))
}

// Run runs one command, whose arguments follow the program's name, and returns
// its exit status. Ending ctx interrupts it.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer, games ...*sim.Binding) int {
	a := &app{games: games, stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.root()
	root.SetArgs(append([]string{}, args...)) // nil would mean those of the process
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	status := statusFailed
	switch exit, marked := errors.AsType[*exitError](err); {
	case marked:
		status = exit.status
	case ctx.Err() != nil:
		status, err = statusInterrupted, errors.New("interrupted")
	case !a.started:
		status, err = statusBadInput, fmt.Errorf("%s\nSee: %s --help", strings.TrimSpace(err.Error()), command.CommandPath())
	}
	fmt.Fprint(stderr, replay.Lines("sweep: "+err.Error()))
	return status
}

const (
	statusFailed      = 1
	statusBadInput    = 2
	statusCheckFailed = 3
	statusInterrupted = 130
)

// An exitError has a status other than that of a failure while running.
type exitError struct {
	status int
	error
}

func badInput(err error) error {
	if err == nil {
		return nil
	}
	return &exitError{statusBadInput, err}
}

func badInputf(format string, args ...any) error { return badInput(fmt.Errorf(format, args...)) }

// An app is what every command works with.
type app struct {
	games          []*sim.Binding
	stdin          io.Reader
	stdout, stderr io.Writer
	// started is set once the arguments are accepted; an error before is one of usage.
	started bool
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "sweep",
		Short: "Play seeded games across a grid of settings, and report who wins",
		Example: `  sweep init                 # write ctf.toml, a commented starter
  sweep run ctf.toml         # play it; results go to results/ctf
  sweep balance ctf.toml     # find the settings that are fair
  sweep replay results/ctf --cell 3 --game 17`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			err := command.ValidateFlagGroups()
			a.started = err == nil
			return err
		},
	}
	root.AddCommand(
		a.runCommand(), a.balanceCommand(), a.compareCommand(), a.diffCommand(), a.reportCommand(),
		a.replayCommand(), a.playCommand(), a.listCommand(), a.initCommand(),
		a.checkCommand(), a.workerCommand(), a.mergeCommand(),
	)
	return root
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	return fmt.Sprintf("%s, built with %s", info.Main.Version, info.GoVersion)
}
