//go:build full

package page_test

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strings"
	"testing"
)

func (b *tab) addFilter(field string) (selector string) {
	b.Helper()
	b.pick("#add-filter", field)
	b.click("#add")
	return `.term[aria-label="` + field + `"] `
}

func (b *tab) tick(field string, values ...string) {
	b.Helper()
	term := b.addFilter(field)
	for _, value := range values {
		b.click(term + `[value="` + value + `"]`)
	}
}

func (b *tab) between(field, from, to string) {
	b.Helper()
	term := b.addFilter(field)
	b.enter(term+"[name=from]", from)
	b.enter(term+"[name=to]", to)
}

// downloadShown returns the rows that the table offers.
func (b *tab) downloadShown() []row {
	b.Helper()
	records, err := csv.NewReader(strings.NewReader(b.download("#download", "cells.csv"))).ReadAll()
	check(b, err)
	return rowsOf(records)
}

func testFilter(b *tab, _ string, rows []row) {
	b.tick("ammo", "1", "2")
	few := func(r row) bool { return r.number("ammo") <= 2 }
	equal(b, "two values", b.listed(), firstPage(rows, few))
	b.between("defender win rate", "50", "")
	losing := func(r row) bool { return few(r) && r.number("wins_defender") >= 200 }
	equal(b, "and a share", b.listed(), firstPage(rows, losing))

	b.click(`#table th [name="defender win rate"]`)
	want := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return !losing(r) })
	slices.SortStableFunc(want, func(x, y row) int { return cmp.Compare(x.number("wins_defender"), y.number("wins_defender")) })
	got := b.downloadShown()
	equal(b, "downloaded cells", firstPage(got, nil), firstPage(want, nil))
	if len(got) != len(want) || len(want) < 2 {
		b.Fatalf("downloaded %d rows of %d", len(got), len(want))
	}
	for i, r := range got {
		equal(b, "downloaded share", r.number("defender win rate"), want[i].number("wins_defender")/400)
		equal(b, "downloaded bound", r["attacker win rate, low"], want[i]["win_rate_low"])
	}

	b.between("defender win rate", "50", "40")
	contains(b, "an empty range", b.text("#filter-error"), "defender win rate: “from” is above “to”")
	b.click(`.term[aria-label="defender win rate"] button`)
	b.click(`.term[aria-label="ammo"] button`)
	equal(b, "no filter", b.listed(), firstPage(rows, nil))

	b.press("#find", "10")
	equal(b, "a value that is found", b.listed(), firstPage(rows, func(r row) bool { return r["board_size"] == "10" }))
	b.enter("#find", "ammo=4")
	equal(b, "a setting", b.listed(), firstPage(rows, func(r row) bool { return r["ammo"] == "4" }))
	b.enter("#find", "ammo=4, shields = 2, attacker=textbook")
	equal(b, "three settings", b.listed(), "11|23")
	for _, query := range []string{"ammo=9", "defender win rate > 0.5", "turn_limit=50,100", "ammo in [1,2]", "start = 'random'"} {
		b.enter("#find", query)
		contains(b, query, b.text("#filter-error:not([hidden])"), "“"+query+"”", "Add a filter")
		equal(b, "cells after "+query, b.listed(), firstPage(rows, nil))
	}
}

func TestAPastedNameFindsItsAgent(t *testing.T) {
	needBrowser(t)
	dir := run(t, "run", "game = 'ctf'\ngames_per_cell = 2\n[grid]\nturn_limit = 2\n[agents]\nattacker = 'v'\n[variants.v]\npolicy = 'hunter'\nparams.memory = [1, 2]\nparams.flank = [0, 1]")
	b, r := open(t, dir, "report.html"), readRows(t, dir, "summary.csv")[2]
	b.enter("#find", " "+r["attacker"])
	equal(t, "cells of "+r["attacker"], b.listed(), "3")
}

func TestANameThatLooksLikeANumberStaysAsTyped(t *testing.T) {
	needBrowser(t)
	b := open(t, run(t, "run", "game = 'lottery'\ngames_per_cell = 10\n[grid]\nnote = ['1.1', '1.10', '007', 'é']"), "report.html")
	equal(t, "the table", b.text("#table tbody td:nth-child(2)"), "1.1|1.10|007|é")
	var downloaded []string
	for _, r := range b.downloadShown() {
		downloaded = append(downloaded, r["note"])
	}
	equal(t, "the download", strings.Join(downloaded, "|"), "1.1|1.10|007|é")
	for query, cell := range map[string]string{"1.1": "1", "1.10": "2", "note=1.10": "2"} {
		b.enter("#find", query)
		equal(t, "cells of "+query, b.listed(), cell)
	}
}
