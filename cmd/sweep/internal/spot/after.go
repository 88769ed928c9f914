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

// Recheck follows play. If a command's files changed meanwhile, it plays some of
// the new games again. If those differ they are no one program's games, so it retires
// them and returns an error. Its warnings are of edits that it cannot rule out.
func (c *Checker) Recheck(ctx context.Context) (warnings []string, err error) {
	edited, err := c.MarkEdits()
	if err != nil {
		return nil, err
	}
	touched := map[string][]string{} // by a command's Dir
	for _, k := range c.codes {
		for _, command := range k.first.Commands() {
			if _, done := touched[command.Dir]; !done {
				now := list(external.Folder(c.Host.Dir, command), c.Ignored)
				touched[command.Dir] = under(command.Dir, now.touched(c.folders[command.Dir]))
			}
		}
	}
	touchedOf := func(k *code) (names []string) {
		for _, command := range k.first.Commands() {
			names = append(names, touched[command.Dir]...)
		}
		return names
	}
	if len(edited) == 0 && !slices.ContainsFunc(c.codes, func(k *code) bool { return len(touchedOf(k)) > 0 }) {
		return nil, nil
	}

	defer c.startWorker(ctx)()
	if err := c.gather(); err != nil {
		return nil, err
	}
	var failure error
	for _, k := range c.codes {
		k.touched = touchedOf(k)
		sure := slices.Contains(edited, k.name)
		differs, err := c.differsSincePlay(ctx, k, sure)
		switch {
		case err != nil:
			return nil, err
		case differs:
			k.Retirements = append(k.Retirements, &retirement{Journals: []int{c.Store.Journal()}})
			c.Store.SetRetired(k.name, append(c.Store.Code(k.name, "").Retired, c.Store.Journal()))
			failure = fmt.Errorf("%s while the games were being played, and they no longer go the same way, so this run has no answer; run it again", k.whatChanged())
		case sure && len(k.blocksIn([]int{c.Store.Journal()})) > 0:
			warnings = append(warnings, k.whatChanged()+" while the games were being played, so they may not all be of one version. The next run plays them again.")
		}
	}
	if failure != nil {
		return nil, errors.Join(failure, c.Save())
	}
	return slices.Compact(warnings), nil
}

// differsSincePlay looks harder if a file that the code is sure to read has changed.
func (c *Checker) differsSincePlay(ctx context.Context, k *code, sure bool) (bool, error) {
	if !c.Host.Repeats(k.first) || !sure && len(k.touched) == 0 {
		return false, nil
	}
	e := usual
	if sure {
		e = hard
	}
	w, err := c.search(ctx, k.blocksIn([]int{c.Store.Journal()}), c.shareOut(e))
	if errors.Is(err, errErratic) {
		return false, nil
	}
	return w != nil, err
}

func (k *code) whatChanged() string {
	if len(k.touched) == 0 {
		return "a file of " + k.String() + " changed"
	}
	return nameFiles(k.touched) + " changed"
}
