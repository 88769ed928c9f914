package imported

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// declareGame follows the survey. It gives the experiment all but its cells.
func (r *reading) declareGame() error {
	file := filepath.Base(r.sheet.Path)
	e := &experiment.Experiment{File: file, Flags: r.options.flags(), Imported: true, Confidence: 0.95, Fair: experiment.Fairness{Tolerance: 0.02}}
	e.Source = "# These games were imported, so there is no experiment to run. The command was:\n# " +
		words.Printable(words.Shell(append([]string{"sweep", "import", words.Path(file)}, e.Flags...)...)) + "\n"
	e.Game.Name = cmp.Or(strings.TrimSuffix(file, filepath.Ext(file)), file)
	r.e = e
	sides, err := r.findSides()
	if err != nil {
		return err
	}
	r.seats = nil
	for _, name := range sides {
		e.Game.Sides = append(e.Game.Sides, sim.Side{Name: name})
		r.seats = append(r.seats, r.columnCalled(name))
	}
	e.Fair.EverySeat = len(sides) >= 3 && r.options.Side == ""
	for _, fact := range r.facts {
		e.Game.Facts = append(e.Game.Facts, sim.Fact{Name: fact.name})
	}
	r.declareEnds()
	r.declareMetrics()
	switch {
	case r.options.Origin != nil:
		r.inherit()
	case r.ours:
		e.Game.Teams = r.ourTeams(sides)
		e.Game.NoWinners = r.metrics != nil && len(r.winner.spellings) == 1 && r.winner.spellings[0].field == ""
	}
	if r.options.Side != "" {
		matches := tablefile.Matches(sides, r.options.Side)
		if matches == nil {
			return fmt.Errorf("--side %s: %s has no such side; %s", r.options.Side, r.sheet.Path, words.Suggest(r.options.Side, sides))
		}
		e.Side = matches[0]
	}
	return e.Game.Check()
}

// columnCalled returns the column of agents or of keys that has a side's name, or nil.
func (r *reading) columnCalled(name string) *column {
	for _, c := range r.words {
		isFact := slices.Contains(r.facts, c) && !slices.Contains(r.keys, c) && r.options.Agents == nil
		if c != r.winner && c != r.reason && !isFact && tablefile.Fold(c.name) == tablefile.Fold(name) {
			return c
		}
	}
	return nil
}

func (r *reading) findSides() (sides []string, err error) {
	switch {
	case r.options.Agents != nil:
		for _, seat := range r.seats {
			sides = append(sides, seat.name)
		}
		if r.options.Origin != nil && !slices.Equal(sides, experiment.SideNames(&r.options.Origin.Game)) {
			r.options.Origin = nil
		}
		return sides, nil
	case r.ours:
		return r.ourSides(), nil
	}
	return r.sidesThatWon()
}

// sidesThatWon takes the sides from the winner's column, in alphabetical order.
func (r *reading) sidesThatWon() ([]string, error) {
	var scored, named *spelling // the first of each kind
	wins := map[string]spelling{}
	for i, text := range r.winner.texts(vocabularyOf(r.winner)) {
		s := &r.winner.spellings[i]
		if _, isScore := scoreOf(text); isScore {
			scored = cmp.Or(scored, s)
		} else if !isDraw(text) {
			named = cmp.Or(named, s)
			for _, name := range splitWinners(text) {
				sum := wins[tablefile.Fold(name)]
				wins[tablefile.Fold(name)] = spelling{cmp.Or(sum.field, name), cmp.Or(sum.line, s.line), sum.rows + s.rows}
			}
		}
	}
	if scored != nil && named != nil {
		return nil, r.sheet.Errorf(named.line, "%s is %q here, and %q on line %d; use names or scores throughout, or name the seats with --agents", r.winner.name, named.field, scored.field, scored.line)
	}
	if named == nil {
		return r.unnamedSides(), nil
	}
	names := slices.Sorted(maps.Keys(wins))
	r.verdicts = !slices.ContainsFunc(names, func(name string) bool {
		_, isVerdict := verdictOf(name)
		return !isVerdict
	})
	if r.verdicts {
		return []string{"player", "rival"}, nil
	}
	var sides []string
	for _, key := range names {
		sides = append(sides, wins[key].field)
		if won := wins[key]; len(wins) > 2 && won.rows <= max(1, r.rows/50) {
			r.warnf("%q is taken for a side, though it won only %s, the first on line %d. If that is a slip or no game, correct the file.", won.field, words.Plural(won.rows, "game"), won.line)
		}
	}
	switch {
	case len(sides) > sim.MaxSides:
		return nil, fmt.Errorf("%s: %s has %d different winners, and a game has up to %d sides. If they are players, name the columns of the seats with --agents", r.sheet.Path, r.winner.name, len(sides), sim.MaxSides)
	case len(sides) > 1:
		return sides, nil
	}
	rival := "rival"
	if r.options.Side != "" && tablefile.Matches(sides, r.options.Side) == nil {
		rival = tablefile.Clean(r.options.Side)
	} else if tablefile.Matches(sides, rival) != nil {
		rival = "other"
	}
	r.warnf("Only %s ever won, so the file names no other side. It is taken to have one, called %s.", sides[0], rival)
	return append(sides, rival), nil
}

// unnamedSides are those of a file whose results are all scores or draws.
func (r *reading) unnamedSides() []string {
	if tablefile.Matches(r.sheet.Header, "white") != nil || strings.EqualFold(r.options.Side, "white") || strings.EqualFold(r.options.Side, "black") {
		return []string{"white", "black"}
	}
	return []string{"first", "second"}
}

func (r *reading) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

// The endings of a game for which the file gives none.
const (
	finished = "finished"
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
	e.Game.Ends = []string{finished}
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
