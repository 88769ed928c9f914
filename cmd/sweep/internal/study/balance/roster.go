package balance

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/stats"
)

// This file is the study for a file with a [roster], in which each setting is a tournament.

func readRoster(f *parse.File) error {
	e := f.Experiment
	entries, _ := f.Root.Get("balance").Entries()
	for _, entry := range entries {
		if !strings.EqualFold(entry.Name, "tolerance") || e.Roster.HasGoals() {
			return entry.Errorf("with a [roster], say what is fair under [goals] alone, as in matchup = { min = 0.45, max = 0.55 }")
		}
	}
	if err := f.ListCells(); err != nil {
		return err
	}
	return f.ReserveColumns(e.SettingKeys(), slices.Concat(roster.Reserved, roster.GoalColumns)...)
}

const (
	// leastFirstLook is enough deals to show how lopsided a matchup is, as well as that it is.
	leastFirstLook = 500
	// thoroughDeals bounds a matchup within about 1.5 points. A grid's settings share them.
	thoroughDeals = 10_000
)

func balanceRoster(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	e := games.Experiment
	tournaments := roster.Listed(e)
	stored := e.MaxGames
	for cell := range e.Cells {
		stored = games.StoredBefore(stored, cell)
	}
	err := roster.Prove(ctx, games, tournaments, roster.Proving{
		Deals: tally.Span{Last: e.MaxGames}, First: max(leastFirstLook, stored),
		Alpha: stats.ErrorShare(e.Confidence, len(tournaments)), Thorough: thoroughDeals / int64(len(tournaments)),
	})
	if err != nil {
		return nil, err
	}
	rows := roster.Summarise(e, tournaments)
	if len(rows.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	rows.Sequential = true
	view := &roster.View{
		Experiment: e, Tournaments: tournaments, Keys: e.SettingKeys(), Guarantee: answer.AllAtOnce(e.Confidence), Judged: true,
	}
	a := view.Begin(games, rows)
	ranked := slices.SortedStableFunc(slices.Values(tournaments), roster.NearerToGoals)
	a.Findings = append(rosterFindings(view, ranked), view.Patterns()...)
	for _, t := range tournaments {
		a.Check.Add(t.Proof, "the roster is not proved to meet every goal")
	}
	adviseOnRoster(a, ranked)
	return a, nil
}

func rosterFindings(view *roster.View, ranked []*roster.Tournament) []string {
	best := ranked[0]
	figure := best.Worst().AgainstAim()
	var headline string
	switch {
	case best.Proof == stats.Proved:
		headline = fmt.Sprintf("The roster is proved to meet every goal%s.", view.With(best))
	case len(ranked) > 1:
		headline = fmt.Sprintf("No setting is proved to meet every goal. The nearest is %s, where %s.", roster.Label(view.Keys, best.Cell), figure)
	case best.Proof == stats.Disproved:
		headline = fmt.Sprintf("The roster misses a goal: %s.", figure)
	default:
		headline = fmt.Sprintf("The roster is undecided: %s.", figure)
	}
	var counts []string
	for _, goal := range words.Distinct(goalNames(best.Goals)) {
		verdicts := map[stats.Proof]int{}
		for _, r := range best.Goals {
			if r.Goal == goal {
				verdicts[r.Verdict.Proof(stats.Balanced)]++
			}
		}
		var count words.Tally
		count.Add(verdicts[stats.Proved], "met")
		count.Add(verdicts[stats.Disproved], "missed")
		count.Add(verdicts[stats.Open], "undecided")
		counts = append(counts, goal+" has "+count.String())
	}
	return []string{headline, fmt.Sprintf("By goal%s: %s.", view.With(best), strings.Join(counts, "; "))}
}

func goalNames(results []*roster.Result) (names []string) {
	for _, r := range results {
		names = append(names, r.Goal)
	}
	return names
}

func adviseOnRoster(a *answer.Answer, ranked []*roster.Tournament) {
	open := study.Filter(ranked, func(t *roster.Tournament) bool { return t.Proof == stats.Open })
	if open != nil && !a.Unfinished {
		a.Warnf("At the cap of %s a matchup, %s stayed undecided. Raise max_games (--games), mend any crashes and "+
			"forfeits, or allow more room.", words.Plural(a.Experiment.MaxGames, "deal"), words.Plural(len(open), "setting"))
	}
	if ranked[0].Proof == stats.Open {
		a.SuggestMoreGames("Settle what is undecided, keeping the games so far.", a.Experiment.MaxGames)
	}
}
