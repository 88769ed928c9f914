package imported

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/sim"
	"sweep/stats/rating"
)

// open finds the header, and the columns that the options name.
func (r *reading) open() (err error) {
	o := &r.options
	if tablefile.Format(r.path) == ".pgn" && o.Agents == nil && !o.NoWinner && !o.byPlayer() {
		o.Agents = []string{"White", "Black"}
	}
	if err := o.check(); err != nil {
		return err
	}
	r.mark, err = tablefile.ParseMark(o.Decimal)
	if err != nil {
		return err
	}
	if err := r.codes.parse(o.Outcomes); err != nil {
		return err
	}
	hasResult := func(header []string) bool { return tablefile.HasAll(header, r.resultNames(header)) }
	named := slices.Concat(o.By, o.Agents, o.Roster, o.Metrics, o.Facts, o.Game, o.Deal, given(o.Seat), given(o.Reason))
	hasAll := func(header []string) bool { return hasResult(header) && tablefile.HasAll(header, named) }
	// If no row has all the columns, the one with the result is the best at which to say what is lacking.
	for _, isHeader := range []func([]string) bool{hasAll, hasResult} {
		r.table, err = tablefile.Open(r.path, tablefile.Options{Tab: o.Tab, Encoding: o.Encoding, IsHeader: isHeader, Log: true, Progress: r.tellProgress})
		if err != nil {
			return err
		}
		if isHeader(r.table.Header) {
			break
		}
	}
	err = r.findColumns()
	if i := slices.IndexFunc(r.table.Header, func(name string) bool { return !utf8.ValidString(name) }); err != nil && i >= 0 {
		return r.table.At(r.table.HeaderLine, r.explain(checkText("a column's name", r.table.Header[i]), nil))
	}
	return err
}

// given returns a flag's one value as a list, or nil if it has none.
func given(value string) []string {
	if value == "" {
		return nil
	}
	return []string{value}
}

// resultNames returns the columns that say how a game went, as a header would have them.
func (r *reading) resultNames(header []string) []string {
	o := &r.options
	if o.NoWinner {
		return o.Metrics[:1]
	}
	if names := slices.Concat(given(o.Winner), o.ranking(), o.Counts); len(names) > 0 {
		return names
	}
	usual := []string{"winner", "result", "won", "win", "outcome"}
	return given(usual[max(0, slices.IndexFunc(usual, func(name string) bool { return tablefile.Matches(header, name) != nil }))])
}

// A finder looks up columns until one is not found.
type finder struct {
	file *reading
	err  error
}

func (r *reading) findColumns() error {
	o, f := &r.options, &finder{file: r}
	if !o.NoWinner && o.ranking() == nil && o.Counts == nil {
		winner := f.words("", r.resultNames(r.table.Header), maxWinners, "Is it the column that says who won?")
		if f.err != nil {
			return r.askForWinner(f.err)
		}
		r.winner = winner[0]
		r.recogniseOurs()
	}
	if r.ours { // any key may turn out to be a side
		r.mark = cmp.Or(r.mark, '.')
		r.cellNumbers = only(f.words("games.csv", r.table.Header[:r.number], space.MaxCells, ""))
	} else {
		o.Origin = nil
	}
	r.reason = only(f.words("--reason", given(r.reasonName()), maxEnds, "--reason takes the ways in which a game can end."))
	r.seat = only(f.words("--seat", given(o.Seat), sim.MaxSides, "--seat takes the sides of the game, such as its colours."))
	r.agents = f.words("--agents", o.Agents, rating.MaxAgents, fewerAgents)
	r.roster = f.words("--roster", o.Roster, experiment.MaxNames, "Group the rare ones under one name.")
	r.keys = f.words("--by", r.byNames(), space.MaxCells, "Give --by only the settings that make a cell.")
	r.facts = f.words("--facts", o.Facts, tally.MaxValues, "Group its values, give it to --metrics, or split its lists with --list-separator.")
	r.metrics = f.numbers("--metrics", r.metricNames())
	r.ranking = slices.Concat(f.numbers("--scores", o.Scores), f.numbers("--places", o.Places))
	r.counts = f.numbers("--counts", o.Counts)
	r.game = f.indexes("--game", o.Game)
	r.deal = f.indexes("--deal", o.Deal)
	for _, index := range f.indexes("--text", o.Text) {
		for _, c := range r.words {
			c.asText = c.asText || c.index == index
		}
	}
	r.watchForRepeats()
	return f.err
}

const fewerAgents = "Leave out the agents that played least."

// only returns the first of some columns, or nil.
func only(columns []*column) *column { return cmp.Or(columns...) }

func (r *reading) askForWinner(cause error) error {
	cause = fmt.Errorf("%w\nName the column that says who won with --winner COLUMN, or give --scores, --places or --counts", cause)
	if r.options.Metrics == nil || r.options.Winner != "" || r.options.rated() {
		return cause
	}
	return r.ask(cause, choice{"If nobody wins", func(o *Options) { o.NoWinner = true }})
}

func (f *finder) indexes(flag string, names []string) (indexes []int) {
	for _, name := range names {
		index, err := f.file.table.Column(name)
		if err == nil && slices.Contains(indexes, index) {
			err = fmt.Errorf("%s is named twice", name)
		}
		if err == nil {
			err = checkText("a column's name", f.file.table.Header[index])
		}
		if err != nil && flag != "" {
			err = fmt.Errorf("%s: %w", flag, err)
		}
		f.err = cmp.Or(f.err, err)
		if f.err != nil {
			return nil
		}
		indexes = append(indexes, index)
	}
	return indexes
}

// words returns columns that several flags may share. Each may have up to so many values.
func (f *finder) words(flag string, names []string, limit int, advice string) (columns []*column) {
	r, separator := f.file, ""
	if flag == "--facts" {
		separator = r.options.ListSeparator
	}
	for _, index := range f.indexes(flag, names) {
		if r.winner != nil && index == r.winner.index && flag != "--agents" && flag != "--roster" {
			f.err = fmt.Errorf("%s: %s says who won, so it cannot be anything else", flag, r.winner.name)
		}
		i := slices.IndexFunc(r.words, func(c *column) bool { return c.index == index && c.separator == separator })
		if i < 0 {
			i = len(r.words)
			r.words = append(r.words, newColumn(index, r.table.Header[index], separator))
		}
		c := r.words[i]
		if limit < c.limit {
			c.limit, c.advice = limit, advice
		}
		columns = append(columns, c)
	}
	return columns
}

func (f *finder) numbers(flag string, names []string) (columns []*metric) {
	r := f.file
	for _, index := range f.indexes(flag, names) {
		columns = append(columns, &metric{
			index: index, name: tablefile.Clean(r.table.Header[index]), numbers: tablefile.Numbers{Mark: r.mark},
			guessed: flag == "--metrics" && r.options.Metrics == nil,
		})
	}
	return columns
}

// explain adds the commands that would get past a column's error. The column may be nil.
func (r *reading) explain(err error, c *column) error {
	switch {
	case errors.Is(err, errNotUnicode):
		return r.ask(fmt.Errorf("%w; name its encoding, such as windows-1251, shift_jis or gbk", err),
			choice{"If Windows saved it in a Western language", func(o *Options) { o.Encoding = "windows-1252" }})
	case errors.Is(err, errTooMany) && r.given.Agents == nil && slices.Contains(r.agents, c):
		return r.ask(err, choice{"To rate nobody", func(o *Options) { o.Agents = []string{} }})
	}
	return err
}
