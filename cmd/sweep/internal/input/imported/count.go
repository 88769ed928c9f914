package imported

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats/rating"
)

// A counting is the last pass over a file, with what each spelling stands for.
type counting struct {
	file          *reading
	teams         []team
	gridKeys      []levels
	agents, decks cast
	results       []result
	ownVerdicts   bool // whether each row of a game has its own player's
	endOf         []int
	factOf        map[*column][]string

	cells    []*cell
	cellOf   map[string]*cell
	settings map[string]int // numbers the values of the gridKeys
	batch    *batch
	deals    deals
	games    int64
	// These are left out, but for the games that nobody won, which are draws.
	mirrors, unwon leftOut
	twice          leftOut // which are kept: those of over two rows, in which an agent has several
	// These say whether the first row of some game lost, and whether the last did.
	firstLost, lastLost bool

	// These are reused from game to game.
	seating  seating
	shuffler *rand.Rand
	name     []byte
	game     game
}

// levels numbers the values of a column.
type levels struct {
	*column
	values  []sim.Value // in order
	levelOf []int       // by spelling
}

// A cell is one setting, with the agents and decks that tell it from others.
type cell struct {
	setting int
	levels  []int // of the gridKeys
	agents  []int // by side: anyone, rating.Empty or an agent
	decks   []int // likewise
	totals
	// lineups is for a file that has both agents and facts.
	lineups  tally.Lineups
	byHolder []tally.Lineups // by side, where there are three or more teams
	// inDeal counts its games in the latest deal, and sharing adds up the squares of all such counts.
	inDeal, sharing int64
}

func (r *reading) count(ctx context.Context) (*counting, error) {
	sides := len(r.sides)
	c := &counting{
		file: r, teams: r.teams(), cellOf: map[string]*cell{}, settings: map[string]int{}, batch: newBatch(r.e),
		shuffler: rand.New(rand.NewPCG(1, 1)),
		deals:    deals{counts: map[deal]int64{}},
		seating:  seating{rows: make([]tablefile.Row, sides), agents: make([]int, sides), decks: make([]int, sides)},
	}
	if err := cmp.Or(c.readKeys(), c.readFacts(), c.readPlayers()); err != nil {
		return nil, err
	}
	if r.winner != nil {
		c.readResults()
		c.ownVerdicts = r.options.byPlayer() && r.codes.decisive()
	}
	if r.reason != nil {
		for _, reason := range r.reasons() {
			c.endOf = append(c.endOf, slices.Index(r.e.Game.Ends, reason))
		}
	}
	if err := r.eachGame(ctx, c.add, c.endDeal); err != nil {
		return nil, err
	}
	if c.games == 0 {
		return nil, r.noGames()
	}
	c.batch.flush()
	c.batch = nil // to make room for the leagues
	return c, nil
}

// isOrderedByResult reports whether each game's rows are in order of how their players did.
func (c *counting) isOrderedByResult() bool {
	r := c.file
	return r.options.byPlayer() && r.seat == nil && !r.shuffled && !r.options.NoWinner && !(c.firstLost && c.lastLost)
}

// readKeys leaves out the sides and the roster, and in a games.csv what follows from them.
func (c *counting) readKeys() error {
	for _, key := range c.file.keys {
		isSide := slices.ContainsFunc(c.file.sides, func(s side) bool { return s.agent == key || s.deck == key })
		if isSide || c.file.isVariantParam(key) {
			continue
		}
		if key.looksMerged() && !c.file.ours && !c.file.options.byPlayer() {
			return fmt.Errorf("%s: %s has each value once, with empty fields below, as if its cells were merged; fill it in on every row", c.file.table.Title(), key.name)
		}
		values, err := c.file.values(key)
		if err != nil {
			return err
		}
		l := levels{column: key, values: slices.Compact(slices.SortedFunc(slices.Values(values), compareValues))}
		for _, value := range values {
			level, _ := slices.BinarySearchFunc(l.values, value, compareValues)
			l.levelOf = append(l.levelOf, level)
		}
		c.gridKeys = append(c.gridKeys, l)
	}
	return nil
}

// compareValues puts first what is a number, or looks like one.
func compareValues(a, b sim.Value) int {
	number := func(v sim.Value) float64 {
		x, err := strconv.ParseFloat(v.String(), 64)
		if err != nil || !tablefile.IsNumber(v.String()) {
			return math.Inf(1)
		}
		return x
	}
	return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(strings.ToLower(a.String()), strings.ToLower(b.String())))
}

func (c *counting) readFacts() error {
	c.factOf = map[*column][]string{}
	for _, fact := range c.file.facts {
		values, err := c.file.values(fact)
		if err != nil {
			return err
		}
		for _, value := range values {
			c.factOf[fact] = append(c.factOf[fact], value.String())
		}
	}
	return nil
}

func (c *counting) readPlayers() error {
	r := c.file
	var agents, decks []*column
	for _, s := range r.sides {
		agents, decks = append(agents, s.agent), append(decks, s.deck)
	}
	c.agents, c.decks = newCast(agents), newCast(decks)
	if n := len(c.agents.names); r.options.rated() && n > rating.MaxAgents {
		return r.explain(fmt.Errorf("%s has %s, and a league has up to %s, %w. %s", r.path, words.Plural(n, "agent"), words.Count(rating.MaxAgents), errTooMany, fewerAgents), r.agents[0])
	}
	if n := len(c.decks.names); r.roster != nil && (n < 2 || n > experiment.MaxNames) {
		return fmt.Errorf("--roster: %s has %s, and a roster has 2 to %d", r.path, words.Plural(n, "name"), experiment.MaxNames)
	}
	return nil
}

// add counts the game that has these rows, or all the games of a row of --counts.
func (c *counting) add(rows []tablefile.Row) error {
	r := c.file
	if err := c.seat(rows); err != nil {
		return err
	}
	if r.counts != nil {
		return c.addCounted(rows)
	}
	winners, err := c.winners(rows)
	switch {
	case err == nil:
		return c.addGames(rows, winners, 1)
	case errors.Is(err, errUnfinished):
		r.unfinished.add(rows[0].Line)
	case errors.Is(err, errMirror):
		c.mirrors.add(rows[0].Line)
	default:
		return err
	}
	return nil
}

func (c *counting) addCounted(rows []tablefile.Row) error {
	for i, column := range c.file.counts {
		games, _ := column.read(rows[0])
		if games < 0 || games != math.Trunc(games) || games > experiment.MaxGames {
			return fmt.Errorf("%s is %.80s, which is no number of games", column.name, rows[0].Fields[column.index])
		}
		winners, err := c.sidesWith([]verdict{win, loss, draw}[i])
		if err == nil && games > 0 {
			err = cmp.Or(c.addGames(rows, winners, int64(games)), c.endDeal())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addGames counts so many games that went alike.
func (c *counting) addGames(rows []tablefile.Row, winners sim.Sides, times int64) error {
	r, g := c.file, &c.game
	cell, err := c.cellOfGame(rows)
	if err != nil {
		return err
	}
	*g = game{number: c.games + 1, times: times, winners: winners, metrics: g.metrics[:0], facts: g.facts[:0]}
	c.games += times
	if c.games > experiment.MaxGames {
		return fmt.Errorf("there are more than %s, which is the limit", words.Plural(experiment.MaxGames, "game"))
	}
	if err := c.readGame(rows); err != nil {
		return err
	}
	c.firstLost = c.firstLost || !winners.Has(0)
	c.lastLost = c.lastLost || !winners.Has(len(rows)-1)
	c.batch.add(&cell.totals, g)
	c.addToDeal(cell)
	if r.options.rated() && r.facts != nil && g.end != r.e.CrashEnd() {
		c.addToLineups(cell)
	}
	return nil
}

// addToLineups takes c.game.
func (c *counting) addToLineups(cell *cell) {
	g, e := &c.game, c.file.e
	var lineup tally.Lineup
	for side, agent := range c.seating.agents {
		lineup[side] = int16(agent)
	}
	cell.lineups.Add(lineup, g.times, c.batch.teams.Points(uint8(g.winners), e.Side), g.facts)
	if len(c.teams) == 2 { // so that each side's lifts follow from the reported side's
		return
	}
	if cell.byHolder == nil {
		cell.byHolder = make([]tally.Lineups, len(e.Game.Sides))
	}
	for side, s := range e.Game.Sides {
		own := slices.DeleteFunc(slices.Clone(g.facts), func(told sim.FactValue) bool {
			holder, _, _ := strings.Cut(e.Game.Facts[told.Fact].Name, ".")
			return holder != s.Name
		})
		cell.byHolder[side].Add(tally.Lineup{lineup[side]}, g.times, c.batch.teams.Points(uint8(g.winners), side), own)
	}
}

const numberBytes = 4

func appendNumbers(name []byte, numbers []int) []byte {
	for _, n := range numbers {
		name = binary.BigEndian.AppendUint32(name, uint32(n))
	}
	return name
}

// cellOfGame makes the cell on first sight.
func (c *counting) cellOfGame(rows []tablefile.Row) (*cell, error) {
	numbers := make([]int, 0, 32) // the levels, the agents, and then the decks
	for _, key := range c.gridKeys {
		spelling, err := key.findIn(rows)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, key.levelOf[spelling])
	}
	for side, agent := range c.seating.agents {
		if agent != rating.Empty && !slices.Contains(c.file.keys, c.file.sides[side].agent) {
			agent = anyone
		}
		numbers = append(numbers, agent)
	}
	numbers = append(numbers, c.seating.decks...)
	c.name = appendNumbers(c.name[:0], numbers)
	if known := c.cellOf[string(c.name)]; known != nil {
		return known, nil
	}
	if len(c.cells) == space.MaxCells {
		return nil, fmt.Errorf("there are more than %s, which is the limit; give --by fewer columns", words.Plural(space.MaxCells, "cell"))
	}
	keys, sides := len(c.gridKeys), len(c.file.sides)
	setting := string(c.name[:numberBytes*keys])
	if _, seen := c.settings[setting]; !seen {
		c.settings[setting] = len(c.settings)
	}
	kept := slices.Clone(numbers)
	made := &cell{setting: c.settings[setting], levels: kept[:keys], agents: kept[keys : keys+sides], decks: kept[keys+sides:]}
	c.cells = append(c.cells, made)
	c.cellOf[string(c.name)] = made
	return made, nil
}

// readGame fills in the rest of c.game. A games.csv has its own numbers for its games.
func (c *counting) readGame(rows []tablefile.Row) error {
	r, g := c.file, &c.game
	if r.ours {
		if number, err := strconv.ParseFloat(rows[0].Fields[r.number], 64); err == nil && number >= 1 && number <= experiment.MaxGames {
			g.number = int64(number)
		}
	}
	if r.reason != nil {
		spelling, err := r.reason.findIn(rows)
		if err != nil {
			return err
		}
		g.end = c.endOf[spelling]
	}
	for i, m := range r.metrics {
		value, err := m.valueIn(rows, summary.Unit(r.e.Game.Metrics[i]))
		if err != nil {
			return err
		}
		g.metrics = append(g.metrics, value)
	}
	for i, source := range r.factSources {
		row := rows[0]
		if source.side != sim.NoSide {
			row = c.seating.rows[source.side]
		}
		if row.Fields == nil {
			continue
		}
		first, texts := len(g.facts), c.factOf[source.column]
		for _, item := range source.column.itemsIn(row) {
			told := sim.FactValue{Fact: i, Value: texts[source.column.spellingOf[item]]}
			if told.Value != "" && !slices.Contains(g.facts[first:], told) {
				g.facts = append(g.facts, told)
			}
		}
	}
	return nil
}
