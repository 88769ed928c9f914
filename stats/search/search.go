// Package search looks for the settings that best fit a brief, in a space too
// large to list, from noisy readings. It plays nothing itself: it asks for
// batches of games, and is told what they showed.
//
// It starts with settings at random. From then on, a model of each measure
// (survey.go, region.go) chooses each batch: some trials to find the top of the
// best hill so far (explore.go), and smaller scouts to look for a higher one
// (scout.go). When a whole batch no longer fits, one without scouts takes up the
// slack, and the last few are a race among the finalists (finish.go).
//
// Trials get more games as the search goes on, by a rule that does not look at
// the budget, so a larger budget carries on from a smaller one's last whole batch.
package search

import (
	"errors"
	"math/rand/v2"
	"slices"

	"sweep/stats"
	"sweep/stats/patch"
)

const (
	batchSize = 10 // trials, besides the scouts
	// A trial gets this share of the games played so far, and at least firstGames.
	// So the number of trials, and the models' work, grows with the logarithm of
	// the budget.
	trialShare = 1.0 / 55
	firstGames = 100
	raceShare  = 0.08 // of the budget
	raceRounds = 3
)

// ErrNoSetting means that the space allowed none of the settings drawn from it.
var ErrNoSetting = errors.New("no setting is allowed")

// A Reading is what a setting's games showed of one measure. It has no games if
// the measure applied to none, and the setting is then treated as failed.
type Reading = stats.Sample

// A Trial is all that is known of one setting.
type Trial struct {
	Setting  Setting
	Readings []Reading // for each measure, over all of the setting's games
	Failed   bool      // it could not be played, and has no readings
}

// An Ask is for more games of a setting, on deals not yet used.
type Ask struct {
	Setting Setting `json:"setting"`
	Games   int64   `json:"games"`
	// Patch is what makes it of the Base, in a search with Near.
	Patch patch.Patch `json:"patch,omitempty"`
}

// A Batch is one step of a search. It holds all that was worked out for that
// step, so a search can be taken up again from stored batches and their games.
type Batch struct {
	Asks   []Ask  `json:"asks"`
	Racing bool   `json:"racing,omitempty"`
	Memory memory `json:"memory"`
	// Best is the trial that leads before this batch, or nil if no model chose the batch.
	Best Setting `json:"best,omitempty"`
	// Base is for a search with Near. It is the setting that its patches change.
	Base Setting `json:"base,omitempty"`
}

// A Searcher is the state of one search. Call Next and Tell in turn until a batch is empty, and
// then Finalists.
type Searcher interface {
	Next() (Batch, error)
	Tell(Batch, []Trial)
	Finalists() []Setting
}

// A Search is the Searcher of a brief that has no Near.
type Search struct {
	brief   Brief
	trials  []Trial
	index   map[string]int // of each setting's trial
	spent   int64
	batches int
	raced   int // batches of the race
	memory  memory
}

// New starts a search.
func New(brief Brief) Searcher {
	if brief.Near != nil {
		return &nearSearch{brief: brief, trials: map[string]Trial{}}
	}
	return &Search{brief: brief, index: map[string]int{}}
}

// Tell records a batch, with the trial of each of its asks as it now stands.
func (s *Search) Tell(batch Batch, trials []Trial) {
	for i, trial := range trials {
		if slices.ContainsFunc(trial.Readings, func(r Reading) bool { return r.N == 0 }) {
			trial.Failed = true
		}
		at, known := s.index[trial.Setting.ID()]
		if known {
			s.trials[at] = trial
		} else {
			s.index[trial.Setting.ID()] = len(s.trials)
			s.trials = append(s.trials, trial)
		}
		s.spent += batch.Asks[i].Games
	}
	s.batches++
	s.memory = batch.Memory
	if batch.Racing {
		s.raced++
	}
}

func (s *Search) anyPlayed() bool {
	return slices.ContainsFunc(s.trials, func(t Trial) bool { return !t.Failed })
}

// random returns the stream for the present step, which no earlier step affects.
func (s *Search) random() *rand.Rand {
	return rand.New(rand.NewPCG(s.brief.Seed, uint64(s.batches)))
}

// trialGames is the size of a trial in the next batch.
func (s *Search) trialGames() int64 {
	least := max(1, min(firstGames, s.brief.Games/100))
	return max(least, int64(trialShare*float64(s.spent)))
}

// beforeRace returns the games that are left to play before the race.
func (s *Search) beforeRace() int64 {
	if s.raced > 0 {
		return 0
	}
	return int64((1-raceShare)*float64(s.brief.Games)) - s.spent
}

// Exploring reports whether a whole batch, with its scouts, fits in before the race.
func (s *Search) Exploring() bool {
	return batchSize*s.trialGames()+int64(s.scoutCount())*s.scoutGames() <= s.beforeRace()
}

// Next returns the games to play next. It has no asks once the search is over.
func (s *Search) Next() (Batch, error) {
	if s.batches == 0 {
		return s.opening()
	}
	if !s.anyPlayed() {
		if !s.Exploring() {
			return Batch{}, nil
		}
		return s.opening()
	}
	view := s.survey()
	batch := Batch{Memory: view.memory, Best: view.judge.rank(view.tried, -caution)[0].setting}
	switch {
	case s.raced == raceRounds || view.satisfied():
	case s.Exploring():
		settings := view.explore()
		batch.Asks = append(askFor(settings, s.trialGames()), askFor(view.scouts(settings), s.scoutGames())...)
	case s.beforeRace() >= batchSize*firstGames:
		batch.Asks = askFor(view.explore(), s.beforeRace()/batchSize)
	default:
		batch.Racing = true
		games := (s.brief.Games - s.spent) / int64(raceRounds-s.raced)
		runners := view.runners(raceRounds - s.raced)
		runners = runners[:min(int64(len(runners)), games)]
		batch.Asks = askFor(runners, games/int64(max(1, len(runners))))
	}
	return batch, nil
}

// Finalists returns the settings to recommend, in the models' order. There are none if every
// trial failed. The models flatter what they chose: only a check on other deals can prove one.
func (s *Search) Finalists() []Setting {
	if !s.anyPlayed() {
		return nil
	}
	return s.survey().finalists()
}

// opening asks for settings at random, from among those not yet tried.
func (s *Search) opening() (Batch, error) {
	random := s.random()
	games := s.trialGames()
	count := int(min(int64(48+3*len(s.brief.Keys)), max(1, s.brief.Games/games/3), (s.brief.Games-s.spent)/games))
	found := s.brief.gather()
	for _, trial := range s.trials {
		found.skip(trial.Setting)
	}
	if s.brief.Start != nil && s.batches == 0 {
		found.add(s.brief.Start)
		found.fill(count/4, 20, func() Setting { return s.brief.nudge(s.brief.Start, random) })
	}
	found.fill(count-len(found.settings), 2000, func() Setting { return s.brief.Anywhere(random) })
	if len(found.settings) == 0 && len(s.trials) == 0 {
		return Batch{}, ErrNoSetting
	}
	return Batch{Asks: askFor(found.settings, games)}, nil
}

// askFor asks for so many games each time that a setting is listed.
func askFor(settings []Setting, games int64) []Ask {
	var asks []Ask
	for _, setting := range settings {
		at := slices.IndexFunc(asks, func(a Ask) bool { return slices.Equal(a.Setting, setting) })
		if at < 0 {
			at = len(asks)
			asks = append(asks, Ask{Setting: setting})
		}
		asks[at].Games += games
	}
	return asks
}
