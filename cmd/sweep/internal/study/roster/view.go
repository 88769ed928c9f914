package roster

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// The files that a [View] writes.
const (
	MatchupsFile = "matchups.csv"
	RosterFile   = "roster.csv"
	GoalsFile    = "goals.csv"
)

// No key may have the name of a column that summary.csv lacks: one that is Reserved or, where
// goals are judged, one of the GoalColumns.
var (
	Reserved    = []string{"a", "b", "name", "best", "worst"}
	GoalColumns = []string{"goal", "subject", "value", "value_low", "value_high", "should_be"}
)

// A View shows some tournaments that have been judged.
type View struct {
	Experiment  *experiment.Experiment
	Tournaments []*Tournament
	// Keys tell the tournaments' cells apart.
	Keys      []experiment.Key
	Guarantee answer.Guarantee
	// Judged asks for the verdicts, and for goals.csv.
	Judged bool
	// Before, if set, is like Tournaments, and has them as they were before some change.
	Before []*Tournament
}

// A Column is one of a table that has a row for each result.
type Column = answer.Column[*Result]

// verdicts returns their column, if the view has one.
func (v *View) verdicts() []Column {
	if !v.Judged {
		return nil
	}
	return []Column{answer.VerdictColumn(func(r *Result) stats.Verdict { return r.Verdict })}
}

// Begin starts the answer of a study whose cells are the seatings of the view's matchups.
func (v *View) Begin(games *study.Evaluator, rows *summary.Summary) *answer.Answer {
	e := v.Experiment
	cells := overview.NewView(rows)
	a := cells.Begin(games, v.Tables()...)
	a.Subtitle = fmt.Sprintf("%s: %s, %s, seed %d", e.Game.Name, words.Plural(len(e.Roster.Names), "name"), v.size(v.Tournaments...), e.Seed)
	a.Subtitle += overview.FixedAgents(rows.Experiment)
	a.Guarantee = v.Guarantee
	a.Sections = v.Sections()
	a.Brief = []answer.Part{answer.Plain(a.Sections...)}
	a.Sections = slices.Concat([]answer.Section{v.fieldSection(experiment.MaxNames)}, a.Sections[1:])
	a.Figures = v.Figures()
	a.Cells.FoldExplorer = true
	pairs := v.played(pairsOf)
	for _, pair := range pairs {
		a.Cells.Groups = append(a.Cells.Groups, v.group(pair))
	}
	if pairs != nil {
		a.Cells.Feature(rows.Row(slices.MaxFunc(pairs, byDistance).Matchups[0].Cell))
	}
	return a
}

// group joins the seatings of a pair.
func (v *View) group(pair *Result) answer.Group {
	m, names := pair.Matchups[0], v.Experiment.Roster.Names
	group := answer.Group{Name: pair.Subject + v.With(pair.Tournament), Cells: m.Numbers}
	if !m.isMirror() {
		group.Remark = fmt.Sprintf("In all %s, %s scores %s, and %s %s.", words.Plural(pair.Games, "game"),
			names[m.Names[0]], words.Rates.Full(pair.Shown), names[m.Names[1]], words.Rates.Full(rivalScore(pair.Shown)))
	}
	return group
}

// link ties the row of a result on one matchup to that matchup's games.
func (r *Result) link() answer.Link {
	if len(r.Matchups) != 1 || len(r.Matchups[0].Names) == 0 || r.Goal == "field" {
		return answer.Link{}
	}
	link := answer.Link{Cell: r.Matchups[0].Numbers[0]}
	if r.Goal == "matchup" {
		link.Names = []string{r.Subject}
	}
	return link
}

// size words how many matchups some tournaments have, and their games.
func (v *View) size(tournaments ...*Tournament) string {
	noun := "matchup"
	if len(v.Experiment.Roster.Sides) > 2 {
		noun = "table"
	}
	var games []int64
	for _, m := range Matchups(tournaments) {
		games = append(games, m.Games)
	}
	return words.Plural(len(games), noun) + " of " + words.Span(slices.Min(games), slices.Max(games), "game")
}

func pairsOf(t *Tournament) []*Result  { return t.Pairs }
func fieldsOf(t *Tournament) []*Result { return t.Fields }
func goalsOf(t *Tournament) []*Result  { return t.Goals }
func seatsOf(t *Tournament) []*Result  { return t.Seats }

// played returns one kind of result from all the tournaments, less those that have no figure.
func (v *View) played(kind func(*Tournament) []*Result) (results []*Result) {
	for _, t := range v.Tournaments {
		for _, r := range kind(t) {
			if r.Played {
				results = append(results, r)
			}
		}
	}
	return results
}

// Label gives a cell's values for those of some keys that vary: "map=open". It is empty if none does.
func Label(keys []experiment.Key, cell *experiment.Cell) string {
	var parts []string
	for _, key := range keys {
		if level := key.Level(cell.At); key.Varies() && level >= 0 {
			parts = append(parts, key.Name+"="+key.Labels[level])
		}
	}
	return strings.Join(parts, ", ")
}

// With ends a clause with a cell's [Label], if it has one.
func With(keys []experiment.Key, cell *experiment.Cell) string {
	if label := Label(keys, cell); label != "" {
		return ", with " + label
	}
	return ""
}

// With is for one of the view's tournaments.
func (v *View) With(t *Tournament) string { return With(v.Keys, t.Cell) }

// Columns returns those of a table of results: the keys, some that say which result a row is,
// its games, and its figure under a name.
func (v *View) Columns(figure string, which ...Column) []Column {
	return slices.Concat(
		answer.KeyColumns(v.Keys, func(r *Result) *experiment.Cell { return r.Tournament.Cell }),
		which,
		[]Column{answer.CountColumn("games", func(r *Result) int64 { return r.Games })},
		v.before(),
		answer.BoundsColumns(figure, func(r *Result) (stats.Interval, bool) { return r.Shown, r.Played }),
		[]Column{{Heading: figure, Text: func(r *Result) string { return r.Text(words.Scale.Short) }}},
	)
}

// before returns its column, if the view has one.
func (v *View) before() []Column {
	if v.Before == nil {
		return nil
	}
	earlier := map[*Result]*Result{}
	for i, t := range v.Tournaments {
		for j, r := range t.results {
			earlier[r] = v.Before[i].results[j]
		}
	}
	column := answer.FigureColumn("before", func(r *Result) (float64, bool) { return earlier[r].Shown.Value, earlier[r].Played })
	column.Heading = "before"
	format := func(s words.Scale, in stats.Interval) string {
		value, _, _ := s.Split(in)
		return value
	}
	if v.Experiment.Roster == nil { // its one listing has room for bounds
		format = words.Scale.Short
	}
	column.Text = func(r *Result) string { return earlier[r].Text(format) }
	return []Column{column}
}

// Text words a result's figure.
func (r *Result) Text(format overview.Format) string {
	if !r.Played {
		return "none"
	}
	return format(r.Measure.Scale(), r.Shown)
}

// PairColumns returns those of matchups.csv.
func (v *View) PairColumns() []Column {
	name := func(heading string, place int) Column {
		return answer.TextColumn(heading, func(r *Result) string { return v.Experiment.Roster.Names[r.Matchups[0].Names[place]] })
	}
	return slices.Concat(v.Columns("score", name("a", 0).Linked((*Result).link), name("b", 1)), v.verdicts())
}

// fieldColumns has the rivals against which each name scored best and worst.
func (v *View) fieldColumns() []Column {
	best, worst := map[*Result]string{}, map[*Result]string{}
	for _, t := range v.Tournaments {
		for name, scores := range t.against() {
			most, least := math.Inf(-1), math.Inf(1)
			for rival, in := range scores {
				if in.Value > most {
					most = in.Value
					best[t.Fields[name]] = t.Fields[rival].Subject
				}
				if in.Value < least {
					least = in.Value
					worst[t.Fields[name]] = t.Fields[rival].Subject
				}
			}
		}
	}
	rivals := []Column{
		answer.TextColumn("best", func(r *Result) string { return best[r] }),
		answer.TextColumn("worst", func(r *Result) string { return worst[r] }),
	}
	for i := range rivals {
		rivals[i].Heading += " against"
		if len(best) == 0 {
			rivals[i] = rivals[i].ForFiles()
		}
	}
	return slices.Concat(v.Columns("score", answer.TextColumn("name", func(r *Result) string { return r.Subject })), rivals, v.verdicts())
}

// GoalColumns returns those of goals.csv.
func (v *View) GoalColumns() []Column {
	goal := answer.TextColumn("goal", func(r *Result) string { return r.Goal })
	subject := answer.TextColumn("subject", func(r *Result) string { return r.Subject })
	wanted := answer.TextColumn("should_be", (*Result).Aim)
	wanted.Heading = "should be"
	return slices.Concat(v.Columns("value", goal, subject.Linked((*Result).link), wanted), v.verdicts())
}

// Tables returns matchups.csv if there are two sides, roster.csv, and goals.csv if it is asked for.
func (v *View) Tables() (tables []answer.Table) {
	if len(v.Experiment.Roster.Sides) == 2 {
		tables = append(tables, answer.NewTable("matchups", v.played(pairsOf), v.PairColumns()...))
	}
	tables = append(tables, answer.NewTable("roster", v.played(fieldsOf), v.fieldColumns()...))
	if v.Judged {
		tables = append(tables, answer.NewTable("goals", v.played(goalsOf), v.GoalColumns()...))
	}
	return tables
}

// fieldSection lists up to so many names. Of one tournament, those are the strongest and the weakest.
func (v *View) fieldSection(most int) answer.Section {
	fields := v.played(func(t *Tournament) []*Result {
		return slices.SortedStableFunc(slices.Values(t.Fields), func(a, b *Result) int { return byLead(b, a) })
	})
	listing := answer.Listing{Heading: "Against the field", Most: most, File: RosterFile}
	if len(v.Tournaments) == 1 && len(fields) > most {
		listing.Notes = []string{fmt.Sprintf("Shows the strongest %d and the weakest %[1]d of %d names; %s has all.", most/2, len(fields), RosterFile)}
		fields = slices.Delete(fields, most/2, len(fields)-most/2)
	}
	return answer.List(listing, fields, v.fieldColumns()...)
}

// Sections lists the names, the strongest first, and then the goals that are not met, or else
// the matchups that are furthest from even.
func (v *View) Sections() []answer.Section {
	const mostPairs = 10
	sections := []answer.Section{v.fieldSection(mostShown)}
	unmet := study.Filter(v.played(goalsOf), func(r *Result) bool { return r.Verdict != stats.Balanced })
	if v.Judged && unmet != nil {
		slices.SortStableFunc(unmet, func(a, b *Result) int { return worse(b, a) })
		listing := answer.Listing{Heading: "Goals that are not met, the worst first", Most: mostPairs, File: GoalsFile}
		sections = append(sections, answer.List(listing, unmet, v.GoalColumns()...))
	} else if pairs := v.played(pairsOf); pairs != nil {
		slices.SortStableFunc(pairs, func(a, b *Result) int { return byDistance(b, a) })
		listing := answer.Listing{Heading: "Matchups, with a's score, the least even first", Most: mostPairs, File: MatchupsFile}
		sections = append(sections, answer.List(listing, pairs, v.PairColumns()...))
	}
	return sections
}
