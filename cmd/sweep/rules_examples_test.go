//go:build full

package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheStartersOfRulesPassTheirChecksAndPlayTheirSheet(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		dir := t.TempDir()
		start(t, dir, "init", l.name).wait().want(t, 0, "sweep run "+l.name+".toml")
		b := bench{file: filepath.Join(dir, l.name+".toml"), out: t.TempDir()}
		contains(t, sweep("check", b.file, "--games", "2", "--set", "roster.names=['owls','bears']").want(t, 0).stdout,
			"never shows first: decks[0], decks[1], hands[1], openings[0], openings[1]\n")
		// The wolves' cards then beat every other.
		runRules(b, 20, "--set", "scout.power=20", "--set", "hunter.power=20", "--set", "alpha.power=20").want(t, 0)
		if wolves := parseCSV(t, readFile(t, b.out, "matchups.csv"))[0]; wolves["a"] != "wolves" || wolves.number(t, "score") != 1 {
			t.Errorf("the first matchup is %v", wolves)
		}
	})
}

func TestTheBattlerPassesItsChecks(t *testing.T) {
	needPython(t)
	file := example(t, "battler/battler.toml").file
	contains(t, sweep("check", file, "--games", "2", "--set", "roster.names=['fire','water']").want(t, 0).stdout, "never shows first")
	contains(t, sweep("list", file).want(t, 0).stdout, "trader", "none, hit_hero, hit_unit")
}

func TestTheManualsRulesPassTheirChecks(t *testing.T) {
	needPython(t)
	dir, page := t.TempDir(), readFile(t, projectRoot, "docs", "games", "rules.md")
	block := func(language string) string {
		return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(page)[1]
	}
	writeFile(t, dir, "game.py", block("python"))
	checked := sweep("check", writeFile(t, dir, "x.toml", block("toml")), "--set", "second=search", "--games", "2")
	contains(t, checked.want(t, 0).stdout, "never shows first: hands[1], stock")
}

func TestAnAuditOfRulesThatHideWarnsThatSearchDoesNotBluff(t *testing.T) {
	eachKit(t, func(t *testing.T, l language) {
		for class, warns := range map[string]bool{"Secret": true, "Gamble": false} {
			b := l.game(t, class, "[grid]\nsafe = 100\nother = 'roll'\n[audit]\nefforts = [30]"+seats("random", "random", 1))
			o := sweep("audit", b.file, "--out", b.out, "--no-plots", "--games", "600").want(t, 0)
			contains(t, o.stdout, "fragile")
			if strings.Contains(o.stdout+o.stderr, "bluffs") != warns {
				t.Errorf("%s: %s%s", class, o.stdout, o.stderr)
			}
		}
	})
}
