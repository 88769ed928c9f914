package imported

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// declareGame follows the survey. It gives the experiment all but its cells.
func (r *reading) declareGame() error {
	file := filepath.Base(r.path)
	e := &experiment.Experiment{File: file, Flags: r.given.flags(), Imported: true, Confidence: 0.95, Fair: experiment.Fairness{Tolerance: 0.02}}
	e.Source = "# These games were imported, so there is no experiment to run. The command was:\n# " +
		words.Printable(words.Shell(append([]string{"sweep", "import", words.Path(file)}, e.Flags...)...)) + "\n"
	e.Game.Name = tablefile.Stem(file)
	e.Game.NoWinners = r.options.NoWinner
	r.e = e
	if err := r.findSides(); err != nil {
		return err
	}
	sides := r.sideNames()
	for _, name := range sides {
		e.Game.Sides = append(e.Game.Sides, sim.Side{Name: name})
	}
	for _, t := range r.teams() {
		if len(t.sides) > 1 {
			members := slices.DeleteFunc(r.sideNames(), func(name string) bool { return !t.set.Has(slices.Index(sides, name)) })
			e.Game.Teams = append(e.Game.Teams, sim.Team{Name: t.name, Sides: members})
		}
	}
	if len(r.ranking) > 1 && len(r.ranking) != len(sides) && len(r.ranking) != len(r.teams()) {
		return fmt.Errorf("%s needs a column for each side or team, and the sides are %s", list(r.options.ranking()), words.List(sides))
	}
	e.Fair.EverySeat = len(r.teams()) >= 3 && r.options.Side == ""
	r.declareFacts()
	r.declareEnds()
	r.declareMetrics()
	switch {
	case r.options.Origin != nil:
		r.inherit()
	case r.ours && r.options.Teams == nil:
		e.Game.Teams = r.ourTeams(sides)
		e.Game.NoWinners = r.metrics != nil && len(r.winner.spellings) == 1 && r.winner.spellings[0].field == ""
	}
	if name := r.options.Side; name != "" {
		e.Side = slices.IndexFunc(r.sides, func(s side) bool {
			return tablefile.Matches(append(given(s.name), s.aliases...), name) != nil
		})
		if e.Side < 0 {
			return fmt.Errorf("--side %s: %s has no such side; %s", name, r.path, words.Suggest(name, sides))
		}
	}
	return cmp.Or(r.declareLimits(), e.Game.Check())
}

// isSeatless reports whether the sides are only the order in which a game's players are listed.
func (r *reading) isSeatless() bool {
	listsWinner := r.winner != nil && (slices.Contains(r.agents, r.winner) || slices.Contains(r.roster, r.winner))
	return r.shuffled || listsWinner || tablefile.Fold(strings.Join(r.sideNames(), ",")) == "winner,loser"
}

// A factSource is a fact's column, and the side in whose row it is.
type factSource struct {
	column *column
	side   int // or sim.NoSide
}

// declareFacts names a side's own facts SIDE.FACT, which has them pooled by holder. Those are the
// columns in which a game's rows differ, and in a roster those such as first_cards and second_cards.
func (r *reading) declareFacts() {
	add := func(name string, c *column, side int) {
		r.e.Game.Facts = append(r.e.Game.Facts, sim.Fact{Name: name})
		r.factSources = append(r.factSources, factSource{c, side})
	}
	for _, c := range r.facts {
		if !c.varies {
			add(r.factName(c), c, sim.NoSide)
			continue
		}
		for i, s := range r.sides {
			add(s.name+"."+c.name, c, i)
		}
	}
}

func (r *reading) factName(c *column) string {
	if len(r.roster) != 2 {
		return c.name
	}
	_, marks := splitNames(columnNames(r.roster)) // such as 1 and 2, of deck1 and deck2
	for _, other := range r.facts {
		fact, own := splitNames([]string{c.name, other.name})
		for i, s := range r.sides {
			if other != c && fact != "" && (strings.EqualFold(own[0], s.name) || strings.EqualFold(own[0], marks[i])) {
				return s.name + "." + fact
			}
		}
	}
	return c.name
}

// declareLimits reads METRIC=LOW:HIGH.
func (r *reading) declareLimits() error {
	for _, text := range r.options.Limits {
		equals := max(0, strings.LastIndex(text, "="))
		lowText, highText, _ := strings.Cut(strings.TrimPrefix(text[equals:], "="), ":")
		low, lowErr := strconv.ParseFloat(lowText, 64)
		high, highErr := strconv.ParseFloat(highText, 64)
		if lowErr != nil || highErr != nil || !(low < high) || math.IsInf(high-low, 0) {
			return fmt.Errorf("--limits %s: write METRIC=LOW:HIGH, as in --limits turns=1:200", text)
		}
		i := slices.IndexFunc(r.metrics, func(m *metric) bool { return tablefile.FoldName(m.name) == tablefile.FoldName(text[:equals]) })
		if i < 0 {
			return fmt.Errorf("--limits %s: %.80q is not among the --metrics", text, text[:equals])
		}
		m := r.metrics[i]
		m.limited, m.low, m.high = true, low, high
		if r.e.Game.Limits == nil {
			r.e.Game.Limits = map[string]sim.Limits{}
		}
		r.e.Game.Limits[m.name] = sim.Limits{Low: sim.NumberValue(low), High: sim.NumberValue(high)}
	}
	return nil
}

// The endings of a game for which the file gives none.
const (
	Finished = "finished" // for all, if it has no column of them
	noReason = "unknown"
)

// reasons returns the ending that each spelling stands for.
func (r *reading) reasons() []string {
	reasons := r.reason.texts(vocabularyOf(r.reason))
	for i := range reasons {
		reasons[i] = cmp.Or(reasons[i], noReason)
	}
	return reasons
}

func (r *reading) declareEnds() {
	e := r.e
	e.Game.Ends = []string{Finished}
	if r.reason != nil {
		e.Game.Ends = slices.Compact(slices.Sorted(slices.Values(r.reasons())))
	}
	crash := crashed
	if r.options.Origin != nil {
		// Its own come first, in its order, with those that never occurred.
		e.Game.Ends, crash = words.Distinct(slices.Concat(r.options.Origin.Game.Ends, e.Game.Ends)), ""
		if r.options.Origin.CountCrashes {
			crash = r.options.Origin.Game.Ends[r.options.Origin.CrashEnd()]
		}
	}
	e.OwnEnds = len(e.Game.Ends)
	if at := slices.Index(e.Game.Ends, crash); r.ours && at >= 0 && e.OwnEnds > 1 {
		e.Game.Ends = append(slices.Delete(e.Game.Ends, at, at+1), crash)
		e.CountCrashes = true
		e.OwnEnds--
	}
}

// mostLeads is how many of the metrics that were asked for are shown and drawn.
const mostLeads = 3

func (r *reading) declareMetrics() {
	game := &r.e.Game
	for i, m := range r.metrics {
		lead := r.options.Metrics != nil && i < mostLeads
		game.Metrics = append(game.Metrics, sim.Metric{Name: m.name, Decimals: m.decimals(), Lead: lead})
		if m.varies {
			r.warnf("The players of a game differ in %s, so the game has their mean. To see what goes with winning, group its values and give it to --facts.", m.name)
		}
		if lead {
			game.Charts = append(game.Charts, sim.Chart{Kind: sim.Distribution, Name: "distribution", Title: "Distribution of " + m.name, Metrics: []string{m.name}})
		}
	}
	if r.ours && game.MetricIndex(lengthIn) >= 0 {
		game.Length = lengthIn
	}
}

// inherit takes from the run that wrote the file what its rows do not say.
func (r *reading) inherit() {
	e, from := r.e, r.options.Origin
	e.Title, e.Side, e.Confidence, e.Fair = from.Title, from.Side, from.Confidence, from.Fair
	e.Fair.EverySeat = e.Fair.EverySeat && r.options.Side == ""
	e.Game.Name, e.Game.Teams = from.Game.Name, from.Game.Teams
	e.Game.NoWinners = from.Game.NoWinners && r.metrics != nil
	if r.options.Metrics == nil && len(r.metrics) == len(from.Game.Metrics) {
		e.Game.Metrics, e.Game.Length, e.Game.Charts, e.LeadOrder = from.Game.Metrics, from.Game.Length, from.Game.Charts, from.LeadOrder
	}
}
