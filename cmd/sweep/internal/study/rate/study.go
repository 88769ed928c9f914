// Package rate is the study behind `sweep rate`: a league. It chooses and plays the games,
// and leaves the fit to stats/rating and its wording to package ratings.
//
// read.go reads [rate], and league.go makes a league of each setting of the grid. A lineup is
// an agent for each seat, and its games are a series (series.go), which plays every deal in
// each rotation. schedule.go first takes up what earlier runs stored (history.go), then plays
// the design, in which lineups get equal shares (design.go), and then steers the rest of the
// budget in rounds. answer.go puts the result together.
package rate

import (
	"context"
	"fmt"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/ratings"
)

// Kind declares the study.
var Kind = &study.Kind{
	Name:  "rate",
	Short: "Rate many agents in one league",
	Long: `Rate plays a league, and fits Elo ratings to all of its games at once. Games go
where they teach most about the order, and an agent that is added later reuses every
stored game. [rate] sets the agents, the budget and any anchors.`,
	Example: `  sweep rate league.toml
  sweep rate league.toml --games 1000000 --anchor random=0`,
	EntryFlags: []study.EntryFlag{{Name: "anchor", Table: "anchors", Help: "hold an agent at a rating, as `NAME=RATING`; may be repeated"}},
	Check:      "exit with status 3 unless one agent is proved the strongest in every league",
	Table:      "rate",
	CheckTable: func(f *parse.File) error { return new(Study).readTable(f) },
	GamesKey:   func(*toml.Node) string { return "rate.budget" },
	GamesHelp:  "play at most `N` games in all, stored ones included; an agent that is added later still gets its share",
	Files:      []string{ratings.RatingsFile, ratings.SeatsFile},
	New:        func() study.Study { return &Study{Budget: 200_000} },
}

// Study is the [rate] table.
type Study struct {
	Budget int64 `json:"budget"`
	// AnySeat says that the table lists the agents. The experiment then has a cell for
	// each agent at each setting, in which it takes every seat.
	AnySeat bool               `json:"any_seat,omitempty"`
	Anchors map[string]float64 `json:"anchors,omitempty"`
}

// Plan refuses a budget that cannot give every agent a game.
func (s *Study) Plan(q *study.Question) (study.Plan, error) {
	e := q.Experiment
	if s.Budget < 1 || s.Budget > experiment.MaxGames {
		return study.Plan{}, study.ErrDamaged
	}
	leagues := s.leagues(e)
	for _, l := range leagues {
		if least := l.leastGames(); l.budget < least {
			return study.Plan{}, fmt.Errorf("%s: a budget of %s is too small for %s; raise budget under [rate], or --games, to %s at the very least",
				e.File, words.Plural(s.Budget, "game"), words.Plural(len(l.games.Agents), "agent"), words.Count(least*int64(len(leagues))))
		}
	}
	return study.Plan{Games: s.Budget, LastGame: min(experiment.MaxGames, firstDeals+s.Budget)}, nil
}

// Run plays the leagues, and fits them.
func (s *Study) Run(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	leagues := s.leagues(games.Experiment)
	if err := playLeagues(ctx, games, leagues); err != nil {
		return nil, err
	}
	return s.describe(ctx, games, leagues)
}
