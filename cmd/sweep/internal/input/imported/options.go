package imported

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// Options say what a file's columns mean. All may be left out. Each that is a flag of
// `sweep import` is described there.
type Options struct {
	// One of these says how each game went.
	Winner                 string
	Scores, Places, Counts []string
	NoWinner               bool

	Outcomes, Teams        []string
	Side, Seat, Reason     string
	Game, Deal             []string
	RowPerGame             bool
	By, Agents, Roster     []string
	Metrics, Facts, Text   []string
	Anchors, Limits        []string
	ListSeparator, Decimal string
	ShortRows              string
	Tab, Encoding          string

	// Other has the command's other flags, which a suggested command keeps.
	Other []string
	// Origin is the run in whose folder the file lies, or nil. If the file is its
	// games.csv, it supplies what no row says, such as whose wins are reported.
	Origin *experiment.Experiment
	// These name the columns of tables that the caller will add. A key that has such a name
	// gets an underscore. Splits have a column for each side too, so no side may have theirs.
	ReservedBySplits, ReservedByOthers []string
	// Progress, if set, is told what share of the reading is done.
	Progress func(share float64)
}

// The values of Options.ShortRows.
const (
	padShort  = "pad"
	skipShort = "skip"
)

// flags spells the options as a command has them.
func (o *Options) flags() (flags []string) {
	for _, flag := range [][2]string{
		{"--winner", o.Winner}, {"--scores", list(o.Scores)}, {"--places", list(o.Places)}, {"--counts", list(o.Counts)},
		{"--side", o.Side}, {"--reason", o.Reason}, {"--by", list(o.By)}, {"--game", list(o.Game)}, {"--deal", list(o.Deal)},
		{"--agents", list(o.Agents)}, {"--seat", o.Seat}, {"--roster", list(o.Roster)}, {"--teams", list(o.Teams)},
		{"--metrics", list(o.Metrics)}, {"--facts", list(o.Facts)}, {"--limits", list(o.Limits)}, {"--list-separator", o.ListSeparator},
		{"--outcomes", list(o.Outcomes)}, {"--text", list(o.Text)}, {"--decimal", o.Decimal}, {"--short-rows", o.ShortRows},
		{"--tab", o.Tab}, {"--encoding", o.Encoding},
	} {
		if flag[1] != "" {
			flags = append(flags, flag[:]...)
		}
	}
	for _, anchor := range o.Anchors {
		flags = append(flags, "--anchor", anchor)
	}
	if o.Agents != nil && len(o.Agents) == 0 {
		flags = append(flags, "--agents", "")
	}
	if o.NoWinner {
		flags = append(flags, "--no-winner")
	}
	if o.RowPerGame {
		flags = append(flags, "--row-per-game")
	}
	return flags
}

// list joins the values of a flag, which is read as a row of CSV.
func list(values []string) string {
	fields := slices.Clone(values)
	for i, field := range fields {
		if strings.ContainsAny(field, `,"`) {
			fields[i] = `"` + strings.ReplaceAll(field, `"`, `""`) + `"`
		}
	}
	return strings.Join(fields, ",")
}

// byPlayer reports whether the file has a row for each player.
func (o *Options) byPlayer() bool { return len(o.Game) > 0 }

// rated reports whether the file says who played.
func (o *Options) rated() bool { return len(o.Agents) > 0 }

// ranking returns the columns of numbers that decide who won.
func (o *Options) ranking() []string { return slices.Concat(o.Scores, o.Places) }

// check refuses flags that cannot go together.
func (o *Options) check() error {
	results := slices.DeleteFunc([]bool{o.Winner != "", o.Scores != nil, o.Places != nil, o.Counts != nil, o.NoWinner}, func(given bool) bool { return !given })
	eachSeat := func(columns []string, most int) bool {
		if o.byPlayer() {
			return len(columns) <= 1
		}
		return len(columns) != 1 && len(columns) <= most
	}
	switch {
	case len(results) > 1:
		return errors.New("give only one of --winner, --scores, --places, --counts and --no-winner")
	case o.Outcomes != nil && o.Winner == "" && len(results) > 0:
		return errors.New("--outcomes says what the winner's column means, and these flags leave none")
	case !eachSeat(o.Agents, sim.MaxSides):
		return fmt.Errorf("--agents takes a column for each seat, from 2 to %d of them, as in --agents white,black; with --game it takes one", sim.MaxSides)
	case !eachSeat(o.ranking(), sim.MaxSides):
		return fmt.Errorf("--scores and --places take a column for each side, from 2 to %d of them; with --game they take one", sim.MaxSides)
	case !eachSeat(o.Roster, 2):
		return errors.New("--roster takes a column for each of two sides, as in --roster first_deck,second_deck; with --game it takes one")
	case o.Counts != nil && len(o.Counts) != 2 && len(o.Counts) != 3:
		return errors.New("--counts takes the columns of the first side's wins, its losses, and any draws")
	case o.Counts != nil && slices.Contains([]string{"games", "matches", "played", "total", "n"}, strings.ToLower(o.Counts[1])):
		return fmt.Errorf("--counts takes the wins and then the losses, and %s seems to count all the games; add a column of losses", o.Counts[1])
	case o.Counts != nil && (o.Metrics != nil || o.byPlayer() || o.Deal != nil):
		return errors.New("--counts has a row for many games, and --metrics, --game and --deal need each game on its own")
	case o.NoWinner && o.Metrics == nil:
		return errors.New("--no-winner needs --metrics, or there is nothing to report")
	case o.NoWinner && (o.rated() || o.Roster != nil || o.Teams != nil):
		return errors.New("--agents, --roster and --teams need a winner; with --no-winner, give those columns to --by")
	case o.Anchors != nil && !o.rated():
		return errors.New("--anchor holds a rating, and there are ratings only with --agents")
	case o.Seat != "" && !o.byPlayer():
		return errors.New("--seat needs --game; with a row for each game, name a column for each seat with --agents")
	case o.Teams != nil && o.byPlayer():
		return errors.New("with --game, give the column of each player's team to --seat, in place of --teams")
	case o.RowPerGame && o.byPlayer():
		return errors.New("give only one of --game and --row-per-game")
	case o.ListSeparator != "" && o.Facts == nil:
		return errors.New("--list-separator splits the columns of --facts, and there are none")
	case !slices.Contains([]string{"", padShort, skipShort}, o.ShortRows):
		return fmt.Errorf("--short-rows %s: use %s or %s", o.ShortRows, padShort, skipShort)
	}
	return nil
}

// A choice is one way to read a file: what that takes it to mean, and the options that say so.
type choice struct {
	meaning string
	change  func(*Options)
}

// ask returns an error that has its cause, and then the whole command for each choice.
func (r *reading) ask(cause error, choices ...choice) error {
	var commands strings.Builder
	for _, c := range choices {
		options := r.given
		c.change(&options)
		command := slices.Concat([]string{"sweep", "import", words.Path(r.path)}, options.flags(), options.Other)
		fmt.Fprintf(&commands, "\n%s:\n  %s", words.Printable(c.meaning), words.Printable(words.Shell(command...)))
	}
	return fmt.Errorf("%w%s", cause, commands.String())
}
