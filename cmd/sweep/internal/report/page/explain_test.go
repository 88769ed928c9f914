//go:build full

package page_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestASplitLeadsToAGameThatShowsIt(t *testing.T) {
	needBrowser(t)
	dir := run(t, "explain", "game = 'ctf'\ngames_per_cell = 500\n[grid]\nammo = [2, 3]")
	b := open(t, dir, "report.html")
	for _, kind := range []string{"Line charts of how often shot", "Heat map of the event kill on a board of 10 by 10"} {
		if !slices.ContainsFunc(b.attributes(".full img", "alt"), func(alt string) bool { return strings.HasPrefix(alt, kind) }) {
			t.Errorf("no chart is described as %q", kind)
		}
	}
	holders, followed := map[string]string{"major": "MD", "lieutenant": "LD", "private": "PD"}, 0
	for _, r := range readRows(t, dir, "splits.csv") {
		if r["fact"] != "flag_holder" {
			continue
		}
		b.click(fmt.Sprintf(`#findings a[href="#cell-%s-game-%s"]`, r["cell"], r["example_game"]))
		b.untilText("#watch-title", "cell "+r["cell"])
		b.untilText(`#games [aria-pressed="true"]`, "flag_holder = "+r["value"])
		b.untilText("#player", "Start: "+holders[r["value"]]+" holds the flag")
		followed++
	}
	equal(t, "splits followed", followed, 6)
	b.wantLegibleCharts()
}
