package imported

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"maps"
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

// A counting is the second pass over a file, with what each spelling stands for.
type counting struct {
	file     *reading
	gridKeys []levels
	// agents has every agent's name, in order, and agentOf their numbers by side and
	// spelling. It is nil for a side with no column.
	agents   []string
	agentOf  [][]int
	results  []result
	endOf    []int
	factOf   [][]string
	cells    []*cell
	cellOf   map[string]*cell
	settings map[string]int // numbers the values of the gridKeys
	batch    *batch
	pairings map[pairing]int64

	// These are reused from row to row.
	seated []int
	name   []byte
	game   game
}

// levels numbers the values of a column.
type levels struct {
	*column
	values  []sim.Value // in order
	levelOf []int       // by spelling
}

// A cell is one setting, with the agents that tell it from others.
type cell struct {
	setting int
	levels  []int // of the gridKeys
	agents  []int // by side: anyone, rating.Empty or an agent
	totals
	// lineups is for a file that has both agents and facts.
	lineups tally.Lineups
}

// anyone stands for the agents of a side that does not tell cells apart.
const anyone = noAgent - 1

func (r *reading) count(ctx context.Context) (*counting, error) {
	c := &counting{file: r, cellOf: map[string]*cell{}, settings: map[string]int{}, pairings: map[pairing]int64{}, batch: newBatch(r.e)}
	if err := c.readKeys(); err != nil {
		return nil, err
	}
	if err := c.readFacts(); err != nil {
		return nil, err
	}
	numbers, err := c.readAgents()
	if err != nil {
		return nil, err
	}
	c.results = r.results(numbers)
	if r.reason != nil {
		for _, reason := range r.reasons() {
			c.endOf = append(c.endOf, slices.Index(r.e.Game.Ends, reason))
		}
	}
	rows := r.rows
	if err := r.each(ctx, c.add); err != nil {
		return nil, err
	}
	if r.rows != rows {
		return nil, fmt.Errorf("%s: %w", r.sheet.Path, errChanged)
	}
	c.batch.flush()
	return c, nil
}

// readKeys leaves out the sides, and in a games.csv what follows from them.
func (c *counting) readKeys() error {
	for _, key := range c.file.keys {
		if slices.Contains(c.file.seats, key) || c.file.isVariantParam(key) {
			continue
		}
		values, err := key.values(c.file.sheet, c.file.mark)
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

// compareValues puts numbers first.
func compareValues(a, b sim.Value) int {
	x, aIsNumber := a.Number()
	y, bIsNumber := b.Number()
	switch {
	case aIsNumber && bIsNumber:
		return cmp.Compare(x, y)
	case aIsNumber:
		return -1
	case bIsNumber:
		return 1
	}
	return cmp.Compare(strings.ToLower(a.String()), strings.ToLower(b.String()))
}

func (c *counting) readFacts() error {
	for _, fact := range c.file.facts {
		values, err := fact.values(c.file.sheet, c.file.mark)
		if err != nil {
			return err
		}
		var texts []string
		for _, value := range values {
			texts = append(texts, value.String())
		}
		c.factOf = append(c.factOf, texts)
	}
	return nil
}

// readAgents returns their numbers by their [tablefile.Fold].
func (c *counting) readAgents() (map[string]int, error) {
	names := vocabularyOf(slices.DeleteFunc(slices.Clone(c.file.seats), func(seat *column) bool { return seat == nil })...)
	delete(names, "")
	delete(names, experiment.Nobody)
	if c.file.options.Agents != nil && len(names) > rating.MaxAgents {
		return nil, fmt.Errorf("%s has %s, and a league has up to %s. %s", c.file.sheet.Path, words.Plural(len(names), "agent"), words.Count(rating.MaxAgents), c.file.seats[0].advice)
	}
	numbers := map[string]int{}
	for i, folded := range slices.Sorted(maps.Keys(names)) {
		numbers[folded] = i
		c.agents = append(c.agents, names[folded])
	}
	c.agentOf = make([][]int, len(c.file.seats))
	for side, seat := range c.file.seats {
		if seat == nil {
			continue
		}
		for _, s := range seat.spellings {
			agent, named := numbers[tablefile.Fold(s.field)]
			if !named {
				agent = rating.Empty
			}
			c.agentOf[side] = append(c.agentOf[side], agent)
		}
	}
	return numbers, nil
}

func (c *counting) add(row tablefile.Row) error {
	seated, err := c.readSeats(row)
	if err != nil {
		return err
	}
	cell, err := c.cellIn(row)
	if err != nil {
		return err
	}
	if err := c.readGame(row, seated); err != nil {
		return err
	}
	c.batch.add(&cell.totals, &c.game)
	if c.file.options.Agents == nil {
		return nil
	}
	if c.file.facts != nil && c.game.end != c.file.e.CrashEnd() {
		points := tally.TeamsOf(&c.file.e.Game).Points(uint8(c.game.winners), c.file.e.Side)
		cell.lineups.Add(fmt.Sprint(c.seated), points, c.game.facts)
	}
	return c.addPairing(cell.setting)
}

// readSeats fills in c.seated, and returns the sides that are not empty.
func (c *counting) readSeats(row tablefile.Row) (seated sim.Sides, err error) {
	c.seated = c.seated[:0]
	for side, seat := range c.file.seats {
		agent := anyone
		if seat != nil {
			spelling, err := seat.spellingIn(row)
			if err != nil {
				return 0, err
			}
			agent = c.agentOf[side][spelling]
		}
		c.seated = append(c.seated, agent)
		if agent != rating.Empty {
			seated |= sim.Only(side)
		} else if side == c.file.e.Side {
			return 0, fmt.Errorf("%s names nobody, and its wins are the ones reported; fill it in, or choose another with --side", seat.name)
		}
	}
	if seated.Len() < 2 && !c.file.ours {
		return 0, fmt.Errorf("%s names nobody, and a game needs two players", c.file.seats[slices.Index(c.seated, rating.Empty)].name)
	}
	return seated, nil
}

// cellIn returns a row's cell, and makes it on first sight.
func (c *counting) cellIn(row tablefile.Row) (*cell, error) {
	numbers := make([]int, 0, 32) // the levels, and then the agents
	for _, key := range c.gridKeys {
		spelling, err := key.spellingIn(row)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, key.levelOf[spelling])
	}
	for side, agent := range c.seated {
		if agent != rating.Empty && !slices.Contains(c.file.keys, c.file.seats[side]) {
			agent = anyone
		}
		numbers = append(numbers, agent)
	}
	const width = 4 // bytes for each number
	c.name = c.name[:0]
	for _, n := range numbers {
		c.name = binary.BigEndian.AppendUint32(c.name, uint32(n))
	}
	if known := c.cellOf[string(c.name)]; known != nil {
		return known, nil
	}
	if len(c.cells) == space.MaxCells {
		return nil, fmt.Errorf("there are more than %s, which is the limit; give --by fewer columns", words.Plural(space.MaxCells, "cell"))
	}
	keys := len(c.gridKeys)
	setting := string(c.name[:width*keys])
	if _, seen := c.settings[setting]; !seen {
		c.settings[setting] = len(c.settings)
	}
	made := &cell{setting: c.settings[setting], levels: slices.Clone(numbers[:keys]), agents: slices.Clone(numbers[keys:])}
	c.cells = append(c.cells, made)
	c.cellOf[string(c.name)] = made
	return made, nil
}

// readGame fills in c.game. Games are numbered in order, unless the file is a games.csv.
func (c *counting) readGame(row tablefile.Row, seated sim.Sides) error {
	g := &c.game
	*g = game{number: c.file.rows - c.file.unfinished, metrics: g.metrics[:0], facts: g.facts[:0]}
	if c.file.ours {
		if number, err := strconv.ParseFloat(row.Fields[c.file.number], 64); err == nil && number >= 1 && number <= experiment.MaxGames {
			g.number = int64(number)
		}
	}
	spelling, err := c.file.winner.spellingIn(row)
	if err != nil {
		return err
	}
	g.winners, err = c.results[spelling].winners(c.seated, seated)
	if err != nil {
		return err
	}
	if c.file.reason != nil {
		spelling, err := c.file.reason.spellingIn(row)
		if err != nil {
			return err
		}
		g.end = c.endOf[spelling]
	}
	for i, m := range c.file.metrics {
		value, err := m.valueIn(row, summary.Unit(c.file.e.Game.Metrics[i]))
		if err != nil {
			return err
		}
		g.metrics = append(g.metrics, value)
	}
	for i, fact := range c.file.facts {
		spelling, err := fact.spellingIn(row)
		if err != nil {
			return err
		}
		g.facts = append(g.facts, c.factOf[i][spelling])
	}
	return nil
}
