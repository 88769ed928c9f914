package text

import (
	"fmt"
	"slices"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// wideInterval is the radius past which a win rate says little.
const wideInterval = 0.05

// warnings says what limits the answer, and what would cure it.
func (v *view) warnings(dir string) (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	count := func(test func(*study.Row) bool) (n int) {
		for _, row := range v.Rows {
			if test(row) {
				n++
			}
		}
		return n
	}
	if v.Incomplete {
		out := Path(dir)
		if dir == "." { // the command needs the experiment file's folder
			out = "DIR"
		}
		warn("This run is unfinished, so it shows only the games that are stored, in %s of %s. To finish it, run its command again into this folder: %s %s", Count(len(v.Rows)), Plural(len(v.e.Cells), "cell"), Command(v.Results), Shell("--out", out))
	}
	warnings = append(warnings, v.Unrepeatable...)
	if n := count(func(row *study.Row) bool { return row.Stale }); n > 0 {
		warn("Code that has since changed played games in %s. Run without --reuse-stale to play them again.", Plural(n, "cell"))
	}
	for end := v.e.OwnEnds; end < len(v.e.Game.Ends); end++ {
		var games int64
		for _, row := range v.Rows {
			games += row.Ends[end].Games
		}
		if i := slices.IndexFunc(v.Rows, func(row *study.Row) bool { return row.Ends[end].Games > 0 }); i >= 0 {
			again := "Editing the bot, or --fresh, plays them again."
			switch cause := end - v.e.OwnEnds; {
			case cause == external.Timeout:
				again = "The next run plays those blocks again; move_timeout sets the limit."
			case external.MayPass(cause):
				again = "The next run plays those blocks again."
			}
			warn("A bot forfeited %s (end_%s). Forfeits count as its losses, and have no metrics. %s See the first: %s",
				Plural(games, "game"), v.e.Game.Ends[end], again, Replay(dir, v.Rows[i].Index, v.Rows[i].Ends[end].First))
		}
	}
	switch {
	case v.Incomplete:
	case v.Balance != nil:
		if n := v.Balance.Count(stats.Undecided); n > 0 {
			warn("At the cap of %s a cell, %s stayed undecided. Raise max_games (--games), or widen the tolerance.", Plural(v.Cap(), "game"), Plural(n, "setting"))
		}
	case v.Comparison != nil:
		lopsided := count(func(row *study.Row) bool { return row.Wins == row.Games }) == len(v.Rows)
		if stat := v.e.Compare.Measure.Stat; lopsided && v.leads != nil && (stat == experiment.Score || stat == experiment.WinRate) {
			warn("The %s won every game, so wins cannot tell these agents apart. Under [compare], set metric = %q, and lower_is_better if less is better.", v.e.SideName(), v.e.MeasureName(v.leads[0]))
		}
		open := slices.DeleteFunc(v.Comparison.Differences(), func(d *study.Difference) bool { return d.Verdict != stats.Undecided || d.Games < v.Cap() })
		if len(open) > 0 {
			warn("At the cap of %s, %s stayed undecided. Raise max_games (--games), or widen the margin.", Plural(v.Cap(), "deal"), Plural(len(open), "comparison"))
		}
	case v.Purpose == experiment.ForRun && v.e.Precision > 0:
		if n := count(func(row *study.Row) bool { return !study.Precise(row.WinRate, v.e.Precision) }); n > 0 {
			warn("At the cap of %s, %s fell short of the precision of ±%s. Raise max_games (--games).", Plural(v.Cap(), "game"), Plural(n, "cell"), Rates.Amount(v.e.Precision))
		}
	default:
		if n := count(func(row *study.Row) bool { return row.WinRate.Radius() > wideInterval }); n > 0 {
			warn("In %s the win rate's interval is wider than ±%s. Four times the games would halve it.", Plural(n, "cell"), Rates.Amount(wideInterval))
		}
	}
	return warnings
}
