package rate

import (
	"cmp"
	"context"
	"fmt"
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

func (s *Study) describe(ctx context.Context, games *study.Evaluator, leagues []*league) (*answer.Answer, error) {
	e := games.Experiment
	rows := summarise(e, leagues)
	if rows == nil {
		return nil, study.ErrNoGames
	}
	games.Status("fitting the ratings", 0)
	fitted := &ratings.Ratings{Experiment: e}
	var featured *summary.Row
	hasCycle := false
	for _, l := range leagues {
		l.gather()
		l.score()
		fit, err := fitted.Add(ctx, &l.games, l.cell)
		if err != nil {
			return nil, err
		}
		hasCycle = hasCycle || fit.Cycle() != nil
		if featured == nil {
			featured = rowOf(rows, l.games.Agents[fit.Standings[0].Agent].Name)
		}
	}
	a := overview.NewView(rows).Begin(games, fitted.Tables()...)
	a.Subtitle = fmt.Sprintf("%s: %s, %s, seed %d",
		e.Game.Name, words.Plural(len(leagues[0].games.Agents), "agent"), words.Plural(rows.Games(), "game"), e.Seed)
	a.Cells.Feature(featured)
	a.Cells.FoldExplorer = true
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

// rowOf returns a row in which an agent played, or else the first.
func rowOf(rows *summary.Summary, name string) *summary.Row {
	e := rows.Experiment
	seats := func(row *summary.Row) bool {
		return slices.ContainsFunc(e.Setting(row.Cell).Agents, func(a experiment.AgentSpec) bool { return a.Name == name })
	}
	return rows.Rows[max(0, slices.IndexFunc(rows.Rows, seats))]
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
