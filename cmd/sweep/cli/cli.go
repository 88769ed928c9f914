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
	"runtime/debug"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/sim"
)

// Main runs the command line of this process, and exits.
func Main(games ...*sim.Binding) {
	os.Exit(Run(handleSignals(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr, games...))
}

// Run runs one command, whose arguments follow the program's name, and returns
// its exit status. Ending ctx interrupts it.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer, games ...*sim.Binding) int {
	a := &app{games: games, stdin: stdin, stdout: stdout, stderr: stderr}
	a.driver = &driver.Driver{Games: games, Notify: a.notify, Watch: a.showProgress}
	root := a.root()
	root.SetArgs(append([]string{}, args...)) // nil would mean those of the process
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if readerHasGone(err) {
		return statusNoReader
	}
	status := statusOf(err)
	if status == statusFailed && ctx.Err() != nil {
		status, err = statusInterrupted, errors.New("interrupted")
	} else if status == statusFailed && !a.started {
		status, err = statusBadInput, fmt.Errorf("%s\nSee: %s --help", strings.TrimSpace(err.Error()), command.CommandPath())
	}
	fmt.Fprint(stderr, words.Lines("sweep: "+err.Error()))
	return status
}

const (
	statusFailed      = 1
	statusBadInput    = 2
	statusCheckFailed = 3
	statusInterrupted = 130
	statusNoReader    = 141 // what a shell reports for SIGPIPE
)

func statusOf(err error) int {
	if _, ok := errors.AsType[*driver.InputError](err); ok {
		return statusBadInput
	}
	if _, ok := errors.AsType[*driver.InterruptedError](err); ok {
		return statusInterrupted
	}
	if _, ok := errors.AsType[checkFailed](err); ok {
		return statusCheckFailed
	}
	return statusFailed
}

// checkFailed is the error of a gate, and says why it failed.
type checkFailed string

func (why checkFailed) Error() string { return "check failed: " + string(why) }

func badInput(err error) error { return &driver.InputError{Err: err} }

func badInputf(format string, args ...any) error { return badInput(fmt.Errorf(format, args...)) }

// An app is what every command works with.
type app struct {
	games          []*sim.Binding
	driver         *driver.Driver
	stdin          io.Reader
	stdout, stderr io.Writer
	// bar is the progress bar, while one is showing.
	bar atomic.Pointer[mpb.Progress]
	// started is set once the arguments are accepted; an error before is one of usage.
	started bool
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "sweep",
		Short: "Play seeded games across a grid of settings, and report who wins",
		Example: `  sweep init          # write ctf.toml, a commented starter
  sweep run ctf.toml  # play it; results go to results/ctf
  sweep replay results/ctf --cell 3 --game 17
  sweep balance ctf.toml --set "turn_limit=[60,65,70]" --set balance.find=1  # prove a fair setting`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			err := command.ValidateFlagGroups()
			a.started = err == nil
			return err
		},
	}
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	var questions []*cobra.Command
	for _, kind := range catalog.Studies {
		questions = append(questions, a.studyCommand(kind))
	}
	group("Ask a question", append(questions, a.importCommand())...)
	group("Look at results", a.reportCommand(), a.logCommand(), a.diffCommand(), a.replayCommand())
	group("Start", a.initCommand(), a.listCommand(), a.checkCommand(), a.playCommand())
	group("Many machines", a.workerCommand(), a.mergeCommand())
	return root
}

func init() { cobra.EnableCommandSorting = false }

// version names the commit, which Go records when it builds in a clone.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	commit := ""
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			commit = ", commit " + setting.Value
		}
	}
	return fmt.Sprintf("%s%s, built with %s", info.Main.Version, commit, info.GoVersion)
}
