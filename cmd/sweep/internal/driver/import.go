package driver

import (
	"context"
	"encoding/json"
	"path/filepath"
	"sync/atomic"
	"time"

	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/study/imported"
)

// An ImportRequest asks for a run folder of the games in a file.
type ImportRequest struct {
	Path string
	imported.Options
	// Out is the run folder. If empty, it is named after the file, under results/.
	Out string
	Output
}

// Import reads the whole file before it touches the folder. If only the writing fails, it
// returns the result with the error.
func (d *Driver) Import(ctx context.Context, r ImportRequest) (*Result, error) {
	if err := r.Output.check(); err != nil {
		return nil, err
	}
	dir, err := d.importFolder(r)
	if err != nil {
		return nil, err
	}
	if beside, err := d.openFolder(filepath.Dir(r.Path)); err == nil && beside.manifest.Load(beside.dir) == nil {
		r.Origin = beside.manifest.Experiment
	}
	stop := d.watchReading(&r)
	e, counted, err := imported.FromFile(ctx, r.Path, r.Options)
	stop()
	if ctx.Err() != nil {
		return nil, &InterruptedError{Cause: context.Cause(ctx), Advice: "nothing was written"}
	}
	if err != nil {
		return nil, badInput(err)
	}
	m := &folder.Manifest{Study: imported.Kind.Name, Experiment: e}
	m.Options, err = json.Marshal(counted)
	if err != nil {
		return nil, err
	}
	f, err := d.lock(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer f.Unlock()
	if err := f.Begin(m, r.Path); err != nil {
		return nil, err
	}
	result, err := d.answerStopped(ctx, &runFolder{dir: dir, manifest: m})
	if ctx.Err() != nil {
		return nil, &InterruptedError{Cause: context.Cause(ctx), Advice: "no tables were written; import the file again"}
	}
	if err != nil {
		return nil, err
	}
	return result, d.publish(ctx, f, result, r.Output, noSamples)
}

// watchReading lets the driver's Watch follow it, until stop is called.
func (d *Driver) watchReading(r *ImportRequest) (stop func()) {
	if d.Watch == nil {
		return func() {}
	}
	const steps = 1000
	var done atomic.Int64
	start, name := time.Now(), filepath.Base(r.Path)
	r.Progress = func(share float64) { done.Store(int64(share * steps)) }
	return d.Watch(func() Progress {
		return Progress{Elapsed: time.Since(start), Reading: name, Total: steps, Done: done.Load()}
	})
}

// importFolder refuses one in which the import would replace its own file, or take the place
// of games that were played.
func (d *Driver) importFolder(r ImportRequest) (string, error) {
	dir := r.Out
	if dir == "" {
		dir = filepath.Join(resultsDir, tablefile.Stem(r.Path))
	}
	if folder.SameFile(dir, filepath.Dir(r.Path)) {
		return "", badInputf("%s lies in %s, where the import's tables could replace it; choose another folder with --out", r.Path, dir)
	}
	if last, err := d.openFolder(dir); err == nil && last.manifest.Study != imported.Kind.Name {
		return "", badInputf("%s holds games that sweep played, whose tables the import would replace; choose another folder with --out", dir)
	}
	return dir, nil
}
