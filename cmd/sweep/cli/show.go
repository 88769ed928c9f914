package cli

import (
	"bufio"
	"path/filepath"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/report"
)

// show has the driver work out an answer, and prints that as soon as its tables are
// written. A failure to print is reported last, so that it costs no file.
func (a *app) show(format string, plots bool, work func() (*driver.Result, error)) (*driver.Result, error) {
	var printErr error
	a.driver.Show = func(result *driver.Result) {
		printErr = a.print(result.Answer, format)
		a.driver.Notify.Tell(words.Warning, result.WarningTexts(result.Dir)...)
	}
	result, err := work()
	if err != nil || result.Answer == nil {
		return result, err
	}
	if result.Written == "" {
		return result, printErr
	}
	a.driver.Notify.Tell(words.Note, result.Notes...)
	if plots {
		a.note("Wrote tables and charts to %s; open %s.", result.Written, filepath.Join(result.Written, report.PageName))
	} else {
		a.note("Wrote tables to %s.", result.Written)
	}
	return result, printErr
}

func (a *app) print(shown *answer.Answer, format string) error {
	out := bufio.NewWriter(a.stdout)
	if err := report.Print(out, shown, format, a.terminal()); err != nil {
		return err
	}
	return out.Flush()
}
