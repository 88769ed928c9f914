package spot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/external"
)

// MarkEdits sees to it that no later run reuses what this one played with a command
// whose identity has changed since the [Checker.Check]. It returns those codes. It
// plays nothing, so it serves for a run that was stopped.
func (c *Checker) MarkEdits() (codes []string, err error) {
	now := &engine.Host{Games: c.Host.Games, Dir: c.Host.Dir}
	for _, k := range c.codes {
		m := *k.first
		if len(m.Commands()) == 0 || now.Name(&m) == nil && m.Code == k.name {
			continue
		}
		k.Retirements = append(k.Retirements, &retirement{Journals: []int{c.Store.Journal()}})
		codes = append(codes, k.name)
	}
	return codes, c.saveHistories()
}

// Recheck follows play. If a command's files changed meanwhile, it plays some of the
// new games again, and with reused some of the earlier ones. If any differ the run has
// no one program's games, so it retires them and returns an error. Its warnings are of
// edits that it cannot rule out.
func (c *Checker) Recheck(ctx context.Context, reused bool) (warnings []string, err error) {
	renamed, err := c.MarkEdits()
	if err != nil {
		return nil, err
	}
	now := map[string]listing{}
	changed := len(renamed) > 0
	for dir, command := range c.commandsByDir() {
		now[dir] = list(external.Folder(c.Host.Dir, command), c.Ignored)
		changed = changed || len(now[dir].touched(c.folders[dir])) > 0
	}
	if !changed {
		return nil, nil
	}

	defer c.startWorker(ctx)()
	if err := c.gather(); err != nil {
		return nil, err
	}
	current := []int{c.Store.Journal()}
	if !slices.ContainsFunc(c.codes, func(k *code) bool { return len(k.blocksIn(current)) > 0 }) {
		return nil, nil // all of its games are from before the change
	}
	var failure error
	for _, k := range c.codes {
		for _, command := range k.first.Commands() {
			files, before := now[command.Dir], c.folders[command.Dir]
			k.touched = append(k.touched, under(command.Dir, files.touched(before))...)
			k.edited = append(k.edited, under(command.Dir, files.edited(before))...)
		}
		sure := slices.Contains(renamed, k.name)
		if !sure && len(k.touched) == 0 {
			continue
		}
		differs, err := c.retireSincePlay(ctx, k, sure, reused)
		unchecked := errors.Is(err, errErratic)
		switch {
		case err != nil && !unchecked:
			return nil, err
		case differs:
			failure = fmt.Errorf("%s while the games were being played, and they no longer go the same way, so this run has no answer; run it again", k.whatChanged())
		case len(k.blocksIn(current)) == 0:
		case sure, unchecked && len(k.edited) > 0 && !k.listsFiles():
			warnings = append(warnings, k.whatChanged()+" while the games were being played, so they may not all be of one version. The next run plays them again.")
		case unchecked && len(k.edited) > 0:
			warnings = append(warnings, k.whatChanged()+" while the games were being played, so they may not all be of one version. Use --fresh if it matters.")
		}
	}
	if failure != nil {
		return nil, errors.Join(failure, c.Save())
	}
	return slices.Compact(warnings), nil
}

// commandsByDir returns a command for each folder in which any runs.
func (c *Checker) commandsByDir() map[string]*external.Command {
	commands := map[string]*external.Command{}
	for _, k := range c.codes {
		for _, command := range k.first.Commands() {
			commands[command.Dir] = command
		}
	}
	return commands
}

// retireSincePlay reports whether a code's games go otherwise now, and retires those
// that do. It looks harder if sure, when a file that the code is known to read has changed.
func (c *Checker) retireSincePlay(ctx context.Context, k *code, sure, reused bool) (bool, error) {
	if !c.Host.Repeats(k.first) {
		return false, errErratic
	}
	e := usual
	if sure {
		e = hard
	}
	current, retired := c.Store.Journal(), c.Store.Code(k.name, "").Retired
	w, err := c.search(ctx, k.blocksIn([]int{current}), c.shareOut(e))
	if w != nil {
		k.Retirements = append(k.Retirements, &retirement{Journals: []int{current}})
		c.Store.SetRetired(k.name, append(retired, current))
		return true, nil
	}
	if err != nil || !reused {
		return false, err
	}
	// The change may have come after the earlier games were checked, and before any new one.
	earlier := slices.DeleteFunc(slices.Clone(k.blocks), func(b block) bool {
		return b.Journal() == current || slices.Contains(retired, b.Journal())
	})
	w, err = c.search(ctx, earlier, c.shareOut(e))
	if w != nil {
		k.retire(current, w)
		c.Store.SetRetired(k.name, k.retired())
	}
	return w != nil, err
}

func (k *code) whatChanged() string {
	if len(k.touched) == 0 {
		return "a file of " + k.String() + " changed"
	}
	return nameFiles(k.touched) + " changed"
}
