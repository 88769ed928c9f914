package rate

import (
	"cmp"
	"context"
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
	"sweep/stats/rating"
)

func (s *Study) describe(ctx context.Context, games *study.Evaluator, leagues []*league) (*answer.Answer, error) {
	e := games.Experiment
	rows := summarise(e, leagues)
	if rows == nil {
		return nil, study.ErrNoGames
	}
	games.Status("fitting the ratings", 0)
	fitted := &ratings.Ratings{Experiment: e}
	var featured *summary.Row
	cell, hasCycle := 0, false
	for _, l := range leagues {
		l.gather()
		l.score()
		fit, err := fitted.Add(ctx, &l.games, l.cell)
		if err != nil {
			return nil, err
		}
		hasCycle = hasCycle || fit.Cycle() != nil
		if featured == nil {
			featured, cell = l.strongestRow(rows, cell, fit)
		}
	}
	a := overview.NewView(rows).Begin(games, fitted.Tables()...)
	a.Subtitle = fmt.Sprintf("%s: %s, %s, seed %d",
		e.Game.Name, words.Plural(len(leagues[0].games.Agents), "agent"), words.Plural(rows.Games(), "game"), e.Seed)
	a.Cells.OmitRates, a.Cells.OmitEffects = true, true
	a.Cells.Feature(featured)
	a.Findings = fitted.Findings()
	a.Guarantee = answer.EachOwn(e.Confidence)
	a.Check = fitted.Check()
	fitted.Show(a, "The score is against the whole field, in the games that were scheduled evenly.")
	if a.Check.Failures != nil && !hasCycle && !a.Unfinished { // no number of games would undo a cycle
		a.SuggestMoreGames("Four times the games would roughly halve the intervals, and these games are reused.", max(s.Budget, rows.Games()))
	} else {
		// The cell's games do not start at 1.
		game := slices.MaxFunc(featured.Ends, func(a, b tally.End) int { return cmp.Compare(a.Games, b.Games) }).First
		a.Next = &answer.Step{Why: "Watch one of the league's games.", Command: words.Replay(answer.Inside, featured.Cell.Number, game), Inside: true}
	}
	return a, nil
}

// strongestRow returns the row whose agents rank best, or nil if the league has none. It takes
// the index of the league's first cell, and returns that of the next league's.
func (l *league) strongestRow(rows *summary.Summary, cell int, fit *rating.Fit) (best *summary.Row, next int) {
	rankOf := map[int]int{}
	for _, s := range fit.Standings {
		rankOf[s.Agent] = s.Rank
	}
	least := math.MaxInt
	for _, s := range l.series {
		sum := 0
		for _, agent := range s.rotations[0] {
			sum += rankOf[agent]
		}
		for range s.cells {
			if row := rows.Row(cell); row != nil && sum < least {
				best, least = row, sum
			}
			cell++
		}
	}
	return best, cell
}

// summarise returns a row for each seating that was played, or nil if none was.
func summarise(e *experiment.Experiment, leagues []*league) *summary.Summary {
	var totals []*study.Total
	var played []*experiment.Invented
	for _, l := range leagues {
		for _, s := range l.series {
			totals = append(totals, s.totals...)
			played = append(played, s.cells...)
		}
	}
	if played == nil {
		return nil
	}
	seatings := e.WithCells(played)
	seatings.Game.Charts = nil // with a panel for each seating, they would say nothing
	rows := summary.New(seatings)
	for cell, total := range totals {
		rows.SetRow(cell, &total.Tally, total.Stale)
	}
	rows.Finish()
	if len(rows.Rows) == 0 {
		return nil
	}
	rows.Effects = nil // the ratings say it better
	return rows
}
