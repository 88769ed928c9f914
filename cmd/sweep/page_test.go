//go:build full

package main

import (
	"html"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEachPageSaysHowSureItIsAndGivesACommandThatRuns(t *testing.T) {
	const ctf, agents = "game = 'ctf'\n[grid]\nboard_size = 6\n", "[agents]\nattacker = ['random', 'hunter']\n"
	const ladder = "[agents]\nattacker = 'random'\n[audit]\nladder.attacker = ['random', 'hunter']\nladder.defender = ['textbook']\n"
	opening := regexp.MustCompile(`<dd id="certainty">[^<]*95%[^<]*</dd>\s*<dt>Next</dt>\s*<dd id="next-step">([^<]*)<code class="command">([^<]*)</code>`)
	for _, c := range []struct{ command, file, next string }{
		{"run --games 10 --seed 3", ctf + "ammo = [1, 2]", "sweep balance x.toml --seed 3"},
		{"run --games 10", ctf + agents, "sweep compare x.toml"},
		{"balance --games 200", ctf + "ammo = [0, 2]\n[balance]\ntarget = 0.7\ntolerance = 0.29", "sweep audit x.toml --set ammo=2"},
		{"balance --games 10", ctf, "sweep balance x.toml --games 40"},
		{"balance --games 200", ctf + "ammo = 0\nshields = [1, 2]", "sweep tune x.toml"},
		{"compare --games 200", ctf + agents, "sweep replay . --cell 2 --game 1"},
		{"compare --games 2 --best", ctf + agents, "sweep compare x.toml --best --games 8"},
		{"audit --games 8", ctf + ladder, "sweep audit x.toml --games 32"},
		{"audit --games 1000", ctf + ladder, "sweep replay . --cell"},
		{"tune --games 2000", ctf + "ammo = [0, 2]\n[goals]\nscore = {min = 0.2}", "sweep audit tuned.toml"},
		{"explain --games 20", ctf, "sweep "},
		{"rate --games 400", ctf + agents, "sweep "},
	} {
		t.Run(c.command, func(t *testing.T) {
			dir := t.TempDir()
			writeFile(t, dir, "x.toml", c.file)
			start(t, dir, append(strings.Fields(c.command), "x.toml", "--out", "out")...).wait().want(t, 0)
			found := opening.FindStringSubmatch(readFile(t, dir, "out", "report.html"))
			if found == nil {
				t.Fatal("the page lacks its certainty or its next step")
			}
			next := html.UnescapeString(found[2])
			contains(t, strings.Replace(next, " ../", " ", 1), c.next) // from the run folder, the file is one level up
			if strings.Contains(found[1], "In the run folder") {
				dir = filepath.Join(dir, "out")
			}
			args := strings.Fields(next)[1:]
			if args[0] != "replay" {
				args = append(args, "--dry-run")
			}
			start(t, dir, args...).wait().want(t, 0)
		})
	}
}

func TestAuditSuggestsTheBudgetThatItsAnswerNames(t *testing.T) {
	needPython(t)
	b := example(t, "cards/audit.toml")
	flag := regexp.MustCompile(`--games [\d_]+`).FindString(sweep("audit", b.file, "--out", b.out, "--games", "400").want(t, 0).stdout)
	if flag == "" {
		t.Fatal("the answer names no budget")
	}
	contains(t, readFile(t, b.out, "report.html"), "audit.toml "+flag+" --reuse")
}
