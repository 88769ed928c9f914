package roster

import (
	"context"
	"slices"

	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// Proving says how [Prove] is to play.
type Proving struct {
	// Deals is the most that a matchup may play, and First how many it has at its first look.
	Deals tally.Span
	First int64
	// Alpha is each tournament's, for [Tournament.Judge].
	Alpha float64
	// Thorough is how many deals it is worth playing for the other goals' verdicts, once one is missed.
	Thorough int64
	// Stop, if set, is asked before each look but the first, with the games that it would take.
	Stop func(games int64) bool
}

// Prove plays some new tournaments from look to look, until each has its Proof or reaches the cap.
// Only the matchups of open goals play on, those with the fewest deals first. That keeps a name's
// matchups level for as long as its field score needs to pool them.
func Prove(ctx context.Context, games *study.Evaluator, tournaments []*Tournament, p Proving) error {
	due := Matchups(tournaments)
	next := func(m *Matchup) tally.Span {
		look := min(p.Deals.Len(), max(p.First, stats.NextLook(m.deals)))
		return tally.Span{After: p.Deals.After + m.deals, Last: p.Deals.After + look}
	}
	for len(due) > 0 {
		if err := Play(ctx, games, due, next); err != nil {
			return err
		}
		open := map[*Matchup]bool{}
		fewest := p.Deals.Len()
		for _, t := range tournaments {
			t.Judge(p.Alpha)
			for _, m := range t.open(p.Thorough) {
				open[m] = true
				fewest = min(fewest, m.deals)
			}
		}
		if games.Unfinished() || fewest == p.Deals.Len() {
			break
		}
		due = slices.DeleteFunc(Matchups(tournaments), func(m *Matchup) bool { return !open[m] || m.deals > fewest })
		var cost int64
		for _, m := range due {
			cost += next(m).Len() * int64(len(m.batch.Totals))
		}
		if p.Stop != nil && p.Stop(cost) {
			break
		}
	}
	return nil
}

// open returns the matchups whose games could still change the answer, some more than once.
func (t *Tournament) open(thorough int64) (matchups []*Matchup) {
	for _, r := range t.Goals {
		needed := t.Proof == stats.Open && !r.provedAlone
		wanted := t.Proof == stats.Disproved && r.pooled.Count() < thorough*int64(len(r.Matchups))
		if r.Verdict == stats.Undecided && (needed || wanted) {
			matchups = append(matchups, r.Matchups...)
		}
	}
	return matchups
}
