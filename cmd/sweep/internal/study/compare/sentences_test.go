package compare_test

import (
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/testkit"
)

// A question is an experiment whose truth is known.
type question struct {
	file string
	// best and check are the flags.
	best, check bool
	// stored, if set, is played first, and the file is then answered from its games alone.
	stored string
}

func (q question) play(t *testing.T) *answer.Answer {
	t.Helper()
	b := newBench(t)
	if q.stored != "" {
		b.Play("compare", q.stored)
		b.Workers = 0
	}
	if q.best {
		b.Switches = []string{"best"}
	}
	if q.check {
		b.Switches = []string{"check"}
	}
	return b.Play("compare", q.file)
}

const (
	four      = "agents.player = ['zero', 'good', 'twin', 'all']\n"
	twoRivals = "agents.player = ['zero', 'all']\ncompare.baseline = 'zero'\n"
	counted   = "on_error = 'count'\n" + bidders
	byPoints  = "compare = { baseline = 'bidder', metric = 'me_points', lower_is_better = true }\n"
)

var cases = map[string]question{
	"a rout":            {file: arcs + "max_games = 40\nagents.player = ['zero', 'all']"},
	"undecided":         {file: arcs + "max_games = 3000\nagents.player = ['arc', 'apart']"},
	"no margin":         {file: arcs + "max_games = 100\nagents.player = ['good', 'twin']\ncompare.margin = 0"},
	"one best":          {file: arcs + "agents.player = ['zero', 'arc', 'all']"},
	"a tie":             {file: arcs + "agents.player = ['zero', 'good', 'twin']"},
	"equals at the top": {file: arcs + "max_games = 1000\nagents.player = ['zero', 'arc', 'apart']"},
	"a small lead":      {file: arcs + "max_games = 50\nagents.player = ['zero', 'arc', 'near']"},
	"lower is better":   {file: "game = 'limited'\n" + bidders + "agents.me = ['up', 'bidder']\n" + byPoints},
	"an ending":         {file: arcs + "agents.player = ['all', 'zero']\ncompare.metric = 'end_landed'"},
	"no limits":         {file: "game = 'solo'\n" + bidders + "agents.me = ['up', 'bidder']\n" + byPoints},

	"one passes":       {file: arcs + four + "compare.baseline = 'good'"},
	"none passes":      {file: arcs + four + "compare.baseline = 'all'"},
	"all pass":         {file: arcs + four + "compare.baseline = 'zero'"},
	"some keep up":     {file: arcs + four + "compare = { baseline = 'good', accept = 'not_worse' }"},
	"equivalent":       {file: arcs + "agents.player = ['good', 'twin']\ncompare = { baseline = 'twin', accept = 'not_worse' }"},
	"not worse":        {file: arcs + "agents.player = ['good', 'arc']\ncompare = { baseline = 'arc', accept = 'not_worse', margin = 0.3 }"},
	"a little worse":   {file: arcs + "agents.player = ['near', 'arc']\ncompare = { baseline = 'arc', accept = 'not_worse', margin = 0.04 }"},
	"perhaps too much": {file: arcs + "max_games = 1000\nagents.player = ['near', 'arc']\ncompare = { baseline = 'arc', accept = 'not_worse', margin = 0.029 }"},
	"a side left out":  {file: arcs + "agents = { player = ['all', 'zero'], house = ['good', 'twin'] }\ncompare = { baseline = 'zero', side = ['player', 'house'] }"},
	"a cell left out":  {file: arcs + "where = \"idle == 1 or player == 'all'\"\ngrid.idle = [1, 2]\nagents.player = ['all', 'zero']"},

	"a gate that fails":  {check: true, file: arcs + "agents.player = ['arc', 'apart']\ncompare = { baseline = 'apart', margin = 0.1 }"},
	"a gate that passes": {check: true, file: arcs + "agents.player = ['good', 'apart']\ncompare = { baseline = 'apart', margin = 0.29 }"},

	"many settings": {file: arcs + "grid.idle = [1, 2, 3]\nagents.player = ['zero', 'good', 'twin', 'all', 'arc']\ncompare.baseline = 'zero'"},
	"many ties":     {file: arcs + "grid.idle = [1, 2, 3, 4, 5]\nagents.player = ['zero', 'good', 'twin']"},
	"leaders change": {file: arcs + "max_games = 200\nwhere = \"bonus == 1 or bonus == 0 and player != 'all' or bonus < 0 and player != 'good'\"\n" +
		"grid = { bonus = [-0.1, 0, 1], idle = [1, 2] }\nagents.player = ['zero', 'good', 'all']"},

	"a cycle":         {file: signs + "[compare]\nside = 'left'"},
	"one best row":    {file: arcs + "agents = { player = ['good', 'zero'], house = ['arc', 'all'] }"},
	"a level table":   {file: arcs + "agents = { player = ['good', 'twin'], house = ['arc', 'all'] }"},
	"another measure": {file: arcs + "agents = { player = ['good', 'zero'], house = ['arc', 'all'] }\ncompare = { side = 'player', metric = 'end_edge' }"},
	"partners":        {file: "game = 'partners'\nmax_games = 20\n" + bidders + "agents = { one = ['up', 'down'], two = ['up', 'down'] }"},

	"always won":   {file: "game = 'solo'\ngrid.start = -500\n" + bidders + "agents.me = ['up', 'down']"},
	"head to head": {file: "game = 'pair'\n" + bidders + "agents.one = 'up'"},
	"sides repeat": {file: "game = 'trio'\nmax_games = 20\n" + bidders + "agents = { one = ['up', 'down'], two = ['up', 'down'], three = ['up', 'down'] }\ncompare.rotate = true"},
	"sides differ": {file: "game = 'pair'\n" + bidders + "agents = { one = ['up', 'down'], two = ['up', 'bidder'] }"},
	"no winners":   {file: "game = 'scoring'\n" + bidders + "agents.me = ['up', 'down']"},

	// The crasher is the bidder, but for crashing where it would have the most points.
	"crashes":              {file: "game = 'limited'\n" + counted + "agents.me = ['crasher', 'bidder']\n" + byPoints},
	"one always crashes":   {file: "game = 'solo'\nmax_games = 100\n" + counted + "agents.me = ['wreck', 'down', 'up']\ncompare.baseline = 'up'"},
	"no difference":        {file: "game = 'solo'\nmax_games = 20\n" + counted + "agents.me = ['wreck', 'up']"},
	"crashes compared":     {file: "game = 'solo'\n" + counted + "agents.me = ['wreck', 'up']\ncompare = { metric = 'end_error', lower_is_better = true }"},
	"crashes when rotated": {file: "game = 'trio'\nmax_games = 20\n" + counted + "agents.one = 'wreck'\ncompare.rotate = true"},
	"crashes when swapped": {file: "game = 'pair'\nmax_games = 20\n" + counted + "agents.one = 'wreck'"},
	"null for both":        {file: "game = 'limited'\n" + bidders + "agents.me = ['quiet', 'quiet_up']\ncompare.metric = 'me_points'"},

	"a proved pick":              {best: true, file: arcs + "agents.player = ['zero', 'arc', 'all']"},
	"a pick between twins":       {best: true, file: arcs + "agents.player = ['good', 'twin']"},
	"a pick among equals":        {best: true, file: arcs + "max_games = 500\nagents.player = ['arc', 'apart']"},
	"a pick that does not crash": {best: true, file: "game = 'limited'\nmax_games = 1000\n" + counted + "agents.me = ['crasher', 'bidder']\n" + byPoints},
	"an opponent that not all meet": {best: true, file: arcs + "where = \"house == 'arc' or player != 'zero'\"\n" +
		"agents = { player = ['zero', 'good', 'all'], house = ['arc', 'all'] }\ncompare.side = 'player'"},

	"a contest is missing": {stored: arcs + "grid.idle = 1\n" + twoRivals, file: arcs + "grid.idle = [1, 2]\n" + twoRivals},
	"an agent is missing":  {stored: arcs + "agents.player = ['zero', 'good', 'arc']", file: arcs + "agents.player = ['zero', 'good', 'arc', 'all']"},
	"the rival is missing": {stored: arcs + "max_games = 20\nagents.player = ['zero', 'all']", file: arcs + "agents.player = ['arc', 'all']"},
	"the final is missing": {stored: arcs + twoRivals, file: arcs + twoRivals, best: true},
}

var sentences = []testkit.Sentence{
	// A contest of two agents.
	{Pattern: `: \w+ is better than \w+ by .*, over [\d,]+ deals\.$`, True: "a rout", False: "undecided"},
	{Pattern: `: \w+ is better than`, True: "crashes compared", False: "crashes"},
	{Pattern: `: \w+ is worse than \w+ by`, True: "lower is better", False: "no limits"},
	{Pattern: `: \w+ is equivalent to \w+, to within .*: the difference in \w+ is`, True: "equivalent", False: "perhaps too much"},
	{Pattern: `: \w+ is at most .* behind \w+: the difference in \w+ is`, True: "not worse", False: "perhaps too much"},
	{Pattern: `: \w+ is less than .* ahead of \w+: the difference in \w+ is`, True: "a gate that fails", False: "a gate that passes"},
	{Pattern: `: \w+ is undecided against \w+: the difference in \w+ is`, True: "undecided", False: "a rout"},
	{Pattern: `: nothing is known of how \w+ compares with \w+\.$`, True: "no difference", False: "crashes"},

	// A ranking of more.
	{Pattern: `: all is proved best\.$`, True: "one best", False: "a tie"},
	{Pattern: `: (good|arc|apart|near|v\(sign=\d\)) is proved best\.$`, True: "a cycle", False: "equals at the top"},
	{Pattern: `: (good|arc|apart|near|v\(sign=\d\)) is proved best\.$`, True: "a cycle", False: "a small lead"},
	{Pattern: `: no agent is proved best\.$`, True: "an agent is missing", False: "one best"},
	{Pattern: `: no agent is proved better than \w+\.$`, True: "none passes", False: "one passes"},
	{Pattern: `: \w+ is proved better than \w+\.$`, True: "one passes", False: "none passes"},
	{Pattern: `: [\w, ]+ and \w+ are proved better than`, True: "all pass", False: "one always crashes"},
	{Pattern: `: all and twin are proved to be at most 1 point behind good\.$`, True: "some keep up", False: "one passes"},

	// Several contests.
	{Pattern: `^Of \d contests, [\w()=]+ is proved best in \d`, True: "sides differ", False: "many ties"},
	{Pattern: `^Of \d contests, [\w()=]+ is proved best in \d`, True: "one best row", False: "a level table"},
	{Pattern: `^Of 6 contests, all is proved best in 2 and good in 2\.$`, True: "leaders change", False: "many ties"},
	{Pattern: `^Of \d contests, no agent is proved best in any\.$`, True: "many ties", False: "leaders change"},
	{Pattern: `^Of \d contests, all is proved better than zero in \d`, True: "many settings", False: "none passes"},
	{Pattern: `in 3 and 1 other agent in at least 1\.$`, True: "many settings", False: "leaders change"},

	// A race.
	{Pattern: `: \w+ is the pick of \d agents, and is proved best\.$`, True: "a proved pick", False: "a pick that does not crash"},
	{Pattern: `: \w+ is the pick of \d agents, but is not proved best\.$`, True: "a pick between twins", False: "a proved pick"},
	{Pattern: `: no agent is picked yet\.$`, True: "the final is missing", False: "a proved pick"},
	{Pattern: `^The race flatters its leaders, so the pick was measured again`, True: "a pick among equals", False: "the final is missing"},
	{Pattern: `^On fresh deals, \w+ is better than`, True: "a proved pick", False: "a pick among equals"},
	{Pattern: `^On fresh deals, \w+ is equivalent to`, True: "a pick between twins", False: "a pick that does not crash"},
	{Pattern: `^On fresh deals, \w+ is undecided against`, True: "a pick among equals", False: "a proved pick"},

	// Warnings.
	{Pattern: `^At the cap of [\d,]+ deals, \d+ comparisons? stayed undecided\. Raise`, True: "perhaps too much", False: "crashes"},
	{Pattern: `^At the cap of 500 deals, 1 comparison stayed undecided`, True: "a pick among equals", False: "a pick between twins"},
	{Pattern: `^Forfeits, crashes or nulls leave 1 comparison open`, True: "crashes", False: "undecided"},
	{Pattern: `^Nothing can be proved of me_points`, True: "no limits", False: "lower is better"},
	{Pattern: `^A forfeit or a crash ended [\d,]+ games in other seatings or deals .* See one: sweep replay out --cell \d`, True: "crashes when rotated", False: "crashes"},
	{Pattern: `^A forfeit or a crash ended 20 games .* add --swap to: sweep replay out --cell 1`, True: "crashes when swapped", False: "crashes when rotated"},
	{Pattern: `^The agents of house are not compared`, True: "a side left out", False: "one best row"},
	{Pattern: `^No comparison uses \d cells?, such as`, True: "an opponent that not all meet", False: "a proved pick"},
	{Pattern: `^Every game was won by \w+, so wins cannot tell .*metric = "\w+"`, True: "always won", False: "head to head"},
}

func TestSentences(t *testing.T) {
	answers := map[string]*answer.Answer{}
	for name, q := range cases {
		answers[name] = q.play(t)
	}
	testkit.CheckSentences(t, answers, sentences, `^This run is unfinished`, `crashed`)
}
