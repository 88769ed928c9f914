package spot

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math/bits"
	"slices"
	"time"

	"sweep/cmd/sweep/internal/engine"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/store"
	"sweep/cmd/sweep/internal/tally"
)

// An effort bounds the games that are played again.
type effort struct {
	// Of each code's games, one in share is played, but from least to most.
	share, least, most int64
	// time runs from the end of the first trial, when the commands have started.
	time time.Duration
	// whole plays blocks to their ends, and not only the games that have fingerprints.
	whole bool
}

var (
	// A run may have two usual checks, one before it and one after.
	usual = effort{share: 100, least: 16, most: 256, time: time.Second}
	hard  = effort{share: 10, least: 1000, most: 100_000, time: 10 * time.Second, whole: true}
)

// A block is a stored one that can be played again.
type block struct {
	store.Entry
	matchup func() *engine.Matchup
	// printed says that its journal has fingerprints, which those of format 1 lack.
	printed bool
}

// A witness is a stored block that went otherwise when it was played again.
type witness struct {
	Matchup *engine.Matchup `json:"matchup"`
	Journal int             `json:"journal"`
	Block   store.Span      `json:"block"`
	Games   store.Span      `json:"games"` // those of the Block that were played
	// failure is set if one of them can no longer be played.
	failure *runner.GameError
}

// search plays some of one code's blocks again, and returns the first that differs.
func (c *Checker) search(ctx context.Context, blocks []block, e effort) (*witness, error) {
	var games int64
	for _, b := range blocks {
		games += b.Len()
	}
	left := min(max(games/e.share, e.least), e.most)
	each := max(4, left/int64(max(1, len(blocks))))
	var start time.Time
	for i, b := range spread(blocks) {
		if i > 0 && (left <= 0 || time.Since(start) > e.time) {
			break
		}
		record, err := c.Store.Read(b.Entry)
		if err != nil {
			return nil, err
		}
		span := b.Span
		printed := engine.Prints(record.Prints).Games()
		short := i == 0 || span.Len() <= left
		switch {
		case short && (e.whole || printed == 0):
		case e.whole:
			span.Last = span.After + printed
		default:
			span.Last = span.After + min(printed, each, left)
		}
		if span.Len() == 0 || record.Retry {
			continue
		}
		w := &witness{Matchup: asPlayed(b.matchup(), record), Journal: b.Journal(), Block: b.Span, Games: span}
		differs, err := c.differs(ctx, w, record)
		if err != nil {
			return nil, err
		}
		if differs {
			return w, nil
		}
		left -= span.Len()
		if i == 0 {
			start = time.Now()
		}
	}
	return nil, nil
}

// asPlayed returns a matchup that counts crashes if its stored block did, so that a
// change of on_error is not taken for a change of code.
func asPlayed(m *engine.Matchup, stored *store.Record) *engine.Matchup {
	if stored.Tally.Crashes.Games == 0 {
		return m
	}
	counting := *m
	counting.CountCrashes = true
	return &counting
}

// spread orders blocks so that any first few come from all through them. A block
// from each journal leads, newest first, since the commands that wrote those may have
// had different files. It is the journal's last, or in format 1 its smallest.
func spread(blocks []block) []block {
	leaders := map[int]int{}
	for i, b := range blocks {
		leader, found := leaders[b.Journal()]
		if !found || b.printed || b.Len() < blocks[leader].Len() {
			leaders[b.Journal()] = i
		}
	}
	var first []block
	rest := make([]block, 0, len(blocks))
	width := bits.Len(uint(len(blocks)))
	for n := range uint(1) << width {
		// Reversed bits count 0, 1/2, 1/4, 3/4 and so on.
		i := int(bits.Reverse(n) >> (bits.UintSize - width))
		switch {
		case i >= len(blocks):
		case leaders[blocks[i].Journal()] == i:
			first = append(first, blocks[i])
		default:
			rest = append(rest, blocks[i])
		}
	}
	slices.SortFunc(first, func(a, b block) int { return cmp.Compare(b.Journal(), a.Journal()) })
	return append(first, rest...)
}

// differs reports whether w's games go otherwise now than in the stored record. Only a
// difference that comes twice counts, since a timeout may be down to the load.
func (c *Checker) differs(ctx context.Context, w *witness, stored *store.Record) (bool, error) {
	now, err := c.play(ctx, w)
	if err != nil || agree(stored, now) {
		return false, err
	}
	again, err := c.play(ctx, w)
	if err != nil || agree(stored, again) {
		return false, err
	}
	if now == nil || again == nil {
		return true, nil
	}
	if !agree(now, again) {
		return false, errErratic
	}
	return true, nil
}

// errErratic ends the check of a code that plays the same games in two ways.
var errErratic = errors.New("the games do not repeat")

// agree compares the games that two records have in common. A nil one stands for
// games that could not be played.
func agree(a, b *store.Record) bool {
	if a == nil || b == nil {
		return false
	}
	if _, differ := engine.Prints(a.Prints).Differ(b.Prints); differ {
		return false
	}
	return a.Span != b.Span || bytes.Equal(spell(a.Tally), spell(b.Tally))
}

// spell gives equal tallies equal bytes, whichever version of sweep made them.
func spell(t *tally.Tally) []byte {
	var whole tally.Tally
	whole.Merge(t)
	for len(whole.Ends) > 0 && whole.Ends[len(whole.Ends)-1].Games == 0 {
		whole.Ends = whole.Ends[:len(whole.Ends)-1]
	}
	data, _ := json.Marshal([]any{whole.Winners, whole.Ends, whole.Metrics})
	return data
}

// trialTime cuts short the play of one block, and leaves its fingerprints to go by.
const trialTime = 2 * time.Second

// play returns the record that w's games would get now. If one fails, it returns nil
// and sets w's failure.
func (c *Checker) play(ctx context.Context, w *witness) (*store.Record, error) {
	out, err := c.poolFor(w.Matchup).Play(ctx, &runner.Block{Span: w.Games, Matchups: []*engine.Matchup{w.Matchup}, Budget: trialTime})
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if failure, failed := errors.AsType[*runner.GameError](err); failed {
		w.failure = failure
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	c.Played += out.Len()
	return &store.Record{Header: store.Header{Span: out.Span}, Tally: out.Tallies[0], Prints: out.Prints[0]}, nil
}
