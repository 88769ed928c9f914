package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/sim"
	"sweep/stats"
	"sweep/stats/search"
)

// This file tunes a [roster]. The search is the usual one, but each of its trials is a whole
// tournament, and it counts deals, which are played in every seating. The check is that of
// `balance`, and stops at the first finalist that is proved.

const (
	mostRosterCells = 1000
	// mostModels is how many goals each get a model of their own. Beyond it, the goals of one
	// kind are modelled by their lowest and their highest.
	mostModels = 16
	// firstCheck is a matchup's deals at the check's first look.
	firstCheck = 500
)

// seatSamples refuses what cannot go with a roster, and gives each sample all of its seatings.
func seatSamples(f *parse.File, samples []experiment.Setting) (seated []experiment.Setting, err error) {
	e, table := f.Experiment, f.Root.Get("tune")
	unusable := cmp.Or(table.Get("maximize"), table.Get("minimize"), table.Get("across"), table.Get("each"),
		f.Root.Get("balance").Get("across"), f.Root.Get("balance").Get("require"))
	if unusable != nil {
		return nil, unusable.Errorf("with a [roster], say what to look for under [goals] alone, as in matchup = { min = 0.45, max = 0.55 }")
	}
	if cells := e.Roster.Cells(); cells > mostRosterCells {
		return nil, f.Root.Get(parse.RosterTable).Errorf("each setting that is tried would take %s, and the limit is %s; shorten roster.names",
			words.Plural(cells, "cell"), words.Count(mostRosterCells))
	}
	for _, sample := range samples {
		seated = append(seated, e.SeatAll(sample)...)
	}
	return seated, nil
}

// A rosterTuning is what a tuning has in place of its responses, trials and finalists.
type rosterTuning struct {
	tuning    *tuning
	cells     int64 // of one setting
	responses []rosterResponse
	tried     map[string]*roster.Tournament // by the ID of the search's setting
	failed    map[string]bool               // likewise
	checked   []*rosterFinalist
}

// A rosterResponse is the lowest or the highest of some of a tournament's Goals, or just one.
type rosterResponse struct {
	goals   []int
	highest bool
}

// A rosterFinalist is a setting with the tournament of its check.
type rosterFinalist struct {
	setting    experiment.Setting
	levels     []*level
	isStart    bool
	tournament *roster.Tournament
}

func (f *rosterFinalist) games() int64 { return roster.Games(f.tournament.Matchups) }

func (t *tuning) tuneRoster(ctx context.Context) (*answer.Answer, error) {
	r := &rosterTuning{
		tuning: t, cells: int64(t.games.Experiment.Roster.Cells()), tried: map[string]*roster.Tournament{}, failed: map[string]bool{},
	}
	r.chooseResponses()
	run := &searchRun{}
	finalists, err := t.search(ctx, run, r.playStep)
	if err == nil && !t.games.Unfinished() {
		err = r.check(ctx, finalists, t.study.Budget-run.spent*r.cells)
	}
	switch {
	case err != nil:
		return nil, err
	case !t.games.Unfinished() && r.checked == nil:
		return nil, errors.New("no setting that was tried could be played, or gave a value for every goal; `sweep run` on one of them shows why")
	case !t.games.Unfinished():
		return r.answer()
	case run.settings == 0:
		return nil, study.ErrNoGames
	}
	a := t.games.NewAnswer()
	a.Findings = []string{fmt.Sprintf("The search has tried %s, and has no answer until its check is done.", words.Plural(run.settings, "setting"))}
	a.Tables = []answer.Table{answer.NewTable("tune", nil, r.columns()...)}
	t.warn(a)
	return a, nil
}

// chooseResponses replaces the measures and goals of the brief.
func (r *rosterTuning) chooseResponses() {
	goals, brief := roster.Listed(r.tuning.games.Experiment)[0].Goals, &r.tuning.brief
	for i, g := range goals {
		isAlike := func(response rosterResponse) bool {
			other := goals[response.goals[0]]
			return len(goals) > mostModels && other.Goal == g.Goal && *other.Range == *g.Range
		}
		if at := slices.IndexFunc(r.responses, isAlike); at >= 0 {
			r.responses[at].goals = append(r.responses[at].goals, i)
		} else {
			r.responses = append(r.responses, rosterResponse{goals: []int{i}})
		}
	}
	for _, response := range r.responses {
		if len(response.goals) > 1 {
			r.responses = append(r.responses, rosterResponse{goals: response.goals, highest: true})
		}
	}
	brief.Goals, brief.Shares = nil, nil
	for i, response := range r.responses {
		g := goals[response.goals[0]]
		brief.Goals = append(brief.Goals, search.Goal{Measure: i, Min: g.Range.Min, Max: g.Range.Max})
		brief.Shares = append(brief.Shares, g.Measure.Scale().Rate)
	}
	brief.Games = max(1, brief.Games/r.cells)
}

// playStep is the [stepPlayer] of tournaments.
func (r *rosterTuning) playStep(ctx context.Context, run *searchRun, next step) (trials []search.Trial, err error) {
	games := r.tuning.games
	var due []*roster.Matchup
	spans := map[*roster.Matchup]tally.Span{}
	for i, ask := range next.Asks {
		id := ask.Setting.ID()
		if r.tried[id] == nil {
			r.tried[id], err = roster.InventAll(games, *next.Cells[i][0], &games.Experiment.Cells[0])
			if err != nil {
				return nil, err
			}
		}
		for _, m := range r.tried[id].Matchups {
			due = append(due, m)
			spans[m] = run.deals(ask, 0)
		}
		run.spent += ask.Games
	}
	err = roster.Play(ctx, games, due, func(m *roster.Matchup) tally.Span { return spans[m] })
	if err != nil || games.Unfinished() {
		return nil, err
	}
	for _, ask := range next.Asks {
		trials = append(trials, r.trial(ask.Setting))
	}
	return trials, nil
}

func (r *rosterTuning) trial(setting search.Setting) search.Trial {
	t := r.tried[setting.ID()]
	trial := search.Trial{Setting: setting, Failed: slices.ContainsFunc(t.Matchups, r.fails)}
	if trial.Failed {
		r.failed[setting.ID()] = true
		return trial
	}
	for _, response := range r.responses {
		var readings []search.Reading
		for _, i := range response.goals {
			readings = append(readings, t.Goals[i].Sample())
		}
		slices.SortStableFunc(readings, func(a, b search.Reading) int { return cmp.Compare(a.Mean, b.Mean) })
		if response.highest {
			slices.Reverse(readings)
		}
		trial.Readings = append(trial.Readings, readings[0])
	}
	return trial
}

// fails reports whether too many of a matchup's deals had a crash or a forfeit.
func (r *rosterTuning) fails(m *roster.Matchup) bool {
	score := m.Scores[0]
	return score.Unknown > 0 && !r.tuning.study.Lenient || float64(score.Unknown)+score.Fall > mostMishaps*float64(score.Count())
}

// check plays the finalists in order, on at most so many games, and puts the best first.
func (r *rosterTuning) check(ctx context.Context, list shortlist, left int64) error {
	games := r.tuning.games
	alpha := stats.ErrorShare(games.Experiment.Confidence, len(list.Settings))
	for i, setting := range list.Settings {
		share := left / int64(min(2, len(list.Settings)-i))
		if left < r.cells {
			break
		}
		games.Status(fmt.Sprintf("checking finalist %d of %d", i+1, len(list.Settings)), 0)
		f := &rosterFinalist{setting: *list.Cells[i][0], levels: list.Levels[i], isStart: slices.Equal(setting, list.Start)}
		var err error
		f.tournament, err = roster.InventAll(games, f.setting, &games.Experiment.Cells[0])
		if err != nil {
			return err
		}
		first := max(1, min(firstCheck, share/r.cells))
		err = roster.Prove(ctx, games, []*roster.Tournament{f.tournament}, roster.Proving{
			Deals: tally.Span{After: checkAfter, Last: checkAfter + max(first, share)}, First: first, Alpha: alpha,
			Stop: func(next int64) bool { return f.games()+next > share },
		})
		if err != nil || games.Unfinished() {
			return err
		}
		left -= f.games()
		if !math.IsInf(f.tournament.Worst().Strain(), 1) {
			r.checked = append(r.checked, f)
		}
		if f.tournament.Proof == stats.Proved {
			break
		}
	}
	slices.SortStableFunc(r.checked, func(a, b *rosterFinalist) int { return roster.NearerToGoals(a.tournament, b.tournament) })
	return nil
}

func (r *rosterTuning) answer() (*answer.Answer, error) {
	t, best := r.tuning, r.checked[0]
	e := t.games.Experiment
	shown := roster.Gather(t.games, best.tournament)
	rows := roster.Summarise(shown, []*roster.Tournament{best.tournament})
	rows.Sequential = true
	view := &roster.View{
		Experiment: e, Tournaments: []*roster.Tournament{best.tournament}, Guarantee: t.guarantee("the final check"), Judged: true,
	}
	a := view.Begin(t.games, rows)
	a.Subtitle = t.subtitle()
	a.Tables = slices.Insert(a.Tables, 0, answer.NewTable("tune", r.checked, r.columns()...))
	a.Sections = slices.Insert(a.Sections, 0, r.settingSection())
	a.Brief = slices.Insert(a.Brief, 0, answer.Plain(a.Sections[0]))

	met := best.tournament.Proof == stats.Proved
	if met {
		a.Findings = []string{"The setting in tuned.toml is proved to meet every goal."}
		a.Check.Add(stats.Proved, "")
		a.Next = &answer.Step{Why: "See all the figures of the setting.", Command: "sweep run " + tunedFile, Inside: true}
	} else {
		a.Findings = []string{fmt.Sprintf("No setting that was checked is proved to meet every goal. In the nearest, which is in tuned.toml, %s.",
			best.tournament.Worst().AgainstAim())}
		a.Check.Add(stats.Open, "tuned.toml is not proved to meet the goals") // a search that fails has disproved nothing
		a.SuggestMoreGames("Search and check for longer.", t.study.Budget)
	}
	a.Findings = append(a.Findings, view.Patterns()...)
	if len(r.failed) > 0 {
		a.Warnf("Games crashed or were forfeited at %s, which the search left out. Mend them, or leave them out with where.",
			words.Plural(len(r.failed), "setting"))
	}
	t.warnOfSearch(a)
	return a, t.addTuned(a, []experiment.Setting{best.setting}, met, t.study.Budget/r.cells/10)
}

// columns returns those of tune.csv.
func (r *rosterTuning) columns() []answer.Column[*rosterFinalist] {
	free := r.tuning.games.Experiment.FreeColumn
	columns := []answer.Column[*rosterFinalist]{
		answer.CountColumn(free("rank"), func(f *rosterFinalist) int64 { return int64(slices.Index(r.checked, f) + 1) }),
	}
	for d, dimension := range r.tuning.study.Dimensions {
		columns = append(columns, answer.Column[*rosterFinalist]{Name: dimension.Name, Value: func(f *rosterFinalist) sim.Value { return f.value(d, dimension) }})
	}
	return append(columns,
		answer.Column[*rosterFinalist]{Name: free("start"), Value: func(f *rosterFinalist) sim.Value { return sim.BoolValue(f.isStart) }},
		answer.CountColumn("games", (*rosterFinalist).games),
		answer.TextColumn(free("worst"), func(f *rosterFinalist) string { return f.tournament.Worst().AgainstAim() }),
		answer.VerdictColumn(func(f *rosterFinalist) stats.Verdict { return goal.VerdictOf(f.tournament.Proof) }))
}

// value is blank for a dimension that has no effect at the setting.
func (f *rosterFinalist) value(d int, dimension Dimension) sim.Value {
	switch level := f.levels[d]; {
	case level == nil:
		return sim.Value{}
	case dimension.Words || strings.Contains(dimension.Name, zipJoiner):
		return sim.TextValue(level.Text)
	default:
		return sim.NumberValue(level.Number)
	}
}

// settingSection lists the first finalist's values.
func (r *rosterTuning) settingSection() answer.Section {
	grid := &answer.Grid{Header: []string{"key", "value"}, Text: 1}
	for d, dimension := range r.tuning.study.Dimensions {
		grid.Rows = append(grid.Rows, []string{dimension.Name, r.checked[0].value(d, dimension).String()})
	}
	return answer.Section{Heading: "The setting in " + tunedFile, Grid: grid}
}
