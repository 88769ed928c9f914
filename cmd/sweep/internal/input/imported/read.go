// Package imported reads a file of games into the tallies of an experiment's cells, and into
// leagues where the file says who played. Where the file could mean two things, it returns an
// error with the command for each (options.go).
//
// [Read] finds the columns that the options name (header.go), and goes through the file twice.
// Both times, group.go gathers the rows of each game and the games of each deal. The survey (this
// file) finds each column's values and how it writes numbers (column.go), and any id that repeats
// (repeats.go). From those, codes.go settles what the winner's column means, or questions.go asks.
// Then sides.go and game.go declare the game, with help from ours.go if the file is a games.csv.
// The count (count.go) finds each game's players (seating.go) and winners (winner.go), and adds it
// to its cell (batch.go) and to its league (league.go). Last, finish.go lists the cells.
package imported

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/stats/rating"
)

// Games is all that is kept of a file.
type Games struct {
	Tallies []*tally.Tally `json:"tallies"` // by cell
	Leagues []League       `json:"leagues,omitempty"`
	// SameAgents has, by cell, the lifts within line-ups.
	SameAgents []tally.Lifts `json:"same_agents,omitempty"`
	// SameHolder has, by cell and side, those of a side's own facts, for the same agent there.
	SameHolder [][]tally.Lifts `json:"same_holder,omitempty"`
	// Reading ends the sentence that says how the file was read.
	Reading string `json:"reading,omitempty"`
	// Seatless says that the sides are only the order in which a game's players are listed.
	Seatless bool `json:"seatless,omitempty"`
	// Warnings has what was noticed in reading it.
	Warnings []string `json:"warnings,omitempty"`
}

// A League is the games at one setting.
type League struct {
	Cell          int `json:"cell"` // the index of one that has the setting
	rating.League     // embedded, since it is stored flat
}

// A reading is what is known of a file so far.
type reading struct {
	path           string
	given, options Options // before and after defaults
	table          *tablefile.Table
	mark           byte // the decimal mark, if it was given

	// ours says that the file is a games.csv, and number is then its column "game".
	ours        bool
	number      int
	cellNumbers *column // nil in any other file

	// These are the columns that the options name. Any may be nil.
	winner, reason, seat     *column
	keys, agents, roster     []*column
	facts                    []*column
	words                    []*column // all of those, each once
	metrics, ranking, counts []*metric
	game, deal               []int
	watched                  []*repeats

	// lastLine has that of each group that may be scattered, by its id.
	lastLine map[string]int
	codes    codes
	sides    []side
	// shuffled says that a game's rows are in an order that follows from who played or who won,
	// so that they are dealt to the sides at random.
	shuffled bool

	rows rowSurvey
	// factSources is like the game's Facts.
	factSources []factSource

	passes, pass                    int // through the file: in all, and so far
	games                           int64
	unfinished, short, totals, byes leftOut
	empty                           leftOut // those of the unfinished whose winner is an empty field with no meaning

	e        *experiment.Experiment
	warnings []string
}

// leftOut counts what is not imported for one reason.
type leftOut struct {
	count int64
	line  int // of the first
}

func (l *leftOut) add(line int) {
	l.count++
	l.line = cmp.Or(l.line, line)
}

// Read counts a file's games, and returns them with an experiment that describes them.
func Read(ctx context.Context, path string, options Options) (*experiment.Experiment, *Games, error) {
	r := &reading{path: path, given: options, options: options, rows: rowSurvey{bySeat: map[string]int{}}}
	if err := r.open(); err != nil {
		return nil, nil, err
	}
	if err := r.survey(ctx); err != nil {
		return nil, nil, err
	}
	if err := r.declareGame(); err != nil {
		return nil, nil, err
	}
	c, err := r.count(ctx)
	// Unless one was chosen, the reported side is the first that plays in every game.
	for errors.Is(err, errAbsent) && options.Side == "" && r.e.Side+1 < len(r.sides) {
		r.e.Side++
		c, err = r.count(ctx)
	}
	if err == nil && c.isOrderedByResult() {
		r.shuffled = true
		c, err = r.count(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	games, err := c.finish()
	return r.e, games, err
}

// eachRow goes through the file once.
func (r *reading) eachRow(ctx context.Context, visit func(tablefile.Row) error) error {
	r.pass++
	r.short, r.totals, r.byes = leftOut{}, leftOut{}, leftOut{}
	rows, mayHaveSums := 0, r.counts != nil || r.ranking != nil
	var label string // the latest row's first field that is not empty
	err := r.table.Each(func(row tablefile.Row) error {
		rows++
		label = cmp.Or(row.Fields...)
		isBye := func(c *column) bool { return strings.EqualFold(row.Fields[c.index], "bye") }
		switch {
		case rows%256 == 0 && ctx.Err() != nil:
			return ctx.Err()
		case mayHaveSums && slices.ContainsFunc(row.Fields, isTotal):
			r.totals.add(row.Line)
			return nil
		case len(r.agents) == 2 && !r.ours && slices.ContainsFunc(r.agents, isBye):
			r.byes.add(row.Line)
			return nil
		case !row.Short || r.options.ShortRows == padShort:
			return visit(row)
		case r.options.ShortRows == skipShort:
			r.short.add(row.Line)
			return nil
		}
		return r.ask(errors.New("the row has fewer fields than the header, so its values may be under the wrong columns"),
			choice{"If such rows only lack their last values", func(o *Options) { o.ShortRows = padShort }},
			choice{"To leave them out", func(o *Options) { o.ShortRows = skipShort }})
	})
	if mayHaveSums && slices.Contains([]string{"average", "avg", "mean", "sum"}, strings.TrimSuffix(tablefile.Fold(label), ":")) && err == nil {
		err = fmt.Errorf("%s: the last row starts with %q, and may be no game; remove it, or move it up if it is one", r.table.Title(), label)
	}
	return cmp.Or(context.Cause(ctx), err)
}

// isTotal finds the label of a row of sums, which among scores or counts would pass for games.
func isTotal(field string) bool {
	isLabel := func(label string) bool { return strings.EqualFold(strings.TrimSuffix(field, ":"), label) }
	return slices.ContainsFunc([]string{"total", "totals", "subtotal", "grand total"}, isLabel)
}

// tellProgress takes the share of one pass that is done.
func (r *reading) tellProgress(share float64) {
	if r.options.Progress != nil && r.pass > 0 {
		r.options.Progress((float64(r.pass-1) + share) / float64(max(r.pass, r.passes)))
	}
}

// eachGame visits the rows of each finished game, and calls endDeal after the last of each deal.
func (r *reading) eachGame(ctx context.Context, visit func([]tablefile.Row) error, endDeal func() error) error {
	r.games, r.unfinished = 0, leftOut{}
	return r.eachGroup(ctx, func(group []tablefile.Row) error {
		if r.game != nil && r.deal != nil {
			slices.SortStableFunc(group, func(a, b tablefile.Row) int { return strings.Compare(idIn(a, r.game), idIn(b, r.game)) })
		}
		for len(group) > 0 {
			rows := r.firstGame(group)
			group = group[len(rows):]
			r.games++
			for _, ids := range r.watched {
				ids.see(rows[0], r.keys)
			}
			if r.isUnfinished(rows) {
				r.leaveOut(rows[0])
			} else if err := visit(rows); err != nil {
				return r.table.At(rows[0].Line, err)
			}
		}
		return endDeal()
	})
}

// leaveOut takes the first row of an unfinished game.
func (r *reading) leaveOut(row tablefile.Row) {
	r.unfinished.add(row.Line)
	if r.winner != nil && row.Fields[r.winner.index] == "" {
		r.empty.add(row.Line)
	}
}

func (r *reading) survey(ctx context.Context) error {
	if err := r.findScattered(ctx); err != nil {
		return err
	}
	if err := r.eachGame(ctx, r.see, func() error { return nil }); err != nil {
		return err
	}
	if r.games == 0 {
		return fmt.Errorf("%s has a header, and no games", r.table.Title())
	}
	if r.games == r.unfinished.count {
		return r.noGames()
	}
	r.dropRemarks()
	if err := r.askOfCounts(); err != nil {
		return err
	}
	for _, m := range slices.Concat(r.metrics, r.ranking, r.counts) {
		if err := r.settle(&m.numbers, m.index); err != nil {
			return err
		}
	}
	return r.checkRepeats()
}

func (r *reading) noGames() error {
	return fmt.Errorf("%s has no finished game: none has a result in %s", r.table.Title(), list(r.resultNames(r.table.Header)))
}

// see takes note of the rows of one game.
func (r *reading) see(rows []tablefile.Row) error {
	for _, row := range rows {
		for _, c := range r.words {
			if err := c.see(row, rows[0]); err != nil {
				return r.table.At(row.Line, r.explain(err, c))
			}
		}
		for _, numbers := range [...][]*metric{r.metrics, r.ranking, r.counts} {
			for _, m := range numbers {
				if err := m.see(row, rows[0]); err != nil {
					return r.table.At(row.Line, err)
				}
			}
		}
	}
	if r.options.byPlayer() {
		return r.seePlayers(rows)
	}
	return nil
}

// settle asks about numbers whose marks could mean either thing.
func (r *reading) settle(numbers *tablefile.Numbers, column int) error {
	numbers.Cure = "say which with --decimal"
	if err := numbers.Settle(r.table, column); err != nil {
		return r.ask(err,
			choice{"If a half is 0.5", func(o *Options) { o.Decimal = "point" }},
			choice{"If a half is 0,5", func(o *Options) { o.Decimal = "comma" }})
	}
	return nil
}

func (r *reading) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}
