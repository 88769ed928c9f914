package balance

import (
	"cmp"
	"context"
	"slices"

	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// A round of [Balance.find] has this share of the games so far, and at least so many.
const (
	roundShare = 50
	leastRound = 500
)

// find plays in rounds until the wanted settings are proved. The first round has every setting,
// and each later one takes the most promising a look further. The order changes no bound.
func (b *Balance) find(ctx context.Context, games *study.Evaluator) error {
	look := func(task *study.Task, s *Setting) error {
		err := b.playLook(task, s)
		s.promise = b.promise(s)
		return err
	}
	open, proved := slices.Clone(b.Settings), 0
	var played int64
	for round := b.Settings; len(round) > 0 && proved < b.wanted && !games.Unfinished(); {
		if err := b.playEach(ctx, games, round, look); err != nil {
			return err
		}
		proved += len(study.Filter(round, b.isProved))
		open = slices.DeleteFunc(open, func(s *Setting) bool { return s.over })
		slices.SortStableFunc(open, func(x, y *Setting) int { return cmp.Compare(y.promise, x.promise) })

		round = nil
		for goal := played + max(leastRound, played/roundShare); played < goal && len(round) < len(open); {
			s := open[len(round)]
			cells, span := b.nextRound(s)
			played += int64(len(cells)) * span.Len()
			round = append(round, s)
		}
	}
	return nil
}

// hasFound reports whether the run ended because it had proved what `find` asks for.
func (b *Balance) hasFound() bool { return b.wanted > 0 && len(b.with(stats.Balanced)) >= b.wanted }

func (b *Balance) isProved(s *Setting) bool {
	return !slices.ContainsFunc(s.Cells, func(cell int) bool { return b.Cells[cell].Verdict != stats.Balanced })
}

// promise is the most chance of a proof that a further game buys, over all counts at which the
// setting might stop.
func (b *Balance) promise(s *Setting) (best float64) {
	if s.over {
		return 0
	}
	open := study.Filter(s.Cells, b.isOpen)
	_, span := b.nextRound(s)
	for count := b.e.MaxGames; count >= span.Last; count = count * 2 / 3 {
		chance := 1.0
		for _, cell := range open {
			results := b.results[cell].all
			for _, r := range results {
				evidence := r.Evidence(b.e, b.Summary.Row(cell))
				chance *= evidence.ChanceToProve(stats.Within(r.Min, r.Max), boundAlpha(b.e, len(results)), max(count, evidence.Count()))
			}
		}
		best = max(best, chance/float64(int64(len(open))*(count-span.After)))
	}
	return best
}
