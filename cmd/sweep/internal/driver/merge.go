package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/shard"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/words"
)

// Merge joins the shards in dirs into the run folder out. If only the writing of
// its tables fails, it returns the result with the error.
func (d *Driver) Merge(ctx context.Context, out string, dirs []string, plots bool) (*Result, error) {
	set, err := d.openShards(ctx, out, dirs)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	e := set.Experiment()
	f, err := d.takeFolder(out, e, Shard{})
	if err != nil {
		return nil, err
	}
	defer f.Unlock()
	if err := set.MergeInto(ctx, f); err != nil {
		return nil, err
	}
	result, err := d.Recall(ctx, out)
	if err != nil {
		return nil, err
	}
	d.notef("Merged %s: %s.", words.Plural(set.Count(), "shard"), words.Plural(result.Reused, "game"))
	return result, d.publish(ctx, f, result, plots, func(cells *answer.Cells) ([]replay.Sample, error) {
		if host := (&engine.Host{Games: d.Games}); playsAlike(host, e) {
			return replay.RecordSamples(ctx, f, host, runtime.GOMAXPROCS(0), cells, d.notef)
		}
		return replay.StoredSamples(out, cells), nil
	})
}

func (d *Driver) openShards(ctx context.Context, out string, dirs []string) (*shard.Set, error) {
	set, err := shard.Open(ctx, dirs, out, d.openStore)
	if err == nil {
		return set, nil
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	lacking, ok := errors.AsType[*shard.Lacking](err)
	if !ok {
		return nil, badInput(err)
	}
	run, err := restore(lacking.Manifest)
	if err != nil {
		return nil, badInput(err)
	}
	commands := shardCommands(run.question, lacking, filepath.Dir(filepath.Clean(dirs[0])))
	return nil, badInputf("%w, so nothing was merged. To play what is lacking, with the path of %s if it is elsewhere:\n  %s",
		lacking, run.Experiment.File, strings.Join(commands, "\n  "))
}

// shardCommands gives a line to each of the first few shards that are lacking. One
// with no folder yet goes into home, beside the others.
func shardCommands(q *study.Question, l *shard.Lacking, home string) (lines []string) {
	const most = 5
	for _, index := range l.Shards[:min(most, len(l.Shards))] {
		part := Shard{Index: index, Count: l.Manifest.Shard.Count}
		flags := []string{"--shard", fmt.Sprintf("%d/%d", part.Index, part.Count)}
		name := folderName(q.Experiment, part)
		if dir := cmp.Or(l.Dirs[index], filepath.Join(home, name)); dir != filepath.Join(resultsDir, name) {
			flags = append(flags, "--out", words.Path(dir))
		}
		lines = append(lines, q.Command(flags...))
	}
	if len(l.Shards) > most {
		lines = append(lines, "and likewise for the others")
	}
	return lines
}

// playsAlike reports whether host can play e as it was played, with no command.
func playsAlike(host *engine.Host, e *experiment.Experiment) bool {
	if e.RunsCommands() {
		return false
	}
	for _, m := range e.Matchups() {
		was := m.Identity
		if host.Name(m) != nil || m.Key != was.Key || !m.Plays(was.Code) {
			return false
		}
	}
	return true
}
