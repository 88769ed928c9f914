// Package spot finds stored games that have gone stale although their code's
// identity is the same. No identity can cover all that a program reads, so it plays
// a few games again, and compares their fingerprints with those that were stored.
//
// What it finds, it retires by code and journal. A retirement keeps the block that
// showed the change, so that it can be taken back if the change is undone.
package spot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/words"
)

// A Checker checks the stored games that one experiment may use.
type Checker struct {
	Store      *store.Store
	Host       *engine.Host
	Experiment *experiment.Experiment
	// Last is what the folder ran before, if anything.
	Last *experiment.Experiment
	// Remote plays the games that have commands, if those are on other machines.
	Remote runner.Pool
	// Ignored has the files and folders that no command depends on.
	Ignored []string

	// Played counts the games that were played to check others.
	Played int64

	local     *runner.Local // during a check
	codes     []*code
	histories map[string]*history // by code
	folders   map[string]listing  // as they were before play, by a command's Dir
}

// Findings say what a check found, in sentences.
type Findings struct {
	// Changes has the reasons for which it retired games.
	Changes []string
	// Doubts has the changes to files after which games could not be checked.
	Doubts []string
	// Undone says that it took a retirement back, since those games go their old way again.
	Undone bool
	// Harder says that it looked harder, and found nothing; or it is empty.
	Harder string
}

// Check retires in the store, but does not yet save, whatever has gone stale. With
// skipGames it plays nothing, and looks only at files and limits.
func (c *Checker) Check(ctx context.Context, skipGames bool) (*Findings, error) {
	defer c.startWorker(ctx)()
	if err := c.loadHistories(); err != nil {
		return nil, err
	}
	if err := c.gather(); err != nil {
		return nil, err
	}
	found := &Findings{}
	var touched []string
	var passed []*code // after no more than the usual effort
	for _, k := range c.codes {
		if skipGames {
			k.blocks = nil
		}
		if err := c.compareFiles(k); err != nil {
			return nil, err
		}
		c.compareLimits(k, found)
		e := usual
		if len(k.touched) > 0 && len(k.trusted()) > 0 {
			e = hard
		}
		same, err := c.checkCode(ctx, k, e, found)
		if err != nil {
			return nil, err
		}
		if same && e == hard {
			touched = append(touched, k.touched...)
		} else if same {
			passed = append(passed, k)
		}
	}
	// What changed one code's games may have changed a few of the others'.
	if slices.ContainsFunc(c.codes, func(k *code) bool { return k.differed }) {
		for _, k := range passed {
			if _, err := c.checkCode(ctx, k, hard, found); err != nil {
				return nil, err
			}
		}
	} else if len(touched) > 0 {
		found.Harder = fmt.Sprintf("%s changed, so %s were played again to check them, and went the same way.", nameFiles(touched), words.Plural(c.Played, "stored game"))
	}
	for _, k := range c.codes {
		c.Store.SetRetired(k.name, k.retired())
		k.blocks = nil // there may be very many, and a Recheck gathers them again
	}
	return found, nil
}

// startWorker gives a check new processes, which read their files anew.
func (c *Checker) startWorker(ctx context.Context) (stop func()) {
	ctx, kill := context.WithCancel(ctx)
	// A Host of its own keeps these games out of the run's logs and streaks.
	c.local = runner.NewLocal(ctx, &engine.Host{Games: c.Host.Games, Dir: c.Host.Dir}, 1)
	return func() {
		c.local.Close()
		kill()
	}
}

func (c *Checker) poolFor(m *engine.Matchup) runner.Pool {
	if c.Remote != nil && len(m.Commands()) > 0 {
		return c.Remote
	}
	return c.local
}

// leastTime is what a code gets of an effort's time, however many share that.
const leastTime = 50 * time.Millisecond

// shareOut returns one code's part of an effort.
func (c *Checker) shareOut(e effort) effort {
	e.time = max(leastTime, e.time/time.Duration(len(c.codes)))
	return e
}

// checkCode reports whether a code's games were checked, and are the same.
func (c *Checker) checkCode(ctx context.Context, k *code, e effort, found *Findings) (same bool, err error) {
	trusted := k.trusted()
	var w *witness
	err = errErratic
	if c.Host.Repeats(k.first) {
		w, err = c.search(ctx, trusted, c.shareOut(e))
	}
	switch {
	case errors.Is(err, errErratic):
		c.judgeByFiles(k, found)
		return false, nil
	case err != nil:
		return false, err
	case w == nil && len(trusted) > 0:
		return true, nil
	}
	older := k.Retirements
	if w != nil {
		k.differed = true
		found.Changes = append(found.Changes, c.describe(k, w))
		k.retire(c.Store.Journal(), w)
	}
	return false, c.reconsider(ctx, k, slices.Clone(older), found)
}

// describe says what a witness shows.
func (c *Checker) describe(k *code, w *witness) string {
	where := "an earlier cell"
	for _, cell := range c.Experiment.Cells {
		if cell.Key == w.Matchup.Key || cell.Mirror != nil && cell.Mirror.Key == w.Matchup.Key {
			where = fmt.Sprint("cell ", cell.Number)
			break
		}
	}
	if w.failure != nil {
		reason, _, _ := strings.Cut(w.failure.Message, "\n")
		return fmt.Sprintf("game %d of %s is stored, but failed when it was played again: %s", w.failure.Game, where, reason)
	}
	cause := "something that " + k.String() + " reads or runs has changed"
	if len(k.touched) > 0 {
		cause += ", perhaps " + nameFiles(k.touched)
	}
	return fmt.Sprintf("stored games of %s went differently when they were played again, so %s.", where, cause)
}

// judgeByFiles is all that can be done for games that do not repeat. A command that
// lists its files is taken at its word.
func (c *Checker) judgeByFiles(k *code, found *Findings) {
	if len(k.edited) == 0 {
		return
	}
	hasGames := len(k.trusted()) > 0
	sentence := fmt.Sprintf("%s changed, and the games of %s do not repeat, so they cannot be checked", nameFiles(k.edited), k)
	if k.listsFiles() {
		if hasGames {
			found.Doubts = append(found.Doubts, sentence+"; they are reused, since files does not list that. Use --fresh if it matters.")
		}
		return
	}
	k.retire(c.Store.Journal(), nil)
	if hasGames {
		found.Changes = append(found.Changes, sentence+"; list what it depends on under files, and only that will count.")
	}
}

// reconsider takes back those of some retirements whose games go their old way again.
func (c *Checker) reconsider(ctx context.Context, k *code, retirements []*retirement, found *Findings) error {
	for _, r := range retirements {
		undone, err := c.undone(ctx, k, r)
		if err != nil && !errors.Is(err, errErratic) {
			return err
		}
		if undone {
			found.Undone = true
			k.Retirements = slices.DeleteFunc(k.Retirements, func(other *retirement) bool { return other == r })
		}
	}
	return nil
}

func (c *Checker) undone(ctx context.Context, k *code, r *retirement) (bool, error) {
	w := r.Witness
	blocks := k.blocksIn(r.Journals)
	if w == nil || len(blocks) == 0 || !c.adopt(w.Matchup) {
		return false, nil
	}
	entries := c.Store.Entries(w.Matchup.Key)
	i := slices.IndexFunc(entries, func(e store.Entry) bool { return e.Journal() == w.Journal && e.Span == w.Block })
	if i < 0 {
		return false, nil
	}
	record, err := c.Store.Read(entries[i])
	if err != nil {
		return false, err
	}
	differs, err := c.differs(ctx, w, record)
	if err != nil || differs {
		return false, err
	}
	other, err := c.search(ctx, blocks, c.shareOut(hard))
	if err != nil {
		return false, err
	}
	if other != nil {
		r.Witness = other
	}
	return other == nil, nil
}

func nameFiles(names []string) string {
	return words.List(slices.Compact(slices.Sorted(slices.Values(names))))
}
