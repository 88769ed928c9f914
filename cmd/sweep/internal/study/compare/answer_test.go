package compare_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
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

// Each case has what is true of its listings, figures and check, and what would be false.
func TestListingsFiguresAndChecks(t *testing.T) {
	for name, want := range map[string][]string{
		"a rout":                     {`1\|all\|20\|.*\|100%/0%\|better than zero`, `!settled in`, `!undecided`, `!null`, `!not paired`},
		"undecided":                  {`undecided against \w+; at this rate, settled in about \d{2,}[\d,]*,000 deals`},
		"no margin":                  {`0%/0%\|undecided against twin`, `!settled in`},
		"one best":                   {`\|[456]\d%/0%\|better than arc`, `check fails: nothing was put to the test`},
		"a tie":                      {`\|equivalent to twin`, `better than zero, over \d+ deals`},
		"lower is better":            {`\(lower is better\)`, `mean me_points`},
		"an ending":                  {`share of games that end by landed`, `!player score`},
		"one passes":                 {`\|equivalent to good`, `\|worse than good`, `\|the baseline`, `fails: not proved better than good in 2 of 3 comparisons`},
		"many settings":              {`check passes`},
		"equivalent":                 {`check passes`},
		"not worse":                  {`check passes`},
		"a little worse":             {`check passes`},
		"perhaps too much":           {`near is worse than arc`, `fails: not proved to be at most 2.9 points behind arc in 1 of 1`},
		"a side left out":            {`fails: the agents of house were not compared with zero`},
		"a cycle":                    {`An equilibrium of these estimates is, as agent, v\(sign=0\) 33%`},
		"one best row":               {`as player, good 100% of the time`},
		"a level table":              {`An equilibrium of these`, `!The equilibrium`},
		"another measure":            {`!quilibrium`, `!Cross table`},
		"partners":                   {`!quilibrium`},
		"head to head":               {`From every seat against each other: up is better than bidder`},
		"sides repeat":               {`From every seat against`, `Of 4 contests`, `!the agents of`},
		"sides differ":               {`From every seat \(the agents of two\) against down`},
		"no winners":                 {`up is better than down by 60.* in me_points`, `!score`, `!win`, `!won`},
		"crashes":                    {`1\|bidder\|`, `check fails`, `!settled in`, `!null for both`},
		"one always crashes":         {`\|undecided against up`, `3\|wreck\|0\|none\|\|`, `fails: not proved better than up in 1 of 2`},
		"crashes compared":           {`up is better than wreck by 100.0 points`},
		"null for both":              {`quiet_up is better than quiet by 30`, `me_points is null for both agents are not counted`},
		"a proved pick":              {`1\|all\|10,000\|.*\|the pick, on fresh deals: better than rank 2`, `worse than rank 1`},
		"a pick that does not crash": {`bidder is the pick of 2 agents`},
		"a contest is missing":       {`all is better`, `fails: the run is unfinished`},
		"an agent is missing":        {`\|all\|0\|none`, `!At the cap`},
		"the rival is missing":       {`!is better`, `check fails`},
		"the final is missing":       {`!measured again`},
	} {
		t.Run(name, func(t *testing.T) { wantSaid(t, cases[name].play(t), want...) })
	}
}

func TestTheReasonWhyThePickShowsLessComesFirst(t *testing.T) {
	b := newBench(t, "best")
	contest := compared(b, field(20, 1000, 0.01)).Contests[0]
	a, pick := b.Play("compare", field(20, 1000, 0.01)), contest.Standings[0]
	fresh := words.Rates.Rough(pick.Figure.Value)
	wantSaid(t, a, `is the pick of 20 agents, but is not proved best.\nThe race flatters .* can show less than its rivals`,
		`\n1\|[^|]*\|1,000\|`+strings.TrimSuffix(fresh, "%")+`.*the pick, on fresh deals`)
	for _, f := range a.Figures {
		rows := f.Data.(*answer.Forest).Panels[0].Rows
		if rows[0].From != "#1 "+pick.Agent || !strings.Contains(rows[0].Remark, "fresh") || !strings.HasPrefix(rows[19].From, "#20 ") || rows[19].Less != "#1" {
			t.Errorf("%s has %+v", f.Name, rows)
		}
	}
	if kept := a.Cells.Keep[0]; a.Experiment.Agent(kept.Cell, 0).Name != pick.Agent || len(a.Figures) != 1 {
		t.Errorf("the charts keep cell %d", kept.Cell.Number)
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
	wantSaid(t, many, `600 contests`, fmt.Sprintf(`compare.csv has %d more contests`, 600-overview.LongListing/2), `no contest past the first 27 of 600`,
		fmt.Sprintf(`equilibrium.csv has %d more settings`, 300-overview.LongListing/4), `no cross table past the first 6 of 300`)
	wide := newBench(t, "best").Play("compare", field(250, 20, 0.01))
	wantSaid(t, wide, fmt.Sprintf(`And %d more, in summary.csv`, 250-overview.LongListing), `undecided: it never met the leader`)
}
