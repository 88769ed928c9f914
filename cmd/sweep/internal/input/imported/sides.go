package imported

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/tablefile"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

// A side is one seat of the game, and the columns that tell of it.
type side struct {
	name string
	// aliases has the [aliasOf] each value by which the winner's column may name it.
	aliases []string
	team    string // or ""
	seat    string // the [tablefile.Fold] of its value of --seat
	// Either may be nil. In a file with a row for each player, all sides have the same.
	agent, deck *column
}

// isCalled takes the [codeOf] a name.
func (s side) isCalled(code string) bool {
	return slices.Contains(s.aliases, strings.ReplaceAll(code, "_", " "))
}

// aliasOf returns what a side's aliases have for a name.
func aliasOf(name string) string { return strings.ReplaceAll(codeOf(name), "_", " ") }

var ordinals = [sim.MaxSides]string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"}

func (r *reading) nameSides(names ...string) {
	for _, name := range names {
		r.sides = append(r.sides, side{name: name, aliases: []string{aliasOf(name)}})
	}
}

// findSides takes them from the columns that the options name, or else from who won.
func (r *reading) findSides() error {
	if err := cmp.Or(r.sidesOfColumns(), r.joinTeams()); err != nil {
		return err
	}
	if len(r.ranking) == len(r.teams()) {
		r.ranking = inOrderOf(r.teamNames(), r.options.ranking(), r.ranking)
	}
	if r.winner != nil && !r.ours {
		if err := r.settleCodes(); err != nil {
			return err
		}
	}
	if r.sides != nil {
		return nil
	}
	err := r.sidesThatWon()
	for i := range r.sides {
		r.sides[i].agent = r.columnCalled(r.sides[i].name)
	}
	return err
}

// sidesOfColumns leaves the sides nil if only the winner's column can tell them.
func (r *reading) sidesOfColumns() error {
	o := &r.options
	switch {
	case o.byPlayer():
		return r.sidesOfRows()
	case o.rated():
		r.nameSides(columnNames(r.agents)...)
		if o.Origin != nil && !slices.Equal(columnNames(r.agents), experiment.SideNames(&o.Origin.Game)) {
			o.Origin = nil
		}
	case r.ours:
		r.nameSides(r.ourSides()...)
	case r.roster != nil:
		r.nameSides(sidesIn(columnNames(r.roster))...)
	case r.ranking != nil && o.Teams == nil:
		r.nameSides(sidesIn(o.ranking())...)
	case o.Teams != nil:
		for _, team := range o.Teams {
			_, members := cutTeam(team)
			r.nameSides(members...)
		}
	case o.NoWinner:
		r.nameSides(cmp.Or(o.Side, "player"))
	case r.counts != nil:
		r.nameSides(r.playerAndRival()...)
	}
	if r.roster != nil && len(r.sides) != 2 || len(r.sides) > sim.MaxSides {
		return fmt.Errorf("these flags give %d sides; --roster needs two, and no game has more than %d", len(r.sides), sim.MaxSides)
	}
	r.roster = inOrderOf(r.sideNames(), o.Roster, r.roster)
	for i := range r.sides {
		s := &r.sides[i]
		s.agent = r.columnCalled(s.name)
		if r.roster != nil {
			s.deck = r.roster[i]
			s.aliases = append(s.aliases, aliasOf(s.deck.name))
		}
	}
	if r.hasNames() { // home will do for home_team, unless an agent is called that
		for i, short := range sidesIn(r.sideNames()) {
			more := slices.DeleteFunc([]string{aliasOf(short), ordinals[i]}, r.isName)
			r.sides[i].aliases = append(r.sides[i].aliases, more...)
		}
	}
	return nil
}

func columnNames(columns []*column) (names []string) {
	for _, c := range columns {
		names = append(names, c.name)
	}
	return names
}

var wordIn = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+|\d+`)

// splitNames returns the words that the names of some columns share, and each one's others.
func splitNames(columns []string) (shared string, own []string) {
	wordsOf := func(name string) []string { return wordIn.FindAllString(name, -1) }
	inAll := func(word string) bool {
		return !slices.ContainsFunc(columns, func(name string) bool { return tablefile.Matches(wordsOf(name), word) == nil })
	}
	for _, name := range columns {
		own = append(own, strings.Join(slices.DeleteFunc(wordsOf(name), inAll), "_"))
	}
	return strings.Join(slices.DeleteFunc(wordsOf(columns[0]), func(word string) bool { return !inAll(word) }), "_"), own
}

// sidesIn names the sides after a column of each: home and away for home_score and away_score.
func sidesIn(columns []string) []string {
	_, names := splitNames(columns)
	isNoName := func(name string) bool { return name == "" || tablefile.IsNumber(name) }
	if slices.ContainsFunc(names, isNoName) || len(words.Distinct(names)) < len(names) {
		return ordinals[:len(names)]
	}
	return names
}

// inOrderOf puts some columns in the order of the sides, if their names show that order, as home_score
// does for home_team. Otherwise it leaves them in the order in which they were given.
func inOrderOf[Column comparable](sides, names []string, columns []Column) (sorted []Column) {
	if len(columns) < 2 {
		return columns
	}
	_, wanted := splitNames(sides)
	_, own := splitNames(names)
	for _, word := range wanted {
		at := tablefile.Matches(own, word)
		if len(at) != 1 || slices.Contains(sorted, columns[at[0]]) {
			return columns
		}
		sorted = append(sorted, columns[at[0]])
	}
	return sorted
}

// columnCalled returns the column of agents or of keys that has a side's name, or nil.
func (r *reading) columnCalled(name string) *column {
	for _, c := range r.words {
		isFree := c != r.winner && c != r.reason && !slices.Contains(r.facts, c) && !slices.Contains(r.roster, c)
		if (isFree || slices.Contains(r.keys, c) || slices.Contains(r.agents, c)) && tablefile.Fold(c.name) == tablefile.Fold(name) {
			return c
		}
	}
	return nil
}

// playerAndRival are the sides of a file that says how each game went for one of them.
func (r *reading) playerAndRival() []string {
	name := tablefile.Clean(r.options.Side)
	if r.codes.verdicts["h"] == win && (name == "" || strings.EqualFold(name, "away")) {
		return []string{"home", "away"}
	}
	if name == "" || strings.EqualFold(name, "rival") || r.codes.verdicts[codeOf(name)] != "" {
		name = "player"
	}
	return []string{name, "rival"}
}

// sidesThatWon takes the sides from the winner's column, in alphabetical order.
func (r *reading) sidesThatWon() error {
	if r.codes.decisive() {
		r.nameSides(r.playerAndRival()...)
		return nil
	}
	if r.codes.seats {
		return fmt.Errorf("--outcomes seats=%d needs the seats; name their columns with --agents", r.codes.firstSeat)
	}
	var scored, named *spelling // the first of each kind
	wins := map[string]spelling{}
	for i, text := range r.winner.texts(vocabularyOf(r.winner)) {
		s := &r.winner.spellings[i]
		switch {
		case isDraw(text), r.codes.verdicts[codeOf(text)] != "":
		case scoreOf(text) != "":
			scored = cmp.Or(scored, s)
		default:
			named = cmp.Or(named, s)
			for _, name := range strings.Split(text, winnersIn) {
				sum := wins[codeOf(name)]
				wins[codeOf(name)] = spelling{field: cmp.Or(sum.field, name), line: cmp.Or(sum.line, s.line), rows: sum.rows + s.rows}
			}
		}
	}
	if scored != nil && named != nil {
		return r.table.Errorf(named.line, "%s is %q here, and %q on line %d; use names or scores throughout, or name the seats with --agents", r.winner.name, named.field, scored.field, scored.line)
	}
	if err := r.askOfPlayers(len(wins)); err != nil {
		return err
	}
	if len(wins) > sim.MaxSides {
		return fmt.Errorf("%s: %s has %d different winners, and a game has up to %d sides. If they are players, name the columns of the seats with --agents", r.table.Title(), r.winner.name, len(wins), sim.MaxSides)
	}
	for _, key := range slices.Sorted(maps.Keys(wins)) {
		won := wins[key]
		r.nameSides(won.field)
		if len(wins) > 2 && won.rows <= max(1, r.games/50) {
			r.warnf("%q is taken for a side, though it won only %s, the first on line %d. If that is a slip or no game, correct the file.", won.field, words.Plural(won.rows, "game"), won.line)
		}
	}
	switch len(wins) {
	case 0:
		r.nameSides(r.unnamedSides()...)
	case 1:
		rival, winner := "rival", given(r.sides[0].name)
		if r.options.Side != "" && tablefile.Matches(winner, r.options.Side) == nil {
			rival = tablefile.Clean(r.options.Side)
		} else if tablefile.Matches(winner, rival) != nil {
			rival = "other"
		}
		r.warnf("Only %s ever won, so the file names no other side. It is taken to have one, called %s.", winner[0], rival)
		r.nameSides(rival)
	}
	return nil
}

// unnamedSides are those of a file whose results are all scores or draws.
func (r *reading) unnamedSides() []string {
	if tablefile.Matches(r.table.Header, "white") != nil || strings.EqualFold(r.options.Side, "white") || strings.EqualFold(r.options.Side, "black") {
		return []string{"white", "black"}
	}
	return ordinals[:2]
}

// cutTeam reads "a1+a2" or "red=a1+a2".
func cutTeam(text string) (name string, members []string) {
	name, sides, named := strings.Cut(text, "=")
	if !named {
		sides = name
	}
	for member := range strings.SplitSeq(sides, "+") {
		members = append(members, strings.TrimSpace(member))
	}
	return strings.TrimSpace(name), members
}

func (r *reading) joinTeams() error {
	for _, text := range r.options.Teams {
		team, members := cutTeam(text)
		for _, member := range members {
			i := slices.IndexFunc(r.sides, func(s side) bool { return tablefile.FoldName(s.name) == tablefile.FoldName(member) })
			if i < 0 {
				return fmt.Errorf("--teams %s: there is no seat called %q; %s", text, member, words.Suggest(member, r.sideNames()))
			}
			if r.sides[i].team != "" {
				return fmt.Errorf("--teams has %s twice", member)
			}
			r.sides[i].team = team
			r.sides[i].aliases = append(r.sides[i].aliases, aliasOf(team))
		}
	}
	return nil
}

func (r *reading) sideNames() (names []string) {
	for _, s := range r.sides {
		names = append(names, s.name)
	}
	return names
}

func (r *reading) teamNames() (names []string) {
	for _, t := range r.teams() {
		names = append(names, t.name)
	}
	return names
}

// A team is the sides that win together, or one that plays for itself.
type team struct {
	name  string
	sides []int
	set   sim.Sides
}

// teams returns them in the order of their first sides.
func (r *reading) teams() (teams []team) {
	for i, s := range r.sides {
		name := cmp.Or(s.team, s.name)
		at := slices.IndexFunc(teams, func(t team) bool { return t.name == name })
		if at < 0 {
			at = len(teams)
			teams = append(teams, team{name: name})
		}
		teams[at].sides = append(teams[at].sides, i)
		teams[at].set |= sim.Only(i)
	}
	return teams
}

// alliesIn returns the groups of two or more sides that are in all the same sets of winners.
func alliesIn(sides []string, winners []sim.Sides) (teams []sim.Team) {
	var grouped sim.Sides
	for side := range sides {
		if grouped.Has(side) {
			continue
		}
		var team sim.Team
		for mate := side; mate < len(sides); mate++ {
			if !slices.ContainsFunc(winners, func(set sim.Sides) bool { return set.Has(side) != set.Has(mate) }) {
				team.Sides = append(team.Sides, sides[mate])
				grouped |= sim.Only(mate)
			}
		}
		if len(team.Sides) > 1 && slices.ContainsFunc(winners, func(set sim.Sides) bool { return set.Has(side) }) {
			team.Name = strings.Join(team.Sides, winnersIn)
			teams = append(teams, team)
		}
	}
	return teams
}
