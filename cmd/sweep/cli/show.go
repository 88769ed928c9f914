package cli

import (
	"bufio"
	"context"
	"path/filepath"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/report"
)

// show prints what the driver returned. The answer is printed even if its files
// could not all be written.
func (a *app) show(ctx context.Context, result *driver.Result, failure error, format string, plots bool) error {
	if result == nil || result.Answer == nil {
		return failure
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err := a.print(result.Answer, format); err != nil {
		return err
	}
	if failure != nil {
		return failure
	}
	a.notes("warning: ", result.WarningTexts(result.Dir))
	a.notes("note: ", result.Notes)
	if plots {
		a.note("Wrote tables and charts to %s; open %s.", result.Dir, filepath.Join(result.Dir, "report.html"))
	} else {
		a.note("Wrote tables to %s.", result.Dir)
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
