package text

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

func (v *view) band() string {
	return fmt.Sprintf("within %s of %s", Rates.Amount(v.e.Balance.Tolerance), v.target())
}

func (v *view) acrossNames() (names []string) {
	for _, axis := range v.e.Balance.Across {
		names = append(names, v.e.Axes[axis].Name)
	}
	return names
}

func (v *view) settings(verdict stats.Verdict) []*study.Setting {
	return slices.DeleteFunc(slices.Clone(v.Balance.Settings), func(s *study.Setting) bool { return s.Verdict != verdict })
}

func settingName(s *study.Setting) string { return cmp.Or(s.Label, "the file's setting") }

// worstCase spells the values of a setting's worst cell along `across`.
func (v *view) worstCase(s *study.Setting) string {
	var parts []string
	for _, axis := range v.e.Balance.Across {
		parts = append(parts, v.e.Axes[axis].Name+"="+v.e.Axes[axis].Value(s.Worst.Cell).String())
	}
	return strings.Join(parts, ", ")
}

func (v *view) settingResult(s *study.Setting) string {
	text := fmt.Sprintf("%s, where the %s is %s in %s", settingName(s), v.label(score), Rates.Full(v.Balance.Cells[s.Worst.Index].Score), Plural(s.Worst.Games, "game"))
	if v.e.Balance.Across != nil {
		text += " at its worst (" + v.worstCase(s) + ")"
	}
	return text
}

func (v *view) balanceAnswer() []string {
	b, everywhere := v.Balance, ""
	if v.e.Balance.Across != nil {
		everywhere = " at every " + list(v.acrossNames())
	}
	var counts []string
	for _, verdict := range []stats.Verdict{stats.Balanced, stats.Undecided, stats.TooHigh, stats.TooLow, study.Rejected} {
		if n := b.Count(verdict); n > 0 {
			counts = append(counts, Count(n)+" "+strings.ReplaceAll(string(verdict), "_", " "))
		}
	}
	var played int64
	for _, row := range v.Rows {
		played += row.Games
	}
	tally := fmt.Sprintf("Of %s: %s. That took %s, %.1f%% of what the cap allows.",
		Plural(len(b.Settings), "setting"), strings.Join(counts, ", "), Plural(played, "game"), 100*float64(played)/float64(v.Cap())/float64(len(v.e.Cells)))
	if only := b.Settings[0]; only.Label == "" && v.e.Balance.Across == nil {
		return []string{fmt.Sprintf("The verdict is %s: the %s is %s in %s, and the aim is to be %s.", strings.ReplaceAll(string(only.Verdict), "_", " "),
			v.label(score), Rates.Full(b.Cells[only.Worst.Index].Score), Plural(only.Worst.Games, "game"), v.band())}
	}
	if best := b.Settings[0]; best.Verdict == stats.Balanced {
		return []string{fmt.Sprintf("The fairest setting proved to be %s%s is %s.", v.band(), everywhere, v.settingResult(best)), tally}
	}
	nearest := "The nearest is"
	if b.Settings[0].Verdict == study.Rejected {
		nearest = "The nearest, which fails the requirement, is"
	}
	return []string{fmt.Sprintf("No setting is proved to be %s%s. %s %s.", v.band(), everywhere, nearest, v.settingResult(b.Settings[0])), tally}
}

func (v *view) balanceSections(limit int) (sections []Section) {
	add := func(heading string, settings []*study.Setting, limit int) {
		if len(settings) == 0 {
			return
		}
		s := Section{Heading: heading, Grid: v.settingGrid(settings[:min(limit, len(settings))])}
		if more := len(settings) - limit; more > 0 {
			s.Notes = []string{fmt.Sprintf("And %s more, in balance.csv.", Count(more))}
		}
		sections = append(sections, s)
	}
	balanced := v.settings(stats.Balanced)
	add("Balanced: the "+v.label(score)+" is "+v.band(), balanced, 3*limit)
	add("Undecided, nearest first", v.settings(stats.Undecided), limit)
	add("Ruled out by the requirement "+v.e.Balance.Require, v.settings(study.Rejected), limit/2)
	if len(balanced) == 0 {
		const few = 3
		add("Too high, nearest first", v.settings(stats.TooHigh), few)
		add("Too low, nearest first", v.settings(stats.TooLow), few)
	}
	last := &sections[len(sections)-1]
	last.Notes = append(last.Notes, fmt.Sprintf("The bounds of all cells hold at once, with %s confidence.", Percent(v.e.Confidence)))
	return sections
}

func (v *view) settingGrid(settings []*study.Setting) *Grid {
	g := &Grid{Header: []string{"setting"}}
	if v.e.Balance.Across != nil {
		g.Header = append(g.Header, "worst case")
	}
	g.Text = len(g.Header)
	g.Header = append(g.Header, "cell", "games", v.label(score))
	_, shared := v.SharedTarget()
	if !shared {
		g.Header = append(g.Header, "fair")
	}
	g.Header = append(g.Header, v.endNames()...)
	for _, s := range settings {
		row := []string{settingName(s)}
		if v.e.Balance.Across != nil {
			row = append(row, v.worstCase(s))
		}
		row = append(row, strconv.Itoa(s.Worst.Index+1), Count(s.Worst.Games), Rates.Full(v.Balance.Cells[s.Worst.Index].Score))
		if !shared {
			row = append(row, v.ownTarget(s.Worst))
		}
		g.Rows = append(g.Rows, append(row, v.endCounts(s.Worst)...))
	}
	return g
}
