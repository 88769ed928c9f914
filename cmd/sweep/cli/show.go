package cli

import (
	"bufio"
	"path/filepath"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report"

	"github.com/spf13/cobra"
)

// outputFlags say how an answer is printed, and what is written of it.
type outputFlags struct {
	format  string
	noPlots bool
}

// add also declares --out, whose meaning differs between commands.
func (o *outputFlags) add(command *cobra.Command, out *string, usage string) {
	command.Flags().StringVar(out, "out", "", usage)
	_ = command.MarkFlagDirname("out")
	addChoice(command, &o.format, "format", report.Formats, "what standard output gets")
	command.Flags().BoolVar(&o.noPlots, "no-plots", false, "write no charts and no page")
}

// show has the driver work out an answer, and prints that as soon as its tables are
// written. A failure to print is reported last, so that it costs no file. With check, it
// fails unless the answer passes.
func (a *app) show(o outputFlags, check bool, work func() (*driver.Result, error)) error {
	var printErr error
	a.driver.Show = func(result *driver.Result) {
		printErr = a.print(result.Answer, o.format)
		a.driver.Notify.Tell(words.Warning, result.WarningTexts(result.Dir)...)
	}
	result, err := work()
	if err != nil {
		return err
	}
	a.driver.Notify.Tell(words.Note, result.Notes...)
	switch {
	case result.Written == "":
	case o.noPlots:
		a.note("Wrote tables to %s.", result.Written)
	default:
		a.note("Wrote tables and charts to %s; open %s.", result.Written, filepath.Join(result.Written, report.PageName))
	}
	switch {
	case printErr != nil || !check:
		return printErr
	case result.Answer == nil:
		return checkFailed(answer.UnfinishedFailure)
	case result.CheckFailure() != "":
		return checkFailed(result.CheckFailure())
	}
	return nil
}

func (a *app) print(shown *answer.Answer, format string) error {
	out := bufio.NewWriter(a.stdout)
	if err := report.Print(out, shown, format, a.terminal()); err != nil {
		return err
	}
	return out.Flush()
}
