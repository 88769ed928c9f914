package verify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/store/journal"
)

// againTime cuts short the play of a stored block, and leaves its fingerprints to go by.
const againTime = 2 * time.Second

// PlaysAlike plays up to so many games of a stored block again, and reports whether they
// go as they did. Only a difference that comes twice in the same way counts, since any
// other is down to chance or the machine's load.
func PlaysAlike(ctx context.Context, host *engine.Host, pool runner.Pool, m *experiment.Scenario, stored *journal.Record, games int64) (bool, error) {
	if !host.Repeats(m) || stored.Retry {
		return true, nil
	}
	// A change of on_error is no change of code.
	asPlayed := *m
	asPlayed.CountCrashes = stored.Tally.Crashes.Games > 0
	block := runner.NewBlock(&asPlayed, stored.After, min(stored.Len(), games), againTime)
	first, err := playAgain(ctx, pool, block)
	if err != nil || first != nil && (first.Retry || agree(stored, first)) {
		return true, err
	}
	second, err := playAgain(ctx, pool, block)
	if first == nil || second == nil {
		return first != second, err
	}
	return second.Retry || !agree(first, second), err
}

// playAgain returns the record that a block would get now, or nil if one of its games fails.
func playAgain(ctx context.Context, pool runner.Pool, b *runner.Block) (*journal.Record, error) {
	out, err := pool.Play(ctx, b)
	failure, err := runner.SplitFailure(err)
	if err := cmp.Or(context.Cause(ctx), err); err != nil || failure != nil {
		return nil, err
	}
	return &journal.Record{Header: journal.Header{Span: out.Span, Retry: out.Retry[0]}, Tally: out.Tallies[0], Prints: out.Prints[0]}, nil
}

// agree compares the games that two records have in common.
func agree(a, b *journal.Record) bool {
	if _, differ := tally.Prints(a.Prints).Differ(b.Prints); differ {
		return false
	}
	return a.Span != b.Span || bytes.Equal(encodeResults(a.Tally), encodeResults(b.Tally))
}

// encodeResults gives equal bytes to tallies of the same games, however many endings that
// never occurred each has room for.
func encodeResults(t *tally.Tally) []byte {
	results := tally.Tally{Winners: t.Winners, Ends: t.Ends, Metrics: t.Metrics}
	for len(results.Ends) > 0 && results.Ends[len(results.Ends)-1].Games == 0 {
		results.Ends = results.Ends[:len(results.Ends)-1]
	}
	data, _ := json.Marshal(results) // it has only numbers
	return data
}
