package run

import (
	"context"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/sim"
	"sweep/stats"
)

// checkRoster is for a file whose cells have been listed.
func checkRoster(f *parse.File) error {
	if f.Experiment.Roster == nil {
		return nil
	}
	if node := f.Root.Get("precision"); node != nil {
		return node.Errorf("a roster's matchups all have as many games; set games_per_cell instead, or run `sweep balance`")
	}
	return f.ReserveColumns(f.Experiment.SettingKeys(), roster.Reserved...)
}

// runRoster plays each matchup's seatings together.
func runRoster(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	e := games.Experiment
	tournaments := roster.Listed(e)
	deals := func(*roster.Matchup) tally.Span { return tally.Span{Last: e.GamesPerCell} }
	if err := roster.Play(ctx, games, roster.Matchups(tournaments), deals); err != nil {
		return nil, err
	}
	wins := roster.Wins(e, tournaments)
	rows := roster.Summarise(e, tournaments)
	if len(rows.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	for _, t := range tournaments {
		t.Estimate(e.Confidence, stats.ErrorShare(e.Confidence, len(tournaments)))
	}
	view := &roster.View{Experiment: e, Tournaments: tournaments, Keys: e.SettingKeys(), Guarantee: answer.EachOwn(e.Confidence)}
	a := view.Begin(games, rows)
	a.Findings = view.Findings()
	overview.AddEndings(a, view.Keys, wins)
	a.Spools = games.Spools()
	a.SuggestKeepingGames("Prove whether the roster is fair.", "balance")
	return a, nil
}

// rosterKey returns the KEY of a grid that sweeps SIDE.KEY over the same names for two sides, or "".
func (d *describer) rosterKey() string {
	e := d.e
	for _, key := range e.GridKeys() {
		name, found := strings.CutPrefix(key.Name, e.Game.Sides[0].Name+".")
		isRival := func(other experiment.Key) bool {
			return other.Name == e.Game.Sides[1].Name+"."+name && slices.Equal(other.Labels, key.Labels)
		}
		if found && !e.Imported && e.Contest() && key.Varies() && key.Values[0].Kind() == sim.KindText && slices.ContainsFunc(e.GridKeys(), isRival) {
			return name
		}
	}
	return ""
}
