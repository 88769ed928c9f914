package balance_test

import (
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/balance"
	"sweep/cmd/sweep/internal/testkit"
	"sweep/stats"
)

// play judges a file of the coin game.
func play(t *testing.T, file string) *balance.Balance {
	t.Helper()
	return judge(t, coin+file)
}

func judge(t *testing.T, file string) (b *balance.Balance) {
	t.Helper()
	err := testkit.NewBench(t).With(t.Context(), "balance", file, func(s study.Study, games *study.Evaluator) (err error) {
		b, err = s.(*balance.Study).Judge(t.Context(), games)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func verdicts(r *balance.Balance) (all []stats.Verdict) {
	for _, cell := range r.Cells {
		all = append(all, cell.Verdict)
	}
	return all
}

func TestBalanceAcross(t *testing.T) {
	r := play(t, `max_games = 30_000
[agents]
player = "v"
[grid]
bonus = [0, 0.04]
[variants.v]
policy = "arc"
params.rate = [0.36, 0.43, 0.48, 0.53, 0.56]
[balance]
tolerance = 0.1
across = ["bonus"]`)
	want := []stats.Verdict{stats.TooLow, answer.Rejected, stats.Balanced, stats.Balanced, stats.Balanced, stats.Balanced, stats.Balanced, stats.Balanced, stats.Undecided, stats.Undecided}
	if got := verdicts(r); !slices.Equal(got, want) {
		t.Errorf("verdicts %v, want %v", got, want)
	}
	settings := r.Settings
	if settings[0].Label != "player=v(rate=0.48)" || settings[3].Verdict != stats.Undecided || settings[3].Worst.Index != 9 || settings[4].Worst.Index != 0 {
		t.Errorf("ranked %+v first, and %+v fourth", settings[0], settings[3])
	}
	if r.Summary.Row(1).Games != r.Summary.Row(0).Games || r.Summary.Row(1).Games == 30_000 {
		t.Error("a setting played on after it was ruled out")
	}
}

func TestRequireRulesOutFairnessByDraws(t *testing.T) {
	r := play(t, "[grid]\ntilt = [0.1, 1]\n[balance]\nrequire = 'end_edge / games <= 0.2'")
	if got := verdicts(r); !slices.Equal(got, []stats.Verdict{stats.Balanced, answer.Rejected}) {
		t.Errorf("verdicts %v", got)
	}
}

func TestARoutEndsAtAnEarlyLook(t *testing.T) {
	b := play(t, "[grid]\nbonus = [-0.45, 0.45]")
	for _, row := range b.Summary.Rows {
		if verdict := b.Cells[row.Index].Verdict; row.Games > 100 || verdict != stats.TooLow && verdict != stats.TooHigh {
			t.Errorf("%s after %d games", verdict, row.Games)
		}
	}
}

func TestRequireIsNotJudgedOnAFewGames(t *testing.T) {
	b := play(t, "[grid]\ntilt = 0.01\n[balance]\ntolerance = 0.45\nrequire = 'end_edge == 0'")
	if b.Cells[0].Verdict != answer.Rejected || b.Summary.Rows[0].Games != 1000 {
		t.Errorf("%s after %d games", b.Cells[0].Verdict, b.Summary.Rows[0].Games)
	}
}
