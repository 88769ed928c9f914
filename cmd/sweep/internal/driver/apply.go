package driver

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"

	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/cmd/sweep/internal/study"
)

// checkApply refuses to apply a patch that would be proved only beside a number which the
// sheet does not have.
func (t *task) checkApply() error {
	if !t.question.Has(study.Apply) {
		return nil
	}
	if err := t.question.Experiment.PlaysItsSheets(); err != nil {
		return badInputf("the sheet that --apply writes would not be the one that is proved: %w", err)
	}
	return nil
}

// apply writes a published answer's changes into the user's own sheets, if they are proved.
// Every original is safe in the history before any file is replaced.
func (t *task) apply(ctx context.Context, result *Result) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if result.Answer == nil || result.CheckFailure() != "" {
		t.driver.Notify.Warnf("nothing was applied, since nothing is proved.")
		return nil
	}
	copies, err := sheet.Patch(t.host.Dir, t.question.Experiment.Sheets.Sources(), result.Changes)
	if err != nil {
		return fmt.Errorf("nothing was applied: %w", err)
	}
	kept := map[string]string{} // by the path of each file that changes
	for _, c := range copies {
		if bytes.Equal(c.Content, c.Original) {
			continue
		}
		kept[c.Path], err = t.folder.KeepOriginal(result.Number, filepath.Base(c.File), c.Original)
		if err != nil {
			return fmt.Errorf("nothing was applied: %w", err)
		}
	}
	for _, c := range copies {
		if kept[c.Path] == "" {
			continue
		}
		if err := c.Apply(); err != nil {
			return fmt.Errorf("the patch was not applied to %s: %w", c.Path, err)
		}
		t.driver.Notify.Progressf("Applied the patch to %s. The original is kept as %s.", c.Path, kept[c.Path])
	}
	return nil
}
