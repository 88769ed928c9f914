package audit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/stats"
)

// This file audits a [roster]. The decks stay, and the agents change: every matchup is played
// as given and with both sides on the top rung, on the same deals. With fewer deals it is also
// played with each side alone on that rung, to show that the rung is better play.

// Turns is the verdict on a matchup whose favourite, as given, is the loser on the top rung,
// unless it is proved to hold or the rung to be no test.
const Turns stats.Verdict = "turns"

// A round is the unit of the budget: so many deals of the two levels, and one of each side alone.
const roundDeals, roundGames = 4, 2*4 + 2

func checkRoster(f *parse.File) error {
	r, table := f.Experiment.Roster, f.Root.Get(parse.RosterTable)
	switch {
	case r == nil:
		return nil
	case r.Variant != "":
		return table.Errorf("an audit changes the agents, and here they carry the names; give each side its name as a setting, SIDE.KEY")
	case len(r.Sides) > 2:
		return table.Errorf("an audit says which matchups turn, and with three or more sides there are none; " +
			"seat stronger agents under [agents], and compare the two runs with `sweep diff`")
	case len(f.Experiment.Cells) > mostCells:
		return table.Errorf("an audit takes up to %s, two for each matchup, and this file has %s; shorten roster.names",
			words.Plural(mostCells, "cell"), words.Count(len(f.Experiment.Cells)))
	}
	return f.ReserveColumns(f.Experiment.SettingKeys(), append([]string{"given", "given_low", "given_high", "change", "change_low", "change_high"}, roster.Reserved...)...)
}

// A rosterAudit is the tournaments of one setting.
type rosterAudit struct {
	given, top *roster.Tournament
	alone      []*roster.Tournament // like the roster's sides
}

// A pairAudit is what the top rung does to one matchup.
type pairAudit struct {
	given, top *roster.Result
	change     stats.Interval
	verdict    stats.Verdict
	// stronger says whether the top rung is better play, over all of the setting's matchups.
	stronger stats.Proof
}

// inventRoster seats the top rung on both sides of a cell, on neither, and on each alone.
func (s *Study) inventRoster(games *study.Evaluator, cell *experiment.Cell) (*rosterAudit, error) {
	sides := games.Experiment.Roster.Sides
	var all []*roster.Tournament
	for _, climbers := range [][]int{nil, sides, sides[:1], sides[1:]} {
		setting := games.Experiment.Setting(cell)
		for _, side := range climbers {
			if ladder := s.Ladders[side]; ladder.Rungs != nil {
				setting.Agents[side] = ladder.rung(mostRungs)
			}
		}
		t, err := roster.InventAll(games, setting, cell)
		if err != nil {
			return nil, err
		}
		all = append(all, t)
	}
	for i, m := range all[1].Matchups {
		m.MeasureFrom(all[0].Matchups[i])
	}
	return &rosterAudit{given: all[0], top: all[1], alone: all[2:]}, nil
}

func (s *Study) auditRoster(ctx context.Context, games *study.Evaluator) (*answer.Answer, error) {
	e := games.Experiment
	var audits []*rosterAudit
	var given, tops, alone []*roster.Tournament
	for cells := range slices.Chunk(e.Cells, e.Roster.Cells()) {
		a, err := s.inventRoster(games, &cells[0])
		if err != nil {
			return nil, err
		}
		audits = append(audits, a)
		given = append(given, a.given)
		tops = append(tops, a.top)
		alone = append(alone, a.alone...)
	}
	rounds := s.Budget / (roundGames * int64(len(e.Cells)))
	if err := playDeals(ctx, games, tops, roundDeals*rounds); err != nil {
		return nil, err
	}
	if err := playDeals(ctx, games, alone, rounds); err != nil {
		return nil, err
	}
	rows := roster.Summarise(e.WithCells(games.Invented()), slices.Concat(alone, given, tops))
	if len(rows.Rows) == 0 {
		return nil, study.ErrNoGames
	}
	var pairs []*pairAudit
	for _, a := range audits {
		pairs = append(pairs, s.judgePairs(a, stats.ErrorShare(e.Confidence, len(audits)))...)
	}
	view := &roster.View{Experiment: e, Tournaments: tops, Keys: e.SettingKeys(), Guarantee: answer.AllAtOnce(e.Confidence)}
	if pairs == nil {
		return nil, study.ErrNoGames
	}
	result := view.Begin(games, rows)
	s.describeRoster(result, view, pairs)
	result.Figures = view.FiguresBeside(given, "with the agents given", "with "+s.topNames(e))
	for i := range result.Figures { // whose colours may differ by luck alone
		result.Figures[i].Details = slices.Insert(result.Figures[i].Details, 0, result.Findings[0])
	}
	return result, nil
}

func playDeals(ctx context.Context, games *study.Evaluator, tournaments []*roster.Tournament, deals int64) error {
	return roster.Play(ctx, games, roster.Matchups(tournaments), func(*roster.Matchup) tally.Span { return tally.Span{Last: deals} })
}

// judgePairs shares alpha among the two levels, the changes, and the sides alone.
func (s *Study) judgePairs(a *rosterAudit, alpha float64) (pairs []*pairAudit) {
	alpha /= 4
	a.given.Judge(alpha)
	a.top.Judge(alpha)
	// The given agents' two scores add up to 1, so what is above that the top rung has gained.
	gain := stats.Interval{Low: -0.5, High: -0.5}
	for side, t := range a.alone {
		bounds := t.SeatScore(side).Bound(alpha / 2)
		gain.Low += bounds.Low / 2
		gain.High += bounds.High / 2
	}
	for i, top := range a.top.Pairs {
		m := top.Matchups[0]
		if m.Names[0] == m.Names[1] || m.Games == 0 {
			continue
		}
		pair := &pairAudit{given: a.given.Pairs[i], top: top, change: m.Change().Bound(alpha / float64(len(a.top.Pairs)))}
		pair.verdict = s.verdict([]change{{bounds: pair.change}}, []change{{bounds: gain}})
		pair.stronger = s.stronger([]change{{bounds: gain}})
		if pair.given.Side()*top.Side() < 0 && pair.verdict != Holds && pair.verdict != Untested {
			pair.verdict = Turns
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// describeRoster takes an answer that shows the top rung's tournaments.
func (s *Study) describeRoster(a *answer.Answer, view *roster.View, pairs []*pairAudit) {
	byTop := map[*roster.Result]*pairAudit{}
	var tops []*roster.Result
	counts := map[stats.Verdict]int{}
	for _, pair := range pairs {
		byTop[pair.top] = pair
		tops = append(tops, pair.top)
		counts[pair.verdict]++
		a.Check.Add(pair.verdict.Proof(Holds), "not every matchup is proved to hold")
	}
	columns := slices.Concat(
		view.PairColumns(),
		answer.BoundsColumns("given", func(r *roster.Result) (stats.Interval, bool) { return byTop[r].given.Shown, true }),
		answer.BoundsColumns("change", func(r *roster.Result) (stats.Interval, bool) { return byTop[r].change, true }),
		[]roster.Column{
			{Heading: "as given", Text: func(r *roster.Result) string { return byTop[r].given.Text(words.Scale.Short) }},
			{Heading: words.Rates.Heading("change"), Text: func(r *roster.Result) string { return words.Rates.Difference(byTop[r].change) }},
			answer.VerdictColumn(func(r *roster.Result) stats.Verdict { return byTop[r].verdict }),
		},
	)
	a.Tables[0] = answer.NewTable("matchups", tops, columns...)

	severity := append(slices.Clone(verdicts), Turns)
	ranked := slices.SortedStableFunc(slices.Values(tops), func(x, y *roster.Result) int {
		p, q := byTop[x], byTop[y]
		return cmp.Or(slices.Index(severity, q.verdict)-slices.Index(severity, p.verdict), cmp.Compare(math.Abs(q.change.Value), math.Abs(p.change.Value)))
	})
	listing := answer.Listing{Heading: "Matchups, with a's score on the top rung", Most: overview.ShortListing, File: roster.MatchupsFile}
	a.Sections = []answer.Section{answer.List(listing, ranked, columns...)}
	a.Brief = []answer.Part{answer.Plain(a.Sections...)}

	var count words.Tally
	for _, verdict := range slices.Backward(severity) {
		word := string(verdict)
		if counts[verdict] > 1 {
			word = strings.TrimSuffix(word, "s") // holds and turns are verbs
		}
		count.Add(counts[verdict], word)
	}
	a.Findings = []string{fmt.Sprintf("With %s on the top rung, and a tolerance of %s, of %s: %s.",
		s.topNames(view.Experiment), words.Rates.Amount(s.Tolerance), words.Plural(len(pairs), "matchup"), count)}
	const mostNamed = 3
	for _, top := range study.First(ranked, mostNamed) {
		pair := byTop[top]
		if verb := map[stats.Verdict]string{Turns: "turns", Fragile: "moves"}[pair.verdict]; verb != "" {
			a.Findings = append(a.Findings, fmt.Sprintf("The matchup %s %s%s: %s goes from %s as given to %s.",
				top.Subject, verb, view.With(top.Tournament), view.Experiment.Roster.Names[top.Matchups[0].Names[0]], pair.given.Text(words.Scale.Full), top.Text(words.Scale.Full)))
		}
	}
	s.warnOfUnclimbed(a, view.Experiment)
	if i := slices.IndexFunc(pairs, func(pair *pairAudit) bool { return pair.stronger != stats.Proved }); i >= 0 {
		a.Warnf(topIsNoBetter, "these matchups"+view.With(pairs[i].top.Tournament))
	}
	if counts[Turns]+counts[Fragile] > 0 && view.Experiment.Game.Hides && s.seats(isSearch) {
		a.Warnf(searchNeverBluffs)
	}
	if counts[stats.Undecided] > 0 {
		a.SuggestMoreGames("Settle what is undecided, keeping the games so far.", s.Budget)
	}
}

// topNames lists the agents on the top rung.
func (s *Study) topNames(e *experiment.Experiment) string {
	var names []string
	for _, side := range e.Roster.Sides {
		if ladder := s.Ladders[side]; ladder.Rungs != nil {
			names = append(names, ladder.rung(mostRungs).Name)
		}
	}
	return words.List(words.Distinct(names))
}
