package imported

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/tablefile"
)

// These match the [tablefile.FoldName] of a column that says which game, deal or player a row is of.
var (
	gameName   = regexp.MustCompile(`^(?:(?:game|match|play|battle|replay)[ .-]?(?:id|uid|uuid|no|nr|num|number|#)|game|match|id)$`)
	dealName   = regexp.MustCompile(`^(?:deal|pair|seed|fen)[ .-]?(?:id|no|nr|num|number|#)?$`)
	playerName = regexp.MustCompile(`^(?:(?:player|agent|bot|user)[ .-]?(?:name|id)?|name)$`)
)

// repeats counts the first values of a column that no flag names, and that looks like an id.
type repeats struct {
	index  int
	ofDeal bool
	seen   map[string]bool // each id with its setting
	rows   int64           // that have any of those
	name   []byte          // reused

	// These are of the first row whose id came before.
	line int
	id   string
}

func (r *reading) watchForRepeats() {
	if tablefile.HasAll(r.table.Header, ourColumns) || r.counts != nil {
		return
	}
	for index, name := range r.table.Header {
		ofGame := gameName.MatchString(tablefile.FoldName(name)) && r.game == nil && !r.options.RowPerGame
		ofDeal := dealName.MatchString(tablefile.FoldName(name)) && r.game == nil && r.deal == nil
		used := slices.Contains(r.deal, index) || slices.ContainsFunc(r.words, func(c *column) bool { return c.index == index })
		if (ofGame || ofDeal) && !used {
			r.watched = append(r.watched, &repeats{index: index, ofDeal: ofDeal, seen: map[string]bool{}})
		}
	}
}

// see allows each setting to number its own games.
func (ids *repeats) see(row tablefile.Row, keys []*column) {
	const mostIDs = 20_000
	id := row.Fields[ids.index]
	if tablefile.IsMissing(id) {
		return
	}
	ids.name = append(ids.name[:0], id...)
	for _, key := range keys {
		ids.name = append(append(ids.name, 0), row.Fields[key.index]...)
	}
	switch seen := ids.seen[string(ids.name)]; {
	case !seen && len(ids.seen) == mostIDs:
		return
	case !seen:
		ids.seen[string(ids.name)] = true
	case ids.line == 0:
		ids.line, ids.id = row.Line, strings.Clone(id)
	}
	ids.rows++
}

// checkRepeats passes a column whose values each have too many rows for one game, such as a game's title.
func (r *reading) checkRepeats() error {
	const mostRowsEach = 16
	for _, ids := range r.watched {
		name, distinct := r.table.Header[ids.index], int64(len(ids.seen))
		switch {
		case ids.line == 0:
			continue
		case ids.ofDeal:
			r.warnf("%s repeats, first on line %d, yet every interval takes the games to be independent. If those shared their luck, add --deal %[1]s.", name, ids.line)
			continue
		case ids.rows > mostRowsEach*distinct:
			continue
		}
		choices := []choice{{"If each row is a game of its own", func(o *Options) { o.RowPerGame = true }}}
		if ids.rows >= 2*distinct && r.options.canBeByPlayer() {
			choices = slices.Insert(choices, 0, choice{"If there is a row for each player", func(o *Options) {
				o.Game = []string{name}
				if i := slices.IndexFunc(r.table.Header, func(name string) bool { return playerName.MatchString(tablefile.FoldName(name)) }); i >= 0 && !o.NoWinner {
					o.Agents = given(r.table.Header[i])
					o.By = slices.DeleteFunc(slices.Clone(o.By), func(key string) bool { return tablefile.Matches(o.Agents, key) != nil })
				}
			}})
		} else if ids.rows >= 2*distinct && r.deal == nil {
			choices = append(choices, choice{"If those are games on one deal", func(o *Options) { o.Deal = []string{name} }})
		}
		return r.ask(r.table.Errorf(ids.line, "%s is %.80q here and in an earlier row, so some games may be counted more than once", name, ids.id), choices...)
	}
	r.watched = nil
	return nil
}

// opponentName matches the [tablefile.FoldName] of a column that shows a row to be told from one player's side.
var opponentName = regexp.MustCompile(`^(?:opp|rival|enemy|against|vs|versus)`)

// askOfBothSides stops at a file in which each game's row has a twin, with the players changed round.
func (c *counting) askOfBothSides() error {
	const fewestToTell = 6
	r, counts := c.file, c.deals.counts
	if len(r.agents) != 2 || r.options.RowPerGame || !opponentName.MatchString(tablefile.FoldName(r.agents[1].name)) || len(counts) < fewestToTell {
		return nil
	}
	for d, games := range counts {
		twin := d
		twin.first.setAgent(0, d.first.agent(1))
		twin.first.setAgent(1, d.first.agent(0))
		twin.first[winnersAt] = bits.Reverse8(d.first[winnersAt]) >> 6
		if counts[twin] != games {
			return nil
		}
	}
	return r.ask(fmt.Errorf("%s: every game seems to be there twice, once from each side; keep one row of each, or name its id with --game", r.table.Title()),
		choice{"If no game is there twice", func(o *Options) { o.RowPerGame = true }})
}

// canBeByPlayer reports whether no flag has a column for each side.
func (o *Options) canBeByPlayer() bool {
	return !o.rated() && o.Roster == nil && o.ranking() == nil && o.Teams == nil
}
