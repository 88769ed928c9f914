package compare_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/study/overview"
)

// allSaid returns every word of an answer, with a table's cells between bars.
func allSaid(a *answer.Answer) string {
	lines := slices.Concat(a.Findings, a.WarningTexts("out"))
	for _, s := range a.Sections {
		lines = append(lines, s.Heading, strings.Join(s.Grid.Header, "|"))
		for _, row := range s.Grid.Rows {
			lines = append(lines, strings.Join(row, "|"))
		}
		lines = append(lines, s.Notes...)
	}
	for _, f := range a.Figures {
		lines = append(lines, f.Title, f.Alt, f.Omitted, strings.Join(f.Details, " "))
	}
	if a.CheckFailure() == "" {
		return strings.Join(append(lines, "check passes"), "\n")
	}
	return strings.Join(append(lines, "check fails: "+a.CheckFailure()), "\n")
}

// wantSaid takes patterns. One that starts with ! must not be found.
func wantSaid(t *testing.T, a *answer.Answer, patterns ...string) {
	t.Helper()
	said, ok := allSaid(a), true
	for _, pattern := range patterns {
		bare, never := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile(bare).MatchString(said) == never {
			t.Errorf("want %s", pattern)
			ok = false
		}
	}
	if !ok {
		t.Log(said)
	}
}

// arcs has agents that win on nested arcs, apart from "apart".
const arcs = `game = "coin"
variants.all = { policy = "arc", params.rate = 1 }
variants.zero = { policy = "arc", params.rate = 0 }
variants.good = { policy = "arc", params.rate = 0.8 }
variants.twin = { policy = "arc", params.rate = 0.8 }
variants.near = { policy = "arc", params.rate = 0.47 }
variants.apart = { policy = "arc", params.from = 0.5 }
`

const bidders = `variants.up = { policy = "bidder", params.skill = 30 }
variants.down = { policy = "bidder", params.skill = -30 }
variants.crasher = { policy = "bidder", params = { then = "crash", above = 60 } }
variants.wreck = { policy = "bidder", params = { then = "crash", above = 0 } }
variants.quiet = { policy = "bidder", params.mute = 500 }
variants.quiet_up = { policy = "bidder", params = { mute = 500, skill = 30 } }
`

// Each case has what is true of it, and what it would be easy but false to say.
var sentenceCases = []struct {
	name, file string
	best       bool
	want       []string
}{
	{name: "40 wins in 40 deals", file: arcs + "max_games = 40\nagents.player = ['zero', 'all']", want: []string{
		`all is better than zero by 100.0 points \(\d+.\d to 100.0\), over 20 deals. It was ahead in 100% of them, and behind in 0%`,
		`!100%/0%`, `!\|verdict`, `!truth`, `!settle`, `!undecided`, `!is best`, `!range seen`, `!No comparison uses`, `!forfeit`, `!null`}},
	{name: "undecided at the cap", file: arcs + "max_games = 3000\nagents.player = ['arc', 'apart']", want: []string{
		`cannot yet be told`, `about \d{2,}[\d,]*,000 deals would settle it`, `assume that its estimate is the truth`, `At the cap of 3,000 deals, 1 comparison stayed undecided. Raise`, `!is better`}},
	{name: "never to be settled", file: arcs + "max_games = 100\nagents.player = ['good', 'twin']\ncompare.margin = 0", want: []string{
		`They were level in every one`, `!would settle`, `!equivalent`}},
	{name: "one best", file: arcs + "agents.player = ['zero', 'arc', 'all']", want: []string{`: all is best\.`, `\|[456]\d%/0%\|better than arc`, `!is better than`, `!tie`, `!no agent`}},
	{name: "a tie for first", file: arcs + "agents.player = ['zero', 'good', 'twin']", want: []string{
		`good and twin tie for first\.`, `\|equivalent to twin`, `!is best`, `better than zero, over \d+ deals`}},
	{name: "an unproved tie", file: arcs + "max_games = 100\nagents.player = ['zero', 'good', 'twin']", want: []string{`no agent is proved best`, `!tie for`}},
	{name: "lower is better", file: arcs + "agents.player = ['all', 'zero']\ncompare = { metric = 'payout', lower_is_better = true }", want: []string{
		`zero is better than all by 10.\d+ .* in mean payout, over 1,000 deals. It was ahead in 100% of them`, `\(lower is better\)`, `if payout keeps to the range seen so far`}},
	{name: "an ending is named", file: arcs + "agents.player = ['all', 'zero']\ncompare.metric = 'end_landed'", want: []string{`share of games that end by landed`, `!player score`}},

	{name: "a baseline", file: arcs + "agents.player = ['zero', 'good', 'twin', 'all']\ncompare.baseline = 'good'", want: []string{
		`of 3 agents, only all is proved better than good\.`, `\|equivalent to good`, `\|worse than good`, `\|the baseline`, `fails: not proved better than good in 2 of 3 comparisons`, `!is best`}},
	{name: "a baseline that none beats", file: arcs + "agents.player = ['zero', 'good', 'all']\ncompare.baseline = 'all'", want: []string{`none of 2 agents is proved better than all\.`}},
	{name: "a baseline that all beat", file: arcs + "agents.player = ['zero', 'good', 'all']\ncompare.baseline = 'zero'", want: []string{`each of 2 agents is proved better than zero\.`}},
	{name: "a baseline that some keep up with", file: arcs + "agents.player = ['zero', 'good', 'twin', 'all']\ncompare = { baseline = 'good', accept = 'not_worse' }", want: []string{
		`2 of 3 agents are proved to be at most 1 point behind good: (twin and all|all and twin)\.`}},
	{name: "a baseline at many settings", file: arcs + "grid.idle = [1, 2, 3]\nagents.player = ['zero', 'good', 'all']\ncompare.baseline = 'zero'", want: []string{
		`Compared with zero as player, of 6 comparisons: 6 better\.`, `check passes`, `!Proved best`}},
	{name: "not worse", file: arcs + "agents.player = ['good', 'twin']\ncompare = { baseline = 'twin', accept = 'not_worse' }", want: []string{`check passes`}},
	{name: "not worse, and no more", file: arcs + "agents.player = ['good', 'arc']\ncompare = { baseline = 'arc', accept = 'not_worse', margin = 0.3 }", want: []string{
		`good is at most 30 points behind arc: the difference is \+`, `check passes`, `!is better`, `!undecided`}},
	{name: "worse, within the margin", file: arcs + "agents.player = ['near', 'arc']\ncompare = { baseline = 'arc', accept = 'not_worse', margin = 0.04 }", want: []string{
		`near is equivalent to arc`, `check passes`}},
	{name: "worse, perhaps within the margin", file: arcs + "max_games = 1000\nagents.player = ['near', 'arc']\ncompare = { baseline = 'arc', accept = 'not_worse', margin = 0.03 }", want: []string{
		`near is worse than arc`, `counting 1 in which the agent is worse, but perhaps by less than the margin`, `fails: not proved to be at most 3 points behind arc in 1 of 1`}},
	{name: "a named side without the baseline", file: arcs + "agents = { player = ['all', 'zero'], house = ['good', 'twin'] }\ncompare = { baseline = 'zero', side = ['player', 'house'] }", want: []string{
		`The agents of house are not compared`, `fails: the agents of house were not compared with zero`}},
	{name: "a cell in no contest", file: arcs + "where = \"idle == 1 or player == 'all'\"\ngrid.idle = [1, 2]\nagents.player = ['all', 'zero']", want: []string{
		`No comparison uses 1 cell, such as cell \d \(idle=2, player=all\), since no other agent`}},

	{name: "a key that tells who leads", file: "game = 'pair'\nwhere = \"start < 0 and one != 'up' or start > 0 and one != 'down'\"\n" + bidders +
		"grid.start = [-2, -1, 1, 2]\nagents.one = ['up', 'bidder', 'down']", want: []string{`Proved best from both seats, of 4 contests: bidder in 2 and up in 2\.`, `!It is`}},
	{name: "leaders in some contests", file: arcs + "max_games = 200\nwhere = \"bonus == 1 or bonus == 0 and player != 'all' or bonus < 0 and player != 'good'\"\n" +
		"grid = { bonus = [-0.1, 0, 1], idle = [1, 2] }\nagents.player = ['zero', 'good', 'all']", want: []string{
		`of 6 contests: all in 2, good in 2 and no agent in 2. Where there is one, it is all at bonus=-0.1 and good at bonus=0\.`, `!It is`}},
	{name: "leaders in all contests", file: arcs + "where = \"bonus == 0 and player != 'all' or bonus < 0 and player != 'good'\"\n" +
		"grid = { bonus = [-0.1, 0], idle = [1, 2] }\nagents.player = ['zero', 'good', 'all']", want: []string{`It is all at bonus=-0.1 and good at bonus=0\.`, `!no agent in`}},

	{name: "an overview in place of sentences", file: arcs + "grid.idle = [1, 2, 3]\nagents.player = ['zero', 'all']", want: []string{
		`of 3 contests: all in 3\.`, `\|100%/0%\|better than zero`, `!is better than`, `!tie`}},
	{name: "a tie that the overview does not name", file: arcs + "grid.idle = [1, 2, 3]\nagents.player = ['zero', 'good', 'twin']", want: []string{
		`no agent in 3\.`, `at idle=2: good and twin tie for first\.`}},

	{name: "a cycle", file: signs + "[compare]\nside = 'left'", want: []string{`no one agent is best against all: the player does best to play v\(sign=0\) 33%`, `At equilibrium, by these estimates`}},
	{name: "a mix that is only a tie", file: arcs + "agents = { player = ['good', 'twin', 'zero'], house = ['arc', 'all'] }", want: []string{
		`the player plays good 50% and twin 50% of the time`, `!no one agent`, `!always`}},
	{name: "one best row", file: arcs + "agents = { player = ['good', 'zero'], house = ['arc', 'all'] }", want: []string{`the player plays good always`, `!no one agent`, `!any mix`}},
	{name: "a level table", file: arcs + "agents = { player = ['good', 'twin'], house = ['arc', 'all'] }", want: []string{`any mix is an equilibrium`, `!At equilibrium`}},
	{name: "no equilibrium of another measure", file: arcs + "agents = { player = ['good', 'zero'], house = ['arc', 'all'] }\ncompare = { side = 'player', metric = 'payout', lower_is_better = true }", want: []string{
		`zero is better than good`, `!quilibrium`, `!Cross table`}},
	{name: "no equilibrium among partners", file: "game = 'partners'\nmax_games = 20\n" + bidders + "agents = { one = ['up', 'down'], two = ['up', 'down'] }", want: []string{`!quilibrium`}},

	{name: "always won", file: "game = 'solo'\ngrid.start = -500\n" + bidders + "agents.me = ['up', 'down']", want: []string{`won every game, so wins cannot tell these agents apart.*metric = "me_points"`}},
	{name: "always won, from both seats", file: "game = 'pair'\n" + bidders + "agents.one = 'up'", want: []string{`From both seats against each other: up is better than bidder`, `!cannot tell`}},
	{name: "sides that repeat", file: "game = 'trio'\nmax_games = 20\n" + bidders + "agents = { one = ['up', 'down'], two = ['up', 'down'], three = ['up', 'down'] }\ncompare.rotate = true", want: []string{
		`Proved best from every seat, of 4 contests`, `!the agents of`, `!both seats`}},
	{name: "sides that differ", file: "game = 'pair'\n" + bidders + "agents = { one = ['up', 'down'], two = ['up', 'bidder'] }", want: []string{`From both seats \(the agents of two\) against down`}},
	{name: "no winners", file: "game = 'scoring'\n" + bidders + "agents.me = ['up', 'down']", want: []string{`up is better than down by 60.* in mean me_points`, `!score`, `!win`, `!won`}},

	{name: "crashes", file: "game = 'solo'\non_error = 'count'\nmax_games = 1000\n" + bidders + "agents.me = ['crasher', 'bidder']\ncompare = { baseline = 'bidder', metric = 'me_points', lower_is_better = true }", want: []string{
		`1\|bidder\|1,000`, `left some deals without a difference: \d+ of 1,000 between crasher and bidder`, `More deals are unlikely to help`, `check fails`, `!would settle`, `!Raise`, `!null for both`}},
	{name: "nothing but crashes", file: "game = 'solo'\non_error = 'count'\nmax_games = 100\n" + bidders + "agents.me = ['wreck', 'down', 'up']\ncompare.baseline = 'up'", want: []string{
		`of 2 agents, only down is proved better than up`, `\|undecided against up`, `3\|wreck\|0\|none\|\|`, `a crash left`, `fails: not proved better than up in 1 of 2`}},
	{name: "a pair with no difference", file: "game = 'solo'\non_error = 'count'\nmax_games = 20\n" + bidders + "agents.me = ['wreck', 'up']", want: []string{`no deal gave both a me score`, `!the difference is`}},
	{name: "crashes compared", file: "game = 'solo'\non_error = 'count'\n" + bidders + "agents.me = ['wreck', 'up']\ncompare = { metric = 'end_error', lower_is_better = true }", want: []string{
		`up is better than wreck by 100.0 points`, `!left some deals`}},
	{name: "crashes from another seat", file: "game = 'trio'\non_error = 'count'\nmax_games = 20\n" + bidders + "agents.one = 'wreck'\ncompare.rotate = true", want: []string{
		`ended 40 games with the seats changed, which summary.csv does not count. See one: sweep replay out --cell 2 --game 1`, `!--swap`}},
	{name: "crashes from the other seat", file: "game = 'pair'\non_error = 'count'\nmax_games = 20\n" + bidders + "agents.one = 'wreck'", want: []string{`ended 20 games with the seats changed.*add --swap to: sweep replay out --cell 1`}},
	{name: "null for both", file: "game = 'solo'\n" + bidders + "agents.me = ['quiet', 'quiet_up']\ncompare.metric = 'me_points'", want: []string{
		`quiet_up is better than quiet by 30`, `me_points is null for both agents are not counted`, `!left some deals`}},

	{name: "a proved pick", best: true, file: arcs + "agents.player = ['zero', 'arc', 'all']", want: []string{
		`all is the pick of 3 agents. On 10,000 deals that did not choose it, its player score is 100.0`, `On those, all is better than arc by`, `1\|all\|10,000\|[^|]*\|\|\|the pick`, `worse than the pick`, `!not proved best`, `!At the cap`}},
	{name: "a pick between twins", best: true, file: arcs + "agents.player = ['good', 'twin']", want: []string{
		`good is the pick of 2 agents, but is not proved best`, `On those, good is equivalent to twin: .* is within ±1 point`, `!At the cap`}},
	{name: "a pick that does not crash", best: true, file: "game = 'solo'\non_error = 'count'\nmax_games = 1000\n" + bidders + "agents.me = ['crasher', 'bidder']\ncompare = { metric = 'me_points', lower_is_better = true }", want: []string{
		`bidder is the pick of 2 agents, but is not proved best`, `games in the final, which summary.csv does not count`}},
	{name: "an opponent that not all meet", best: true, file: arcs + "where = \"house == 'arc' or player != 'zero'\"\nagents = { player = ['zero', 'good', 'all'], house = ['arc', 'all'] }\ncompare.side = 'player'", want: []string{
		`As player against arc: all is the pick`, `No comparison uses 2 cells, .* since --best needs every agent`}},
}

func TestSentences(t *testing.T) {
	for _, c := range sentenceCases {
		t.Run(c.name, func(t *testing.T) {
			b := newBench(t)
			if c.best {
				b.Switches = []string{"best"}
			}
			wantSaid(t, b.Play("compare", c.file), c.want...)
		})
	}
}

func TestAnUnfinishedRunClaimsNoMoreThanItHas(t *testing.T) {
	const rest = "agents.player = ['zero', 'all']\ncompare.baseline = 'zero'\n"
	for name, c := range map[string]struct {
		stored, asked string
		switches      []string
		want          []string
	}{
		"a contest is missing": {stored: "grid.idle = 1\n" + rest, asked: "grid.idle = [1, 2]\n" + rest, want: []string{`all is better`, `fails: the run is unfinished`}},
		"an agent is missing": {stored: "agents.player = ['zero', 'good', 'all']", asked: "agents.player = ['zero', 'good', 'all', 'arc']",
			want: []string{`no agent is proved best`, `\|arc\|0\|none`, `!all is best`, `!At the cap`}},
		"the rival is missing": {stored: "max_games = 20\nagents.player = ['zero', 'all']\ngrid.idle = 1", asked: "agents.player = ['arc', 'all']\ngrid.idle = 1", want: []string{`!is better`, `check fails`}},
		"the final is missing": {stored: rest, asked: rest, switches: []string{"best"}, want: []string{`no agent is picked yet`, `!is the pick`, `!first row is from fresh`}},
		"a metric has few deals": {stored: "max_games = 100\n" + rest + "compare.metric = 'payout'", asked: rest + "compare.metric = 'payout'",
			want: []string{`too few for a metric with no limits; at this rate about 1,000 deals`, `!is better`}},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			b.Play("compare", arcs+c.stored)
			b.Workers, b.Switches = 0, c.switches
			wantSaid(t, b.Play("compare", arcs+c.asked), c.want...)
		})
	}
}

// field has agents of equal strength, whose names are long and alike.
func field(agents, deals int, margin float64) string {
	return fmt.Sprintf(`game = "coin"
max_games = %d
compare.margin = %v
agents.player = "an_agent_with_a_long_name"
variants.an_agent_with_a_long_name = { policy = "arc", params.from = { from = 0, to = %v, step = %v } }`, deals, margin, 1-1/float64(agents), 1/float64(agents))
}

func TestTheFreshFigureLeadsAmongEqualAgents(t *testing.T) {
	b := newBench(t, "best")
	contest := compared(b, field(20, 1000, 0.01)).Contests[0]
	a := b.Play("compare", field(20, 1000, 0.01))
	fresh, lucky := fmt.Sprintf("%.1f%%", 100*contest.Final.Value), fmt.Sprintf("%.1f%%", 100*contest.Standings[0].Value)
	wantSaid(t, a, `is the pick of 20 agents, but is not proved best`, `\n1\|[^|]*\|1,000\|`+fresh, `it had `+lucky)
	for _, f := range a.Figures {
		rows := f.Data.(*answer.Forest).Panels[0].Rows
		if rows[0].From != "#1 "+contest.Final.Agent || !strings.Contains(rows[0].Remark, "fresh") || !strings.HasPrefix(rows[19].From, "#20 ") {
			t.Errorf("%s has %+v", f.Name, rows)
		}
	}
	if kept := a.Cells.Keep[0]; a.Experiment.Agent(kept.Cell, 0).Name != contest.Final.Agent || len(a.Figures) != 2 {
		t.Errorf("the charts keep cell %d", kept.Cell.Number)
	}
}

func TestEveryUndecidedRivalIsAccountedFor(t *testing.T) {
	b := newBench(t, "best")
	contest := compared(b, field(100, 4000, 0.03)).Contests[0]
	threats, harmless := 0, 0
	for _, rival := range contest.Standings[1:] {
		switch d := contest.Between(rival.Agent, contest.Final.Agent); {
		case rival.Dropped:
		case d == nil || d.High > 0.03:
			threats++
		case d.Verdict == "undecided":
			harmless++
		}
		if d := contest.Between(rival.Agent, contest.Final.Agent); d != nil && d.Needed != 0 && d.Needed <= 4000 {
			t.Errorf("%+v", d)
		}
	}
	wantSaid(t, b.Play("compare", field(100, 4000, 0.03)),
		fmt.Sprintf(`At the cap of 4,000 deals, %d rivals could still be better than the pick by more than 3 points. Another %d cannot`, threats, harmless),
		`, over 2,000 deals; at most the margin ahead`, `!more agents`, `Shows 42 of 100 standings`, `Shows 42 of \d+ differences`)
}

func TestFilesThatCannotBeAnsweredAreRefused(t *testing.T) {
	for file, says := range map[string]string{
		arcs + "agents.player = ['all', 'zero']\ncompare.accept = 'not_worse'":                  `add baseline = "NAME"`,
		arcs + "agents.player = ['all', 'zero']\ncompare.accept = 'not worse'":                  `not_worse`,
		"game = 'solo'\n" + bidders + "agents.me = ['up', 'down']\ncompare.rotate = true":       "no seats to rotate",
		"game = 'trio'\n" + bidders + "agents.one = 'up'":                                       "nothing to compare",
		"game = 'partners'\n" + bidders + "agents.one = 'up'":                                   "their score is the same",
		"game = 'scoring'\n" + bidders + "agents.me = ['up', 'down']\ncompare.metric = 'score'": "me_points",
	} {
		if _, err := newBench(t).Try(t.Context(), "compare", file); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}

func TestLongAnswersSayWhatTheyLeaveOut(t *testing.T) {
	many := newBench(t).Play("compare", arcs+"max_games = 20\ngrid.idle = { from = 1, to = 300 }\nagents = { player = ['all', 'zero'], house = ['good', 'twin'] }\ncompare.side = 'player'")
	wantSaid(t, many, `of 600 contests`, fmt.Sprintf(`compare.csv has %d more contests`, 600-overview.LongListing/2), `no contest past the first 27 of 600`,
		fmt.Sprintf(`equilibrium.csv has %d more settings`, 300-overview.LongListing/4), `no cross table past the first 6 of 300`)
	wide := newBench(t, "best").Play("compare", field(250, 20, 0.01))
	wantSaid(t, wide, fmt.Sprintf(`summary.csv has %d more agents`, 250-overview.LongListing), `undecided: it never met the leader`)
}
