package parse_test

import (
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/catalog"
	"sweep/cmd/sweep/internal/testkit"
)

const runOnce = `game = "external"
[external]
protocol = "once"
command = ["game", "{seed}"]
sides = ["n", "e", "s", "w"]
metrics = ["gold"]
`

func TestFaultsInGoalsLimitsAndMargins(t *testing.T) {
	for text, says := range map[string]string{
		"[goals]\ngold = { min = 10.000 }":           "goals.gold.min: 10.000 could mean two numbers",
		"limits.gold = [0, 5.000]":                   "5.000 could mean two numbers",
		"[compare]\nmetric = 'gold'\nmargin = 1.000": "compare.margin: 1.000 could mean two numbers",
		"[goals]\ngold = [20, 25]":                   "gold = { min = 20, max = 25 }",
		"[goals]\nend_error = { max = 0.1 }":         `on_error = "count"`,
		"[goals]\nend_timeout = { max = 0.1 }":       `ends = ["done", "timeout"]`,
		"[goals]\nend_done = { min = 0.9 }":          "every game counts as this ending",
	} {
		if _, err := read(runOnce + text); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s\n got %v\nwant %s", text, err, says)
		}
	}
	e := must(t, runOnce+"ends = ['done', 'late']\n[goals]\nend_done = { min = 0.9, max = 1.000 }\ngold = { min = 1.125 }")
	if *e.Goals[0].Max != 1 || *e.Goals[1].Min != 1.125 {
		t.Errorf("the limits are %v and %v", *e.Goals[0].Max, *e.Goals[1].Min)
	}
}

func TestSideMayNameATeam(t *testing.T) {
	for side, want := range map[string]string{"them": "e", "US": "n", "s": "s"} {
		e := must(t, "side = '"+side+"'\n"+runOnce+"teams = { us = ['n', 's'], them = ['e', 'w'] }")
		if e.SideName() != want {
			t.Errorf("side = %q reports %s, want %s", side, e.SideName(), want)
		}
	}
}

func TestANumberThatSetSendsAsTextGetsANote(t *testing.T) {
	run, err := catalog.Studies.Find("run")
	if err != nil {
		t.Fatal(err)
	}
	for value, says := range map[string]string{
		"0,5": "write 0.5", "1,500": "written 1_500", "50%": "written 0.5", "1,2,3": "[1,2,3]", "[1k, 2k]": "write 1_000",
		"'0,5'": "", "0.5": "", "250ms": "", "deck": "", "[1,2]": "",
	} {
		text := strings.Replace(runOnce, "{seed}", "{seed},{odds}", 1)
		source := study.Source{Path: "x.toml", Text: text, Overrides: parse.Overrides{Set: []string{"odds=" + value}}}
		_, notes, err := catalog.Studies.Load(&study.Question{Kind: run}, source, testkit.Host)
		if err != nil {
			t.Fatal(err)
		}
		_, note, noted := strings.Cut(strings.Join(notes, "\n"), "sends text, not a number")
		if noted != (says != "") || !strings.Contains(note, says) {
			t.Errorf("%s has the notes %q, want %q", value, notes, says)
		}
	}
}
