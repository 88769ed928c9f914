package verify

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
)

const (
	sampledBlocks = 64
	// A block whose games each take longer than slowGame is not sampled.
	slowGame = 100 * time.Millisecond
	// The sample is played for one part in sampleShare of the run's time, or leastSampleTime.
	sampleShare     = 20
	leastSampleTime = 300 * time.Millisecond
)

// A Sample is a Pool that remembers how some games of rules went, from all through a run.
//
// One process plays many games, in many cells. Rules that keep a list in a class attribute, or
// a deck in a cache, therefore give results that depend on the games before, and are wrong
// with no sign of it. A few trial games in one cell seldom show that.
type Sample struct {
	runner.Pool

	mu     sync.Mutex
	seen   int
	blocks []sampledBlock // the oldest first
}

type sampledBlock struct {
	scenario *experiment.Scenario
	after    int64
	prints   tally.Prints
}

// Play gives each block the same chance to be in the sample.
func (s *Sample) Play(ctx context.Context, b *runner.Block) (*runner.Outcome, error) {
	out, err := s.Pool.Play(ctx, b)
	if err != nil || out.Elapsed > time.Duration(out.Len())*slowGame {
		return out, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, m := range b.Scenarios {
		onlyRulesCanDiffer := m != nil && !out.Retry[i] && m.IsKitAlone() && m.Repeatable()
		if !onlyRulesCanDiffer {
			continue
		}
		s.seen++
		if len(s.blocks) == sampledBlocks {
			drop := rand.IntN(s.seen)
			if drop >= sampledBlocks {
				continue
			}
			s.blocks = slices.Delete(s.blocks, drop, drop+1)
		}
		s.blocks = append(s.blocks, sampledBlock{m, out.After, slices.Clone(out.Prints[i])})
	}
	return out, nil
}

// RuleOutMemory follows a run, and plays its sample in a new process, the newest block first. It
// fails, and retires this command's games, if one goes otherwise and then does so again
// in the same way. Any other difference is down to a generator that has no seed.
func (g *Guard) RuleOutMemory(ctx context.Context, s *Sample, played time.Duration) error {
	blocks := slices.Clone(s.blocks)
	slices.Reverse(blocks)
	first := g.playInNewProcess(ctx, blocks, max(played/sampleShare, leastSampleTime))
	for i, prints := range first {
		if _, differ := prints.Differ(blocks[i].prints); !differ {
			continue
		}
		second := g.playInNewProcess(ctx, blocks[:i+1], time.Minute)
		if !slices.EqualFunc(first[:i+1], second, slices.Equal) {
			break
		}
		g.retireOwn()
		return fmt.Errorf("there is no answer, since %s played a game differently %s", describe(blocks[i].scenario), engine.RulesRemember)
	}
	return context.Cause(ctx)
}

// playInNewProcess returns the fingerprints of as many of the blocks as it has time for.
func (g *Guard) playInNewProcess(ctx context.Context, blocks []sampledBlock, limit time.Duration) (prints []tally.Prints) {
	// A Host of its own keeps these games out of the run's logs.
	pool := runner.NewLocal(ctx, &engine.Host{Games: g.Host.Games, Dir: g.Host.Dir}, 1)
	defer pool.Close()
	var start time.Time
	for i, b := range blocks {
		again, _ := playAgain(ctx, pool, runner.NewBlock(b.scenario, b.after, b.prints.Games(), time.Minute))
		if again == nil || again.Retry {
			break
		}
		prints = append(prints, again.Prints)
		if i == 0 { // which started the process
			start = time.Now()
		}
		if time.Since(start) > limit {
			break
		}
	}
	return prints
}
