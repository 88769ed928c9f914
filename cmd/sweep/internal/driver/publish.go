package driver

import (
	"context"

	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/study"
)

// publish writes an answer's files, and shows it. Its error leaves the answer worth
// having.
func (d *Driver) publish(ctx context.Context, f *folder.Folder, result *Result, plots bool, sample report.Sampler) error {
	err := report.WriteTables(ctx, f, result.manifest, result.Answer)
	if ctx.Err() != nil && err != nil {
		return context.Cause(ctx)
	}
	result.spoolsSaved = err == nil && len(result.Spools) > 0
	if d.Show != nil {
		d.Show(result)
	}
	if err != nil {
		return err
	}
	if plots {
		result.Notes, err = report.WritePlots(ctx, f, result.Answer, sample)
		if err != nil {
			return err
		}
	}
	return f.Prune()
}

// rescue writes the rows that a run has spooled, when no answer has. The store keeps
// only their totals.
func (d *Driver) rescue(f *folder.Folder, games *study.Evaluator) {
	for _, file := range report.SpooledFiles(games.Spools()) {
		path, err := f.Rescue(file)
		if err != nil {
			d.notef("warning: %v", err)
			continue
		}
		d.notef("note: %s has the rows of the games that this command played before it stopped.", path)
	}
}
