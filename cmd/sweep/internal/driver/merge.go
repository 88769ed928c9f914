package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/store/folder"
	"sweep/cmd/sweep/internal/store/shard"
	"sweep/cmd/sweep/internal/study"
)

// Merge joins the shards in dirs into the run folder out. If only the writing of
// its tables fails, it returns the result with the error.
func (d *Driver) Merge(ctx context.Context, out string, dirs []string, output Output) (*Result, error) {
	if err := output.check(); err != nil {
		return nil, err
	}
	if last, err := d.openFolder(out); err == nil && last.manifest.Shard.Count > 0 {
		return nil, badInputf("--out %s is itself a shard; give the merged run a folder of its own", out)
	}
	set, err := d.openShards(ctx, out, dirs)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	if err := checkUnchanged(set.Dir, set.Manifest); err != nil {
		return nil, badInput(err)
	}
	f, err := d.lock(ctx, out)
	if err != nil {
		return nil, err
	}
	defer f.Unlock()
	whole, err := set.MergeInto(ctx, f)
	if err != nil {
		return nil, err
	}
	result, err := d.answerStopped(ctx, &runFolder{dir: out, manifest: whole})
	if err != nil {
		return nil, err
	}
	d.Notify.Progressf("Merged %s: %s.", words.Plural(set.Manifest.Shard.Count, "shard"), words.Plural(result.Reused, "game"))
	return result, d.publish(ctx, f, result, output, func(ctx context.Context, cells *answer.Cells) ([]replay.Sample, error) {
		if host := (&engine.Host{Games: d.Games}); playsAlike(host, whole.Experiment) {
			return replay.RecordSamples(ctx, f, host, runtime.GOMAXPROCS(0), cells, d.Notify)
		}
		return replay.StoredSamples(out, cells), nil
	})
}

// checkUnchanged refuses a shard whose experiment file is at hand, if that or the files of
// its programs have changed since it ran. Such shards are left over from an earlier job.
func checkUnchanged(dir string, m *folder.Manifest) error {
	file, err := findFile(dir, m, m.Experiment.File)
	if err != nil || m.Digest == "" {
		return nil
	}
	changed := program.ChangedFiles(filepath.Dir(file), m.Files)
	for _, source := range m.Experiment.Sheets.Sources() {
		_, err := sheet.Reread(filepath.Dir(file), []sheet.Source{source})
		if err != nil && !slices.Contains(changed, source.File) {
			changed = append(changed, source.File)
		}
	}
	if digest, err := parse.DigestFile(file); err != nil || digest != m.Digest {
		changed = []string{file}
	}
	if changed == nil {
		return nil
	}
	return fmt.Errorf("%s has changed since the shards ran, so nothing was merged; run them again, or undo the change", someOf(changed))
}

func (d *Driver) openShards(ctx context.Context, out string, dirs []string) (*shard.Set, error) {
	set, err := shard.Open(ctx, dirs, out, d.readRun)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	lacking, ok := errors.AsType[*shard.Lacking](err)
	if !ok {
		return set, badInput(err)
	}
	run, err := restore(lacking.Manifest)
	if err != nil {
		return nil, badInput(err)
	}
	commands := shardCommands(run.question, lacking, filepath.Dir(filepath.Clean(dirs[0])))
	return nil, badInputf("%w, so nothing was merged. To play what is lacking, with the path of %s if it is elsewhere:\n  %s",
		lacking, run.question.Experiment.File, strings.Join(commands, "\n  "))
}

// shardCommands gives a line to each of the first few shards that are lacking. One
// with no folder yet goes into home, beside the others.
func shardCommands(q *study.Question, l *shard.Lacking, home string) (lines []string) {
	const most = 5
	for _, index := range l.Shards[:min(most, len(l.Shards))] {
		part := Shard{Index: index, Count: l.Manifest.Shard.Count}
		flags := []string{"--shard", fmt.Sprintf("%d/%d", part.Index, part.Count)}
		name := folderName(q.Experiment.File, part)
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
	for _, m := range e.Scenarios() {
		was := m.Identity
		if host.Name(m) != nil || m.Identity != was {
			return false
		}
	}
	return true
}
