package imported

import (
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/cmd/sweep/internal/study/run"
	"sweep/stats"
)

// A meeting is the games between two names at one setting.
type meeting struct {
	numbers []int // of its cells
	cell    int   // the index of one that has some of them
	// bySeat has those in which the lesser name sat first, and those in which it sat second.
	bySeat [2]tally.Tally
}

// meetings returns them by setting, in the order of the cells, and then by names. A name against itself is left out.
func (s *Study) meetings(e *experiment.Experiment) (settings []map[[2]int]*meeting) {
	keys := e.SettingKeys()
	bySetting := map[string]map[[2]int]*meeting{}
	for cell, t := range s.Tallies {
		seated := e.SeatedNames(e.Setting(&e.Cells[cell]))
		first, second := slices.Index(e.Roster.Names, seated[0]), slices.Index(e.Roster.Names, seated[1])
		if first == second {
			continue
		}
		setting, names := roster.Label(keys, &e.Cells[cell]), [2]int{min(first, second), max(first, second)}
		if bySetting[setting] == nil {
			bySetting[setting] = map[[2]int]*meeting{}
			settings = append(settings, bySetting[setting])
		}
		if bySetting[setting][names] == nil {
			bySetting[setting][names] = &meeting{cell: cell}
		}
		bySetting[setting][names].numbers = append(bySetting[setting][names].numbers, e.Cells[cell].Number)
		bySetting[setting][names].bySeat[slices.Index(names[:], first)].Merge(t)
	}
	return settings
}

// score describes that of the lesser name, or of the greater. If the seats matter, it gives each
// as much weight, as a simulation does.
func (m *meeting) score(name int, seatsMatter bool) stats.Sample {
	first, second := m.bySeat[0].Score(name), m.bySeat[1].Score(1-name)
	if seatsMatter && first.N > 0 && second.N > 0 {
		return stats.Average(withLostSpread(first), withLostSpread(second))
	}
	swapped := tally.Tally{Games: m.bySeat[1].Games, Crashes: m.bySeat[1].Crashes, Winners: map[uint8]int64{}}
	for set, games := range m.bySeat[1].Winners {
		swapped.Winners[set>>1|set&1<<1] = games
	}
	swapped.Merge(&m.bySeat[0])
	return withLostSpread(swapped.Score(name))
}

// withLostSpread adds the most that scores can lose of it by being measured from their own mean.
// Without that, an average over many matchups of a game or two would seem to be certain.
func withLostSpread(scores stats.Sample) stats.Sample {
	scores.Spread += 0.25
	return scores
}

// seatsMatter reports whether all the games together show that one seat scores more.
func (s *Study) seatsMatter(e *experiment.Experiment) bool {
	var all tally.Tally
	for _, t := range s.Tallies {
		all.Merge(t)
	}
	return !s.Seatless && stats.ScoreInterval(all.Score(0), e.Confidence).Difference(0.5) != stats.Undecided
}

// describeRoster has the matchups in place of the cells, which are single seatings.
func (s *Study) describeRoster(games *study.Evaluator, rows *summary.Summary) *answer.Answer {
	e := games.Experiment
	view := &roster.View{Experiment: e, Keys: e.SettingKeys(), Guarantee: answer.EachOwn(e.Confidence)}
	settings, seatsMatter, oneSeat := s.meetings(e), s.seatsMatter(e), 0
	for _, meetings := range settings {
		var matchups []*roster.Matchup
		for _, names := range slices.SortedFunc(maps.Keys(meetings), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
			m := meetings[names]
			matchup := &roster.Matchup{Names: names[:], Games: m.bySeat[0].Games + m.bySeat[1].Games, Cell: m.cell, Numbers: m.numbers, Seats: make([]stats.Evidence, 2)}
			for name := range names {
				evidence := stats.Evidence{Sample: m.score(name, seatsMatter), Unknown: m.bySeat[0].Crashes.Games + m.bySeat[1].Crashes.Games, Max: 1}
				matchup.Scores = append(matchup.Scores, evidence.PerDeal(float64(e.Deals.Most)))
			}
			matchups = append(matchups, matchup)
			if m.bySeat[0].Games == 0 || m.bySeat[1].Games == 0 {
				oneSeat++
			}
		}
		t := roster.NewTournament(e, &e.Cells[matchups[0].Cell], matchups)
		t.Estimate(e.Confidence, stats.ErrorShare(e.Confidence, len(settings)))
		view.Tournaments = append(view.Tournaments, t)
	}
	if view.Tournaments == nil {
		a := run.Describe(games, rows)
		a.Warnf("There is no matchup, since each name only met itself. Add games between different names.")
		return a
	}
	a := view.Begin(games, rows)
	a.Findings = view.Findings()
	if seatsMatter && oneSeat > 0 {
		a.Warnf("The seats' scores differ, and in %s the names never changed seats, so a seat's edge may pass for a name's. Add games from the other seat.", words.Plural(oneSeat, "matchup"))
	}
	return a
}
