package spot

import (
	"context"
	"errors"
	"slices"

	"sweep/cmd/sweep/internal/engine"
)

// CheckGame reports whether one game can be replayed as it went, by checking the block
// that has it and others of its matchup. It retires nothing. Games that do not repeat pass.
func (c *Checker) CheckGame(ctx context.Context, m *engine.Matchup, game int64) (same bool, err error) {
	if !c.Host.Repeats(m) {
		return true, nil
	}
	defer c.startWorker(ctx)()
	if err := c.loadHistories(); err != nil {
		return false, err
	}
	g := c.newGatherer()
	if err := g.add(m.Identity, func() *engine.Matchup { return m }); err != nil {
		return false, err
	}
	k := c.codes[0]
	if err := c.compareFiles(k); err != nil {
		return false, err
	}
	code := c.Store.Code(m.Code, m.FormerCode)
	blocks := slices.DeleteFunc(k.blocks, func(b block) bool { return !code.Played(b.Entry) })
	w, err := c.search(ctx, blocks, usual)
	if w == nil && err == nil {
		own := slices.DeleteFunc(blocks, func(b block) bool { return !b.Has(game) })
		e := usual
		if len(k.touched) > 0 {
			e = hard
		}
		w, err = c.search(ctx, own, e)
	}
	if errors.Is(err, errErratic) {
		return true, nil
	}
	return w == nil, err
}
