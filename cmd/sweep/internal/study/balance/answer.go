package balance

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/cells"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/table"
	"sweep/cmd/sweep/internal/words"
	"sweep/sim"
	"sweep/stats"
)

// A view words the answer.
type view struct {
	*cells.View
	b *Balance
}

func describe(games *study.Evaluator, b *Balance) *answer.Answer {
	v := &view{View: cells.NewView(b.Summary), b: b}
	a := v.Begin(games, answer.Table{File: "balance.csv", Field: "balance", Table: b.table()})
	a.Findings = slices.Concat(v.findings(), v.MattersMost())
	a.Brief = []answer.Part{answer.Plain(v.sections(cells.ShortListing)...)}
	a.Sections = v.sections(cells.LongListing)
	a.Figures = []answer.Figure{v.chart()}
	a.Cells.Chief, a.Cells.Verdicts, a.Cells.OmitRates = cells.Score, b.Cells, true
	const closest = 3
	for _, s := range b.Settings[:min(closest, len(b.Settings))] {
		a.Cells.Feature(s.Worst)
	}
	a.Cells.Feature(v.LeadExtremes())
	if n := len(b.With(stats.Undecided)); n > 0 && !a.Unfinished {
		a.Warnf("At the cap of %s a cell, %s stayed undecided. Raise max_games (--games), or widen the tolerance.", words.Plural(v.Experiment.MaxGames, "game"), words.Plural(n, "setting"))
	}
	if unproved := len(b.Settings) - len(b.With(stats.Balanced)); unproved > 0 {
		a.CheckFailure = fmt.Sprintf("%s of %s not proved balanced", words.Count(unproved), words.Plural(len(b.Settings), "setting"))
	}
	return a
}

// chart shows each setting by its worst case.
func (v *view) chart() answer.Figure {
	b := v.b
	data := &answer.VerdictMap{Rows: v.Rows}
	if len(b.Settings) > 1 && b.Across != nil {
		data.Rows = nil
		for _, s := range b.Settings {
			data.Rows = append(data.Rows, s.Worst)
		}
		slices.SortFunc(data.Rows, func(x, y *summary.Row) int { return x.Index - y.Index })
		for _, key := range b.Across {
			data.Across = append(data.Across, v.Experiment.Keys[key])
		}
	}
	count := fmt.Sprintf("Balanced, %s: %s of %s, with %s undecided.", v.band(),
		words.Count(len(b.With(stats.Balanced))), words.Plural(len(b.Settings), "setting"), words.Count(len(b.With(stats.Undecided))))
	return answer.Figure{Name: "balance", Details: []string{count}, Data: data}
}

// table returns balance.csv: the summary with verdicts, and with the bounds of
// the score that stand behind them.
func (b *Balance) table() *table.Table {
	plain := b.Table()
	low, high := slices.Index(plain.Columns, "score_low"), slices.Index(plain.Columns, "score_high")
	verdict := len(plain.Columns) - len(b.Experiment.Game.Sides) // ahead of score_SIDE, where scripts expect it
	return &table.Table{Columns: slices.Insert(plain.Columns, verdict, "verdict"), Rows: func(yield func([]sim.Value) bool) {
		rows := b.Rows
		for values := range plain.Rows {
			cell := &b.Cells[rows[0].Index]
			rows = rows[1:]
			values[low], values[high] = table.Statistic(cell.Score.Low), table.Statistic(cell.Score.High)
			if !yield(slices.Insert(values, verdict, sim.TextValue(string(cell.Verdict)))) {
				return
			}
		}
	}}
}

func (v *view) band() string {
	return fmt.Sprintf("within %s of %s", words.Rates.Amount(v.Experiment.Fair.Tolerance), v.Target())
}

func (v *view) acrossNames() (names []string) {
	for _, key := range v.b.Across {
		names = append(names, v.Experiment.Keys[key].Name)
	}
	return names
}

func settingName(s *Setting) string { return cmp.Or(s.Label, "the file's setting") }

// worstCase spells the values of a setting's worst cell along `across`.
func (v *view) worstCase(s *Setting) string {
	var parts []string
	for _, key := range v.b.Across {
		parts = append(parts, v.Experiment.Keys[key].Name+"="+v.Experiment.Keys[key].Value(s.Worst.Cell.At).String())
	}
	return strings.Join(parts, ", ")
}

func (v *view) settingResult(s *Setting) string {
	text := fmt.Sprintf("%s, where the %s is %s in %s", settingName(s), v.Label(cells.Score), words.Rates.Full(v.b.Cells[s.Worst.Index].Score), words.Plural(s.Worst.Games, "game"))
	if v.b.Across != nil {
		text += " at its worst (" + v.worstCase(s) + ")"
	}
	return text
}

func (v *view) findings() []string {
	b, everywhere := v.b, ""
	if v.b.Across != nil {
		everywhere = " at every " + words.List(v.acrossNames())
	}
	var counts []string
	for _, verdict := range []stats.Verdict{stats.Balanced, stats.Undecided, stats.TooHigh, stats.TooLow, answer.Rejected} {
		if n := len(b.With(verdict)); n > 0 {
			counts = append(counts, words.Count(n)+" "+words.Verdict(verdict))
		}
	}
	played := v.Games()
	tally := fmt.Sprintf("Of %s: %s. That took %s, %.1f%% of what the cap allows.",
		words.Plural(len(b.Settings), "setting"), strings.Join(counts, ", "), words.Plural(played, "game"), 100*float64(played)/float64(v.Experiment.MaxGames)/float64(len(v.Experiment.Cells)))
	if only := b.Settings[0]; only.Label == "" && v.b.Across == nil {
		return []string{fmt.Sprintf("The verdict is %s: the %s is %s in %s, and the aim is to be %s.", words.Verdict(only.Verdict),
			v.Label(cells.Score), words.Rates.Full(b.Cells[only.Worst.Index].Score), words.Plural(only.Worst.Games, "game"), v.band())}
	}
	if best := b.Settings[0]; best.Verdict == stats.Balanced {
		return []string{fmt.Sprintf("The fairest setting proved to be %s%s is %s.", v.band(), everywhere, v.settingResult(best)), tally}
	}
	nearest := "The nearest is"
	if b.Settings[0].Verdict == answer.Rejected {
		nearest = "The nearest, which fails the requirement, is"
	}
	return []string{fmt.Sprintf("No setting is proved to be %s%s. %s %s.", v.band(), everywhere, nearest, v.settingResult(b.Settings[0])), tally}
}

func (v *view) sections(limit int) (sections []answer.Section) {
	add := func(heading string, settings []*Setting, limit int) {
		if len(settings) == 0 {
			return
		}
		s := answer.Section{Heading: heading, Grid: v.settingGrid(settings[:min(limit, len(settings))])}
		if more := len(settings) - limit; more > 0 {
			s.Notes = []string{fmt.Sprintf("And %s more, in balance.csv.", words.Count(more))}
		}
		sections = append(sections, s)
	}
	balanced := v.b.With(stats.Balanced)
	add("Balanced: the "+v.Label(cells.Score)+" is "+v.band(), balanced, 3*limit)
	add("Undecided, nearest first", v.b.With(stats.Undecided), limit)
	add("Ruled out by the requirement "+v.b.Require, v.b.With(answer.Rejected), limit/2)
	if len(balanced) == 0 {
		const few = 3
		add("Too high, nearest first", v.b.With(stats.TooHigh), few)
		add("Too low, nearest first", v.b.With(stats.TooLow), few)
	}
	last := &sections[len(sections)-1]
	last.Notes = append(last.Notes, fmt.Sprintf("The bounds of all cells hold at once, with %s confidence.", words.Percent(v.Experiment.Confidence)))
	return sections
}

func (v *view) settingGrid(settings []*Setting) *answer.Grid {
	g := &answer.Grid{Header: []string{"setting"}, CellNumbers: true}
	if v.b.Across != nil {
		g.Header = append(g.Header, "worst case")
	}
	g.Text = len(g.Header)
	g.Header = append(g.Header, "cell", "games", v.Label(cells.Score))
	_, shared := v.SharedTarget()
	if !shared {
		g.Header = append(g.Header, "fair")
	}
	g.Header = append(g.Header, v.EndNames()...)
	for _, s := range settings {
		row := []string{settingName(s)}
		if v.b.Across != nil {
			row = append(row, v.worstCase(s))
		}
		row = append(row, strconv.Itoa(s.Worst.Cell.Number), words.Count(s.Worst.Games), words.Rates.Full(v.b.Cells[s.Worst.Index].Score))
		if !shared {
			row = append(row, v.OwnTarget(s.Worst))
		}
		g.Rows = append(g.Rows, append(row, v.EndCounts(s.Worst)...))
	}
	return g
}
