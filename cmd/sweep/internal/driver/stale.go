package driver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/spot"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/words"
)

// staleness is what a task knows of its stored games before play.
type staleness struct {
	checker *spot.Checker
	// moved says that games were retired, or came back.
	moved bool
	// retired is the manifest's Retired.
	retired string
	// told is the number of stale games that the user has heard of.
	told int64
}

// checkStored finds the stored games that have gone stale, and says so before any game
// is played. It writes nothing. Remote is nil unless the commands are on a cluster.
func (t *task) checkStored(ctx context.Context, stored *store.Store, remote runner.Pool) error {
	checker := &spot.Checker{Store: stored, Host: t.host, Experiment: t.question.Experiment, Remote: remote, Ignored: append(ownPaths(t.Out), t.Path)}
	if t.question.Experiment.RunsCommands() { // a large manifest is slow to read
		if last, err := folder.ReadManifest(t.Out); err == nil {
			checker.Last = last.Experiment
		}
	}
	before := stored.Retired()
	found, err := checker.Check(ctx, t.Fresh)
	if err != nil {
		return err
	}
	t.stale = staleness{checker: checker, moved: !maps.EqualFunc(before, stored.Retired(), slices.Equal)}
	if retired := stored.Retired(); len(retired) > 0 {
		t.stale.retired = engine.Hash(fmt.Append(nil, retired))
	}

	const mostChanges = 3 // of a shared game or library, which has one for each line-up
	t.noteAll("note: ", found.Changes[:min(len(found.Changes), mostChanges)])
	if found.Undone {
		t.notef("note: games from before an earlier change go their old way again, so they can be reused.")
	}
	t.noteAll("warning: ", found.Doubts)
	if found.Harder != "" {
		t.notef("note: %s", found.Harder)
	}
	if !t.Fresh && !t.ReuseStale {
		t.tellOfStale(t.countStale(stored))
	}
	return nil
}

// tellOfStale says how many games are stale, unless as many have been told of.
func (t *task) tellOfStale(games int64) {
	if games > t.stale.told {
		t.stale.told = games
		t.notef("note: %s could not be reused, since the code that played them has changed; --reuse-stale overrides that.", words.Plural(games, "stored game"))
	}
}

// countStale returns the games of the file's cells that only --reuse-stale would reuse.
func (t *task) countStale(stored *store.Store) (games int64) {
	count := func(id engine.Identity) {
		entries := stored.Entries(id.Key)
		code := stored.Code(id.Code, id.FormerCode)
		if !slices.ContainsFunc(entries, func(e store.Entry) bool { return !code.Played(e) }) {
			return
		}
		_, gaps := store.Cover(entries, code, store.Span{Last: t.plan.LastGame}, store.Reuse{Retry: true})
		for _, gap := range gaps {
			stale, _ := store.Cover(entries, code, gap, store.Reuse{Stale: true, Retry: true})
			for _, entry := range stale {
				games += entry.Len()
			}
		}
	}
	for _, cell := range t.question.Experiment.Cells {
		count(cell.Identity)
		if cell.Mirror != nil {
			count(*cell.Mirror)
		}
	}
	return games
}

// checkPlayed follows play, which ended with playErr. It makes sure that no command
// changed meanwhile, and returns the warnings for the answer.
func (t *task) checkPlayed(ctx context.Context, playErr error) ([]string, error) {
	checker := t.stale.checker
	if playErr != nil && !errors.Is(playErr, errTimeUp) {
		_, err := checker.MarkEdits()
		return nil, err
	}
	warnings, err := checker.Recheck(ctx, !t.Fresh)
	if err != nil || t.Shard.Count == 0 {
		return warnings, err
	}
	return warnings, checker.SaveControls(ctx)
}

// warn adds warnings to a result's answer, or says them if it has none.
func (t *task) warn(result *Result, warnings []string) {
	if result.Answer == nil {
		t.noteAll("warning: ", warnings)
		return
	}
	for _, warning := range warnings {
		result.Warnf("%s", warning)
	}
}
