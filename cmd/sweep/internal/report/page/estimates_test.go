//go:build full

package page_test

import (
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
)

func TestAfterEarlyStopsOnlyTheJudgedScoreHasBounds(t *testing.T) {
	needBrowser(t)
	dir := run(t, "balance", "game = 'lottery'\nmax_games = 400\n[grid]\nodds = [20, 50]\n[balance]\ntolerance = 0.2")
	b := open(t, dir, "report.html")
	equal(t, "how sure", b.text("#certainty"), answer.AllAtOnce(0.95).String())
	contains(t, "the score", b.text("#headline"), " to ")
	contains(t, "the note", b.text("#cell-note"), "The score's bounds hold for all cells at once", "Other figures are estimates.")
	for _, part := range []string{"#winners", "#ends"} {
		if text := b.text(part); !strings.Contains(text, "%") || strings.Contains(text, " to ") {
			t.Errorf("%s reads %q, and should have estimates alone", part, text)
		}
	}
}
