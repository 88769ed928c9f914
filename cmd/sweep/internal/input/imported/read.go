// Package imported reads a CSV file with a row for each game into the tallies of an
// experiment's cells, and into leagues where the file says who played.
//
// [Read] goes through the file twice. The survey (read.go) finds each column's values and how
// it writes numbers (column.go). From those, game.go declares the sides, endings and metrics,
// with help from ours.go if the file is a games.csv. The count (count.go) then reads each
// row's winner (winner.go), and adds the game to its cell (batch.go) and to its league
// (league.go). Last, finish.go lists the cells.
//
// Rows come only from [reading.each], so a further format needs only to supply those.
package imported

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
	"sweep/stats/rating"
)

// Options say what a file's columns mean. All may be left out.
type Options struct {
	Winner, Reason             string // columns
	By, Agents, Metrics, Facts []string
	Side                       string
	Anchors                    []string // NAME=RATING
	Decimal                    string   // "point" or "comma"
	// Origin is the run in whose folder the file lies, or nil. If the file is its
	// games.csv, it supplies what no row says, such as whose wins are reported.
	Origin *experiment.Experiment
	// These name the columns of tables that the caller will add. A key that has such a name
	// gets an underscore. Splits have a column for each side too, so no side may have theirs.
	ReservedBySplits, ReservedByRatings []string
}

// Games is all that is kept of a file.
type Games struct {
	Tallies []*tally.Tally `json:"tallies"` // by cell
	Leagues []League       `json:"leagues,omitempty"`
	// SameAgents has, by cell, the lifts within line-ups.
	SameAgents []tally.Lifts `json:"same_agents,omitempty"`
	// Warnings has what was noticed in reading it.
	Warnings []string `json:"warnings,omitempty"`
}

// A League is the games at one setting.
type League struct {
	Cell          int `json:"cell"` // the index of one that has the setting
	rating.League     // embedded, since it is stored flat
}

// flags spells the options as a command has them.
func (o *Options) flags() (flags []string) {
	for _, flag := range [][2]string{
		{"--winner", o.Winner}, {"--side", o.Side}, {"--reason", o.Reason}, {"--by", strings.Join(o.By, ",")},
		{"--agents", strings.Join(o.Agents, ",")}, {"--metrics", strings.Join(o.Metrics, ",")},
		{"--facts", strings.Join(o.Facts, ",")}, {"--decimal", o.Decimal},
	} {
		if flag[1] != "" {
			flags = append(flags, flag[:]...)
		}
	}
	for _, anchor := range o.Anchors {
		flags = append(flags, "--anchor", anchor)
	}
	return flags
}

// A reading is what is known of a file so far.
type reading struct {
	options Options
	sheet   *tablefile.Table
	mark    byte // the decimal mark, if it was given

	// ours says that the file is a games.csv, and number is then its column "game".
	ours        bool
	number      int
	cellNumbers *column // nil in any other file
	// verdicts says that the winner's column has wins and losses, and no names.
	verdicts bool

	winner *column
	reason *column   // or nil
	keys   []*column // those that tell cells apart
	// seats has, by side, the column that says who played it, or nil.
	seats   []*column
	metrics []*metric
	facts   []*column
	words   []*column // all but the metrics, each once

	rows, unfinished int64
	firstUnfinished  int // a line

	e        *experiment.Experiment
	warnings []string
}

// Read counts a file's games, and returns them with an experiment that describes them.
func Read(ctx context.Context, path string, options Options) (*experiment.Experiment, *Games, error) {
	r := &reading{options: options}
	var err error
	r.mark, err = tablefile.ParseMark(options.Decimal)
	if err != nil {
		return nil, nil, err
	}
	r.sheet, err = tablefile.Open(path, tablefile.Options{IsHeader: func(header []string) bool { return r.winnerName(header) != "" }})
	if err != nil {
		return nil, nil, err
	}
	if err := r.findColumns(); err != nil {
		return nil, nil, err
	}
	if err := r.survey(ctx); err != nil {
		return nil, nil, err
	}
	if err := r.declareGame(); err != nil {
		return nil, nil, err
	}
	c, err := r.count(ctx)
	if err != nil {
		return nil, nil, err
	}
	games, err := c.finish()
	return r.e, games, err
}

// winnerName returns the name of the winner's column, or "" if a header has none.
func (r *reading) winnerName(header []string) string {
	names := []string{"winner", "result"}
	if r.options.Winner != "" {
		names = []string{r.options.Winner}
	}
	for _, name := range names {
		if tablefile.Matches(header, name) != nil {
			return name
		}
	}
	return ""
}

func (r *reading) findColumns() error {
	name := r.winnerName(r.sheet.Header)
	if name == "" {
		_, err := r.sheet.Column(cmp.Or(r.options.Winner, "winner"))
		return fmt.Errorf("%w\nName the column that says who won with --winner COLUMN", err)
	}
	var err error
	r.winner, err = r.column(name, maxWinners, "Is it the column that says who won?")
	if err != nil {
		return err
	}
	r.recogniseOurs()
	if r.ours {
		r.mark = cmp.Or(r.mark, '.')
	}
	if reason := r.reasonName(); reason != "" {
		r.reason, err = r.column(reason, maxEnds, "--reason takes the ways in which a game can end.")
		if err != nil {
			return err
		}
	}
	if n := len(r.options.Agents); n == 1 || n > sim.MaxSides {
		return fmt.Errorf("--agents takes a column for each seat, from 2 to %d of them, as in --agents white,black", sim.MaxSides)
	}
	if r.options.Anchors != nil && r.options.Agents == nil {
		return errors.New("--anchor holds a rating, and there are ratings only with --agents")
	}
	r.seats, err = r.columns("--agents", r.options.Agents, rating.MaxAgents, "Leave out the agents that played least.")
	if err != nil {
		return err
	}
	r.keys, err = r.columns("--by", r.byNames(), space.MaxCells, "Give --by only the settings that make a cell.")
	if err != nil {
		return err
	}
	if r.ours { // any key may turn out to be a side
		leading, err := r.columns("games.csv", r.sheet.Header[:r.number], space.MaxCells, "")
		if err != nil {
			return err
		}
		r.cellNumbers = leading[0]
	}
	r.facts, err = r.columns("--facts", r.options.Facts, tally.MaxValues, "Group its values, or give it to --metrics.")
	if err != nil {
		return err
	}
	return r.findMetrics()
}

// columns returns those that a flag names.
func (r *reading) columns(flag string, names []string, limit int, advice string) (columns []*column, err error) {
	for _, name := range names {
		c, err := r.column(name, limit, advice)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		if c == r.winner && flag == "--agents" {
			return nil, fmt.Errorf("%s: %s says who won, so it cannot be a seat. If each row has a winner and a loser, add a column with 1-0 for a win and draw for a draw, and name it with --winner", flag, c.name)
		}
		if c == r.winner {
			return nil, fmt.Errorf("%s: %s says who won, so it cannot be anything else", flag, c.name)
		}
		if slices.Contains(columns, c) {
			return nil, fmt.Errorf("%s names %s twice", flag, c.name)
		}
		columns = append(columns, c)
	}
	return columns, nil
}

// column returns one of words, which several flags may share.
func (r *reading) column(name string, limit int, advice string) (*column, error) {
	index, err := r.sheet.Column(name)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(r.words, func(c *column) bool { return c.index == index }); i >= 0 {
		r.words[i].limit = min(r.words[i].limit, limit)
		return r.words[i], nil
	}
	c := &column{index: index, name: tablefile.Clean(r.sheet.Header[index]), limit: limit, advice: advice, spellingOf: map[string]int{}, folded: map[string]bool{}}
	r.words = append(r.words, c)
	return c, checkText("a column's name", c.name)
}

func (r *reading) findMetrics() error {
	for _, name := range r.metricNames() {
		index, err := r.sheet.Column(name)
		if err != nil {
			return fmt.Errorf("--metrics: %w", err)
		}
		m := &metric{index: index, name: tablefile.Clean(r.sheet.Header[index]), numbers: tablefile.Numbers{Mark: r.mark}, guessed: r.options.Metrics == nil}
		if err := checkText("a column's name", m.name); err != nil {
			return err
		}
		if slices.ContainsFunc(r.metrics, func(other *metric) bool { return other.index == index }) {
			return fmt.Errorf("--metrics names %s twice", m.name)
		}
		r.metrics = append(r.metrics, m)
	}
	return nil
}

// each visits the rows that are finished games.
func (r *reading) each(ctx context.Context, visit func(tablefile.Row) error) error {
	r.rows, r.unfinished = 0, 0
	err := r.sheet.Each(func(row tablefile.Row) error {
		r.rows++
		if r.rows%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if !r.isUnfinished(row) {
			return visit(row)
		}
		if r.unfinished == 0 {
			r.firstUnfinished = row.Line
		}
		r.unfinished++
		return nil
	})
	return cmp.Or(context.Cause(ctx), err)
}

func (r *reading) isUnfinished(row tablefile.Row) bool {
	winner := row.Fields[r.winner.index]
	if r.ours && winner == "" { // a game that nobody won still has its reason
		return row.Fields[r.reason.index] == ""
	}
	return winner == "*" || !r.ours && tablefile.IsMissing(winner)
}

func (r *reading) survey(ctx context.Context) error {
	err := r.each(ctx, func(row tablefile.Row) error {
		for _, c := range r.words {
			if err := c.see(row); err != nil {
				return err
			}
		}
		for _, m := range r.metrics {
			if err := m.see(row); err != nil {
				return err
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case r.rows == 0:
		return fmt.Errorf("%s has a header, and no games", r.sheet.Path)
	case r.rows == r.unfinished:
		return fmt.Errorf("%s has no finished game: %s is empty or * in every row", r.sheet.Path, r.winner.name)
	}
	r.dropRemarks()
	for _, m := range r.metrics {
		if err := m.numbers.Settle(r.sheet, m.index); err != nil {
			return err
		}
	}
	return nil
}
