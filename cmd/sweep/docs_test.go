package main

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sweep/cmd/sweep/internal/testkit"
	"testing"
)

var projectRoot = filepath.Join("..", "..")

var fencedBlock = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")

func manualPages(t *testing.T) []string {
	pages, _ := filepath.Glob(filepath.Join(projectRoot, "docs", "*", "*.md"))
	if len(pages) == 0 {
		t.Fatal("the manual has no pages")
	}
	return append(pages, filepath.Join(projectRoot, "README.md"), filepath.Join(projectRoot, "CHANGELOG.md"))
}

func TestTheManualsTablesAreThoseOfList(t *testing.T) {
	generated, found := regexp.MustCompile(`(?s)<!-- list (\w+) -->\n.*?<!-- end -->`), 0
	for _, page := range manualPages(t) {
		text := strings.ReplaceAll(readFile(t, page), "\r\n", "\n")
		want := generated.ReplaceAllStringFunc(text, func(block string) string {
			found++
			game := generated.FindStringSubmatch(block)[1]
			listed := sweep("list", game, "--format", "markdown").want(t, 0).stdout
			tables := strings.ReplaceAll(listed[strings.Index(listed, "\n## "):], "\n## ", "\n### ")
			return "<!-- list " + game + " -->\n" + tables + "\n<!-- end -->"
		})
		if *testkit.Update && text != want {
			writeFile(t, "", page, want)
		} else if text != want {
			t.Errorf("%s is out of date; run: go test ./cmd/sweep -run Manual -update", page)
		}
	}
	if found != len(games()) {
		t.Errorf("%d games have generated tables, of %d", found, len(games()))
	}
}

// anchors returns the names by which a link can reach each heading of a page.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	prose := fencedBlock.ReplaceAllString(page, "") // a comment in a block is no heading
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(prose, -1) {
		name := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	for _, page := range manualPages(t) {
		for _, match := range link.FindAllStringSubmatch(readFile(t, page), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(readFile(t, target)), anchor) {
				t.Errorf("%s: %s has no heading %q", page, target, anchor)
			}
		}
	}
}

func TestThePagesThatCodeAndExamplesNameExist(t *testing.T) {
	pageName, found := regexp.MustCompile(`docs/[\w/-]+\.md`), 0
	for _, folder := range []string{"agents", "cmd", "configs", "sim", "stats"} {
		err := filepath.WalkDir(filepath.Join(projectRoot, folder), func(path string, _ os.DirEntry, err error) error {
			if err != nil || !slices.Contains([]string{".go", ".py", ".js", ".mjs", ".toml"}, filepath.Ext(path)) {
				return err
			}
			if name := filepath.Base(path); name == "kit.py" || name == "kit.mjs" {
				return nil // mending a kit's comment would make the games that it played stale
			}
			for _, page := range pageName.FindAllString(readFile(t, path), -1) {
				found++
				if _, err := os.Stat(filepath.Join(projectRoot, page)); err != nil {
					t.Errorf("%s: %v", path, err)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if found == 0 {
		t.Error("nothing names a page")
	}
}

func TestTheManualsExperimentFilesRun(t *testing.T) {
	whole, ran := regexp.MustCompile("(?s)```toml\n(.*?)```"), 0
	for _, page := range manualPages(t) {
		for _, match := range whole.FindAllStringSubmatch(readFile(t, page), -1) {
			// Those with commands are run from configs/, by the tests of their tutorials.
			if file := match[1]; regexp.MustCompile(`(?m)^game *= *"(ctf|battleship|duel)"`).MatchString(file) && !strings.Contains(file, "command") {
				if _, o := runFile(t, "run", file, "--games", "2"); o.status != 0 {
					t.Errorf("%s: %s", page, o.stderr)
				}
				ran++
			}
		}
	}
	if ran == 0 {
		t.Error("the manual has no experiment file")
	}
}

func TestTheExampleResultsAreCurrent(t *testing.T) {
	dir := t.TempDir()
	sweep("run", filepath.Join(projectRoot, "configs", "ammo-vs-shields.toml"), "--out", dir, "--no-plots").want(t, 0)
	if readFile(t, dir, "summary.csv") != readFile(t, projectRoot, "results", "example", "summary.csv") {
		t.Error("run configs/ammo-vs-shields.toml again, and copy its tables and charts to results/example")
	}
}

func TestANewUsersFirstRunShowsAFairSetting(t *testing.T) {
	dir := t.TempDir()
	start(t, dir, "init").wait().want(t, 0)
	starter := start(t, dir, "run", "ctf.toml", "--no-plots", "--format", "csv").wait().want(t, 0).stdout
	readme := readFile(t, projectRoot, "results", "example", "summary.csv")
	for name, summary := range map[string]string{"the starter": starter, "the README's experiment": readme} {
		fair := func(r row) bool { return math.Abs(r.number(t, "win_rate")-0.5) <= 0.02 }
		if !slices.ContainsFunc(parseCSV(t, summary), fair) {
			t.Errorf("%s has no cell within two points of fair", name)
		}
	}
}
