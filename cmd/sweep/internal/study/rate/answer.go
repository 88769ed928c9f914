package rate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/ratings"
)

func (s *Study) describe(games *study.Evaluator, leagues []*league) (*answer.Answer, error) {
	e := games.Experiment
	rows := summarise(e, leagues)
	if rows == nil {
		return nil, study.ErrNoGames
	}
	fitted := &ratings.Season{Experiment: e}
	for _, l := range leagues {
		l.gather()
		l.score()
		if err := fitted.Add(&l.League, l.cell); err != nil {
			return nil, err
		}
	}
	a := overview.NewView(rows).Begin(games, fitted.Tables()...)
	a.Subtitle = fmt.Sprintf("%s: %s, %s, seed %d", e.Game.Name, words.Plural(len(leagues[0].Agents), "agent"), words.Plural(rows.Games(), "game"), e.Seed)
	a.Cells.OmitRates, a.Cells.OmitEffects = true, true
	featured := strongestRow(rows, leagues, fitted)
	a.Cells.Feature(featured)
	fitted.Describe(a, "The score is against the whole field, in the games that were scheduled evenly.")
	if !fitted.Settled() && !a.Unfinished {
		a.SuggestMoreGames("Four times the games would roughly halve the intervals, and these games are reused.", max(s.Budget, rows.Games()))
	} else {
		// The cell's games do not start at 1.
		game := slices.MaxFunc(featured.Ends, func(a, b tally.End) int { return cmp.Compare(a.Games, b.Games) }).First
		a.Next = &answer.Step{Why: "Watch one of the league's games.", Command: words.Replay(answer.Inside, featured.Cell.Number, game), Inside: true}
	}
	return a, nil
}

// strongestRow returns the row whose agents rank best in the first league that has any.
func strongestRow(rows *summary.Summary, leagues []*league, fitted *ratings.Season) *summary.Row {
	var best *summary.Row
	least, cell := math.MaxInt, 0
	for i := 0; best == nil; i++ {
		ranks := fitted.Ranks(i)
		for _, f := range leagues[i].fixtures {
			sum := 0
			for _, agent := range f.rotations[0] {
				sum += ranks[agent]
			}
			for range f.cells {
				if row := rows.Row(cell); row != nil && sum < least {
					best, least = row, sum
				}
				cell++
			}
		}
	}
	return best
}

// summarise returns a row for each seating that was played, or nil if none was.
func summarise(e *experiment.Experiment, leagues []*league) *summary.Summary {
	var fixtures []*fixture
	var played []*experiment.Invented
	for _, l := range leagues {
		for _, f := range l.fixtures {
			fixtures, played = append(fixtures, f), append(played, f.cells...)
		}
	}
	if played == nil {
		return nil
	}
	seatings := e.WithCells(played)
	seatings.Game.Charts = nil // with a panel for each seating, they would say nothing
	rows, cell := summary.New(seatings), 0
	for _, f := range fixtures {
		for i := range f.cells {
			rows.SetRow(cell, &f.totals[i].Tally, f.totals[i].Stale)
			cell++
		}
	}
	rows.Finish()
	if len(rows.Rows) == 0 {
		return nil
	}
	rows.Effects = nil // the ratings say it better
	return rows
}
