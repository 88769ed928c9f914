package patch_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/testkit"
)

var sentences = []testkit.Sentence{
	{Pattern: `^No change is needed: the sheet is proved to meet every goal as it is\.$`, True: "fair", False: "at the edge"},
	{Pattern: `^A patch of 1 change is proved to meet every goal: oak_hero\.power from 5 to 3\.$`, True: "mended", False: "mended to the edge"},
	{Pattern: `^A patch of [\d]+ changes? is proved to meet every goal`, True: "five changes", False: "out of reach"},
	{Pattern: `^No patch is proved to meet every goal\. The best that was played has 1 change, and misses `, True: "out of reach", False: "mended to the edge"},
	{Pattern: `^No patch is proved to meet every goal\. The best that was played has 1 change, and is undecided: `, True: "mended to the edge", False: "out of reach"},
	{Pattern: `^The search found no change worth making, and the sheet misses a goal: first's score is at 6.*, and should be from 45% to 55%\.$`, True: "nothing helps", False: "stuck at the edge"},
	{Pattern: `^The search found no change worth making, and the sheet is undecided: `, True: "stuck at the edge", False: "nothing helps"},
	{Pattern: `^Without it, the sheet misses at least 2 of the 3 goals\. In the worst, oak v (elm|ash) is at 6`, True: "mended", False: "at the edge"},
	{Pattern: `^Without it, the sheet misses every goal\. In the worst, `, True: "five changes", False: "mended"},
	{Pattern: `^Without it, the sheet misses a goal: `, True: "mended to the edge", False: "at the edge"},
	{Pattern: `^Without it, the sheet is undecided, and may need no change: `, True: "at the edge", False: "mended"},
	{Pattern: `^That is for the agents that played; `, True: "mended", False: "out of reach"},
	{Pattern: `^The search has no patch to show yet\.$`, True: "stopped in the screen", False: "stopped later"},
	{Pattern: `^The best patch so far has 1 change, and is not proved\.$`, True: "stopped later", False: "mended"},

	{Pattern: `^A patch that was not played may still meet the goals\. `, True: "out of reach", False: "mended"},
	{Pattern: `^The goals stayed undecided\. `, True: "mended to the edge", False: "out of reach"},
	{Pattern: `^The game failed at \d+ settings?, .* The first: .*the hero broke.* sweep replay `, True: "crashes", False: "mended"},
	{Pattern: `^There is no patched copy of the sheet: .*cards\.csv has changed since it was read`, True: "edited", False: "mended"},
	{Pattern: `^There is no patched copy of the sheet: \[grid\] or --set makes oak_pawn\.power 1; `, True: "a number is set", False: "mended"},
}

func TestEverySentenceHasACaseInWhichItIsFalse(t *testing.T) {
	const (
		score      = budget + "goals.score = { min = 0.45, max = 0.55 }\n"
		onlyArmour = "game = 'cards'\nsheets.cards = { file = 'cards.csv', vary.armour = 1 }\n" + score
		oneHero    = "game = 'cards'\nsheets.cards = { file = 'cards.csv', vary.power = 2, locked = ['elm_hero', 'oak_pawn', 'elm_pawn'] }\n" + score
	)
	cases := map[string]*answer.Answer{
		"fair":               play(t, fairCards, usual),
		"at the edge":        play(t, fairCards, duo+score+"grid.oak_edge = 5"),
		"stuck at the edge":  play(t, fairCards, onlyArmour+"grid.oak_edge = 5"),
		"nothing helps":      play(t, strongOak, onlyArmour),
		"mended":             play(t, strongOak, usual),
		"mended to the edge": play(t, strongOak, oneHero+"grid.oak_edge = 5\npatch.max_changes = 1"),
		"out of reach":       play(t, spoiled, usual+"patch.max_changes = 1"),
		"five changes":       play(t, strongOak, duo+score+"goals.turns.min = 37"),
		"crashes":            play(t, strongOak, usual+"grid.fragile = 7"),
		"a number is set":    play(t, strongOak, usual+"grid.'oak_pawn.power' = 1"),
		"edited":             playEdited(t),

		"stopped in the screen": playStopped(t, tally.Span{Last: 1e9}),
		"stopped later":         playStopped(t, tally.Span{After: 1.25e9, Last: 2e9}),
	}
	if set := cases["a number is set"]; set.Copies != nil || set.Next != nil && strings.Contains(set.Next.Command, "--apply") {
		t.Errorf("beside a number that the sheet lacks, it has %d copies and suggests %v", len(set.Copies), set.Next)
	}
	testkit.CheckSentences(t, cases, sentences, testkit.OverviewSentences...)
}

// playEdited edits the sheet once it has been read.
func playEdited(t *testing.T) (a *answer.Answer) {
	b := newBench(t, strongOak)
	err := b.With(t.Context(), "patch", usual, func(s study.Study, games *study.Evaluator) (err error) {
		if err := os.WriteFile(filepath.Join(b.Host.Dir, "cards.csv"), []byte(spoiled), 0o666); err != nil {
			return err
		}
		a, err = s.Run(t.Context(), games)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// playStopped reports a run that was stopped at the first of some deals.
func playStopped(t *testing.T, deals tally.Span) *answer.Answer {
	b := newBench(t, strongOak)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	newLedger(t, b).after = func(block *runner.Block) {
		if block.After >= deals.After && block.After < deals.Last {
			stop()
		}
	}
	if _, err := b.Try(ctx, "patch", usual); err == nil {
		t.Fatal("it was not stopped")
	}
	b.Pool, b.Workers = nil, 0
	return b.Play("patch", usual)
}
