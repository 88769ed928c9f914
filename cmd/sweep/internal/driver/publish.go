package driver

import (
	"context"
	"os"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/report"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/study"
)

// A sampler returns the games that the page can play.
type sampler func(context.Context, *answer.Cells) ([]replay.Sample, error)

func noSamples(context.Context, *answer.Cells) ([]replay.Sample, error) { return nil, nil }

func storedSamples(dir string) sampler {
	return func(_ context.Context, cells *answer.Cells) ([]replay.Sample, error) {
		return replay.StoredSamples(dir, cells), nil
	}
}

// An Output says what is to be written of an answer.
type Output struct {
	// Plots asks for the charts and the page, besides the tables.
	Plots bool
	// Label, if set, names the answer in the folder's history.
	Label string
}

func (o Output) check() error {
	if err := folder.CheckLabel(o.Label); err != nil {
		return badInputf("--label %s: %w", o.Label, err)
	}
	return nil
}

// publish adds an answer to a folder's history unless it came from there, writes its files,
// and shows it. Its error leaves the answer worth having.
func (d *Driver) publish(ctx context.Context, f *folder.Folder, result *Result, out Output, sample sampler) (err error) {
	if m := result.manifest; m != nil {
		m.Keys = parse.Keys(m.Experiment.Source)
	}
	stored := result.Answer
	result.Answer = result.located()
	stop := d.watchStep("writing the tables")
	result.Number, err = f.Publish(folder.Publication{
		Answer: stored, Tables: preferKept(report.Tables(ctx, result.Answer), result.kept),
		Manifest: result.manifest, Label: out.Label, Number: result.Number, IsRepeat: result.isRepeat,
	})
	stop()
	if ctx.Err() != nil && err != nil {
		return context.Cause(ctx)
	}
	result.spoolsSaved = err == nil && len(result.Spools) > 0
	result.Written = f.Dir
	d.show(result)
	if err != nil {
		return err
	}
	if out.Plots {
		if err := d.writePlots(ctx, f, result, sample); err != nil {
			return err
		}
	}
	return f.Prune()
}

// preferKept puts the files that an answer has kept in place of those that would be made anew.
func preferKept(files, kept []folder.File) []folder.File {
	for i, file := range files {
		if j := slices.IndexFunc(kept, func(k folder.File) bool { return k.Name == file.Name }); j >= 0 {
			files[i] = kept[j]
		}
	}
	return files
}

func (d *Driver) writePlots(ctx context.Context, f *folder.Folder, result *Result, sample sampler) (err error) {
	defer d.watchStep("making the charts and the page")()
	if slices.ContainsFunc(result.kept, func(file folder.File) bool { return file.Name == report.PageName }) {
		return f.Add(slices.DeleteFunc(slices.Clone(result.kept), func(file folder.File) bool { return !report.IsPlot(file.Name) }))
	}
	var samples []replay.Sample
	if result.Cells != nil {
		samples, err = sample(ctx, result.Cells)
		if err != nil {
			return err
		}
	}
	files, notes, err := report.Plots(ctx, result.Answer, samples)
	if err != nil {
		return err
	}
	result.Notes = notes
	return f.Add(files)
}

// export writes an answer's files into a folder of their own, which keeps no history.
func (d *Driver) export(ctx context.Context, dir string, result *Result, plots bool, sample sampler) error {
	if _, err := os.Stat(folder.ManifestPath(dir)); err == nil {
		return badInputf("--out %s is a run folder, whose own answer these files would hide; choose another", dir)
	}
	f, err := d.lock(ctx, dir)
	if err != nil {
		return err
	}
	defer f.Unlock()
	exported := *result
	// Each export takes the next number below zero, so that it clears away the last.
	exported.manifest, exported.Number = nil, min(0, f.Shown())-1
	if err := d.publish(ctx, f, &exported, Output{Plots: plots}, sample); err != nil {
		return err
	}
	result.Notes, result.Written = exported.Notes, dir
	return f.Add(slices.DeleteFunc(slices.Clone(result.kept), func(file folder.File) bool { return report.IsPlot(file.Name) }))
}

// saveSpooledRows writes the rows that a run has spooled, when no answer has. The store keeps
// only their totals.
func (d *Driver) saveSpooledRows(f *folder.Folder, games *study.Evaluator) {
	for _, file := range report.SpooledFiles(games.Spools()) {
		path, err := f.Rescue(file)
		if err != nil {
			d.Notify.Warnf("%v", err)
			continue
		}
		d.Notify.Notef("%s has the rows of the games that this command played before it stopped.", path)
	}
}
